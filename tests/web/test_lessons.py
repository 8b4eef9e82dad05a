"""A lesson in the page: its plan, the study, the check, the recap, the report and a practice link."""

import pytest

from fruitflip_shared.protocol.client_messages import Join
from tests.decks.photographs import photograph_files
from tests.end_to_end.processes import serving
from tests.web import hosts, pupils
from tests.web.browser import LAPTOP
from tests.web.parties import code_in

pytestmark = pytest.mark.own_text(*hosts.WORDS, "jpg")
SUMS = [(f"{number} + 100", str(number + 100)) for number in range(1, 61)]
FITS = """[...document.querySelectorAll('.check .still')].every((card) => {
    const { right, bottom } = card.getBoundingClientRect();
    return right <= innerWidth && bottom <= innerHeight && card.scrollHeight <= card.clientHeight;
})"""


def test_a_round_is_studied_checked_and_reported_and_the_projector_names_nobody(server, new_tab, others):
    host = hosts.open_host_page(new_tab(LAPTOP), server, "?mode=memory&cards=8&rounds=1")
    hosts.type_list(host, hosts.ANIMALS)
    link = hosts.create_party(host)
    pupil = new_tab().open(link).enter("Ann")
    others.arrive(server.url, "Bo", Join(code=code_in(link)))
    host.sees("5 pairs need 2 rounds")
    host.sees("2 players")
    host.press("Play 2 rounds")
    host.press("Study round 1")
    assert pupils.studied(host) == pupils.studied(pupil) == hosts.ANIMALS[:4]
    for label in ("Start round 1", "Controls"):
        host.press(label)
    pupil.plays()
    hosts.confirm(host, "End round")
    host.press("Projector")
    pupil.press("Questions")
    pupil.sees("Which card goes with this one?")
    pupil.passes_axe()
    assert pupil.page.evaluate(FITS)
    asked = pupils.take_check(pupil, hosts.ANIMALS, {"goat"})
    assert len(asked) == 5 and asked[-1] == "goat"
    pupil.sees("You knew 3 of 4 pairs at the first try.")
    host.sees("1 of 2 have finished")
    assert "Ziege" not in host.text
    host.press("Show the standings now")
    host.sees("Pairs to remember")
    assert host.page.locator(".recap").text_content().endswith("goatZiege")
    for label in ("Controls", "Who knows what"):
        host.press(label)
    assert host.default_answer == "Cancel"
    hosts.answer(host, "Show the report")
    host.sees("0 of 1 knew it")
    marks = host.page.locator("tbody .mark").evaluate_all("(all) => all.map((one) => one.classList[1])")
    assert marks == ["known", "not-known", "known", "known", *["not-asked"] * 6]
    host.passes_axe()


@pytest.mark.long
def test_a_part_of_a_large_deck_is_played_and_the_whole_deck_is_kept(server, new_tab):
    host = hosts.open_host_page(new_tab(LAPTOP), server)
    hosts.type_list(host, SUMS)
    host.sees("30 pairs need 3 rounds")
    host.page.get_by_label("too large for one lesson").select_option("2")
    host.sees("60 pairs need 6 rounds")
    assert host.page.get_by_role("radio", name="6", exact=True).is_checked()
    host.page.get_by_label("too large for one lesson").select_option("1")
    assert "Make a practice link" not in host.text
    hosts.create_party(host)
    host.press("Study round 1")
    assert pupils.studied(host) == SUMS[30:40] and "(31–60)" in host.text
    host.press("Controls")
    host.press("Change the cards")
    host.sees("60 pairs")


@pytest.mark.long
def test_a_practice_link_asks_about_pictures_until_it_is_closed(new_tab, tmp_path):
    with serving() as server:
        host = hosts.open_host_page(new_tab(LAPTOP), server)
        host.page.locator("input[type=file]").set_input_files(photograph_files(tmp_path, 6, (90, 60)))
        host.page.get_by_label("Pair each picture with").select_option("names")
        link = hosts.practice_link(host)
        pupil = new_tab().open(link).enter("Ann")
        pupil.has_shown("Get ready.")  # A solo match begins at once, and stops a tick later for its pictures.
        pupil.plays()
        pupil.clear_board(lambda card: pupil.turn(card).removeprefix("picture of "))
        pupil.page.locator(".asked canvas").wait_for()
        pupil.page.reload()
        pupil.page.locator(".asked canvas").wait_for()
        assert pupil.code == code_in(link)
        pupil.wait(lambda: pupil.page.evaluate(pupils.IS_MARKED) or pupil.page.keyboard.press("1"), "a mark")
        hosts.kept(host, "Your practice links", "Close").click()
        hosts.answer(host, "Close")
        host.sees("1 pupil has practised · closed")
        new_tab().open(link).enter("Bo").sees("This practice link has been closed.")
