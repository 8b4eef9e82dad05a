"""Every reader that we wrote, given rubbish. `--hypothesis-profile long` makes a longer run."""

import zlib
from contextlib import suppress
from functools import cache

import msgpack
from hypothesis import given
from hypothesis import strategies as st

from fruitflip_client.files.preferences import EXPECTED as PREFERENCE_KEYS
from fruitflip_client.files.preferences import PreferenceValues
from fruitflip_client.session.events import Received
from fruitflip_client.session.replay_player import ReplayPlayer
from fruitflip_client.wording import as_json, as_text, describe
from fruitflip_server.config import EXPECTED, Config
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol import client_messages as up
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.deck_messages import AskPicture, PicturesLoaded
from fruitflip_shared.record import pack
from fruitflip_shared.replay import SIGNATURE, ReplayError, read_replay
from fruitflip_shared.system.toml_files import LineError, read_table
from tests.server.duels import arrive, in_countdown, until_results
from tests.simulator.world import World, bots_of

atoms = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 40),
    st.sampled_from([2**31 - 1, 2**63, -(2**63), 128000, "memory", "table", "ROOM", "easy"]),
    st.floats(),
    st.text(max_size=8),
    st.binary(max_size=40),
)
values = st.recursive(atoms, lambda inner: st.lists(inner, max_size=6), max_leaves=10)


@st.composite
def spoiled(draw, data):
    """Change, drop or repeat one value somewhere inside a real message. Mere noise gets nowhere."""
    whole = part = msgpack.unpackb(data)
    while (
        isinstance(inner := part[index := draw(st.integers(0, len(part) - 1))], list)
        and inner
        and draw(st.integers(0, 4))
    ):
        part = inner
    part[index : index + 1] = draw(
        st.one_of(st.tuples(atoms), st.tuples(values), st.just(()), st.just((inner, inner)))
    )
    return msgpack.packb(whole)


def rubbish_like(examples):
    return st.one_of(
        st.sampled_from(examples).flatmap(spoiled), st.sampled_from(examples), st.binary(max_size=60)
    )


UPWARD = [
    up.Join(MatchOptions("medley", 2, 5, 24), "ROOM", "easy", up.Visibility.PUBLIC, 2),
    up.Join(MatchOptions("memory", 1)),
    up.GuestHello(bytes(32), "Guest"),
    up.Resume(),
    AskPicture("0123456789abcdef"),
    PicturesLoaded(1),
    up.Browse(),
    up.Leave(),
    up.RequestRematch(1),
    up.HoldPause(1, True),
    up.Heartbeat(1, 5),
    up.ClickCard(1, 1, 181, 0, 3),
    up.ClickField(1, 2, 181, 180, 500, 500),
    up.Watch("ROOM"),
    up.StandIn("easy"),
    up.SitOut(True),
    up.StartRound(1),
    up.AskRanking("fruit"),
    up.AskHistory(3),
    up.AskReplay("ab"),
]


@given(st.lists(rubbish_like([pack(message) for message in UPWARD]), max_size=8))
def test_the_server_survives_any_messages_without_a_fault(messages):
    world, ann, bo = in_countdown()
    world.run(3.1)
    for data in messages:
        if not ann.session.state.online:  # The last message closed the connection.
            ann = world.add("Ann", up.Browse(), secret=ann.identity.secret)
            world.until(lambda ann=ann: ann.session.state.online)
        assert ann.wire.number in world.server.clients.by_connection
        world.receive(ann.wire.number, data)
        world.run(0.05)
    assert bo.session.state.online


@cache
def conversation():
    """Give one of each kind of message that a server sends, and a replay's file."""
    world = World()
    arrive(world, up.Browse(), up.Join(MatchOptions("fruit"), rounds=2))
    ann, _ = arrive(world, *[up.Join(MatchOptions("medley", 2, 5))] * 2, bots=bots_of("perfect"))
    until_results(world, ann)
    by_tag = {data[1]: data for client in world.clients for data in client.heard}
    return [*by_tag.values(), ann.heard[-10]], ann.results[0].file


@given(st.lists(st.deferred(lambda: rubbish_like(conversation()[0])), max_size=6))
def test_a_client_survives_any_messages_and_what_it_keeps_can_be_used(messages):
    world, ann, _ = in_countdown("medley", seconds=5)
    session = ann.session
    for data in messages:
        session.handle(Received(ann.wire.attempt, world.now, data))
        session.poll(world.now)
    if play := session.state.match:
        assert len(play.prediction(world.now + 9).fruits()) in (0, 3) and describe(play.started.settings)
        assert len(play.latest.seats) == len(play.started.players)
        assert all(up.card < play.started.settings.cards for board in play.latest.boards for up in board.up)
    assert all(as_json(result.replay) and as_text(result.replay) for result in session.state.take_results())


@st.composite
def spoiled_replays(draw):
    file, header = conversation()[1], len(SIGNATURE) + 1
    return file[:header] + zlib.compress(draw(spoiled(zlib.decompress(file[header:]))))


@given(st.one_of(spoiled_replays(), st.binary(max_size=60).map(SIGNATURE.__add__)))
def test_a_replay_is_refused_or_can_be_played(file):
    with suppress(ReplayError):
        replay_player = ReplayPlayer(replay := read_replay(file))
        replay_player.seek(600)
        assert (
            len(replay_player.prediction().snapshot.seats) == len(replay.players)
            and as_text(replay)
            and as_json(replay)
        )


pieces = st.sampled_from(
    [*"[]:/#@%.-_ 0\n\\?", "ws://", "https://", "host", "::1", "8765", "é", "\u202e", "xn--", "ABCD"]
)


@given(st.one_of(st.text(), st.lists(pieces).map("".join)))
def test_an_address_is_refused_in_our_own_words_or_reads_back_from_its_invite(text):
    try:
        address = read_address(text)
    except ValueError as error:
        assert str(error).startswith(("That is not an address", "A room code is"))
    else:
        assert read_address(address.invite) == address and address.url.isascii() and address.url.isprintable()


keys = st.sampled_from([*EXPECTED, *PREFERENCE_KEYS, "[table]", "a.b"])
toml_values = st.sampled_from(
    [
        "1",
        "0,5",
        "-1",
        "nan",
        "true",
        "'x'",
        "['::1']",
        "[[1]]",
        "{a = 1}",
        "1979-05-27",
        '"\\u0000"',
        "9" * 5000,
    ]
)
lines = st.one_of(
    st.text(max_size=20), st.tuples(keys, st.one_of(toml_values, st.text(max_size=9))).map(" = ".join)
)


@given(
    st.lists(lines, max_size=5).map("\n".join),
    st.sampled_from([(Config, EXPECTED), (PreferenceValues, PREFERENCE_KEYS)]),
)
def test_a_config_or_settings_file_is_read_or_faulted_at_one_of_its_lines(text, kind):
    try:
        assert isinstance(read_table(text, *kind)[0], kind[0])
    except LineError as error:
        assert 1 <= error.line <= text.count("\n") + 1
