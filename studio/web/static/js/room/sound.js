// Optional sounds, made on the spot. Off until the player asks for them.

import { recall, remember } from "../lib/device.js";

let audio;
export let soundOn = recall("sound", false);

export function setSound(on) {
  remember("sound", (soundOn = on));
  chime([660, 880]);
}

function wake() {
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

// Safari starts sound only during a tap, and stops it again when the phone is locked.
addEventListener("click", () => soundOn && wake(), { capture: true });

export const endingChime = (lost) => chime(lost ? [392, 330, 262] : [523, 659, 784, 1047]);

/** Play notes, given in hertz, one after another. */
export function chime(notes, { length = 0.13, shape = "triangle", volume = 0.2 } = {}) {
  // A browser refuses sound until the page has been touched.
  if (!soundOn || navigator.userActivation?.hasBeenActive === false) return;
  wake();
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + index * length;
    const [tone, gain] = [new OscillatorNode(audio, { frequency, type: shape }), new GainNode(audio, { gain: 0 })];
    gain.gain.setValueAtTime(volume, start);
    gain.gain.exponentialRampToValueAtTime(0.001, start + length * 2);
    tone.connect(gain).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length * 2);
  });
}
