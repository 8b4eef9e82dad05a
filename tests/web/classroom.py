"""Two lessons at once on one server, each with its own deck, and each hosted from a browser alone.

The first has thirty players: three browsers, a window, and sessions that bots play. Its host has a projector
and a phone. The server is killed in its second round. It takes some minutes, and is not part of the usual
run: `scripts/test tests/web/classroom.py`. Screenshots are left in the test's folder.
"""

import sqlite3
from collections import Counter
from contextlib import ExitStack, closing
from random import Random
from time import perf_counter

import pytest

from fruitflip_client.session.autopilot import Autopilot
from fruitflip_client.training.review import MomentKind
from fruitflip_client.training.reviewer import review_of
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.replay import read_replay
from tests.decks.photographs import photograph_files
from tests.end_to_end.hosting import Guests, port_of
from tests.end_to_end.processes import serving, wait_for
from tests.pseudo_language import plain
from tests.web import hosts
from tests.web.browser import LAPTOP, OWN_NAME, PHONE, PROJECTOR
from tests.web.pupils import take_check

ENGLISH = ["dog", "goat", "horse", "bird", "snake", "mouse", "cow", "sheep", "squirrel", "hedgehog"]
GERMAN = ["Hund", "Ziege", "Pferd", "Vogel", "Schlange", "Maus", "Kuh", "Schaf", "Eichhörnchen", "Igel"]
PUPILS = (
    *("Amara", "Ben", "Chloe", "Dmitri", "Emil", "Fatima", "Grace", "Hiro", "Isla", "Jonas", "Kofi", "Lena"),
    *("Mateo", "Nadia", "Omar", "Priya", "Quinn", "Rosa", "Sami", "Tomás", "Uma", "Viktor", "Maximiliane"),
    *("Wanderer", "Rude"),
)
ROUND_SECONDS = 200


class Pupils(Guests):
    """Sessions that bots play, by name."""

    def __init__(self):
        self.pilots, self.clients = {}, {}
        super().__init__()

    def _pump(self):
        super()._pump()
        with self._pumping:
            for pilot in list(self.pilots.values()):
                pilot.drive(perf_counter())

    def join(self, link, name):
        address, level = (
            read_address(link.replace(OWN_NAME, "127.0.0.1")),
            (Level.EASY, Level.MEDIUM)[len(self.clients) % 2],
        )
        session = self.arrive(address.url, name, Join(code=address.code))
        self.clients[name] = self._visits[-1]
        self.pilots[name] = Autopilot(
            session, lambda started: Bot(SKILLS[level], started.seat, started.settings, Random(name))
        )

    def wander_off(self, name):
        with self._pumping:
            del self.pilots[name]
            self._visits.remove(self.clients[name])
            self.clients[name].hang_up()


def turn_some_cards(tabs, window):
    """Have the browsers and the second window play a little, and see the teacher's words."""
    for tab in tabs:
        tab.plays()
        assert {tab.turn(card) for card in range(3)} <= {*ENGLISH, *GERMAN}
    window.reaches("PLAYING")
    for card in range(3):
        window.turn(card)


def check_report(workbook, database):
    """Compare each row of the report with its replay, and the pairs' misses with all the replays'."""
    with closing(sqlite3.connect(database)) as store:
        replays = {
            match: read_replay(file) for match, file in store.execute("SELECT id, replay FROM matches")
        }
    _, *rows = workbook["Matches"]
    for name, _, _, _, result, ended, own, other, pairs, mismatches, missed, match in rows:
        replay = replays[match]
        seat = [plain(player.name) for player in replay.players].index(name)  # As `sheets_of` gives it.
        mine, theirs = replay.outcome.scorecards[seat], replay.outcome.scorecards[1 - seat]
        moments = Counter((moment.kind, moment.seat) for moment in review_of(replay).moments)
        assert (own, other) == tuple(score_of(each.score, replay.log.settings) for each in (mine, theirs))
        assert (pairs, mismatches, missed) == (
            mine.pairs,
            mine.mismatches,
            moments[MomentKind.MISSED_PAIR, seat],
        )
        assert ended == "by the host" or (result == "won") == (replay.outcome.winner == seat)
    _, *words = workbook["Pairs"]
    assert {(front, back) for front, back, _, _ in words} == set(zip(ENGLISH, GERMAN, strict=True))
    return rows, words


def waits_long_for(tab, words):
    wait_for(lambda: words in tab.text or tab.page.wait_for_timeout(200), lambda: tab.text, ROUND_SECONDS)


