"""Uploaded decks, reports, practice links and series open whole, from every release that has them."""

import json
import shutil
from contextlib import closing

import msgspec
import pytest

from fruitflip_client.files.replays import load_replay
from fruitflip_server.store.database import Database
from fruitflip_server.store.decks import find_deck
from fruitflip_server.store.schema import decks
from fruitflip_shared.game.log import replay
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.protocol import library as wire
from fruitflip_shared.protocol.client_messages import Join, Resume
from fruitflip_shared.protocol.lesson_files import WordReport
from tests.releases import RELEASES
from tests.releases.library import DECKS, EVENING, LIBRARY, UNTIMED
from tests.server.core.test_practice import ask
from tests.server.duels import arrive
from tests.server.library.desk import sheets_in
from tests.server.rooms import room
from tests.simulator.world import World


@pytest.fixture(params=sorted(path.parent.name for path in RELEASES.glob(f"*/{LIBRARY}")))
def facts(request, home):
    shutil.copytree(RELEASES / request.param, home)
    return json.loads((home / "facts.json").read_text())


@pytest.fixture
def library(facts, home):
    with closing(Database(str(home / LIBRARY))) as database:
        yield database


def known_words(library, item, **host):
    data = ask(library, wire.AskFile(wire.FileKind.WORDS, item), **host).data
    return [(row.name, row.known, row.asked) for row in msgspec.msgpack.decode(data, type=WordReport).pupils]


def test_its_uploaded_decks_have_their_names_words_and_pictures(facts, library):
    assert {deck.name: deck.deck for deck in ask(library, wire.ListLibrary()).decks} == facts["decks"]
    with library.transaction() as connection:
        found = {name: find_deck(connection, decks.c.id == key).deck for name, key in facts["decks"].items()}
    assert found == DECKS


def test_its_report_says_who_knew_which_words(facts, library):
    report, host = facts["lesson"]["report"], bytes.fromhex(facts["lesson"]["host"])
    assert [figures for _, *figures in known_words(library, report, host=host)] == [[10, 10], [8, 10]]
    assert "un 9" in repr(sheets_in(ask(library, wire.AskFile(wire.FileKind.REPORT, report), host=host).data))


def test_its_practice_link_keeps_its_marks_and_still_opens(facts, library):
    assert known_words(library, facts["practice"]["id"]) == [("Cy", 4, 6)]
    [pupil] = arrive(World(database=library), Join(code=facts["practice"]["code"]))
    assert room(pupil).practice_link == facts["practice"]["code"]


def test_its_series_resumes_with_its_tally_and_its_proposal(facts, home):
    with closing(Database(str(home / EVENING))) as database:
        world = World(database=database)
        world.restart()
        secrets = map(bytes.fromhex, facts["series"]["secrets"])
        ann, _ = (world.add("Player", Resume(), secret=secret, says_ready=True) for secret in secrets)
        world.run(1)
    assert (room(ann).best_of, list(room(ann).series.wins)) == (3, facts["series"]["wins"])
    assert room(ann).proposal.settings.mode == "table"


def test_its_replay_of_turns_with_no_clock_gives_the_same_result(facts, home):
    log = load_replay(home / UNTIMED).log
    assert (log.rules_version, replay(log).outcome) == (3, msgspec.convert(facts["untimed"], Outcome))
