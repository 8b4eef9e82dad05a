"""Choosing the window's language, and what stays in English whatever it is."""

import re
import sys
from datetime import datetime
from unittest.mock import Mock

import pytest

from fruitflip_assets import picture
from fruitflip_client import cli
from fruitflip_client.errors import UserError
from fruitflip_client.files.logs import ErrorLog, game_log
from fruitflip_client.flags import build_parser
from fruitflip_client.languages import drawable, system
from fruitflip_client.languages.english import RememberedLanguage, in_english
from fruitflip_client.wording import listed, when
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import check_new_name
from fruitflip_shared.system.paths import settings_file
from fruitflip_shared.text.catalogue import Language, language, tr, use_language, window_language
from fruitflip_shared.text.languages import own_name
from tests.client.ui.measuring import MeasuringCanvas
from tests.client.ui.test_hosting import hosting

GERMAN = language("de")


class OwnWordsCanvas(MeasuringCanvas):
    """Tests look for its words in the language in which they are drawn."""

    english = staticmethod(str)


@pytest.fixture
def start(open_ui):
    return lambda world=None, **options: open_ui(OwnWordsCanvas(set()), world, **options)


def write_settings(text):
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    settings_file().write_text(text)


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "uk_UA.UTF-8"}, "uk"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "pt_PT.UTF-8"}, "pt-BR"),
        ({"LANG": "ar_EG.UTF-8"}, "en"),
        ({"LANGUAGE": "ar:ja:fr", "LANG": "de_DE"}, "fr"),
    ],
)
def test_the_default_is_the_systems_language_if_the_window_can_draw_it(start, monkeypatch, variables, code):
    for name in system.VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language(code).tr("home.question") in start().text and not settings_file().exists()


def test_a_program_with_no_variables_asks_macos_or_windows(monkeypatch):
    for name in system.VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(system, "sys", Mock(platform="darwin"))
    monkeypatch.setattr(
        system, "MACOS_COMMAND", (sys.executable, "-c", """print('(\\n  "uk-UA",\\n  en\\n)')""")
    )
    assert system.system_languages() == ["uk-UA", "en"]
    monkeypatch.setattr(system, "MACOS_COMMAND", (sys.executable, "-c", "exit(1)"))
    assert system.system_languages() == []
    monkeypatch.setattr(system, "sys", Mock(platform="win32"))
    windows = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": 0x0416})
    monkeypatch.setattr("ctypes.windll", windows, raising=False)
    assert system.system_languages() == ["pt_BR"]


def test_the_globe_changes_the_language_at_once_and_for_next_time(start):
    ui = start(name=None)
    assert picture("symbols/globe") in ui.canvas.pictures and ui.screen.field.text == "Player 1"
    ui.press("English")
    assert "also has Arabic" in ui.text and not ui.button(own_name("ar"))
    ui.press("Deutsch")
    assert (
        ui.screen.field.text == GERMAN.tr("default-name.numbered", number=1)
        and GERMAN.tr("profile.question") in ui.text
    )
    ui.type("Mia")
    ui.press("Deutsch", "Українська", language("uk").tr("profile.confirm"))
    assert ui.button("Mia") and "Хто грає?" in ui.text
    ui.app.profiles.close()
    ui = start()
    ui.press("Українська", "English", "More", "Settings", "English", "Français")
    assert (
        language("fr").tr("preferences.volume") in ui.text
        and 'language = "fr"' in settings_file().read_text()
    )


def test_the_flag_comes_before_the_settings_and_is_not_kept(start):
    write_settings('language = "fr"\n')
    assert "Wer spielt?" in start(language="de").text
    assert settings_file().read_text() == 'language = "fr"\n'


@pytest.mark.parametrize("code", ["xx", "ar"])
def test_settings_that_name_a_missing_language_lose_nothing(start, monkeypatch, capsys, code):
    monkeypatch.setenv("LANGUAGE", "de")
    write_settings(f'language = "{code}"\nvolume = 0.25\n')
    ui = start()
    assert "Wer spielt?" in ui.text and f'has no language "{code}"' in capsys.readouterr().err
    ui.keys("M")
    assert ui.app.preferences.values.volume == 0.25 and f'language = "{code}"' in settings_file().read_text()


