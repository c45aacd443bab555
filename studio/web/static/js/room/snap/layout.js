// Where everyone sits. Of a few seating plans, the one that gives the biggest cards on this screen wins.

// Rows are split by "/". Players run clockwise from 0, who is at this device. The middle lies amid the "m"s.
const PLANS = {
  2: ["0m1", "1/m/0", "1m/0m"],
  3: ["1m2/0", "12/0m", "01m2"],
  4: ["1m2/03", "12/m/03", "01m23"],
  5: ["2m3/104", "23/14/0m", "012m34"],
  6: ["23/1m4/05", "23m4/105", "012m345"],
  7: ["34/2m5/106", "23m4/1065"],
  8: ["345/2m6/107", "34m56/2107"],
};
// In card widths: a place with its stack tucked behind the pile, and one with the two side by side.
const [NARROWEST, WIDEST] = [1.42, 2.1];
// In card widths: the name above the cards, and the padding round them.
const [LABEL, PADDING] = [0.2, 0.2];
const SMALLEST_LABEL_PX = 24;
const GAP_PX = 6;
// Once cards are this wide, spare room goes to showing the stacks.
const AMPLE_PX = 150;

function measure(plan, width, height, shape) {
  const rows = plan.split("/").map((row) => [...row]);
  const across = width / Math.max(...rows.map((row) => row.length));
  const down = height / rows.length;
  const room = down - GAP_PX;
  const card = Math.min((across - GAP_PX) / NARROWEST, Math.max(AMPLE_PX, across / WIDEST), room / (shape + LABEL + PADDING), (room - SMALLEST_LABEL_PX) / (shape + PADDING));
  return { rows, across, down, card };
}

/** Sizes in pixels, and the centre of each place by its character in the plan. */
export function arrange(players, width, height, shape) {
  // An earlier plan looks more like a table, so a later one must be clearly better.
  const { rows, across, down, card } = PLANS[players]
    .map((plan) => measure(plan, width, height, shape))
    .reduce((best, next) => (next.card > best.card * 1.1 ? next : best));
  const label = Math.max(card * LABEL, SMALLEST_LABEL_PX);
  const place = Math.min(across - GAP_PX, card * WIDEST);
  const step = { x: Math.min(across, place * 1.2), y: Math.min(down, (card * (shape + PADDING) + label) * 1.2) };
  const centres = new Map();
  rows.forEach((row, line) => row.forEach((name, column) => {
    const x = width / 2 + (column - (row.length - 1) / 2) * step.x;
    const y = height / 2 + (line - (rows.length - 1) / 2) * step.y;
    centres.set(name, { x, y: (y + (centres.get(name)?.y ?? y)) / 2 });
  }));
  return { card, label, place, centres };
}
