"""Paths that are no route: those that people type for the game lead to it, and the rest say where it is."""

import re
from html import escape
from http import HTTPStatus
from urllib.parse import unquote

from websockets.datastructures import Headers

from fruitflip_server.web.reply import HTML, NOT_FOUND, Body, Reply, text_reply
from fruitflip_server.web.status import STATUS_POLICY, plain_page
from fruitflip_shared.protocol.address import AFTER_A_CODE, read_code
from fruitflip_shared.text.catalogue import language

INDEX = re.compile(r"(^|/)index\.html?$")
HOST_PAGE = "host"


def redirect(path: str, query: str, headers: Headers) -> Reply | None:
    """Lead from a path such as `/index.html`, `/host/` or `/K7XQ2M.` to the page that was meant, if any."""
    name = INDEX.sub("", unquote(path).removeprefix("/").rstrip(AFTER_A_CODE))
    if name in ("", HOST_PAGE):
        return _redirect_to(_way_up(path) + name, query)
    try:
        code = read_code(name)
    except ValueError:
        return None
    # Many words could be codes. A monitor that asks for `/health` by mistake must still get a 404.
    if name.islower() and not _is_browser(headers):
        return None
    return _redirect_to(_way_up(path), query, f"#{code}")


def not_found(path: str, language_code: str, headers: Headers) -> Reply:
    """Say that there is no such page. A browser is given a link to the game."""
    if not _is_browser(headers):
        return NOT_FOUND
    tr = language(language_code).tr
    title, link = tr("site.not-found"), f'<a href="{_way_up(path)}">{escape(tr("site.to-the-game"))}</a>'
    page = plain_page(language_code, title, f"<main><h1>{escape(title)}</h1><p>{link}</p></main>")
    return Reply(Body(HTML, page.encode()), HTTPStatus.NOT_FOUND, STATUS_POLICY, language=language_code)


def _redirect_to(page: str, query: str, fragment: str = "") -> Reply:
    """Redirect to a page, keeping the query. With no fragment here, a browser keeps the one that it has."""
    kept = f"?{query}" if query and query.isprintable() else ""
    return text_reply("", HTTPStatus.PERMANENT_REDIRECT)._replace(location=page + kept + fragment)


def _way_up(path: str) -> str:
    """Give the URL of the front page, relative to a path, so that it is right behind a proxy's path too."""
    return "../" * (path.count("/") - 1) or "./"


def _is_browser(headers: Headers) -> bool:
    """Tell whether a request is for a page that a person will see."""
    return "text/html" in ",".join(headers.get_all("Accept"))
