"""`admin forget` and `admin prune`: the real core, gateway and store, with no sockets."""

import asyncio
from contextlib import suppress
from unittest.mock import Mock

import pytest
from sqlalchemy import select, update

from fruitflip_server.admin.records import LEFT_ALONE, SETTLE_SECONDS, RecordCommands
from fruitflip_server.cluster.store import ClusterStore
from fruitflip_server.core.library_jobs import Keeper
from fruitflip_server.core.lobby.lists import NodeStatus
from fruitflip_server.core.persistence.jobs import Checkpoint, Lease
from fruitflip_server.core.practice_jobs import AddPractice
from fruitflip_server.errors import StoreError
from fruitflip_server.store import forgetting
from fruitflip_server.store.schema import decks, matches, metadata, pictures, practices, reports
from fruitflip_server.store.worker import run_job
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import (
    AskHistory,
    AskReplay,
    Browse,
    Join,
    StandIn,
    UseDeck,
    Watch,
)
from fruitflip_shared.protocol.party_commands import PartySwitch, RemoveMember, SetPartySwitch
from fruitflip_shared.replay import ReplayError, read_replay
from tests.server.core.test_party import party_of, play_round, start_round
from tests.server.duels import arrive, until_results
from tests.server.results import key_of, result
from tests.server.store.test_store import ask, board
from tests.simulator.checks import check_nothing_is_left
from tests.simulator.decks import photos, words
from tests.simulator.world import World, bots_of

NAME = "Zebedee"
FRUIT = MatchOptions("fruit", 2, 5)
sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def commands(world):
    """The world runs only while the core is waited for, so that the two never share the database."""

    def is_settled():
        world.until(world.server.forgetter.is_settled, seconds=SETTLE_SECONDS)
        world.run(0.1)
        return True

    forgetter = Mock(keys_named=world.server.forgetter.keys_named, is_settled=is_settled)
    gateway = Mock(
        forget=lambda *given: world.tell_server(world.server.forget, *given),
        drop_deck=lambda deck_id: world.tell_server(world.server.drop_deck, deck_id),
        server=Mock(forgetter=forgetter, persistence=world.server.persistence),
    )
    return RecordCommands(gateway, world.store_type(world.database))


def forget(world, name=NAME, **options):
    return asyncio.run(commands(world).forget(name, **options))


def everything_in(database):
    """Give every stored value, with replays unpacked, and for SQLite every byte of its files."""
    with database.transaction() as connection:
        values = [
            value
            for table in metadata.sorted_tables
            for row in connection.execute(select(table))
            for value in row
        ]
    for value in list(values):
        with suppress(ReplayError):
            values.append(isinstance(value, bytes) and read_replay(value))
    files = database.file.parent.glob(f"{database.file.name}*") if database.file else ()
    return repr([values, *(file.read_bytes() for file in files if file.suffix in (".db", ".db-wal"))]).lower()


def store(database, *seatings):
    for number, names in enumerate(seatings):
        run_job(database, result(number, names))


def test_a_forgotten_player_is_nowhere_and_opponents_keep_their_results(database, monkeypatch):
    monkeypatch.setattr(forgetting, "BATCH_MATCHES", 2)
    store(database, (NAME, "Bo"), ("Bo", "Cy"), (NAME,), ("Bo", NAME), (NAME, "Easy bot"), (NAME, "Bo"))
    with database.transaction() as connection:  # As 0.1.0 stored it.
        connection.execute(update(matches).where(matches.c.serial == 1).values(summary=None))
    before, rating = ask(database, AskHistory(), "Bo").rows, dict(board(database, "fruit"))["Bo"]
    assert forget(World(database=database), NAME.upper()).is_done
    left, after = everything_in(database), ask(database, AskHistory(), "Bo").rows
    assert NAME.lower() not in left and "bo" in left  # The key has the name in it too.
    assert [(row.verdict, row.scores, row.record) for row in after] == [
        (row.verdict, row.scores, row.record) for row in before
    ]
    assert [row.opponent.name for row in after] == [
        "Removed player",
        "Removed player",
        "Cy",
        "Removed player",
    ]
    assert (
        dict(board(database, "fruit")).keys() == {"Bo", "Cy"}
        and dict(board(database, "fruit"))["Bo"] == rating
    )
    assert (
        read_replay(ask(database, AskReplay(after[-1].match_id), "Bo").data).log == result(0, "ab").replay.log
    )
    assert not ask(database, AskHistory(), NAME).rows and not board(database, "fruit-60")
    assert "Nobody called" in forget(World(database=database)).lines[0]