@pytest.mark.parametrize("command", [[], ["play", "memory"], ["host"], ["join"], ["replay", "a.fruitflip"]])
def test_each_command_that_opens_the_window_takes_the_flag(command):
    assert build_parser().parse_args([*command, "--language", "pt_br"]).language == "pt-BR"


@pytest.mark.parametrize(
    ("code", "cause"), [("xx", "no language called 'xx'"), ("", "no language"), ("ar", "in a browser has it")]
)
def test_a_language_that_the_window_lacks_is_refused_with_the_choices(capsys, code, cause):
    with pytest.raises(SystemExit):
        build_parser().parse_args(["--language", code])
    error = capsys.readouterr().err
    assert cause in error and "Choose en, de, es, fr, pt-BR" in error


def test_a_language_is_offered_by_its_direction_and_its_letters(monkeypatch):
    """A letter that the font lacks would take a whole language out of the window."""
    for code in ("de", "es", "fr", "pt-BR", "uk"):
        assert not drawable.missing_letters("".join(map("".join, language(code).forms.values())))
        assert code in drawable.window_languages()
    assert drawable.missing_letters("ґєії’ʼ\u00a0\u202f−日") == {"日"}
    for code, words in (("ja", "日本"), ("he", "Latin letters")):
        monkeypatch.setattr(drawable, "language", lambda _: Language("", {"key": (words,)}, "0"))  # noqa: B023
        assert not drawable.can_draw.__wrapped__(code)


@pytest.mark.parametrize("code", drawable.window_languages())
def test_a_suggested_name_is_allowed(code):
    for key in ("default-name.numbered", "default-name.guest", "together.default-name"):
        check_new_name(language(code).tr(key, number=99))


def test_the_hosts_page_is_told_a_chosen_language_and_the_invite_is_not(start, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    assert "lang" not in hosting(start).links[0]
    ui = hosting(start, language="uk")
    assert "/host?lang=uk#" in ui.links[0] and "/host?lang=uk#" in ui.app.connection.host_link
    assert "http://192.168.1.20:8765/#" in ui.text and "lang=" not in ui.text


def test_figures_dates_and_lists_are_written_in_the_readers_way(start):
    ui = start(
        language="de", command="play", options=MatchOptions("memory", 2), bot_level=Level.EASY, handicap=3
    )
    ui.until_playing()
    assert "÷1,5" in ui.text and not re.search(r"\d\.\d", ui.text)
    assert when(datetime(2026, 3, 5, 14, 7).timestamp()) == "5. März 14:07" and listed("abc") == "a, b und c"


@pytest.mark.parametrize("in_json", [False, True])
def test_a_result_is_printed_in_english(start, capsys, in_json):
    options = MatchOptions("memory", 2, 5, gentle=True)
    ui = start(
        language="uk", name=None, command="play", options=options, bot_level=Level.EASY, in_json=in_json
    )
    ui.until(lambda: ui.frame(1) or (ui.match and ui.match.finished))
    printed = capsys.readouterr().out
    assert "Player 1" in printed and "Easy bot" in printed
    assert printed.isascii() and "\\u" not in printed and window_language().code == "uk"


def test_a_warning_is_shown_in_the_windows_language_and_printed_in_english(start, capsys):
    write_settings("volume = 7\n")
    ui = start(language="de")
    shown, printed = ui.app.toasts.text, capsys.readouterr().err
    start(language="en")
    assert GERMAN.tr("toml.until-fixed") in shown and printed == capsys.readouterr().err


def test_a_users_own_text_is_not_put_into_english():
    use_language(RememberedLanguage("de"))
    path = f"meine {tr('button.back')} Liste.csv"
    english = language("en").tr("list.unusable", file=path)
    assert in_english(f"{tr('list.unusable', file=path)} {tr('button.back')}") == f"{english} Back"


@pytest.mark.logs_error("in version", "Traceback")
def test_the_last_words_and_the_log_are_in_english(capsys):
    use_language(RememberedLanguage("de"))
    sentence = ErrorLog().record(ValueError(tr("bad-name.blank")))
    cli._fail(UserError(sentence), {"command": "play"})
    assert "ValueError: A name needs" in game_log().read_text()
    printed = capsys.readouterr().err.strip()
    use_language(language("en"))
    assert printed == ErrorLog().record(ValueError()) != sentence
