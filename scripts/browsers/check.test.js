// The check finds each kind of mistake, however deep in a page's imports it lies.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";

import { problems, WEB } from "./check.js";
import { loadedByGuests, read } from "./files.js";
import { GUESTS, OWNER } from "./minimums.js";

// Each line, and the feature that it must be reported for, if any.
const SCRIPT = [
  ["fetch('/', { signal: AbortSignal.timeout(1) });", "AbortSignal.timeout_static"],
  ["export const newestFirst = (history) => history.toReversed();", "Array.toReversed"],
  ["[1].at(-1);", "Array.at"],
  ["export const last = (view) => view?.history?.findLast(Boolean);", "Array.findLast"],
  ["structuredClone({});", "structuredClone"],
  ["Object.hasOwn({}, 'a');", "Object.hasOwn"],
  ["new Map().keys().map(String);", "Iterator.map"],
  ["export const send = (form) => form.requestSubmit();", "requestSubmit"],
  ["document.body.inert = true;", "HTMLElement.inert"],
  ["/(?<=a)b/.test('');", "lookbehind_assertion"],
  ["export class Table { static {} }", "initialization_blocks"],
  ["document.querySelector('p:has(b)');", "selectors.has"],
  ["addEventListener('scrollend', () => {});", "scrollend_event"],
  ["export const when = (frame) => frame.at + frame.draw();"],
  ["document.body.checkVisibility?.();"],
];
const STYLE = [
  [".board { width: min(100cqw, 100cqh); }", "container_query_length_units"],
  ["a { height: 100dvh; }", "viewport_percentage_units_dynamic"],
  ["a { color: red; color: color-mix(in srgb, var(--a), blue); }", "color-mix"],
  ["a:has(b) { color: red; }", "selectors.has"],
  ["a { b { color: red; } }", "nesting"],
  ["@layer base { a { color: red; } }", "at-rules.layer"],
  ["@media not (pointer: coarse) { a { color: red; } }", "range_syntax"],
  ["a { rotate: 2deg; }", "properties.rotate"],
  ["a { backface-visibility: hidden; }", "backface-visibility"],
  ["a { overflow-wrap: anywhere; }", "anywhere"],
  ["@supports not (height: 1dvh) { a { height: 1dvh; } }", "viewport_percentage_units_dynamic"],
  ["@supports (height: 1dvh) { a { height: 1dvh; } }"],
  ["a { height: 1vh; height: 1dvh; }"],
  ["a { -webkit-backface-visibility: hidden; backface-visibility: hidden; }"],
];
const MARKUP = [["<p popover>", "popover"], ["<search>", "elements.search"], ["<p hidden {{ 'popover' }}>"]];
const OWNERS_SCRIPT = [["[1].at(-1);"], ["Object.groupBy([], String);", "Object.groupBy"]];

test("each mistake is reported at its line, and nothing else is", (context) => {
  const web = mkdtempSync(join(tmpdir(), "web-"));
  context.after(() => rmSync(web, { recursive: true }));
  const cases = { "static/js/room/any/deep.js": SCRIPT, "static/css/deep.css": STYLE, "templates/part.html": MARKUP, "static/js/editor.js": OWNERS_SCRIPT };
  const files = {
    "templates/page.html": '{% set for_guests = true %}{% include "part.html" %}{{ ui.script("room/page") }}{{ ui.stylesheet("page") }}',
    "static/js/room/page.js": "import(`./${location.hash}/match.js`);",
    "static/js/room/any/match.js": 'export * from "./deep.js";',
    "static/css/page.css": '@import url("deep.css");',
    ...Object.fromEntries(Object.entries(cases).map(([name, lines]) => [name, lines.map(([line]) => line).join("\n")])),
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(web, name)), { recursive: true });
    writeFileSync(join(web, name), text);
  }
  const found = problems(web);
  for (const [name, lines] of Object.entries(cases)) {
    lines.forEach(([line, feature], index) => {
      const said = found.filter((each) => each.startsWith(`${name}:${index + 1} `)).join("\n");
      assert.ok(feature ? said.includes(`${feature} is missing`) : !said, `${line} gave: ${said}`);
    });
  }
});

test("the guests' files reach every game, the maker and the crop editor, and not the owner's editor", () => {
  const files = loadedByGuests(WEB).map((file) => relative(join(WEB, "static"), file).replaceAll("\\", "/"));
  const scripts = ["lib/api", "room/judgments/questions", "room/snap/stopwatch", "room/hot-seat/podium", "drawing/maker", "faces/crop-editor"];
  for (const name of [...scripts.map((each) => `js/${each}.js`), "js/room/judgments/style.css", "js/room/hot-seat/wide.css", "css/tv.css"]) {
    assert.ok(files.includes(name), name);
  }
  assert.ok(!files.includes("js/editor/saving.js"));
});

test("the notice and the manual state these minimums", () => {
  for (const { safari_ios: ios, safari, chrome, firefox } of [GUESTS, OWNER]) {
    assert.ok(read(join(WEB, "static/js/browser-check.js")).includes(`iOS ${ios}, Safari ${safari}, Chrome ${chrome}, Firefox ${firefox}`));
    assert.ok(read(join(WEB, "../../docs/systems.md")).includes(`| ${safari} | ${chrome} | ${firefox} |`));
  }
});
