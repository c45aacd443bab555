// Counts text exactly as studio/pack/text.py does.

import { pageData } from "./dom.js";

export const limits = pageData("limits");

const SPACES = /[\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/gu;
const INVISIBLE = /[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff\p{Cs}]/gu;

export const tidy = (text) => text.replace(INVISIBLE, "").replace(SPACES, " ").replace(/^ | $/g, "").normalize("NFC");

export const countChars = (text) => [...tidy(text)].length;

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** crypto.randomUUID needs HTTPS, which a phone on the local network lacks. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
