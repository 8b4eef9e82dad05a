"""The part of a page's script that holds one language: its sentences, its plural rule and its notation."""

import json
from hashlib import sha256
from string import Template

import babel

from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import is_right_to_left, offered_languages, own_name, translation_files
from fruitflip_shared.text.notation import notation_of

HOST_SENTENCES = "host."
# The sentences that no page shows. They are left out, to keep a first visit small.
WINDOW_SENTENCES = tuple(
    f"{group}."
    for group in (
        *("arrivals", "cause", "decks", "dial", "file", "file-picker", "ghost", "ghosts", "hosting", "list"),
        *("moment", "moment-detail", "pictures", "preferences", "profile", "quit", "remedy", "report-file"),
        *("review", "toml", "window-language"),
    )
)
LANGUAGE = Template("{ pluralForm: (n) => $plural_rule, ...$values }")


def language_object(code: str, is_for_host: bool) -> str:
    """Write the JavaScript object that the page's `setLanguage` takes."""
    chosen, unused = language(code), WINDOW_SENTENCES if is_for_host else (*WINDOW_SENTENCES, HOST_SENTENCES)
    values = {
        "code": code,
        "isRightToLeft": is_right_to_left(code),
        "decimalMark": notation_of(code).decimal_mark,
        "percentPattern": notation_of(code).percent_pattern,
        "offered": [[each, own_name(each)] for each in offered_languages()],
        "forms": {key: forms for key, forms in chosen.forms.items() if not key.startswith(unused)},
    }
    written = json.dumps(values, ensure_ascii=False, separators=(",", ":"))
    return LANGUAGE.substitute(plural_rule=chosen.plural_rule, values=written)


def translations_digest() -> bytes:
    """Hash all that the translations' objects are made from, without parsing any of it."""
    files = (code.encode() + path.read_bytes() for code, path in translation_files().items())
    return sha256(babel.__version__.encode() + b"".join(files)).digest()
