/** Holds the page's scripts to the oldest browsers that `browserslist` in package.json names. */

import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";
import { mdn, missingFrom } from "./scripts/browser_floor.js";

/** The interfaces whose members are checked by name. `compat` cannot tell what a variable holds. */
const INTERFACES = ["Element", "HTMLElement", "HTMLInputElement", "HTMLFormElement", "Document"];
const TOO_NEW = "A browser that package.json names does not have it.";

/** What the server cannot rewrite when it joins the modules into one script. */
const UNJOINABLE = [
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportDeclaration[specifiers.length=0]",
  "ImportExpression",
  "ExportAllDeclaration",
  "ExportDefaultDeclaration",
  "ExportNamedDeclaration[declaration=null]",
  "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
  "ExportNamedDeclaration > VariableDeclaration[declarations.length>1]",
  "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!='Identifier']",
];
const ONLY_NAMED = "Use only `import { name } from`, and `export` before one constant, function or class.";

const missingMembers = new Set(INTERFACES.flatMap((name) => missingFrom(mdn.api[name])));
const missingStatics = Object.entries(mdn.api).flatMap(([object, members]) =>
  missingFrom(members)
    .filter((name) => name.endsWith("_static"))
    .map((name) => ({ object, property: name.replace("_static", ""), message: TOO_NEW })),
);
const missingTags = missingFrom(mdn.html.elements);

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
      "no-restricted-properties": [
        "error",
        ...missingStatics,
        ...[...missingMembers].map((property) => ({ property, message: TOO_NEW })),
      ],
      "no-restricted-syntax": [
        "error",
        ...missingTags.map((tag) => ({
          selector: `CallExpression[callee.name="element"][arguments.0.value="${tag}"]`,
          message: TOO_NEW,
        })),
        ...UNJOINABLE.map((selector) => ({ selector, message: ONLY_NAMED })),
      ],
    },
  },
  // This script explains to a browser that it is too old, so that browser must be able to read it.
  {
    files: ["client/fruitflip_web/start/notice.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: esX.configs["flat/restrict-to-es5"].rules,
  },
];
