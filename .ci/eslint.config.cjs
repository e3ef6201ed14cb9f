const js = require("@eslint/js");
const globals = require("globals");

// The scripts of release 1.3 are not linted. Any other is.
const older = `colours decks dropping editions fields files follow importing keeping lost page printing
  server stage state studio trial trouble viewing`.split(/\s+/);

module.exports = [
  { ignores: older.map((name) => `**/${name}.js`) },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
