// The elements and attributes that a template uses, as { line, paths }.

import { feature } from "./support.js";

export function usedByMarkup(template) {
  const text = template.replace(/{{.*?}}|{%.*?%}|{#.*?#}/gs, (jinja) => jinja.replace(/[^\n]/g, ""));
  return [...text.matchAll(/<([a-z][a-z0-9]*)((?:"[^"]*"|[^>"])*)>/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const attributes = [...rest.matchAll(/([\w-]+)(?:="([^"]*)")?/g)].flatMap(([, name, value]) => [
      [`html.elements.${tag}.${name}`, `html.global_attributes.${name}`].find(feature),
      `html.elements.${tag}.${name}_${value}`,
    ]);
    return [`html.elements.${tag}`, ...attributes].filter(Boolean).map((path) => ({ line, paths: [path] }));
  });
}
