// The features that scripts use, as { line, paths }. One of a use's paths must be supported.
//
// TypeScript says whose member a name is. Where it cannot, the name counts as that of every class that has one.

import { Linter } from "eslint";
import esX from "eslint-plugin-es-x";
import ts from "typescript";

import { byName, data, feature } from "./support.js";

const MEMBERS = byName("javascript.builtins", 2, byName("api", 2));
const EVERYDAY = /^javascript|^api\.(\w*(Element|Event|Observer)|Abort\w+|Animation|Blob|Canvas\w+|Crypto|Document|File|FormData|Navigator|Node|Response|URL\w*|Window)\./;
// Any syntax after 2022 does not parse. These are the parts up to then that came late to some browser.
const SYNTAX = {
  "no-class-instance-fields": "javascript.classes.public_class_fields",
  "no-class-private-fields": "javascript.classes.private_class_fields",
  "no-class-private-methods": "javascript.classes.private_class_methods",
  "no-class-static-block": "javascript.classes.static.initialization_blocks",
  "no-class-static-fields": "javascript.classes.static.class_fields",
  "no-error-cause": "javascript.builtins.Error.Error.options_cause_parameter",
  "no-private-in": "javascript.classes.private_class_fields_in",
  "no-regexp-d-flag": "javascript.builtins.RegExp.hasIndices",
  "no-regexp-lookbehind-assertions": "javascript.regular_expressions.lookbehind_assertion",
  "no-top-level-await": "javascript.operators.await.top_level",
};

function inSyntax(text) {
  const rules = Object.fromEntries(Object.keys(SYNTAX).map((name) => [`es-x/${name}`, "error"]));
  const config = { plugins: { "es-x": esX }, rules, languageOptions: { ecmaVersion: 2022 }, linterOptions: { noInlineConfig: true } };
  return new Linter().verify(text, config)
    .filter(({ fatal, ruleId }) => fatal || ruleId)
    .map(({ line, fatal, message, ruleId }) => (fatal ? { line, problem: message } : { line, paths: [SYNTAX[ruleId.replace("es-x/", "")]] }));
}

const globalNamed = (name) => [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`].filter(feature).slice(0, 1);
const memberOf = (owner, name) =>
  [`api.${owner}.${name}_static`, `api.${owner}.${name}`, `javascript.builtins.${owner}.${name}`, `javascript.builtins.Intl.${owner}.${name}`].filter(feature);

/** Nothing if only far-off APIs have the name, such as WebGPU's `draw`: it is then one of ours. */
function anyMember(name) {
  const paths = (MEMBERS.get(name) ?? []).filter((path) => path.split(".").length > (path.startsWith("api") ? 2 : 3));
  return paths.some((path) => EVERYDAY.test(path)) ? paths : [];
}

/** `a.b?.()`, `a.b?.c` and `typeof a` are how a script asks whether it is there. */
const isAskedFor = (node) => (node.parent.questionDotToken && node.parent.expression === node) || ts.isTypeOfExpression(node.parent);

function inNode(node, program) {
  const checker = program.getTypeChecker();
  const declarations = (name) => checker.getSymbolAtLocation(name)?.declarations ?? [];
  const isOurs = (name) => declarations(name).some((each) => !program.isSourceFileDefaultLibrary(each.getSourceFile()));

  if (ts.isPropertyAccessExpression(node) && !isAskedFor(node) && !isOurs(node.name)) {
    const [name, object] = [node.name.text, node.expression.getText()];
    if (["window", "globalThis"].includes(object)) return [globalNamed(name)];
    const owners = [object, ...declarations(node.name).map(({ parent }) => parent.name?.text.replace(/^Readonly|Object$/, ""))];
    const known = owners.flatMap((owner) => memberOf(owner, name));
    if (known.length) return [known.slice(0, 1)];
    // An unknown object's plain fields are most likely the Studio's own data.
    const isCalled = ts.isCallExpression(node.parent) && node.parent.expression === node;
    return isCalled || declarations(node.name).length ? [anyMember(name)] : [];
  }
  if (ts.isIdentifier(node) && node.parent.name !== node && node.parent.propertyName !== node && !isAskedFor(node) && !isOurs(node)) return [globalNamed(node.text)];
  if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) {
    const call = ts.isCallExpression(node.parent) && node.parent.arguments[0] === node ? node.parent.expression.getText() : "";
    if (/addEventListener$/.test(call)) return [MEMBERS.get(`${node.text}_event`) ?? []];
    if (/^h$|createElement$/.test(call)) return [[`html.elements.${node.text.split(".")[0]}`]];
    // A selector that the browser does not know throws.
    return [...node.text.matchAll(/:([a-z-]+)/g)].filter(([, name]) => name in data.css.selectors).map(([, name]) => [`css.selectors.${name}`]);
  }
  return [];
}

/** A Map from each file to its uses. */
export function usedByScripts(files) {
  const options = { allowJs: true, noEmit: true, types: [], target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler };
  const program = ts.createProgram(files, options);
  program.getTypeChecker();
  return new Map(files.map((file) => {
    const source = program.getSourceFile(file);
    const uses = inSyntax(source.text);
    const visit = (node) => {
      for (const paths of inNode(node, program)) uses.push({ line: source.getLineAndCharacterOfPosition(node.getStart()).line + 1, paths });
      ts.forEachChild(node, visit);
    };
    ts.forEachChild(source, visit);
    return [file, uses];
  }));
}
