"""A whole lesson on 25 words, with a browser for the host and for each pupil, and then practice at home.

It takes some minutes, and is not part of the usual run: `scripts/test tests/web/whole_lesson.py`.
Screenshots are left in the test's folder.
"""

from contextlib import ExitStack

import pytest

from tests.end_to_end.hosting import port_of
from tests.end_to_end.processes import serving
from tests.web import hosts, pupils
from tests.web.browser import LAPTOP, PROJECTOR

ENGLISH = [
    "dog",
    "goat",
    "horse",
    "bird",
    "snake",
    "mouse",
    "cow",
    "sheep",
    "squirrel",
    "hedgehog",
    "otter",
    "deer",
    "goose",
    "hen",
    "bee",
    "ant",
    "spider",
    "dragonfly",
    "snail",
    "donkey",
    "swan",
    "eagle",
    "hare",
    "seal",
    "tortoise",
]
GERMAN = [
    "Hund",
    "Ziege",
    "Pferd",
    "Vogel",
    "Schlange",
    "Maus",
    "Kuh",
    "Schaf",
    "Eichhörnchen",
    "Igel",
    "Fischotter",
    "Reh",
    "Gans",
    "Huhn",
    "Biene",
    "Ameise",
    "Spinne",
    "Libelle",
    "Schnecke",
    "Esel",
    "Schwan",
    "Adler",
    "Hase",
    "Robbe",
    "Landschildkröte",
]
PAIRS = list(zip(ENGLISH, GERMAN, strict=True))
UNKNOWN = {
    "Amara": {"squirrel"},
    "Ben": {"squirrel", "hedgehog", "ant", "seal"},
    "Chloe": set(),
    "Dmitri": {"squirrel", "hedgehog", "goat", "snake", "deer", "ant", "snail", "hare", "seal", "tortoise"},
}


class School:
    """A server that can be killed, and the folder for its database and the screenshots."""

    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder
        self.server = stack.enter_context(serving("--database", folder / "school.db"))

    def restart(self):
        self.server.kill()
        again = serving("--database", self.folder / "school.db", port=port_of(self.server))
        self.server = self.stack.enter_context(again)

    def photograph(self, name, *tabs):
        for number, tab in enumerate(tabs):
            tab.settle()
            tab.page.screenshot(path=self.folder / f"{name}-{number}.png", full_page=name.startswith("host"))


def play_round(school, number, host, tabs):
    """Study, play and check one round, and give its pairs. The server is killed in the second check."""
    host.press(f"Study round {number}")
    board = pupils.studied(host)
    assert all(pupils.studied(tab) == board for tab in tabs.values())
    school.photograph(f"study-{number}", host, tabs["Ben"])
    host.press(f"Start round {number}")
    for tab in tabs.values():
        assert pupils.clear_board(tab, PAIRS) == set(pupils.partners_in(board))
    for name, tab in tabs.items():
        if (number, name) == (2, "Chloe"):
            school.photograph("checking", host, tab)
            school.restart()
            host.wait(lambda: "Reconnecting" not in host.text, "the server")
        pupils.take_check(tab, PAIRS, UNKNOWN[name])
    host.sees("Pairs to remember")
    school.photograph(f"recap-{number}", host, tabs["Dmitri"])
    return board


def read_report(school, host):
    hosts.kept(host, "Your reports", "Who knows what").click()
    hosts.answer(host, "Show the report")
    host.sees("Words to teach again")
    school.photograph("host-report", host)
    file = hosts.download(host, host.page.get_by_role("button", name="Download"), school.folder)
    header, *rows = hosts.sheets_of(file)["Who knows what"]
    for name, *cells in rows:
        marks = zip(header[3:], cells[2:], strict=True)
        assert {word.split(" = ")[0] for word, mark in marks if mark != "known"} == UNKNOWN[name]
    host.press("Back")


def practise_at_home(school, host, home):
    """Visit a practice link twice, with a restart between. Only the wrong words come again."""
    hosts.kept(host, "Your decks", "Use").click()
    link = hosts.practice_link(host)
    pupils.clear_board(home.open(link).pick("Dmitri"), PAIRS)
    first = set(pupils.take_check(home, PAIRS, UNKNOWN["Dmitri"]))
    school.photograph("practised", home)
    home.open("about:blank")
    school.restart()
    pupils.clear_board(home.open(link).pick("Dmitri"), PAIRS)
    second = set(pupils.take_check(home, PAIRS))
    assert first & second == first & UNKNOWN["Dmitri"] == {"goat", "snake"}
    school.photograph("host-library", host)
    hosts.kept(host, "Your practice links", "Who knows what").click()
    hosts.answer(host, "Show the report")
    host.sees("10/10")
    school.photograph("host-practice", host)


@pytest.mark.own_text(*UNKNOWN, *pupils.partners_in(PAIRS))
def test_a_lesson_teaches_every_word_and_its_report_says_who_knows_which(new_tab, tmp_path):
    with ExitStack() as stack:
        school = School(stack, tmp_path)
        host = hosts.open_host_page(new_tab(PROJECTOR), school.server)
        hosts.type_list(host, PAIRS)
        host.sees("25 pairs need 3 rounds")
        school.photograph("host-setup", host)
        link = hosts.create_party(host)
        tabs = {name: new_tab().open(link).enter(name) for name in UNKNOWN}
        host.sees("4 players")
        assert {pair for number in (1, 2, 3) for pair in play_round(school, number, host, tabs)} == set(PAIRS)
        host.press("Finish")
        host.page.set_viewport_size(LAPTOP["viewport"])
        read_report(school, host)
        practise_at_home(school, host, tabs["Dmitri"])
    print(f"Pictures: {tmp_path}")
