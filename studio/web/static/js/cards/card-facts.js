// @ts-check
// What cards are sorted and filtered by, beyond their own fields.

import { pack as held, request, watch } from "../editor/pack.js";
import { countChars } from "../lib/text.js";
import { cardFits } from "./fits.js";

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} text
 * @property {string} rating
 * @property {string[]} suits
 * @property {string[]} unless
 * @property {Record<string, boolean>} marks
 * @property {object} [votes]
 * @property {boolean} [borrowed]
 * @property {boolean} [in_doubt]
 * @property {boolean} [waiting]
 */

/** @typedef {{ fits: number, known: number }} Tally */

const pack = /** @type {any} */ (held);
const PAUSE_MS = 800;
const TIMEOUT_MS = 180_000;
/** @type {WeakMap<Card, number>} */
const lengths = new WeakMap();
let tallies = { faces: pack.faces, byCard: new WeakMap(), byWords: new Map() };

/** @param {Card} card */
export function lengthOf(card) {
  if (!lengths.has(card)) lengths.set(card, countChars(card.text));
  return lengths.get(card) ?? 0;
}

/**
 * How many faces a card fits, of those that there is a verdict on.
 * @param {Card} card
 * @returns {Tally}
 */
export function tallyOf(card) {
  if (tallies.faces !== pack.faces) tallies = { faces: pack.faces, byCard: new WeakMap(), byWords: new Map() };
  if (!tallies.byCard.has(card)) tallies.byCard.set(card, count(card));
  return tallies.byCard.get(card);
}

/**
 * Cards with the same words and votes share one pass over the faces, and each then corrects it for its own marks.
 * @param {Card} card
 */
function count(card) {
  if (card.in_doubt) return { fits: 0, known: 0 };
  const unmarked = { suits: card.suits, unless: card.unless, votes: card.votes, marks: {} };
  const key = JSON.stringify(unmarked);
  if (!tallies.byWords.has(key)) {
    const verdicts = pack.faces.map((/** @type {object} */ face) => cardFits(unmarked, face));
    tallies.byWords.set(key, { fits: verdicts.filter(Boolean).length, known: verdicts.filter((/** @type {unknown} */ each) => each !== null).length });
  }
  const tally = { ...tallies.byWords.get(key) };
  for (const [id, mark] of Object.entries(card.marks)) {
    if (!pack.face(id)) continue;
    const byWords = cardFits(unmarked, pack.face(id));
    tally.fits += Number(mark) - Number(byWords);
    tally.known += Number(byWords === null);
  }
  return tally;
}

/**
 * From 0 to 1, or null where no face has a verdict.
 * @param {Card} card
 */
export function shareOf(card) {
  const { fits, known } = tallyOf(card);
  return known ? fits / known : null;
}

/** @param {Card} card */
export function fitSummary(card) {
  if (card.waiting) return "Saving…";
  const { fits, known } = tallyOf(card);
  return known ? `Fits ${fits} of ${known}` : "";
}

/**
 * Something that only the server knows of each card. It can take seconds, so it is asked for only while wanted.
 * @template Fact
 */
class AskedFacts extends EventTarget {
  /** @type {Map<string, Fact> | null} */
  byId = null;
  problem = "";
  #path;
  #wanted = false;
  #asking = false;
  #revision = -1;
  #timer = 0;

  /** @param {string} path */
  constructor(path) {
    super();
    this.#path = path;
    watch(() => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.ask(), PAUSE_MS);
    });
  }

  /** @param {boolean} wanted */
  want(wanted) {
    if (wanted === this.#wanted) return;
    [this.#wanted, this.byId, this.problem, this.#revision] = [wanted, null, "", -1];
    this.ask();
  }

  async ask() {
    if (!this.#wanted || this.#asking || this.#revision >= pack.revision) return;
    this.#asking = true;
    try {
      const { cards, revision } = await request("GET", this.#path, undefined, { timeout: TIMEOUT_MS });
      if (this.#wanted) [this.byId, this.#revision, this.problem] = [new Map(Object.entries(cards)), revision, ""];
    } catch (error) {
      this.problem = /** @type {Error} */ (error).message;
    }
    this.#asking = false;
    this.dispatchEvent(new Event("change"));
    if (!this.problem) this.ask();
  }
}

/** @type {AskedFacts<{ status: "new" | "changed", was?: string }>} */
export const changes = new AskedFacts("/cards/changes");

/** @type {AskedFacts<string[]>} */
export const findings = new AskedFacts("/cards/findings");
