/** Holds the page's style sheets to the oldest browsers that `browserslist` in package.json names, and to both directions. */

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

/** What would not turn on a page that runs from right to left. Arabic's joined letters cannot be spaced either. */
const ONE_SIDED = [/^((margin|padding|border)-)?(left|right)($|-)/, "letter-spacing"];
const FOUR_SIDES = /^([\w.%-]+ ){3}[\w.%-]+$/;
const ONE_SIDED_VALUES = {
  "text-align": ["left", "right"],
  float: ["left", "right"],
  "/^(margin|padding|inset)$/": [FOUR_SIDES],
};
/** The sheets of what never turns: the playing area and the scenery. The notice must work in very old browsers. */
const NEVER_TURNED = ["board", "field", "effects", "pictures", "notice"].map((name) => `**/${name}.css`);

const { properties, selectors, types, "at-rules": atRules } = mdn.css;

/** Name what is missing from some of MDN's groups. A name with a prefix is meant for only some browsers. */
function disallowed(...groups) {
  return groups.flatMap(missingFrom).filter((name) => !name.startsWith("-") && !ENHANCEMENTS.includes(name));
}

/** Give patterns for the keywords of a property that are missing, such as `clip` for `overflow`. */
function disallowedValues(property) {
  return disallowed(properties[property]).map((keyword) => new RegExp(`(^| )${keyword}($| )`));
}

/** Give the rules about properties and values, with some more that are refused. */
function propertyRules(moreProperties, moreValues) {
  const names = Object.keys(properties).filter((property) => !ENHANCEMENTS.includes(property));
  const values = names.map((name) => [name, [...disallowedValues(name), ...(moreValues[name] ?? [])]]);
  return {
    "property-disallowed-list": [...disallowed(properties), ...moreProperties],
    "declaration-property-value-disallowed-list": { ...moreValues, ...Object.fromEntries(values) },
  };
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
    "function-disallowed-list": disallowed(types, types.color),
    ...propertyRules(ONE_SIDED, ONE_SIDED_VALUES),
  },
  overrides: [{ files: NEVER_TURNED, rules: propertyRules([], {}) }],
};
