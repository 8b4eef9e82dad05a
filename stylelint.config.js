/** Holds the page's style sheets to the oldest browsers that `browserslist` in package.json names. */

import { mdn, missingFrom } from "./scripts/browser_floor.js";

/** What may be used all the same, because a browser that ignores it loses nothing that matters. */
const ENHANCEMENTS = [
  "cursor", // Only iOS lacks some of its values, and a finger needs none.
  "focus-visible", // Without it, the browser draws its own focus ring.
  "forced-color-adjust", // Only Safari lacks it, and that never forces colours.
  "overscroll-behavior", // Without it, the page bounces when it is pulled past its end.
  "text-wrap", // Without it, centred lines are less even.
  "touch-action", // Only desktop Safari lacks it, and that has no touch screen.
];

const { properties, selectors, types, "at-rules": atRules } = mdn.css;

/** Name what is missing from some of MDN's groups. A name with a prefix is meant for only some browsers. */
function disallowed(...groups) {
  return groups.flatMap(missingFrom).filter((name) => !name.startsWith("-") && !ENHANCEMENTS.includes(name));
}

/** Give patterns for the keywords of a property that are missing, such as `clip` for `overflow`. */
function disallowedValues(property) {
  return disallowed(properties[property]).map((keyword) => new RegExp(`(^| )${keyword}($| )`));
}

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    // This finds syntax and units, such as nesting and `dvh`. It knows too few properties and functions.
    "plugin/no-unsupported-browser-features": [
      true,
      { ignorePartialSupport: true, ignore: ENHANCEMENTS.map((name) => `css-${name}`) },
    ],
    "at-rule-disallowed-list": disallowed(atRules),
    "selector-pseudo-class-disallowed-list": disallowed(selectors),
    "selector-pseudo-element-disallowed-list": disallowed(selectors),
    "property-disallowed-list": disallowed(properties),
    "function-disallowed-list": disallowed(types, types.color),
    "declaration-property-value-disallowed-list": Object.fromEntries(
      Object.keys(properties)
        .filter((property) => !ENHANCEMENTS.includes(property))
        .map((property) => [property, disallowedValues(property)]),
    ),
  },
};
