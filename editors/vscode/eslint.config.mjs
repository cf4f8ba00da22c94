// Covers all the JavaScript and TypeScript in the repository: .ci/lint runs it from the top.
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    // tree-sitter provides its grammar functions as globals.
    files: ["**/grammar.js"],
    rules: { "no-undef": "off" },
  },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
);
