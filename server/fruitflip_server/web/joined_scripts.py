"""Joining the page's ES modules into one script, since each request costs a phone two round trips.

Each module becomes a function that returns its exports, and runs after the modules that it imports. That is
right for named imports and for exported constants, functions and classes. ESLint allows the page no others.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping

IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
RENAMING = re.compile(r"\s+as\s+")
OWN_URL = "import.meta.url"
MODULE = """// {name}
modules["{name}"] = (() => {{{source}
return {{ {exports} }};
}})();
"""


def join_scripts(sources: Mapping[str, str], entries: Iterable[str]) -> str:
    """Give a script that runs some modules in order. The names are paths, relative to that script."""
    joined: dict[str, str] = {}

    def add(name: str) -> None:
        """Add a module after those that it imports, unless it is there already."""
        if name not in joined:
            for _, path in IMPORT.findall(sources[name]):
                add(_imported_name(name, path))
            joined[name] = _as_function(name, sources[name])

    for entry in entries:
        add(entry)
    return "const modules = {};\n" + "".join(joined.values())


def _imported_name(importer: str, path: str) -> str:
    """Give the name of the module that a relative path in another module leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _as_function(name: str, source: str) -> str:
    """Rewrite one module. Its lines keep their numbers, counted from the comment that names it."""

    def look_up(found: re.Match[str]) -> str:
        """Rewrite one import."""
        return f'const {RENAMING.sub(": ", found[1])} = modules["{_imported_name(name, found[2])}"];'

    body = EXPORT.sub("", IMPORT.sub(look_up, source)).replace(OWN_URL, f'new URL("{name}", {OWN_URL}).href')
    return MODULE.format(name=name, source=body, exports=", ".join(EXPORT.findall(source)))
