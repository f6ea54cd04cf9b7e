import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const markup = "/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/";
// The page must run in Chromium 85, as "browserslist" in package.json says. That has all of ES2021,
// to which tsconfig.json holds the built-ins, and of ES2022 only the fields and private methods.
const newerSyntax = [
  "StaticBlock",
  "BinaryExpression[left.type='PrivateIdentifier']",
  "AwaitExpression:not(:function AwaitExpression)",
  "Literal[regex.flags=/d/]",
];

export default [
  { ignores: ["clients/cardweb/data/vendor/"] },
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, nacl: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        { selector: `Identifier[name=${markup}]`, message: "Players' words must stay text." },
        { selector: newerSyntax.join(", "), message: "Chromium 85 cannot read this." },
        {
          selector: "TemplateElement[value.raw=/<button/]",
          message: "Use button() from button.js, which guards against hasty presses.",
        },
      ],
    },
  },
];
