"""The browser client's files: read and compressed once, and served from memory."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import NamedTuple

import fruitflip_web
from fruitflip_server.web.joined_scripts import join_scripts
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
START_SHEET = "start/notice.css"  # It is sent by itself, so that the notice shows before the others arrive.
SEPARATE_SCRIPTS = ("start/notice.js", "session/timer.js")  # A classic script, and a worker's.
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
# The pictures that are sent inside the style sheet, so that no screen is ever without them.
SMALL_PICTURE = re.compile(r'(?<=url\(")(?:hills|small_pictures)\.webp(?="\))')

# The game does not run unseen behind a notice that says that it cannot start.
GAME_SCRIPT = Template("""if (document.documentElement.dataset.start === "loading") {
$modules}
""")
LANGUAGE_MODULE = "language.js"
LANGUAGE_SCRIPT = Template("""import { setLanguage } from "./ui/catalogue.js";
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
    paths = {path.relative_to(FOLDER).as_posix(): path for path in sorted(FOLDER.rglob("*"))}
    scripts = {name: _without_comments(path) for name, path in paths.items() if path.suffix == ".js"}
    contents = {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.suffix in CONTENT_TYPES.keys() - {".js", ".css"} or name == START_SHEET
    } | {name: scripts[name].encode() for name in SEPARATE_SCRIPTS}
    for part, prefix in (("", "game"), (HOST_FOLDER, "host")):
        contents[part + STYLE_SHEET] = _joined_style_sheet(FOLDER / part).encode()
        contents |= {f"{prefix}.{code}.js": _game_script(scripts, part, code).encode() for code in LANGUAGES}
    bodies = {name: Body(CONTENT_TYPES[Path(name).suffix], content) for name, content in contents.items()}
    digest = sha256(b"".join(name.encode() + body.plain for name, body in bodies.items())).hexdigest()
    folder = f"static/{digest[:HASH_LETTERS]}"
    by_path = {f"/{folder}/{name}": body.compressed() for name, body in bodies.items()}
    return StaticFiles(_page(FOLDER), _page(FOLDER / HOST_FOLDER), folder, by_path)


def _page(folder: Path) -> Template:
    """Read a page, and put in the notice that both pages have."""
    page, notice = (path.read_text("utf-8") for path in (folder / "index.html", FOLDER / "start/notice.html"))
    return Template(page.replace("$notice", notice))


def _without_comments(path: Path) -> str:
    """Read a file without its descriptions, to keep a first visit small. Its lines keep their numbers."""
    return COMMENT.sub(lambda found: "\n" * found[0].count("\n"), path.read_text(encoding="utf-8"))


def _joined_style_sheet(folder: Path) -> str:
    """Put each imported sheet in the place of its `@import`, since each request costs a connection."""
    imports = (folder / STYLE_SHEET).read_text(encoding="utf-8")
    return IMPORT.sub(lambda found: style_sheet_part(folder / found[1]), imports)


def style_sheet_part(path: Path) -> str:
    """Read a style sheet as it is sent: without its descriptions, and with its small pictures inside it."""
    return SMALL_PICTURE.sub(lambda found: _data_url(FOLDER / found[0]), _without_comments(path))


def _data_url(path: Path) -> str:
    """Give a URL that holds a file."""
    return f"data:{CONTENT_TYPES[path.suffix]};base64,{b64encode(path.read_bytes()).decode()}"


def _game_script(scripts: dict[str, str], part: str, code: str) -> str:
    """Write the one script of the guests' page or of the host's, in one language."""
    sources = scripts | {LANGUAGE_MODULE: _language_script(code, part == HOST_FOLDER)}
    entries = (LANGUAGE_MODULE, "start/pictures.js", f"{part}main.js", "start/finish.js")
    return GAME_SCRIPT.substitute(modules=join_scripts(sources, entries))


def _language_script(code: str, is_for_host: bool) -> str:
    """Write a page's copy of the catalogue, in one language."""
    chosen, unused = language(code), WINDOW_SENTENCES if is_for_host else (*WINDOW_SENTENCES, HOST_SENTENCES)
    used = {key: forms for key, forms in chosen.forms.items() if not key.startswith(unused)}
    forms = json.dumps(used, ensure_ascii=False, separators=(",", ":"))
    return LANGUAGE_SCRIPT.substitute(plural_rule=chosen.plural_rule, forms=forms)
