// Times a press from the frame in which this device showed the card, whatever the connection did.

export function createStopwatch() {
  let shownAt;
  let frames = [];
  return {
    /** Call it as a view is drawn. */
    drawn({ shown_at, turn_up }) {
      const stamp = `${turn_up} ${shown_at}`;
      if (stamp === shownAt) return;
      shownAt = stamp;
      requestAnimationFrame(() => (frames = [...frames.slice(-1), { turn_up, at: performance.now() }]));
    },
    /** The card that was in sight at an event's timestamp, which may be the one before the newest. */
    read(pressedAt) {
      const frame = frames.filter(({ at }) => at <= pressedAt).pop();
      return frame?.turn_up ? { turn_up: frame.turn_up, reaction_ms: pressedAt - frame.at } : null;
    },
  };
}
