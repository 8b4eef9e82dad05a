"""Each translation is whole and fits the English. A sentence that does not is shown in English."""

import gettext
from io import StringIO

import pytest
from babel.messages.pofile import read_po

from fruitflip_server.core.party.nicknames import made_up_name, made_up_names
from fruitflip_shared.names import MAX_NAME_LETTERS, Player, likeness
from fruitflip_shared.protocol.listings import MAX_PARTY
from fruitflip_shared.text.catalogue import forms_of, has_same_gaps, language, read_catalogue, translate
from fruitflip_shared.text.languages import ENGLISH, locale_of, offered_languages, translation_files
from fruitflip_shared.text.sentence import sentence

FORMS = language(ENGLISH).forms
FLAWED = r"""
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==0 ? 0 : n==1 ? 1 : 2);\n"

msgctxt "button.join"
msgid "Join"
msgstr "Ymuno"

#, fuzzy
msgctxt "button.leave"
msgid "Leave"
msgstr "Unsure"

msgctxt "button.close"
msgid "Other English"
msgstr "Stale"

msgctxt "result.spoken-score"
msgid "{name}: {score}."
msgstr "{nmae}: {score}."

msgctxt "count.pairs"
msgid "{count} pair"
msgid_plural "{count} pairs"
msgstr[0] "Too few forms"
"""


def translated_in(catalog):
    finished = (each for each in catalog if each.context and all(forms_of(each.string)) and not each.fuzzy)
    return {each.context: (forms_of(each.id), forms_of(each.string)) for each in finished}


@pytest.mark.parametrize("code", translation_files())
def test_a_translation_has_its_header_and_each_sentence_has_the_gaps_of_its_english(code):
    path = translation_files()[code]
    catalog, text = read_catalogue(path), path.read_text("utf-8")
    assert catalog.locale == locale_of(code) and "Plural-Forms:" in text
    assert set(map(gettext.c2py(catalog.plural_expr), (*range(200), 10**6))) == set(
        range(catalog.num_plurals)
    )
    assert "A language model made this translation" in text or "Last-Translator:" in text
    for key, (english, forms) in translated_in(catalog).items():
        assert len(forms) == (catalog.num_plurals if english[1:] else 1), key
        assert has_same_gaps(forms, english), key


@pytest.mark.long
@pytest.mark.parametrize("code", translation_files())
def test_a_translation_is_complete_for_a_release(code):
    """Between releases a new sentence may be missing, and is then shown in English."""
    translated = translated_in(read_catalogue(translation_files()[code]))
    sources = {key: english for key, (english, _) in translated.items()}
    if wrong := sorted(key for key in FORMS | sources if sources.get(key) != FORMS.get(key)):
        pytest.fail(f"{len(wrong)} sentences are missing or out of date: {', '.join(wrong)}", pytrace=False)
    assert made_up_names(code) != made_up_names(ENGLISH)


def test_a_missing_stale_fuzzy_or_ill_fitting_sentence_is_in_english():
    tr = translate("cy", read_po(StringIO(FLAWED))).tr
    labels = [tr(f"button.{name}") for name in ("join", "leave", "close", "cancel")]
    assert labels == ["Ymuno", "Leave", "Close", "Cancel"]
    assert tr("result.spoken-score", name="Ann", score=1) == "Ann: 1."
    assert [tr("count.pairs", count=count) for count in range(3)] == ["0 pairs", "1 pair", "2 pairs"]


@pytest.mark.parametrize("code", offered_languages())
def test_a_language_makes_up_enough_short_names_for_a_party(code):
    names = made_up_names(code)
    assert len(set(map(likeness, names))) >= 2 * MAX_PARTY and max(map(len, names)) <= MAX_NAME_LETTERS
    assert made_up_name(b"key", lambda _: False, code) in names


def test_only_the_name_of_one_of_the_games_own_bots_is_translated():
    players = [Player("Easy bot (2)", True), Player("Easy bot", False), Player("Robby", True)]
    labels = [player.label_in(language("de")) for player in players]
    assert labels == ["Leichter Bot (2)", "Easy bot", "[bot] Robby"]
    sent = [sentence("result.spoken-score", name=player.label, score=1) for player in players]
    assert [each.in_language(language("de")) for each in sent] == [f"{label}: 1." for label in labels]
