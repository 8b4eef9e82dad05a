"""Decoding a text file. It is in Unicode, or else in the code page that Excel uses for the user's language.

No detector can tell code pages apart on a short list, so no other page is considered.
"""

import locale
import os
import re

import chardet

from fruitflip_decks.choices import ListOptions
from fruitflip_decks.deck import DeckError
from fruitflip_shared.text.catalogue import tr

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
NOT_IN_CLEAN_TEXT = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\N{REPLACEMENT CHARACTER}]")
WESTERN_PAGE = "windows-1252"
LANGUAGES_OF_PAGES = {
    "windows-1250": "bs cs hr hu pl ro sk sl sq sr-latn",
    "windows-1251": "be bg kk ky mk mn ru sr tt uk",
    "windows-1253": "el",
    "windows-1254": "az tr uz",
    "windows-1255": "he",
    "windows-1256": "ar fa ur",
    "windows-1257": "et lt lv",
    "windows-1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
    "big5": "zh-hant zh-hk zh-mo zh-tw",
}
PAGES = {language: page for page, languages in LANGUAGES_OF_PAGES.items() for language in languages.split()}
ENCODINGS = ("UTF-8", "UTF-16", WESTERN_PAGE, *LANGUAGES_OF_PAGES, "mac-roman")  # A host chooses among these.
LOCALE_VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG")


def decode(data: bytes, options: ListOptions) -> tuple[str, str]:
    """Give a file's text, and the name of its encoding."""
    encoding = options.encoding or _detect(data, _page_of(options.language or _system_language()))
    return data.decode(encoding, "replace").removeprefix("\N{BYTE ORDER MARK}"), encoding


def _detect(data: bytes, page: str) -> str:
    """Choose between Unicode and one code page."""
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=("ascii", *UNICODE, page), no_match_encoding=page
    )["encoding"]
    if found is None or _is_false_utf_16(data, found):
        raise DeckError(tr("list.not-text"))
    name = found.upper().removesuffix("-SIG").replace("ASCII", "UTF-8")
    return name if name.startswith("UTF") else page


def _is_false_utf_16(data: bytes, encoding: str) -> bool:
    """Tell whether a stray NUL byte has made the detector take a short list in UTF-8 for UTF-16.

    A real list in UTF-16 keeps its line breaks, and has a NUL for each line break and each separator.
    """
    if not encoding.startswith("utf-16") or NOT_IN_CLEAN_TEXT.search(data.decode("utf-8", "replace")):
        return False
    breaks = data.count(b"\n")
    return data.decode(encoding, "replace").count("\n") < breaks or data.count(b"\0") <= breaks


def _page_of(language: str) -> str:
    """Give the code page for a language such as "pl", "zh-TW" or "ru_RU.UTF-8"."""
    parts = re.split(r"[-_.@]", language.lower())
    return PAGES.get("-".join(parts[:2])) or PAGES.get(parts[0], WESTERN_PAGE)


def _system_language() -> str:
    """Give the language of this computer, or "" if it names none."""
    if os.name == "nt":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetSystemDefaultLCID(), "")  # type: ignore[attr-defined]
    named = (os.environ.get(variable, "") for variable in LOCALE_VARIABLES)
    return next((name for name in named if name and not name.startswith(("C.", "UTF"))), "")
