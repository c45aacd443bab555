// The files that pages load: their templates, and the scripts and styles that those name and import.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";

import ts from "typescript";

export const read = (file) => readFileSync(file, "utf8");
export const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** A part of the path that is only known at run time, written *, stands for every folder there. */
function expand(path) {
  const [before, after] = path.split("*");
  if (after === undefined) return [path];
  const found = readdirSync(before).map((name) => before + name + after).filter(existsSync);
  if (!found.length) throw new Error(`Nothing matches ${path}`);
  return found;
}

function namedByTemplate(text, web) {
  const scriptsInVariables = captures(text, /{% set [^=]*\bentry\b(.*?)%}/g).flatMap((line) => captures(line, /"([\w-]+\/[\w-]+)"/g));
  const statics = [
    ...[...captures(text, /ui\.script\(["']([^"']+)/g), ...scriptsInVariables].map((name) => `js/${name}.js`),
    ...captures(text, /ui\.stylesheet\(["']([^"']+)/g).map((name) => `css/${name}.css`),
    ...captures(text.replace(/' ~ \w+\.\w+ ~ '/g, "*"), /filename=["']([^"']+\.(?:js|css))["']/g),
  ];
  const templates = captures(text, /{%-? (?:extends|include|import|from) "([^"]+)"/g);
  return [...templates.map((name) => join(web, "templates", name)), ...statics.map((name) => join(web, "static", name))];
}

function importedByScript(file) {
  const names = [];
  const visit = (node) => {
    const name = node.moduleSpecifier ?? (node.expression?.kind === ts.SyntaxKind.ImportKeyword ? node.arguments[0] : null);
    if (name) names.push(name.text ?? [name.head.text, ...name.templateSpans.map((span) => span.literal.text)].join("*"));
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, read(file), ts.ScriptTarget.Latest));
  return names;
}

function namedBy(file, web) {
  if (extname(file) === ".html") return namedByTemplate(read(file), web);
  const names = extname(file) === ".js" ? importedByScript(file) : captures(read(file), /@import (?:url\()?"([^"]+)"/g);
  return names.map((name) => join(dirname(file), name));
}

/** `web` is the folder that holds templates/ and static/. */
export function loadedByGuests(web) {
  const found = new Set(filesIn(join(web, "templates")).filter((file) => extname(file) && read(file).includes("{% set for_guests = true %}")));
  for (const file of found) for (const each of namedBy(file, web).flatMap(expand)) found.add(each);
  return [...found];
}
