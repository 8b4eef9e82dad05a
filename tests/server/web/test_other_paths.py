"""Where the paths that people type lead."""

from urllib.parse import urljoin

import pytest
from websockets.datastructures import Headers

from fruitflip_server.web.other_paths import not_found, redirect

BROWSER = Headers(Accept="text/html,*/*;q=0.8")
FRONT = "https://example.test/fruitflip/"  # As behind a proxy, which takes its own path off.


@pytest.mark.parametrize(
    ("path", "page"),
    [
        *((path, "#K7XQ2M") for path in ("K7XQ2M", "k7xq2m", "K7XQ2M.", "K7XQ2M/", "K7XQ2M),", "%23K7XQ2M")),
        *((path, "") for path in ("index.html", "index.htm", "index.html.", ")")),
        *((path, "host") for path in ("host/", "host.", "host/index.html")),
    ],
)
def test_a_path_leads_to_the_page_that_was_meant(path, page):
    assert urljoin(FRONT + path, redirect(f"/{path}", "", BROWSER).location) == FRONT + page


def test_a_redirect_keeps_the_query():
    assert redirect("/ROOM", "lang=en-XA", Headers()).location == "./?lang=en-XA#ROOM"


@pytest.mark.parametrize(
    "path", ["ab", "a/b/c", "ROOM/x", "favicon.ico", "%22%3E%3Cb%3E", "%0d%0aROOM%0d%0aA:b"]
)
def test_any_other_path_gives_a_browser_a_link_to_the_game(path):
    assert redirect(f"/{path}", "", BROWSER) is None
    reply = not_found(f"/{path}", "en", BROWSER)
    link = reply.body.plain.decode().split('href="')[1].split('"')[0]
    assert reply.status == 404 and urljoin(FRONT + path, link) == FRONT


def test_a_program_that_asks_for_a_word_is_told_in_plain_text_that_there_is_no_such_page():
    assert redirect("/health", "", Headers()) is None
    assert not_found("/health", "en", Headers()).body.plain == b"There is no such page.\n"
