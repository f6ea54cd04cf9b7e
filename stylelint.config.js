// Holds the style sheets to the browser that "browserslist" in package.json names.

/** A browser that lacks these uses its own colour for check boxes, and its own focus ring. */
const harmless = ["properties.accent-color", "selectors.focus-visible"];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: harmless, partialImplementation: true } }],
    // The plugin misses container units and nested rules.
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
    "max-nesting-depth": [0, { ignoreAtRules: ["media", "supports"] }],
  },
};
