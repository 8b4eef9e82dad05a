"""Finding text that did not come from the catalogue.

Every test of either client's screens runs in the pseudo-language, where each letter of the catalogue has an
accent. A plain letter on a screen fails the test, unless it is part of someone's own text. A test declares
its own text, beyond what is listed here, with `@pytest.mark.own_text("Zoo", "dog")`.
"""

import errno
import os
import re
import socket
from functools import cache

from fruitflip_assets import example_lists
from fruitflip_server.core.practice_jobs import PRACTICE_CODE_LENGTH
from fruitflip_server.core.registry import CODE_LENGTH, CODE_LETTERS
from fruitflip_shared.names import BOT_MARK
from fruitflip_shared.system.about import author
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import ENGLISH
from fruitflip_shared.text.pseudo import ACCENTED
from tests.shared.test_catalogue import sources

PLAIN = {accented: letter for letter, accented in ACCENTED.items()}
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Teacher", "Rival", "Fruitflip", author(), socket.gethostname())
CHOSEN_CODES = ("ROOM", "CLASS")
EXAMPLE_DECKS = tuple(path.stem for path in example_lists())
KEYS = ("M", "P", "Q", "R")
SYSTEM_ERRORS = tuple(os.strerror(number).lower() for number in errno.errorcode)
USUAL_OWN_TEXT = (*NAMES, BOT_MARK, *CHOSEN_CODES, *EXAMPLE_DECKS, *KEYS, *SYSTEM_ERRORS)

LINK = r"\b(?:http|ws)s?://\S+"
FILE_NAME = r"[\w-]+\.(?:csv|fruitflip|json|pdf|png|txt|xlsx)\b"
RANDOM_CODE = re.compile(
    rf"\b(?:[{CODE_LETTERS}]{{{CODE_LENGTH}}}|[{CODE_LETTERS}]{{{PRACTICE_CODE_LENGTH}}})\b"
)
# How a sentence or a label starts. A key, or the name of a style, has no capital.
ENGLISH_LITERAL = re.compile(r"(?:^|\s)[A-Z][a-z]")


def plain(text):
    """Take the accents off, which gives the English."""
    return text.translate(PLAIN)


@cache
def words_like_codes():
    """Give the source's words that could be taken for a room's code, such as PAUSED."""
    return set(filter(str.isalpha, RANDOM_CODE.findall(" ".join(sources().values()).upper())))


def uncatalogued(texts, request):
    """Give each text that has a plain letter outside the own text of the test that made a request."""
    declared = [text for mark in request.node.iter_markers("own_text") for text in mark.args]
    sentences = {form for forms in language(ENGLISH).forms.values() for form in forms}
    assert not sentences & {*declared, *USUAL_OWN_TEXT}, "this own text would hide a miss"
    path = re.escape(str(request.getfixturevalue("tmp_path"))) + r"\S*"
    whole = "|".join(map(re.escape, sorted((*declared, *USUAL_OWN_TEXT), key=len, reverse=True)))
    own = re.compile(rf"{LINK}|{path}|{FILE_NAME}|(?<![A-Za-z0-9])(?:{whole})(?![A-Za-z0-9])")

    def is_miss(text):
        rest = own.sub("", text)
        rest = RANDOM_CODE.sub(lambda code: code[0] if code[0] in words_like_codes() else "", rest)
        return re.search("[A-Za-z]", rest)

    return sorted(filter(is_miss, texts))
