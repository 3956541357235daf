import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["gatviz/draw/static"] },
  // These are older than the linter.
  { ignores: ["benchmarks/frames.js", "gatviz/draw/web/**/{painter,parts,player,saving,scene}.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
