"""Each player has their own language, and can change it. `every_language.py` looks at every screen."""

import pytest
from openpyxl import load_workbook

from fruitflip_server.core.party.nicknames import made_up_names
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import own_name
from tests.end_to_end.processes import serving
from tests.web import hosts
from tests.web.browser import FOCUSED, LAPTOP, SCREENS, link_to
from tests.web.parties import code_in

PLACES = """[...document.querySelectorAll('.card, .field')]
    .map((each) => [Math.round(each.getBoundingClientRect().x), each.offsetTop])"""
NO_COOKIES = "Object.defineProperty(document, 'cookie', { get: () => '', set() {} })"


def change_language(tab, code):
    tab.page.locator(".globe:visible").click()
    with tab.page.expect_event("load"):
        hosts.answer(tab, own_name(code))
    tab.language = code
    assert tab.page.evaluate("document.documentElement.lang") == code


@pytest.mark.long
def test_the_first_screen_fits_and_a_change_of_language_keeps_the_name_and_the_code(server, tab_in):
    tab, scripts = tab_in("de-AT").use_screen(*SCREENS["small"]), []
    tab.page.on("request", lambda request: "/game." in request.url and scripts.append(request.url))
    tab.open(link_to(server, "ROOM")).page.locator("#name").fill("1.5")
    assert [url.rpartition("/")[2] for url in scripts] == ["game.de.js"]
    for code in ("ar", "uk"):
        change_language(tab, code)
        assert (tab.page.locator("#name").input_value(), tab.page.url) == ("1.5", link_to(server, "ROOM"))
        assert not tab.misfits(), code
    assert tab.open(link_to(server)).page.evaluate("document.documentElement.lang") == code


def test_two_languages_share_a_room_a_board_and_a_phrase(server, tab_in):
    english, arabic = tab_in("en"), tab_in("ar")
    english.open(f"{link_to(server)}?lang=en").enter("Ann").choose("Table")
    for label in ("Invite a friend", "Got it"):
        english.press(label)
    link = english.page.get_by_role("textbox", name="Invite link").input_value()
    assert link == link_to(server, english.code) == english.page.url
    arabic.open(link).enter("Bo").ready()
    english.ready().plays()
    arabic.plays()
    assert arabic.page.evaluate("document.dir") == "rtl"
    assert arabic.page.evaluate(PLACES) == english.page.evaluate(PLACES)
    moves = []
    for tab in (english, arabic):
        for key in ("Right", "Right", "Right", "Down", "Left"):
            tab.page.keyboard.press(f"Arrow{key}")
        moves.append(tab.page.evaluate(FOCUSED))
    assert moves[0] == moves[1] > 0
    english.press("Menu")
    english.press("Good luck!")
    arabic.wait(lambda: language("ar").tr("phrase.good_luck") in arabic.text, "the phrase")


@pytest.mark.long
@pytest.mark.parametrize("has_cookies", [True, False])
def test_a_change_of_language_keeps_the_seat(server, tab_in, others, has_cookies):
    tab = tab_in("en")
    if not has_cookies:
        tab.page.add_init_script(NO_COOKIES)
    others.arrive(server.url, "Rival", Join(MatchOptions("fruit"), "ROOM"))
    tab.open(link_to(server, "ROOM")).enter("Ann").sees("Rival")
    tab.press("Playing as Ann")
    change_language(tab, "uk")
    tab.sees("Rival")
    tab.page.reload()
    tab.ready().plays()
    assert ("lang=uk" in tab.page.url) != has_cookies


@pytest.mark.long
def test_a_hosts_draft_survives_a_change_and_the_names_and_the_report_follow_their_readers(
    tab_in, others, tmp_path
):
    (file := tmp_path / "animals.txt").write_text(hosts.as_list([*hosts.ANIMALS, ("lonely", "")]))
    with serving() as server:
        host = hosts.open_host_page(tab_in("en", LAPTOP), server, "?mode=memory&cards=8&rounds=1")
        host.page.locator("input[type=file]").set_input_files(file)
        host.page.locator(".pairs input").first.uncheck()
        host.page.locator(".deck-footer input").fill("Zoo")
        english_notes = host.page.locator(".notes").inner_text()
        change_language(host, "de")
        host.sees("4 pairs.")
        assert host.page.locator(".deck-footer input").input_value() == "Zoo"
        assert host.page.locator(".notes").inner_text() not in ("", english_notes)
        link = hosts.create_party(host)
        assert link == link_to(server, code_in(link))
        pupil = tab_in("es").open(link).enter("Ann")
        rival = others.arrive(server.url, "Bo", Join(code=code_in(link)))
        host.sees("2 players")
        for label in ("Controls", "Nicknames"):
            host.press(label)
        others.until(lambda: rival.state.party.me.name in made_up_names("de"), "a German name")
        pupil.wait(lambda: any(name in pupil.text for name in made_up_names("es")), "a Spanish name")
        host.press("Start round 1")
        pupil.plays()
        hosts.confirm(host, "End round")
        report = hosts.download(
            host, host.page.get_by_role("button", name=host.own("Download the report")), tmp_path
        )
    assert next(load_workbook(report)["Tabelle"].values)[:3] == ("Platz", "Name", "Punkte")
