"""The page's modules, joined into one script."""

import shutil
import subprocess

from fruitflip_server.web.joined_scripts import join_scripts

SOURCES = {
    "main.js": """import {
  twice as double,
  URL_OF_PART,
} from "./parts/part.js";
import { Counter } from "./base.js";
const own = "main";
console.log(own, four(), new Counter().count, URL_OF_PART.endsWith("/parts/part.js"));
function four() { return double(2); }""",
    "parts/part.js": """import { Counter } from "../base.js";
const own = new Counter();
export const URL_OF_PART = import.meta.url;
export function twice(number) { return 2 * number; } // The file ends in a comment.""",
    "base.js": "let made = 0;\nexport class Counter { count = ++made; }\nexport async function unused() {}",
    "unused.js": "throw new Error();",
}


def test_each_module_runs_once_after_its_imports_with_its_own_names_and_url(needs):
    needs(shutil.which("node"), "Node.js")
    script = join_scripts(SOURCES, ["main.js", "base.js"])
    printed = subprocess.check_output(["node", "--input-type=module"], input=script, encoding="utf-8")
    assert printed == "main 4 2 true\n"
