import js from "@eslint/js";
import globals from "globals";

export default [
  // These are older than the linter.
  { ignores: ["benchmarks/frames.js", "gatviz/draw/web/{painter,parts,player,saving,scene}.js"] },
  js.configs.recommended,
  {
    // The scripts share one scope, and name what they take and give in /* global */ and /* exported */.
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["gatviz/ui/web/*.js"], languageOptions: { sourceType: "module" } },
];
