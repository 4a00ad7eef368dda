import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { project: "./tsconfig.json" } } },
  // Tests have no types, and mix Node's globals with those of the pages they drive.
  { files: ["tests/**/*.{js,mjs}", "eslint.config.js"], ...typescript.configs.disableTypeChecked },
  { files: ["**/*.{js,mjs}"], rules: { "no-undef": "off" } },
];