@sqlite_only
def test_a_players_earlier_names_go_too_and_an_earlier_name_alone_costs_nobody_their_records(database):
    for number, name in enumerate(("Yolanda", "Xavier", NAME)):
        job = result(number, (name, "Bo"))
        run_job(database, type(job)(job.replay, job.file, (b"k" * 32, key_of("Bo")), job.circumstances))
    assert forget(World(database=database), "Yolanda").is_done
    assert "yolanda" not in everything_in(database) and NAME in dict(board(database, "fruit"))
    assert forget(World(database=database)).is_done and "xavier" not in everything_in(database)


@sqlite_only
def test_namesakes_are_forgotten_only_all_together(database):
    store(database, (f"{NAME}/1", "Bo"), (f"{NAME}/2", "Bo"))
    world = World(database=database)
    assert "--all" in forget(world).lines[0] and len(board(database, "fruit")) == 3
    assert forget(world, takes_all=True).is_done and NAME.lower() not in everything_in(database)


@sqlite_only
@pytest.mark.parametrize("when", ["waiting", "warming up", "playing", "away", "gone", "banned"])
def test_the_name_leaves_open_rooms_and_does_not_come_back(database, when):
    world = World(database=database)
    [child] = arrive(world, Join(FRUIT, "ROOM"), name=NAME, bots=bots_of("hard"))
    if when == "warming up":
        child.do("say", StandIn("easy"))
    elif when != "waiting":
        arrive(world, Join(FRUIT, "ROOM"), name="Bo")
    world.run(4)
    if when == "gone":
        until_results(world)
        child.quit()
    elif when == "away":
        child.crash()
    elif when == "banned":
        world.admin("ban", NAME)
    world.run(0.5)
    assert NAME.lower() in everything_in(database) and forget(world).is_done
    assert NAME.lower() not in everything_in(database) and len(world.server.auth.bans) == (when == "banned")
    assert when in ("waiting", "warming up") or world.clients[1].results
    [fan] = arrive(world, Watch("ROOM"), name="Fan")
    assert NAME not in repr([fan.messages(), [result.replay for result in fan.results]])
    assert when != "gone" or "Removed player" in repr(fan.results[0].replay)
    check_nothing_is_left(world)
    assert NAME.lower() not in everything_in(database)


@sqlite_only
@pytest.mark.parametrize("when", ["playing", "between rounds", "removed"])
def test_the_name_leaves_a_party_which_goes_on(database, when):
    world, host = party_of(3, world=World(database=database))
    arrive(world, Join(code="PARTY"), name=NAME)
    (start_round if when == "playing" else play_round)(world, host)
    if when == "removed":
        host.do("say", RemoveMember(NAME))
    world.run(4)
    assert forget(world).is_done and NAME.lower() not in everything_in(database)
    world.until(lambda: not host.session.state.party.match_rooms)
    play_round(world, host)
    assert NAME.lower() not in everything_in(database) and len(host.session.state.party.rows) == 3


