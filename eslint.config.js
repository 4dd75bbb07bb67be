import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

const STATIC = "src/pinochle_rules/table/static";

// These were not written to the linter's rules. Any other file is held to them.
const EXEMPT = `cards choices counter dom entry felt game hand host keeper line memory options panels
  players rules scenes scores start table turn words`.split(/\s+/);

export default defineConfig([
  globalIgnores(["site/", ".venv*/", ...EXEMPT.map((name) => `${STATIC}/${name}.js`)]),
  js.configs.recommended,
  { files: [`${STATIC}/**/*.js`], languageOptions: { globals: globals.browser } },
  { files: ["**/service_worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
]);
