"""Making a deck on the host's page, keeping it, and playing with it."""

import re

import pytest
from openpyxl import Workbook, load_workbook

from fruitflip_decks.loading import load_deck
from tests.decks.photographs import photograph_files
from tests.end_to_end.hosting import port_of
from tests.end_to_end.processes import serving
from tests.web import hosts
from tests.web.browser import LAPTOP, link_to

pytestmark = pytest.mark.own_text(
    *hosts.WORDS, "<b>hound</b>", "lonely", "Polish", "Words", "Sums", "UTF", "jpg"
)
ENCODINGS = ("windows", "cp874", "cp932", "cp949", "gb18030", "big5", "mac-roman")


def cards_of(tab):
    return tab.page.locator(".pairs li:has(:checked) .still").all_text_contents()


def choose_files(tab, *paths):
    tab.page.locator("input[type=file]").set_input_files(paths)


@pytest.mark.long
def test_a_pasted_list_is_corrected_played_and_kept_for_the_holder_of_the_link(server, new_tab, tmp_path):
    host = hosts.open_host_page(new_tab(LAPTOP), server, "?mode=memory&cards=8")
    bookmark, box = host.page.url, host.page.get_by_role("textbox", name="Word list")
    assert "Spanish words" in host.text and "lost when it stops" in host.text
    hosts.type_list(host, hosts.ANIMALS)
    host.page.get_by_role("checkbox", name="goat").uncheck()
    host.page.get_by_role("button", name="Correct dog").click()
    host.page.keyboard.type("<b>hound</b>\n")
    box.fill(hosts.as_list(hosts.ANIMALS) + "lonely")
    host.sees("Skipped row 6. It has only one side.")
    expected = ["<b>hound</b>", "Hund", *hosts.WORDS[4:]]
    assert cards_of(host) == expected
    host.passes_axe()
    pupil = new_tab().open(hosts.create_party(host)).enter("Ann")
    pupil.sees("How to play")
    lesson = pupil.page.locator(".lesson .paired").all_text_contents()
    assert tuple(filter(None, lesson)) in zip(expected[::2], expected[1::2], strict=True)
    host.press("Start round 1")
    pupil.plays()
    assert sorted(pupil.turn(card) for card in range(8)) == sorted(expected)
    elsewhere = new_tab(LAPTOP).open(bookmark)
    for label in ("Controls", "Change the cards"):
        elsewhere.press(label)
    file = hosts.download(elsewhere, hosts.kept(elsewhere, "Your decks", "Download"), tmp_path)
    assert [cell for row in load_workbook(file).active.values for cell in row] == ["Front", "Back", *expected]
    assert "Spanish words" not in elsewhere.text
    hosts.kept(elsewhere, "Your decks", "Delete").click()
    hosts.answer(elsewhere, "Delete")
    elsewhere.sees("Spanish words")


@pytest.mark.own_text(*ENCODINGS, "żłob", "manger", "¿³ob", "kot", "tomcat")
@pytest.mark.long
def test_the_sheet_the_columns_and_the_encoding_can_be_chosen(server, new_tab, tmp_path):
    host, workbook = hosts.open_host_page(new_tab(LAPTOP), server), Workbook()
    for name, rows in (("Words", hosts.ANIMALS), ("Sums", [("1 + 1", "2"), ("2 + 2", "4")])):
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(tmp_path / "Words.xlsx")
    choose_files(host, tmp_path / "Words.xlsx")
    host.page.get_by_label("Sheet").select_option("Sums")
    host.sees("2 pairs.")
    host.page.get_by_label("Fronts").select_option("2")
    host.wait(lambda: cards_of(host) == ["2", "1 + 1", "4", "2 + 2"], "the columns to swap")
    (tmp_path / "Polish.csv").write_bytes("żłob;manger\nkot;tomcat\n".encode("windows-1250"))
    choose_files(host, tmp_path / "Polish.csv")
    host.page.get_by_label("Encoding").select_option("windows-1250")
    host.wait(lambda: cards_of(host) == ["żłob", "manger", "kot", "tomcat"], "the letters to be right")
    (tmp_path / "Words.pdf").write_bytes(b"%PDF")
    choose_files(host, tmp_path / "Words.pdf")
    host.page.get_by_role("alert").get_by_text("Words.pdf").wait_for()
    host.press("Create party")
    host.wait(lambda: host.page.get_by_role("button", name="Create party").is_enabled(), "the refusal")
    assert not host.page.locator(".projector").count()


@pytest.mark.long
def test_photographs_are_shrunk_survive_a_restart_and_reach_one_friend(new_tab, tmp_path):
    files = photograph_files(tmp_path / "photographs", 4, (2000, 1500))
    with serving() as server:
        host, sent = new_tab(LAPTOP), []
        host.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(len(data))))
        hosts.open_host_page(host, server, "?mode=table&cards=8")
        choose_files(host, *files)
        host.sees("4 pairs.")
        assert sum(sent) < sum(file.stat().st_size for file in files) / 2
        host.page.get_by_label("Pair each picture with").select_option("names")
        host.wait(lambda: cards_of(host)[1::2] == ["0", "1", "2", "3"], "the names")
        server.kill()
        host.sees("Reconnecting")
        host.press("Save deck")
    with serving(port=port_of(server)) as server:
        host.sees("They are kept until")
        file = hosts.download(host, hosts.kept(host, "Your decks", "Download"), tmp_path)
        assert len(load_deck(file).pairs) == 4
        host.press("Play these cards with one friend")
        host.sees("Who is playing?")
        host.enter("Ann").sees("Invite a friend")
        friend = new_tab().open(link_to(server, host.code)).enter("Bo").ready()
        host.ready()
        friend.plays()
        assert re.fullmatch("(picture of )?[0-3]", friend.turn(0))


@pytest.mark.long
def test_an_example_can_be_played_without_being_kept(server, new_tab):
    host = hosts.open_host_page(new_tab(), server)
    host.press("Times tables")
    host.sees("Untick a pair")
    host.passes_axe()
    assert host.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    hosts.create_party(host)
    for label in ("Controls", "Change the cards"):
        host.press(label)
    host.sees("Your party is open")
    assert not host.page.get_by_role("heading", name="Your decks").count()
