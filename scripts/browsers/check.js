// Fails if a page uses something that its oldest browsers lack.

import { extname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

import { filesIn, loadedByGuests, read } from "./files.js";
import { usedByMarkup } from "./markup.js";
import { EXCUSED, GUESTS, OWNER } from "./minimums.js";
import { usedByScripts } from "./scripts.js";
import { usedByStyles } from "./styles.js";
import { feature, lacking } from "./support.js";

/** An excuse covers a feature's parts too, and holds only in the files that it names, if it names any. */
const isExcused = (path, file) =>
  EXCUSED.some(({ features, only = [""] }) => features.some((name) => `${path}.`.startsWith(`${name}.`)) && only.some((ending) => file.endsWith(ending)));

function problemOf({ problem, paths = [], prefixes }, file, oldest) {
  const known = paths.filter(feature);
  if (!known.length || known.some((path) => isExcused(path, file) || !lacking(path, oldest, prefixes).length)) return problem;
  const path = known.find((each) => each.startsWith("javascript")) ?? known[0];
  return `${path} is missing from ${lacking(path, oldest, prefixes).join(", ")}`;
}

/** One line for each problem in the folder that holds templates/ and static/. */
export function problems(web) {
  const forGuests = new Set(loadedByGuests(web));
  const files = filesIn(web).filter((file) => [".js", ".css", ".html"].includes(extname(file)));
  const scripts = usedByScripts(files.filter((file) => extname(file) === ".js"));
  return [...new Set(files.flatMap((file) => {
    const name = relative(web, file).replaceAll("\\", "/");
    const uses = scripts.get(file) ?? (extname(file) === ".css" ? usedByStyles : usedByMarkup)(read(file));
    return uses.flatMap((use) => {
      const problem = problemOf(use, name, forGuests.has(file) ? GUESTS : OWNER);
      return problem ? `${name}:${use.line} ${problem}` : [];
    });
  }))];
}

export const WEB = join(fileURLToPath(import.meta.url), "../../../studio/web");

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const found = problems(WEB);
  for (const line of found) console.error(line);
  if (found.length) console.error("See “Browsers” in docs/systems.md for what to do.");
  process.exitCode = found.length ? 1 : 0;
}
