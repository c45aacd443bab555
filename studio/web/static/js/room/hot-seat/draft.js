// @ts-check
// What a player has tapped or typed and not yet sent. It stays on the device, so a reload loses none of it.

import { recall, remember } from "../../lib/device.js";
import { setup } from "../connection.js";

const STORE = "hot seat draft";

const cardsSeen = (/** @type {import("./moment.js").Game} */ { round, history }) => `${round}.${history.length}`;

/** @param {string} match */
export function openDraft(match) {
  const blank = { match, step: -1, fits: /** @type {number[]} */ ([]), after: "", suspect: /** @type {number | null} */ (null), text: "" };
  const stored = setup.tv ? null : recall(STORE);
  /** @type {typeof blank} */
  const draft = stored?.match === match ? stored : blank;
  const keep = (/** @type {Partial<typeof blank>} */ changes) => remember(STORE, Object.assign(draft, changes));

  /**
   * The faces tapped for the card on the table. Once they are sent, every change is too, so the server's copy leads.
   * @param {import("./moment.js").Moment} now
   */
  const fits = ({ game, me }) => me?.fits ?? (draft.step === game.step ? draft.fits : []);

  /**
   * The face that Lock in would name. It is forgotten at the next verdict, which may change the player's mind.
   * @param {import("./moment.js").Moment} now
   */
  const suspect = ({ game, me }) => (me?.can_lock && draft.after === cardsSeen(game) ? draft.suspect : null);

  /**
   * @param {import("./moment.js").Moment} now
   * @param {number | null} face
   */
  const accuse = ({ game }, face) => keep({ after: cardsSeen(game), suspect: face });

  return { fits, suspect, accuse, text: () => draft.text, keep };
}

/** @typedef {ReturnType<typeof openDraft>} Draft */
