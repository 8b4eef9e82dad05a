"""The catalogue: looking a sentence up by its key, in one language, and filling its gaps.

The English sentences are in messages.pot, beside this file. Each has a key, which gettext calls its context.
"""

import gettext
import os
from functools import cache
from importlib.resources import files

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po

from fruitflip_shared.text.pseudo import pseudo_translate

ENGLISH = "en"
PSEUDO = "en-XA"  # English with accents on every letter. It shows up any text that is not in the catalogue.
LANGUAGES = (ENGLISH, PSEUDO)
LANGUAGE_VARIABLE = "FRUITFLIP_LANGUAGE"


class Language:
    """Every sentence, in one language."""

    def __init__(self, code: str, forms: dict[str, tuple[str, ...]], plural_rule: str) -> None:
        """Keep the sentences, and prepare the rule that chooses among their forms."""
        self.code = code  # One of LANGUAGES.
        self.forms = forms  # By key: the sentence, or each of its plural forms.
        self.plural_rule = plural_rule  # As gettext writes it: the number of the form for a count `n`.
        self._plural_form = gettext.c2py(plural_rule)  # The same rule, as a function.

    def tr(self, key: str, /, **gaps: object) -> str:
        """Give a sentence with its gaps filled. If it has plural forms, the gap `count` chooses one."""
        forms = self.forms[key]
        chosen = self._plural_form(int(str(gaps["count"]))) if len(forms) > 1 else 0
        return forms[chosen].format_map(gaps)


@cache
def read_english() -> Catalog:
    """Read the catalogue's file."""
    with (files(__package__) / "messages.pot").open("rb") as file:
        return read_po(file, locale=ENGLISH, abort_invalid=True)


def _forms_of(message: Message) -> tuple[str, ...]:
    """Give a message's English sentence, or its singular and its plural."""
    return (message.id,) if isinstance(message.id, str) else tuple(message.id)


@cache
def language(code: str) -> Language:
    """Give a language by its code. A code that is not in LANGUAGES gives English."""
    catalog = read_english()
    forms = {message.context: _forms_of(message) for message in catalog if message.context}
    if code == PSEUDO:
        forms = {key: tuple(map(pseudo_translate, english)) for key, english in forms.items()}
    return Language(code if code in LANGUAGES else ENGLISH, forms, catalog.plural_expr)


@cache
def window_language() -> Language:
    """Give the language of the window's screens."""
    return language(os.environ.get(LANGUAGE_VARIABLE, ENGLISH))


def tr(key: str, /, **gaps: object) -> str:
    """Give a sentence in the window's language. Call it when the text is shown, and never at import."""
    return window_language().tr(key, **gaps)
