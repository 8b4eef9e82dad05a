"""Which language a browser is answered in, and loading that language without making a tick late."""

import asyncio
import re
from urllib.parse import parse_qsl

from websockets.datastructures import Headers

from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import best_language, is_right_to_left

QUERY_NAME = "lang"
COOKIE = re.compile(r"(?:^|;)\s*fruitflip-lang=([\w-]+)")  # The page writes it, in ui/language_memory.js.
WISH = re.compile(r"\s*([A-Za-z0-9-]+)\s*(?:;\s*[Qq]=([01](?:\.\d{0,3})?)\s*)?")  # RFC 9110, 12.5.4.
MAX_WISHES = 30


def wanted_language(query: str, headers: Headers) -> str:
    """Give the language that the address names, or else the last choice, or else the browser's own."""
    named = dict(parse_qsl(query)).get(QUERY_NAME, "")
    chosen = COOKIE.findall(";".join(headers.get_all("Cookie")))[:1]
    return best_language([named, *chosen, *_accepted(headers)])


def _accepted(headers: Headers) -> list[str]:
    """List the languages of Accept-Language, the most wanted first. A weight of 0 means not wanted."""
    items = ",".join(headers.get_all("Accept-Language")).split(",")[:MAX_WISHES]
    weighted = [(wish[1], float(wish[2] or 1)) for wish in map(WISH.fullmatch, items) if wish]
    return [code for code, weight in sorted(weighted, key=lambda wish: -wish[1]) if weight > 0]


def direction_of(code: str) -> str:
    """Give the `dir` of a page in a language."""
    return "rtl" if is_right_to_left(code) else "ltr"


class LoadedLanguages:
    """Reads each language on another thread, when it is first wanted. `language` then answers at once."""

    def __init__(self) -> None:
        """Start with none."""
        self._loading: dict[str, asyncio.Task[None]] = {}  # By code.
        self._one_at_a_time = asyncio.Lock()  # Each further thread would keep the tick waiting for longer.

    async def wanted(self, query: str, headers: Headers) -> str:
        """Give the code of a request's language, once that language has been read."""
        code = wanted_language(query, headers)
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load(code))
        await asyncio.shield(self._loading[code])
        return code

    async def _load(self, code: str) -> None:
        """Read a language's sentences, and Babel's facts about it."""
        async with self._one_at_a_time:
            await asyncio.to_thread(language, code)
            await asyncio.to_thread(direction_of, code)
