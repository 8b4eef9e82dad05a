/** Holds the page's scripts to the oldest browsers that `browserslist` in package.json names. */

import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

export default [
  // Web APIs, which this plugin looks up for the browsers in the list.
  compat.configs["flat/recommended"],
  // Syntax and built-ins. Those browsers have all of ES2021, and the class members of ES2022.
  // A newer method, such as `at`, is found by its type, so `lib` in tsconfig.json stops at ES2021 too.
  esX.configs["flat/restrict-to-es2021"],
  esX.configs["flat/restrict-to-es2021-intl-api"],
  esX.configs["flat/no-new-in-esnext"],
  {
    languageOptions: { globals: globals.browser },
    rules: {
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      "es-x/no-class-static-fields": "off",
      // This is part of ES2018, but Safari has it only from 16.4.
      "es-x/no-regexp-lookbehind-assertions": "error",
    },
  },
];
