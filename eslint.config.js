// ESLint's recommended rules, for every script that .ci/unchecked-js.txt does not list.

import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const unchecked = readFileSync(new URL(".ci/unchecked-js.txt", import.meta.url), "utf8").trim().split(/\r?\n/);

// tsc's own `checkJs` would check every file that a new one imports, so each new one opts in.
const typeChecked = {
  create: (context) => ({
    Program(node) {
      if (!context.sourceCode.text.startsWith("// @ts-check")) {
        context.report({ node, message: "Begin the file with // @ts-check, so that tsc checks it." });
      }
    },
  }),
};

export default [
  { ignores: [".venv/", ".bootstrap/", ...unchecked] },
  js.configs.recommended,
  {
    files: ["studio/**/*.js", "tests/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { studio: { rules: { "type-checked": typeChecked } } },
    rules: {
      "studio/type-checked": "error",
      "no-warning-comments": ["error", { terms: ["@ts-nocheck", "@ts-ignore"], location: "anywhere" }],
      eqeqeq: "error",
      "prefer-const": "error",
    },
  },
  // The oldest browsers must be able to read it.
  { files: ["studio/web/static/js/browser-check.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" }, rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] } },
  { files: ["eslint.config.js", "scripts/**/*.js"], languageOptions: { globals: globals.node } },
];
