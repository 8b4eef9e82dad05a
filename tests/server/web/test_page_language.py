"""A browser is answered in its own language, and a language's script is written only when it is asked for."""

import pytest
from websockets.datastructures import Headers
from websockets.http11 import Request

from fruitflip_server.web.other_paths import not_found
from fruitflip_server.web.page_language import wanted_language
from fruitflip_server.web.static import load_static_files
from fruitflip_shared.text import catalogue, languages

MADE_UP = """
msgid ""
msgstr "Language: cy\\n"

msgctxt "button.join"
msgid "Join"
msgstr "Ymuno"
"""


@pytest.mark.parametrize(
    ("query", "cookie", "accepted", "wanted"),
    [
        ("lang=fr", "fruitflip-lang=de", "es", "fr"),
        ("lang=%22x", "a=b; fruitflip-lang=de", "es", "de"),
        ("", "not-fruitflip-lang=de; fruitflip-lang=../x", "es-MX", "es"),
        ("", "", "ja, en;q=0.2, uk ; q=0.9,de;q=0.9", "uk"),
        ("", "", "pt-pt", "pt-BR"),
        ("", "", "de;q=0, *;q=0.5", "en"),
        ("", "", "de;q=nan,,;;=, ar", "ar"),
        ("", "", "", "en"),
    ],
)
def test_the_address_comes_before_the_last_choice_and_that_before_the_browser(
    query, cookie, accepted, wanted
):
    assert wanted_language(query, Headers({"Cookie": cookie, "Accept-Language": accepted})) == wanted


def test_a_page_says_its_language_its_direction_and_what_chose_them():
    headers = Headers({"Accept": "text/html"})
    response = not_found("/x", "ar", headers).response_to(Request("/x", headers))
    assert response.headers["Vary"] == "Accept-Encoding, Accept-Language, Cookie"
    assert response.headers["Content-Language"] == "ar" and b'lang="ar" dir="rtl"' in response.body


@pytest.fixture
def translations(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "TRANSLATIONS", tmp_path)
    languages.translation_files.cache_clear()
    yield tmp_path
    languages.translation_files.cache_clear()


def test_one_po_file_adds_a_language_and_is_read_only_when_its_script_is_wanted(translations):
    (file := translations / "cy.po").write_text(MADE_UP, encoding="utf-8")
    assert wanted_language("", Headers({"Accept-Language": "cy-GB"})) == "cy"
    catalogue.language(languages.ENGLISH)
    read_before, files = catalogue.language.cache_info().misses, load_static_files()
    assert catalogue.language.cache_info().misses == read_before
    english, made_up = (files.scripts[f"/{files.folder}/game.{code}.js"].text() for code in ("en", "cy"))
    assert b"Ymuno" in made_up and b"Ymuno" not in english and b'["cy","Cymraeg"]' in english
    file.write_text(MADE_UP.replace("Ymuno", "Ymunwch"), encoding="utf-8")
    assert load_static_files().folder != files.folder
