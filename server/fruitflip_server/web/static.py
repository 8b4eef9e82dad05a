"""The browser client's files: read and compressed once, and served from memory."""

import json
import re
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import NamedTuple

import fruitflip_web
from fruitflip_server.web.reply import Body
from fruitflip_shared.text.catalogue import LANGUAGES, language

FOLDER = Path(fruitflip_web.__file__).parent
HASH_LETTERS = 12
# Not `mimetypes`, which on Windows believes the registry, where scripts are often plain text.
CONTENT_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
    ".wav": "audio/wav",
    ".mp3": "audio/mpeg",
}

STYLE_SHEET = "style.css"
HOST_FOLDER = "host/"  # It has its own style sheet and sentences, which a guest never downloads.
HOST_SENTENCES = "host."
# The sentences that no page shows. They are left out, to keep a first visit small.
WINDOW_SENTENCES = tuple(
    f"{group}."
    for group in (
        *("arrivals", "cause", "decks", "dial", "file", "file-picker", "ghost", "ghosts", "hosting", "list"),
        *(
            "moment",
            "moment-detail",
            "pictures",
            "preferences",
            "profile",
            "quit",
            "remedy",
            "review",
            "toml",
        ),
    )
)
COMMENT = re.compile(r"^ */\*.*?\*/", re.MULTILINE | re.DOTALL)  # It starts a line, so it is in no string.
IMPORT = re.compile(r'@import "(.+)";')

LANGUAGE_SCRIPT = Template("""import { setLanguage } from "$root/ui/catalogue.js";
setLanguage({ pluralForm: (n) => $plural_rule, forms: $forms });
""")


class StaticFiles(NamedTuple):
    """Every file. Their folder's name is a hash of them all, so a browser can keep them for ever."""

    page: Template
    """index.html, with its gaps."""
    host_page: Template
    """host/index.html, with its gaps."""
    folder: str
    """The path of the others, relative to the page."""
    bodies: dict[str, Body]
    """By request path. A request is only ever looked up here, and never on disk."""


def load_static_files() -> StaticFiles:
    """Read the files."""
    paths = sorted(path for path in FOLDER.rglob("*") if path.suffix in CONTENT_TYPES)
    bodies = {
        path.relative_to(FOLDER).as_posix(): Body(
            CONTENT_TYPES[path.suffix], _script(path) if path.suffix == ".js" else path.read_bytes()
        )
        for path in paths
        if path.suffix != ".css"
    }
    for part in ("", HOST_FOLDER):
        bodies[part + STYLE_SHEET] = _joined_style_sheet(FOLDER / part)
        bodies |= {f"{part}text/{code}.js": _language_script(code, bool(part)) for code in LANGUAGES}
    digest = sha256(b"".join(name.encode() + body.plain for name, body in bodies.items())).hexdigest()
    folder = f"static/{digest[:HASH_LETTERS]}"
    by_path = {f"/{folder}/{name}": body.compressed() for name, body in bodies.items()}
    guest, host = (Template((FOLDER / part / "index.html").read_text("utf-8")) for part in ("", HOST_FOLDER))
    return StaticFiles(guest, host, folder, by_path)


def _script(path: Path) -> bytes:
    """Read a script without its descriptions, to keep a first visit small. Its lines keep their numbers."""
    return COMMENT.sub(lambda found: "\n" * found[0].count("\n"), path.read_text(encoding="utf-8")).encode()


def _joined_style_sheet(folder: Path) -> Body:
    """Put each imported sheet in the place of its `@import`, since each request costs a connection."""
    imports = (folder / STYLE_SHEET).read_text(encoding="utf-8")
    joined = IMPORT.sub(lambda found: (folder / found[1]).read_text(encoding="utf-8"), imports)
    return Body(CONTENT_TYPES[".css"], joined.encode())


def _language_script(code: str, is_for_host: bool) -> Body:
    """Write a page's copy of the catalogue, in one language."""
    chosen, unused = language(code), WINDOW_SENTENCES if is_for_host else (*WINDOW_SENTENCES, HOST_SENTENCES)
    used = {key: forms for key, forms in chosen.forms.items() if not key.startswith(unused)}
    forms = json.dumps(used, ensure_ascii=False, separators=(",", ":"))
    root = "../.." if is_for_host else ".."
    script = LANGUAGE_SCRIPT.substitute(root=root, plural_rule=chosen.plural_rule, forms=forms)
    return Body(CONTENT_TYPES[".js"], script.encode())
