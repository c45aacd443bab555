// @ts-check
// The sentences that every screen shares.

/** @typedef {import("./moment.js").Moment} Moment */

/** A name keeps its own direction of writing inside an English sentence. */
export const isolated = (/** @type {string} */ name) => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);

export const points = (/** @type {number} */ number) => number.toLocaleString("en");

/**
 * "Ada", "Ada and Bo", or past `most` names, "Ada, Bo and 4 more".
 * @param {string[]} names
 */
export function listed(names, most = 3) {
  const parts = (names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names).map(isolated);
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts[parts.length - 1]}` : parts.join("");
}

/**
 * Some players by name, with the reader first as "you".
 * @param {Moment} now
 * @param {number[]} seats
 */
export function who({ players, me }, seats, most = 3) {
  const others = seats.filter((seat) => seat !== me?.seat).map((seat) => players[seat].name);
  return listed(others.length < seats.length ? ["you", ...others] : others, most);
}

/**
 * `who`, to begin a sentence, with the verb that agrees.
 * @param {Moment} now
 * @param {number[]} seats
 * @param {string} singular
 * @param {string} plural
 */
export function subject(now, seats, singular, plural) {
  const mine = now.me !== null && seats.includes(now.me.seat);
  const names = who(now, seats);
  return `${mine ? `Y${names.slice(1)}` : names} ${mine || seats.length > 1 ? plural : singular}`;
}

/**
 * @param {import("./moment.js").Asked} asked
 * @param {import("./moment.js").Face[]} faces
 */
export function verdict({ votes, judges, top }, faces) {
  if (!judges) return "Nobody judged this one";
  if (!top.length) return "The room says this is nobody";
  const most = votes[top[0]];
  if (most === 1 && judges > 1 && top.length > 1) return "No two of you agree";
  const voters = judges === 1 ? "One of you says" : most < judges ? `${most} of ${judges} of you ${most > 1 ? "say" : "says"}` : judges === 2 ? "Both of you say" : `All ${judges} of you say`;
  return `${voters} this is ${listed(top.map((face) => faces[face].name))}`;
}

export const ordinal = (/** @type {number} */ place) => `${place}${(place % 100 > 10 && place % 100 < 14 ? null : ["th", "st", "nd", "rd"][place % 10]) ?? "th"}`;