@pytest.mark.parametrize("when", ["playing", "between rounds"])
def test_a_hosts_decks_reports_and_links_are_deleted_and_nobody_elses(database, when):
    world, host = party_of(3, options=MatchOptions("table", 2, 5), world=World(database=database))
    key, others = host.identity.key, world.upload(photos(2))
    host.do("say", UseDeck(world.upload(photos(), host=key)))
    run_job(database, AddPractice(Keeper(key, expires=True), world.upload(words(), host=key), "PRACTISE"))
    world.run(0.2)
    play_round(world, host)
    if when == "playing":
        start_round(world, host)
    assert forget(world, "Host").lines == [
        "Forgot Host.",
        "Deleted their 2 uploaded decks, 1 report, 1 practice link.",
        LEFT_ALONE,
    ]
    assert not world.server.registry.parties["PARTY"].own_deck
    check_nothing_is_left(world)
    with database.transaction() as connection:
        left = [
            connection.scalars(select(table.c.id)).all() for table in (decks, reports, practices, pictures)
        ]
    assert left[:-1] == [[others], [], []] and set(left[-1]) == photos(2).pictures.keys()


@sqlite_only
def test_nobody_is_forgotten_while_a_result_could_bring_them_back(database):
    world = World(database=database)
    world.store_fails_until = 100
    [child] = arrive(world, Join(MatchOptions("fruit", 1, 5)), name=NAME)
    until_results(world)
    world.run(1)
    with pytest.raises(StoreError):
        forget(world)
    assert child.session.state.online


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_node_that_still_has_the_name_is_named_and_one_that_has_gone_is_cleared(database):
    other, world = Lease("other", "ws://other:1"), World(database=database, node_url="ws://this:1")
    status = NodeStatus(1, ((b"key", Player(NAME, False)),), (), (), True, True)
    arrive(world, Browse(), name=NAME)
    world.run(1)
    run_job(database, Checkpoint(other, {}, [], status=status), ClusterStore.handlers)
    assert forget(world).lines == [
        f"{NAME} is still in a room or the lobby of ws://other:1. Run this again there."
    ]
    run_job(database, Checkpoint(other, {}, [], status=status, is_last=True), ClusterStore.handlers)
    forget(world)
    assert NAME.lower() not in everything_in(database)


def test_pruning_deletes_only_old_replays_and_keeps_every_result(database, monkeypatch):
    monkeypatch.setattr(forgetting, "BATCH_MATCHES", 2)
    store(database, *[("Ann", NAME)] * 5)
    with database.transaction() as connection:
        ages = matches.c.ended_at - matches.c.serial * forgetting.SECONDS_PER_DAY - 100
        connection.execute(update(matches).values(ended_at=ages))
        connection.execute(update(matches).where(matches.c.serial == 5).values(summary=None))
    world, before = World(database=database), ask(database, AskHistory())
    replies = [asyncio.run(commands(world).prune("3")).lines[0] for _ in range(2)]
    assert [reply.split()[1] for reply in replies] == ["3", "0"] and ask(database, AskHistory()) == before
    pages = [ask(database, AskReplay(row.match_id)) for row in before.rows]
    assert [getattr(page, "code", None) for page in pages] == ["replay-pruned"] * 3 + [None] * 2
    assert forget(world).is_done and NAME.lower() not in everything_in(database)


@sqlite_only
def test_a_pruned_replay_is_in_none_of_the_databases_files(database):
    store(database, ("Ann", "Bo"))
    with database.transaction() as connection:  # Long enough to have pages of its own.
        connection.execute(update(matches).values(replay=b"inputs" * 10_000))
    assert "inputs" * 10 in everything_in(database)
    assert asyncio.run(commands(World(database=database)).prune("0")).is_done
    assert "inputs" * 10 not in everything_in(database)


@sqlite_only
@pytest.mark.parametrize("asked_by", ["real name", "nickname"])
def test_a_pupil_is_forgotten_under_either_name_after_a_party_with_nicknames(database, asked_by):
    world, host = party_of(2, 1, FRUIT, World(database=database), sits_out=True)
    [pupil] = arrive(world, Join(code="PARTY"), name=NAME, bots=bots_of("hard"))
    host.do("say", SetPartySwitch(PartySwitch.MADE_UP_NAMES, True))
    play_round(world, host)
    nickname = pupil.session.state.party.me.name
    check_nothing_is_left(world)
    assert nickname != NAME and forget(world, NAME if asked_by == "real name" else nickname).is_done
    assert NAME.lower() not in everything_in(database) and nickname.lower() not in everything_in(database)
