"""The words of a cell that is written in HTML."""

import re
from html import unescape
from urllib.parse import unquote

import nh3

MAX_HTML_LETTERS = 10_000  # Longer HTML is not read, so its row is left out as too long.
LINE_BREAK = re.compile(r"(?=</?(?:br|div|p|li|hr|td|h\d)\b)", re.IGNORECASE)
PICTURE = re.compile(r'<img src="([^"]+)"')
NOT_WORDS = {"script", "style", "rt", "rp"}  # The last two hold the reading that is shown above a word.


def words_of(html: str) -> str:
    """Give the words that some HTML shows. If it shows only a picture, give the picture's file name."""
    if len(html) > MAX_HTML_LETTERS or not ("<" in html or "&" in html):
        return html
    words = unescape(nh3.clean(LINE_BREAK.sub(" ", html), tags=set(), clean_content_tags=NOT_WORDS))
    if words.strip():
        return words
    picture = PICTURE.search(nh3.clean(html, tags={"img"}, attributes={"img": {"src"}}))
    return unquote(unescape(picture[1])) if picture else ""