@pytest.mark.own_text(
    *PUPILS, *ENGLISH, *GERMAN, "Yara", "Zoë", "Xin", "Walt", "Latecomer", "Ida", "Jon", "jpg"
)
def test_two_classes_play_at_once_through_a_crash(desktop, new_tab, tmp_path):
    database = tmp_path / "class.db"
    stack = ExitStack()
    server = stack.enter_context(serving("--database", database))
    projector = hosts.open_host_page(new_tab(PROJECTOR), server, "?mode=memory&seconds=60")
    other = hosts.open_host_page(new_tab(LAPTOP), server, "?mode=table&cards=12&seconds=120")

    def photograph(name):
        for width, height in ((1024, 768), (1920, 1080)):
            projector.page.set_viewport_size({"width": width, "height": height})
            projector.settle()
            projector.page.screenshot(path=tmp_path / f"{name}-{width}.png")
        for device, tab in (("pupil", tabs[0]), ("controls", phone)):
            tab.settle()
            tab.page.screenshot(path=tmp_path / f"{name}-{device}.png")

    hosts.type_list(projector, list(zip(ENGLISH, GERMAN, strict=True)))
    projector.sees("10 pairs need 1 round")
    projector.choose("3")
    link = hosts.create_party(projector)
    projector.press("Controls")
    phone = new_tab(PHONE).open(hosts.secret_link(projector))
    projector.press("Projector")
    other.page.locator("input[type=file]").set_input_files(photograph_files(tmp_path / "photographs", 30))
    other.sees("30 pairs.")
    other_link = hosts.create_party(other)
    tabs = [new_tab().open(link).enter(name) for name in ("Yara", "Zoë", "Xin")]
    window = desktop.open("join", link.replace(OWN_NAME, "127.0.0.1"), "--name", "Walt")
    with stack, Pupils() as pupils:
        for name in PUPILS:
            pupils.join(link, name)
        for name in ("Ida", "Jon"):
            pupils.join(other_link, name)
        projector.sees("29 players")
        photograph("gathering")
        projector.press("Start round 1")
        pupils.join(link, "Latecomer")  # The round is in its first half, so they play in it.
        turn_some_cards(tabs, window)
        waits_long_for(projector, "0:35")
        photograph("round")
        waits_long_for(projector, "Quick questions on round 1")
        photograph("checking")
        take_check(tabs[0], list(zip(ENGLISH, GERMAN, strict=True)), {"squirrel", "hedgehog"})
        projector.press("Show the standings now")
        photograph("recap")
        phone.page.get_by_role("button", name="Rude").tap()
        hosts.answer(phone, "Remove")
        hosts.answer(phone, "Remove")
        projector.wait(lambda: "Rude" not in projector.text, "the name to go")
        phone.press("Start round 2")
        other.press("Start round 1")
        turn_some_cards(tabs, window)
        pupils.wander_off("Wanderer")
        server.kill()
        projector.sees("Reconnecting")
        stack.enter_context(serving("--database", database, port=port_of(server)))
        for tab in tabs:
            tab.plays()
        waits_long_for(projector, "Quick questions on round 2")
        projector.press("Show the standings now")
        tabs[0].sees("Next: round 3")
        photograph("standings")
        window.look().save(tmp_path / "standings-window.png")
        other.press("Controls")
        hosts.confirm(other, "End party")
        projector.press("Start round 3")
        turn_some_cards(tabs, window)
        waits_long_for(projector, "Quick questions on round 3")
        projector.press("Show the podium")
        projector.sees("Finish")
        photograph("podium")
        window.look().save(tmp_path / "podium-window.png")
        pictures = pupils.clients["Ida"].session.pictures.received
        assert len(pictures) == 6 and not pupils.clients["Ben"].session.pictures.received
        projector.press("Finish")
        report = hosts.download(projector, hosts.kept(projector, "Your reports", "Download"), tmp_path)
        other.press("Finish")
        others = hosts.download(other, hosts.kept(other, "Your reports", "Download"), tmp_path)
    workbook = hosts.sheets_of(report)
    rows, words = check_report(workbook, database)
    played = Counter(row[0] for row in rows)
    assert (played.pop("Latecomer"), played.pop("Wanderer"), list(played.values())) == (3, 2, [3] * 27)
    assert "Rude" not in {cell for sheet in workbook.values() for row in sheet for cell in row}
    assert {row[1] for row in hosts.sheets_of(others)["Standings"]} == {"name", "Ida", "Jon"}
    print(f"{len(rows)} rows agree with their replays. Most missed: {words[:3]}. Pictures: {tmp_path}")
