// What MDN's compatibility data says of a feature, for a set of oldest browsers.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const versionNumber = (text) => {
  const [major, minor = 0] = text.replace("≤", "").split(".").map(Number);
  return major + minor / 100;
};

/** The feature at a dotted path, if the data has it. */
export const feature = (path) => path.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data)?.__compat;

function works(statement, oldest, prefixes) {
  const { version_added: added, version_removed: removed, prefix, alternative_name: otherName, flags } = statement;
  if (!added || flags || otherName || (prefix && !prefixes.includes(prefix))) return false;
  return versionNumber(added) <= versionNumber(oldest) && !(removed && versionNumber(removed) <= versionNumber(oldest));
}

/** Such as ["safari_ios 15"]. `prefixes` are those under which the code also asks for the feature. */
export function lacking(path, oldest, prefixes = []) {
  const support = feature(path)?.support ?? {};
  return Object.entries(oldest)
    .filter(([browser, version]) => support[browser] && ![support[browser]].flat().some((each) => works(each, version, prefixes)))
    .map((browser) => browser.join(" "));
}

/** The paths of every feature under `root`, down to `depth`, by their last name. */
export function byName(root, depth, found = new Map()) {
  const node = root.split(".").reduce((parent, key) => parent[key], data);
  for (const name of Object.keys(node).filter((key) => key !== "__compat")) {
    found.set(name, [...(found.get(name) ?? []), `${root}.${name}`]);
    if (depth > 1) byName(`${root}.${name}`, depth - 1, found);
  }
  return found;
}
