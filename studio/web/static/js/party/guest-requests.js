// What both halves of a guest's page need.

import { wait } from "../lib/api.js";
import { $ } from "../lib/dom.js";

const MOST_DROPS = 3;
const MOST_TURNS = 60;

export const home = location.pathname;

export const pictureUrl = (digest) => `${home}/pictures/${digest}`;

export const showProblem = (step, message) => Object.assign($(`#${step}-problem`), { textContent: message, hidden: !message });

/** Send again while the Studio is busy with other guests, or the Wi-Fi drops a request. */
export async function patiently(send, onWait = () => {}) {
  for (let turns = 0, drops = 0; ; ) {
    try {
      return await send();
    } catch (error) {
      const again = error.body?.busy ? ++turns < MOST_TURNS : error.status === 0 && ++drops < MOST_DROPS;
      if (!again) throw error;
      onWait();
      await wait(1000 + 2000 * Math.random());
    }
  }
}
