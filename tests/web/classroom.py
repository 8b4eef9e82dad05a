"""A lesson from start to end: a window hosts three rounds on a pasted list, for thirty players.

Three are browsers, one is a second window, and the others are sessions that bots play. It takes some
minutes, and is not part of the usual run. It needs Debian's xclip: `scripts/test tests/web/classroom.py`.
Screenshots are left in the test's folder.
"""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from time import perf_counter

import pytest
from openpyxl import load_workbook

from fruitflip_client.session.autopilot import Autopilot
from fruitflip_client.training.review import MomentKind
from fruitflip_client.training.reviewer import review_of
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.conclusions.figures import score_of
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.replay import read_replay
from fruitflip_shared.system.paths import export_folder
from tests.end_to_end.hosting import Guests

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
        address, level = read_address(link), (Level.EASY, Level.MEDIUM)[len(self.clients) % 2]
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


def server_of(window):
    [child] = Path(f"/proc/{window.process.pid}/task/{window.process.pid}/children").read_text().split()
    return int(child)


def share_a_pasted_list(host, desktop):
    text = "".join(f"{front}\t{back}\n" for front, back in zip(ENGLISH, GERMAN, strict=True))
    subprocess.run(
        ["xclip", "-selection", "clipboard"], input=text.encode(), env=desktop.environment, check=True
    )
    host.press("Deck", "Paste a list")
    host.sees("Hund")
    host.press("Save and share")
    host.sees("0 players")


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
    _, *rows = workbook["Matches"].values
    for name, _, _, _, result, ended, own, other, pairs, mismatches, missed, match in rows:
        replay = replays[match]
        seat = [player.name for player in replay.players].index(name)
        mine, theirs = replay.outcome.scorecards[seat], replay.outcome.scorecards[1 - seat]
        moments = Counter((moment.kind, moment.seat) for moment in review_of(replay).moments)
        assert (own, other) == tuple(score_of(each.score, replay.log.settings) for each in (mine, theirs))
        assert (pairs, mismatches, missed) == (
            mine.pairs,
            mine.mismatches,
            moments[MomentKind.MISSED_PAIR, seat],
        )
        assert ended == "by the host" or (result == "won") == (replay.outcome.winner == seat)
    _, *words = workbook["Pairs"].values
    assert {(front, back) for front, back, _, _ in words} == set(zip(ENGLISH, GERMAN, strict=True))
    return rows, words


@pytest.mark.own_text(*PUPILS, *ENGLISH, *GERMAN, "Ms Okafor", "Yara", "Zoë", "Xin", "Walt", "Latecomer")
def test_a_class_of_thirty_plays_three_rounds(desktop, new_tab, needs, tmp_path):
    needs(shutil.which("xclip"), "the system package xclip")
    database = tmp_path / "class.db"
    hosting = ("--host", "127.0.0.1", "--port", 0, "--database", f"sqlite:///{database}")
    host = desktop.open("host", "--party", "--seconds", 60, "--name", "Ms Okafor", *hosting)

    def photograph(name):
        host.look().save(tmp_path / f"{name}.png")
        tabs[0].page.screenshot(path=tmp_path / f"{name}-phone.png")

    host.sees("0 players")
    link = re.search(r"http://\S+", host.text)[0]
    share_a_pasted_list(host, desktop)
    tabs = [new_tab().open(link).enter(name) for name in ("Yara", "Zoë", "Xin")]
    window = desktop.open("join", link, "--name", "Walt")
    with Pupils() as pupils:
        for name in PUPILS:
            pupils.join(link, name)
        host.sees("29 players")
        photograph("gathering")

        host.press("Start round 1")
        pupils.join(link, "Latecomer")
        turn_some_cards(tabs, window)
        photograph("round")
        host.sees("Next: round 2", seconds=ROUND_SECONDS)
        host.press("Rude")
        host.sees("Rename or remove")
        photograph("dialog")
        host.press("Remove")
        host.wait(lambda: "Rude" not in host.text, "the name to go")

        host.press("Start round 2")
        turn_some_cards(tabs, window)
        pupils.wander_off("Wanderer")
        os.kill(server_of(host), signal.SIGKILL)
        host.sees("Reconnecting")
        host.sees("still playing")
        for tab in tabs:
            tab.plays()
        photograph("recovered")
        host.sees("Next: round 3", seconds=ROUND_SECONDS)
        tabs[0].sees("Next: round 3")
        host.wait(lambda: not host.state["is_animated"], "the ranks to settle")
        photograph("standings")

        host.press("Start round 3")
        turn_some_cards(tabs, window)
        host.wait(lambda: "Again with these players" in host.state["buttons"], seconds=ROUND_SECONDS)
        photograph("podium")
        host.press("Save report")
        host.sees("Saved as")

    workbook = load_workbook(next(export_folder().glob("*.xlsx")))
    rows, words = check_report(workbook, database)
    played = Counter(row[0] for row in rows)
    assert (played.pop("Latecomer"), played.pop("Wanderer"), list(played.values())) == (2, 2, [3] * 27)
    assert "Rude" not in {cell for sheet in workbook for row in sheet.values for cell in row}
    print(f"{len(rows)} rows agree with their replays. Most missed: {words[:3]}. Pictures: {tmp_path}")
