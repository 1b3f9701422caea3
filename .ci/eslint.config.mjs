// ESLint's recommended rules.
import js from "../build/ci/node/node_modules/@eslint/js/src/index.js";

export default [js.configs.recommended, { languageOptions: { globals: { WebAssembly: "readonly" } } }];
