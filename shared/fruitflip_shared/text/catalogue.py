"""The catalogue: looking a sentence up by its key, in one language, and filling its gaps.

The English sentences are in messages.pot, beside this file. Each has a key, which gettext calls its context.
"""

import gettext
import re
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po

from fruitflip_shared.text.languages import ENGLISH, PSEUDO, translation_files
from fruitflip_shared.text.notation import Figure, notation_of
from fruitflip_shared.text.pseudo import pseudo_translate

ENGLISH_FILE = Path(__file__).with_name("messages.pot")
GAP = re.compile(r"\{(\w+)\}")
ENTRY_START = re.compile(
    rb'\n\r?\n(?=(?:#.*\n)*msgctxt ")'
)  # The blank line before a sentence of a .po file.
COUNT = "count"  # The gap that chooses a plural form.

Forms = tuple[str, ...]
"""A sentence, or each of its plural forms."""


class Language:
    """Every sentence, in one language."""

    def __init__(self, code: str, forms: dict[str, Forms], plural_rule: str) -> None:
        """Keep the sentences, and prepare the rule that chooses among their forms."""
        self.code = code  # Such as "de" or "pt-BR".
        self.forms = forms  # The sentences, by key.
        self.plural_rule = plural_rule  # As gettext writes it: the number of the form for a count `n`.
        self._plural_form = gettext.c2py(plural_rule)  # The same rule, as a function.

    def tr(self, key: str, /, **gaps: object) -> str:
        """Give a sentence with its gaps filled. If it has plural forms, the gap `count` chooses one.

        A gap that is a float or a `Figure` is written as this language writes figures.
        """
        forms = self.forms[key]
        chosen = self._plural_form(int(str(gaps[COUNT]))) if len(forms) > 1 else 0
        return GAP.sub(lambda gap: self._written(gaps[gap[1]]), forms[chosen])

    def figure(self, figure: float | str) -> str:
        """Write a number, or a figure as English writes it, in this language: 12.0 may become 12,0."""
        return notation_of(self.code).write(figure)

    def _written(self, value: object) -> str:
        """Write the value of one gap."""
        return self.figure(value) if isinstance(value, float | Figure) else str(value)


def read_catalogue(path: Path) -> Catalog:
    """Read a .po file, or the .pot."""
    # All at once: a thread that reads a little at a time keeps Python from handing over to the tick.
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True)


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> Forms:
    """Give a message's English or its translation, in one shape whether or not it has plural forms."""
    return (text,) if isinstance(text, str) else tuple(text or ())


def has_same_gaps(translated: Forms, english: Forms) -> bool:
    """Tell whether a translation has the gaps of its English. A plural form may leave out the count."""
    optional = {COUNT} if len(english) > 1 else set()
    wanted = set(GAP.findall(english[-1])) - optional
    return all(set(GAP.findall(form)) - optional == wanted for form in translated)


def _is_usable(message: Message, english: Forms | None) -> bool:
    """Tell whether a translation is finished, and is of today's English."""
    translated = forms_of(message.string)
    is_finished = all(translated) and not message.fuzzy
    return is_finished and forms_of(message.id) == english and has_same_gaps(translated, english)


def translate(code: str, catalog: Catalog) -> Language:
    """Make a language from its translations. A sentence with no usable translation stays in English."""
    english = language(ENGLISH).forms
    form_for = gettext.c2py(catalog.plural_expr)
    # English's singular takes the place of the form that this language uses for one.
    forms = {
        key: tuple(each[number != form_for(1)] for number in range(catalog.num_plurals)) if each[1:] else each
        for key, each in english.items()
    }
    for message in catalog:
        if message.context and _is_usable(message, english.get(message.context)):
            forms[message.context] = forms_of(message.string)
    return Language(code, forms, catalog.plural_expr)


@cache
def language(code: str) -> Language:
    """Give a language by its code. A code that the game has no sentences for gives English."""
    if code == ENGLISH:
        catalog = read_catalogue(ENGLISH_FILE)
        forms = {message.context: forms_of(message.id) for message in catalog if message.context}
        return Language(ENGLISH, forms, catalog.plural_expr)
    english = language(ENGLISH)
    if code == PSEUDO:
        accented = {key: tuple(map(pseudo_translate, each)) for key, each in english.forms.items()}
        return Language(PSEUDO, accented, english.plural_rule)
    path = translation_files().get(code)
    return translate(code, read_catalogue(path)) if path else english


def sentence_group(code: str, group: str) -> Language:
    """Give a language with only one group of its sentences translated, which is quick enough for a tick."""
    if (path := translation_files().get(code)) is None:
        return language(code if code == PSEUDO else ENGLISH)
    header, *entries = ENTRY_START.split(path.read_bytes())
    wanted = [entry for entry in entries if f'msgctxt "{group}.'.encode() in entry]
    return translate(code, read_po(BytesIO(b"\n".join([header, *wanted])), abort_invalid=True))


_in_request: ContextVar[Language] = ContextVar("language")  # See `answer_in`.
_in_use: list[Language] = []  # The language that this process has chosen, if it has chosen one.


def use_language(chosen: Language) -> None:
    """Choose the language that `tr` gives, on every thread of this process."""
    _in_use[:] = [chosen]


def answer_in(chosen: Language) -> None:
    """Choose the language that `tr` gives for one request: until its task, or its call on a thread, ends."""
    _in_request.set(chosen)


def window_language() -> Language:
    """Give the language that this process has chosen, or else English. No terminal command chooses one."""
    return _in_request.get(None) or (_in_use[0] if _in_use else language(ENGLISH))


def tr(key: str, /, **gaps: object) -> str:
    """Give a sentence in the window's language. Call it when the text is shown, and never at import."""
    return window_language().tr(key, **gaps)
