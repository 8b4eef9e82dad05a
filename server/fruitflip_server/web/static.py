"""The browser client's files: read and compressed once, and served from memory."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import NamedTuple

import fruitflip_web
from fruitflip_server.web.joined_scripts import join_scripts
from fruitflip_server.web.language_script import language_object, translations_digest
from fruitflip_server.web.mode_facts import modes_module
from fruitflip_server.web.reply import Body
from fruitflip_shared.text.languages import ENGLISH, PSEUDO, offered_languages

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
COMMENT = re.compile(r"^ */\*.*?\*/", re.MULTILINE | re.DOTALL)  # It starts a line, so it is in no string.
IMPORT = re.compile(r'@import "(.+)";')
# The pictures that are sent inside the style sheet, so that no screen is ever without them.
SMALL_PICTURE = re.compile(r'(?<=url\(")(?:hills|small_pictures)\.webp(?="\))')

# The game does not run unseen behind a notice that says that it cannot start.
GAME_SCRIPT = Template("""if (document.documentElement.dataset.start === "loading") {
$modules}
""")
MODES_MODULE = "known_modes.js"
LANGUAGE_MODULE = "language.js"
LANGUAGE_GAP = "THE_PAGES_LANGUAGE"
LANGUAGE_SOURCE = f"""import {{ setLanguage }} from "./ui/catalogue.js";
setLanguage({LANGUAGE_GAP});
"""


class Script(NamedTuple):
    """The one script of the guests' page or of the host's, in one language. Few of them are ever wanted."""

    source: str
    """The joined modules, with a gap for the language."""
    code: str
    """The language."""
    is_for_host: bool
    """Whether it is the host's page's."""

    def text(self) -> bytes:
        """Write the script."""
        return self.source.replace(LANGUAGE_GAP, language_object(self.code, self.is_for_host)).encode()

    def body(self) -> Body:
        """Write the script, and compress it."""
        return Body(CONTENT_TYPES[".js"], self.text()).compressed()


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
    scripts: dict[str, Script]
    """The pages' scripts, by request path."""


def load_static_files() -> StaticFiles:
    """Read the files."""
    paths = {path.relative_to(FOLDER).as_posix(): path for path in sorted(FOLDER.rglob("*"))}
    scripts = {name: _without_comments(path) for name, path in paths.items() if path.suffix == ".js"}
    contents = {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.suffix in CONTENT_TYPES.keys() - {".js", ".css"} or name == START_SHEET
    } | {name: scripts[name].encode() for name in SEPARATE_SCRIPTS}
    games: dict[str, Script] = {}
    for part, prefix in (("", "game"), (HOST_FOLDER, "host")):
        contents[part + STYLE_SHEET] = _joined_style_sheet(FOLDER / part).encode()
        source, codes = _game_source(scripts, part), (*offered_languages(), PSEUDO)
        games |= {f"{prefix}.{code}.js": Script(source, code, part == HOST_FOLDER) for code in codes}
    folder = _folder_for(
        contents | {name: game.text() for name, game in games.items() if game.code == ENGLISH}
    )
    bodies = {
        f"/{folder}/{name}": Body(CONTENT_TYPES[Path(name).suffix], content).compressed()
        for name, content in contents.items()
    }
    by_path = {f"/{folder}/{name}": game for name, game in games.items()}
    return StaticFiles(_page(FOLDER), _page(FOLDER / HOST_FOLDER), folder, bodies, by_path)


def _folder_for(contents: dict[str, bytes]) -> str:
    """Name the files' folder by a hash of some files, and of every translation."""
    files = b"".join(name.encode() + content for name, content in contents.items())
    return f"static/{sha256(files + translations_digest()).hexdigest()[:HASH_LETTERS]}"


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


def _game_source(scripts: dict[str, str], part: str) -> str:
    """Join the modules of the guests' page or of the host's."""
    entries = (LANGUAGE_MODULE, MODES_MODULE, "start/pictures.js", f"{part}main.js", "start/finish.js")
    written = {LANGUAGE_MODULE: LANGUAGE_SOURCE, MODES_MODULE: modes_module()}
    return GAME_SCRIPT.substitute(modules=join_scripts(scripts | written, entries))
