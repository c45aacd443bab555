// The features that a stylesheet uses, as { line, paths, prefixes }. One of a use's paths must be supported.
//
// What is inside a @supports that names it does not count, and nor does a value that follows a fallback.

import postcss from "postcss";
import selectorParser from "postcss-selector-parser";
import valueParser from "postcss-value-parser";

import { byName, feature } from "./support.js";

const TYPES = byName("css.types", 3);
const UNITS = [
  [/^cq(w|h|i|b|min|max)$/, "container_query_length_units"],
  [/^dv(w|h|i|b|min|max)$/, "viewport_percentage_units_dynamic"],
  [/^sv(w|h|i|b|min|max)$/, "viewport_percentage_units_small"],
  [/^lv(w|h|i|b|min|max)$/, "viewport_percentage_units_large"],
];
// The data files these under another name, or not at all: they came with the rest of Media Queries 4.
const LEVEL_4_QUERY = /[<>]|\(\s*\(|\bnot\s*\(|\bor\b/;

const unprefixed = (name) => name.replace(/^-[a-z]+-/, "");

export function inSelector(selector) {
  const found = [];
  selectorParser().astSync(selector).walk((node) => {
    // A prefixed one is meant for one engine only.
    if (node.type === "pseudo") found.push([node.value, `css.selectors.${node.value.replace(/^:+/, "").replace(/^-.*/, "prefixed")}`]);
    if (node.type === "nesting") found.push(["&", "css.selectors.nesting"]);
    if (node.type === "tag" && node.value === "of") found.push([" of ", "css.selectors.nth-child.of_syntax"]);
  });
  return found;
}

function inValue({ prop, value }) {
  const found = [];
  valueParser(value).walk(({ type, value: word }) => {
    if (type === "function") found.push([word, ...(feature(`css.properties.${prop}.${word}`) ? [`css.properties.${prop}.${word}`] : (TYPES.get(word) ?? []))]);
    if (type !== "word") return;
    const { unit } = valueParser.unit(word);
    if (unit) found.push([unit, `css.types.length.${UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? unit}`]);
    else found.push([word, `css.properties.${prop}.${word}`], [word, `css.types.global_keywords.${word}`]);
  });
  return found;
}

/** A value with var() is only judged once it has won, so the browser never goes back to the one before. */
const hasFallback = (declaration) => declaration.prev()?.prop === declaration.prop && !/^--|var\(/.test(declaration.toString());

function isGuarded(node, word) {
  const { parent } = node;
  if (!parent) return false;
  return (parent.name === "supports" && !/\bnot\b/.test(parent.params) && parent.params.includes(word)) || isGuarded(parent, word);
}

export function usedByStyles(text) {
  const uses = [];
  postcss.parse(text).walk((node) => {
    const note = (found, prefixes) => {
      for (const [word, ...paths] of found) if (!isGuarded(node, word)) uses.push({ line: node.source.start.line, paths, prefixes });
    };
    if (node.parent.type === "rule" && ["rule", "atrule"].includes(node.type)) note([["&", "css.selectors.nesting"]]);
    if (node.type === "rule" && node.parent.name !== "keyframes") note(inSelector(node.selector));
    if (node.type === "atrule") note([[node.name, `css.at-rules.${node.name}`]]);
    if (node.name === "media") {
      note([...node.params.matchAll(/\((?:min-|max-)?([a-z-]+)/g)].map(([, name]) => [name, `css.at-rules.media.${name}`]));
      if (LEVEL_4_QUERY.test(node.params)) note([[node.params, "css.at-rules.media.range_syntax"]]);
    }
    if (node.type !== "decl") return;
    const name = unprefixed(node.prop);
    const prefixes = node.parent.nodes.filter(({ prop }) => prop?.endsWith(`-${name}`)).map(({ prop }) => prop.slice(0, -name.length));
    if (node.parent.type === "atrule") return note([[name, `css.at-rules.${node.parent.name}.${name}`]]);
    note([[name, `css.properties.${name}`]], prefixes);
    // The data has no versions for the values of a prefixed property.
    if (!prefixes.length && !hasFallback(node) && !isGuarded(node, `(${name}:`)) note(inValue(node));
  });
  return uses;
}
