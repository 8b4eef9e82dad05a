/** Tells the linters what MDN's data says is missing from a browser that `browserslist` names. */

import browserslist from "browserslist";

export { default as mdn } from "@mdn/browser-compat-data/forLegacyNode";

const MDN_NAMES = { ios_saf: "safari_ios" };

/** Each browser's name in MDN's data, and its version. */
const BROWSERS = browserslist().map((entry) => {
  const [name, version] = entry.split(" ");
  return [MDN_NAMES[name] ?? name, Number.parseFloat(version)];
});

/** Say whether one of MDN's statements gives a feature to a version, without a prefix or a flag. */
function isSupported({ version_added, prefix, alternative_name, flags }, version) {
  const since = Number.parseFloat(String(version_added).replace("≤", ""));
  return since <= version && !(prefix || alternative_name || flags);
}

/** Say whether any of the browsers lacks a feature. */
function isMissing({ support }) {
  return BROWSERS.some(([name, version]) => ![support[name]].flat().some((one) => isSupported(one, version)));
}

/** Name the features in one of MDN's groups, such as `css.properties`, that any of the browsers lacks. */
export function missingFrom(group) {
  return Object.keys(group).filter((name) => group[name].__compat && isMissing(group[name].__compat));
}
