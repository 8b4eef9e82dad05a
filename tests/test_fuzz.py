"""Every reader that we wrote, given rubbish. `--hypothesis-profile long` makes a longer run."""

import asyncio
import json
import zipfile
import zlib
from contextlib import closing, suppress
from functools import cache
from io import BytesIO
from tempfile import gettempdir
from typing import get_args

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitflip_client.files.preferences import PreferenceValues
from fruitflip_client.printed_results import as_json, as_text
from fruitflip_client.session.events import Received
from fruitflip_client.session.replay_player import ReplayPlayer
from fruitflip_client.wording import describe
from fruitflip_decks.choices import ListChoices, ListOptions
from fruitflip_decks.deck import DeckError
from fruitflip_decks.deck_file import deck_file
from fruitflip_decks.editing import edited
from fruitflip_decks.loading import LIST_IN_ZIP, load_deck
from fruitflip_decks.shared_deck import NO_DECK, SharedDeck
from fruitflip_decks.sharing import to_share
from fruitflip_server.config import EXPECTED, Config
from fruitflip_server.library.last_party import read_last_party
from fruitflip_server.library.tasks import Draft, ReadUpload, WriteReport
from fruitflip_server.store.database import Database
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol import client_messages as up
from fruitflip_shared.protocol import library
from fruitflip_shared.protocol import party_commands as commands
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.codec import read_client_message
from fruitflip_shared.protocol.deck_files import DeckEdits, DeckSource, PairEdit, SourceFile
from fruitflip_shared.protocol.deck_messages import (
    AskPicture,
    CardPair,
    CardSide,
    Picture,
    PicturesLoaded,
    pictures_in,
)
from fruitflip_shared.protocol.features import supported
from fruitflip_shared.protocol.lessons import AnswerQuestion
from fruitflip_shared.protocol.party_reports import PartyReport, PartyScores
from fruitflip_shared.protocol.server_messages import Hosting, MatchOffers, PhraseSaid
from fruitflip_shared.record import MalformedError, pack
from fruitflip_shared.replay import SIGNATURE, ReplayError, read_replay
from fruitflip_shared.system.child_process import NO_DATABASE
from fruitflip_shared.system.toml_files import TomlError, read_document, read_values
from tests.decks.test_lists import SAMPLES
from tests.decks.test_pictures import blotches, encoded, zipped
from tests.server.duels import arrive, until_results
from tests.server.library.desk import WORDS, Desk, carry_out_here
from tests.server.library.test_store import OLD_PARTY
from tests.server.parties import SECRET, TABLE, hosted
from tests.simulator.decks import photos, words
from tests.simulator.world import HERE, URL, World, bots_of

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


FIRST_DECK = "0" * 32  # The id of a simulated world's first upload.
TO_THE_LIBRARY = [
    library.ListLibrary(),
    library.StartUpload(len(pack(WORDS))),
    library.UploadPiece(pack(WORDS)),
    library.ReadDeck(),
    library.AskFile(library.FileKind.PREVIEW),
    library.AskPiece(),
    library.KeepDeck("Words", True, FIRST_DECK),
    library.OpenDeck(FIRST_DECK),
    library.AskFile(library.FileKind.QR_CODE, FIRST_DECK, "http://school"),
    library.AskFile(library.FileKind.PLAN, cards=12),
    library.AskFile(library.FileKind.WORDS, FIRST_DECK),
    library.OpenPractice(FIRST_DECK),
    library.ClosePractice(FIRST_DECK),
    library.DeleteItem(FIRST_DECK),
]
FROM_THE_LIBRARY = [
    library.UploadProgress(0),
    library.DeckKept(FIRST_DECK),
    library.LibraryFailure("Some English.", "bad-deck", ("why",)),
]
UPWARD = [  # Those that leave their sender in place come first.
    *TO_THE_LIBRARY,
    up.UseDeck(FIRST_DECK),
    AskPicture("photo0".ljust(16, "-")),
    PicturesLoaded(1),
    AnswerQuestion(100, 3),  # The number of the first question of a party.
    commands.SetRounds(3),
    commands.EndCheck(1),
    commands.StudyRound(2),
    up.Heartbeat(1, 5),
    up.ClickCard(1, 1, 181, 0, 3),
    up.ClickField(1, 2, 181, 180, 500, 500),
    up.HoldPause(1, True),
    up.SayPhrase(up.Phrase.THANKS),
    up.RequestRematch(1),
    up.EvenUp(1),
    up.ChallengePlayer("Bo", MatchOptions("turns", 2, 5, 8)),
    up.AnswerChallenge(1, True),
    up.AllowChallenges(False),
    up.FindPeople("B"),
    commands.SetPartySwitch(commands.PartySwitch.PAUSED, True),
    commands.RenameMember("Bo", "Cy"),
    commands.EndRound(1),
    commands.ReplayRound(1),
    commands.EndParty(),
    commands.RestartParty(),
    commands.RemoveMember("Cy"),
    up.StandIn("easy"),
    up.SitOut(True),
    up.StartRound(2),
    up.LeaveMatch(),
    commands.CloseParty(),
    up.AskRanking("fruit"),
    up.AskHistory(3),
    up.AskReplay("ab"),
    up.Resume(),
    up.Watch("ROOM"),
    up.Browse(),
    up.Leave(),
    up.Join(MatchOptions("medley", 2, 5, 24), "ROOM", "easy", up.Visibility.PUBLIC, 2, sits_out=True),
    up.Join(MatchOptions("turns", 2, 5, 8, True), is_local=True, partner="Cy"),
    up.Join(MatchOptions("table", 2), "EVEN", handicap=5),
    up.Join(MatchOptions("fruit"), "BEST", best_of=3),
    up.Propose(MatchOptions("table", 2, 5, 8, True), 5, (2, 5), True, FIRST_DECK),
    up.TakeAction("restart", 1),
    up.Join(code="ABCDEFGH"),
    up.Host(SECRET, TABLE, 2, FIRST_DECK),
    up.Join(MatchOptions("memory", 1), deck=FIRST_DECK),
    up.GuestHello(bytes(32), "Guest", "password", ("deck",)),
    Identity(bytes(32), "Ann").hello(bytes(32), URL),
]


def test_the_fuzzer_starts_from_every_kind_of_message():
    assert set(map(type, UPWARD)) == set(get_args(up.ClientMessage))


def meeting(request, deck=NO_DECK):
    """Give a world in which Ann, a browser's guest, and then Bo have asked for something."""
    world = World()
    world.set_deck(deck)
    arrive(world, request, name="Ann", is_guest=True)
    arrive(world, request, name="Bo")
    return world


def in_medley():
    return meeting(up.Join(MatchOptions("medley", 2, 5)))


def in_turns_with_pictures():
    return meeting(up.Join(MatchOptions("turns", 2, 5)), photos())


def leading_a_party():
    world = meeting(up.Join(MatchOptions("table", 2, 5), "ROOM", rounds=2), words())
    world.clients[0].do("say", up.StartRound(1))
    return world


def hosting_a_party():
    world = World()
    _, host, _ = hosted(1, 2, TABLE, world, deck=world.upload(photos()))
    host.do("say", up.StartRound(1))
    return world


def in_a_check():
    world = leading_a_party()
    ann = world.clients[0]
    world.until(lambda: ann.session.state.match)
    ann.do("say", up.LeaveMatch())
    world.until(lambda: ann.session.state.party.check)
    return world


def challenged_in_the_lobby():
    world = meeting(up.Browse())
    world.clients[1].do("say", up.ChallengePlayer("Ann", MatchOptions("fruit")))
    return world


SCENES = (
    in_medley,
    in_turns_with_pictures,
    leading_a_party,
    hosting_a_party,
    in_a_check,
    challenged_in_the_lobby,
)


def send_all(scene, messages):
    """A fault in the server is logged, and so fails the test."""
    world = scene()
    ann, bo = world.clients
    world.run(3)
    for data in messages:
        if not ann.is_connected:  # The last message closed the connection.
            ann = world.add("Ann", up.Browse(), secret=ann.identity.secret, is_guest=True)
            world.until(lambda ann=ann: ann.is_connected)
        world.receive(ann.wire.number, data)
        world.run(0.05)
    assert bo.is_connected


@pytest.mark.parametrize("scene", SCENES)
def test_the_server_survives_every_kind_of_message_anywhere(scene):
    send_all(scene, map(pack, UPWARD))


@given(st.sampled_from(SCENES), st.lists(rubbish_like([pack(message) for message in UPWARD]), max_size=8))
def test_the_server_survives_any_messages_without_a_fault(scene, messages):
    send_all(scene, messages)


@given(spoiled(pack(up.GuestHello(bytes(32), "Guest", "password", supported()))))
def test_a_guests_login_is_refused_or_gives_a_name_that_others_can_be_shown(hello):
    world = World()
    bo = world.add("Bo", up.Browse())
    world.tell_server(world.server.connected, -1, HERE)
    world.receive(-1, hello)
    world.receive(-1, pack(up.Browse()))
    world.run(0.6)
    assert bo.is_connected and (-1 in world.server.clients.by_connection) == (
        world.server.summary().players == 2
    )


@cache
def conversation():
    """Give the last of each kind of message that a server sends in each scene, and a replay's file."""
    by_kind, files = {}, []
    for scene in SCENES:
        world = scene()
        ann = world.clients[0]
        world.run(4)
        ann.do("say", up.SayPhrase(up.Phrase.THANKS))
        ann.do("say", up.SitOut(True))
        if scene is leading_a_party:
            arrive(world, up.Join(code="ROOM"))  # Who is sent the live scores.
        world.run(11 if world.runners else 0)
        files += [result.file for result in ann.results]
        for client in world.clients:
            by_kind |= {(type(message), scene): pack(message) for message in client.messages()}
    assert {Hosting, MatchOffers, PhraseSaid, Picture, PartyScores, PartyReport} <= {
        kind for kind, _ in by_kind
    }
    by_kind |= {answer: pack(answer) for answer in FROM_THE_LIBRARY}
    world = World()
    ann, _ = arrive(world, *[up.Join(MatchOptions("medley", 2, 5))] * 2, bots=bots_of("perfect"))
    until_results(world, ann)
    return [*by_kind.values(), ann.heard[-10]], [ann.results[0].file, *files]


@given(st.sampled_from(SCENES), st.lists(st.deferred(lambda: rubbish_like(conversation()[0])), max_size=6))
def test_a_client_survives_any_messages_and_what_it_keeps_can_be_used(scene, messages):
    world = scene()
    ann = world.clients[0]
    session = ann.session
    for data in messages:
        session.handle(Received(ann.wire.attempt, world.now, data))
        session.poll(world.now)
    if play := session.state.match:
        assert len(play.prediction(world.now + 9).fruits()) in (0, 3) and describe(play.started.settings)
        assert len(play.latest.seats) == len(play.started.players)
        assert all(up.card < play.started.settings.cards for board in play.latest.boards for up in board.up)
        assert len(play.started.pairs) in (0, play.started.settings.cards // 2)
    assert all(as_json(result.replay) and as_text(result.replay) for result in session.state.take_results())


@st.composite
def spoiled_replays(draw):
    file, header = draw(st.sampled_from(conversation()[1])), len(SIGNATURE) + 1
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


list_pieces = st.sampled_from(
    [
        *',;\t"=\r\n \x00',
        "\n",
        " - ",
        "un,one\n",
        "sep=",
        "#",
        "é",
        "\u202e",
        "\ufeff",
        "a.png",
        "../",
        "x" * 300,
        *(
            "#html:true\n",
            "#separator:",
            "#columns:",
            "#tags column:",
            "<b>",
            "<img src=",
            "&amp;",
            "[sound:a]",
        ),
        *("|", "a|b\n-|-\n", "- ", "1. ", "**", "```", "> ", "    ", "Total", "English", "::"),
    ]
).map(str.encode) | st.binary(max_size=3)


def assert_refused_or_shared(path, columns=None):
    with suppress(DeckError):
        deck = load_deck(path, options=ListOptions(columns))
        shared = to_share(deck)
        assert shared.pairs and msgspec.msgpack.decode(pack(shared), type=SharedDeck) == shared
        assert msgspec.msgpack.decode(pack(deck.choices), type=ListChoices) == deck.choices
        assert all(sentence.english for sentence in (*deck.choices.used(), *deck.choices.remarks()))


@given(
    st.lists(list_pieces, max_size=30).map(b"".join),
    st.sampled_from([".csv", ".txt", ".md", ".xlsx", ".xls", ".zip"]),
    st.sampled_from([None, None, ("2", "1"), ("un", "3")]),
)
def test_a_deck_is_refused_in_our_own_words_or_can_be_shared(tmp_path_factory, data, suffix, columns):
    path = tmp_path_factory.getbasetemp() / f"fuzzed{suffix}"
    path.write_bytes(data)
    assert_refused_or_shared(path, columns)


@given(st.sampled_from([".ods", ".xls", ".xlsx"]), st.randoms(use_true_random=False), list_pieces)
def test_a_spoiled_workbook_is_refused_in_our_own_words_or_can_be_shared(
    tmp_path_factory, suffix, random, piece
):
    def spoil(data):
        at = random.randrange(len(data))
        return data[:at] + piece + data[at + len(piece) :]

    sample, path = SAMPLES / f"facts{suffix}", tmp_path_factory.getbasetemp() / f"spoiled{suffix}"
    if suffix == ".xls":
        path.write_bytes(spoil(sample.read_bytes()))
    else:
        with zipfile.ZipFile(sample) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        name = random.choice([name for name in parts if name.endswith(".xml")])
        zipped(path, parts | {name: spoil(parts[name])})
    assert_refused_or_shared(path)


@pytest.fixture(scope="module")
def library_database():
    with closing(Database(NO_DATABASE)) as opened:
        yield opened


@given(st.lists(rubbish_like([pack(request) for request in TO_THE_LIBRARY]), max_size=10), st.integers(0, 4))
def test_the_library_answers_any_requests_without_a_fault(library_database, messages, real_steps):
    async def converse(visitor):
        for data in (*map(pack, TO_THE_LIBRARY[:real_steps]), *messages):
            with suppress(MalformedError):
                if isinstance(request := read_client_message(data), library.LibraryRequest):
                    assert await visitor.refusal(request) != "library-failed"

    asyncio.run(converse(Desk(library_database).visit()))


file_names = st.lists(
    st.sampled_from(
        [*"./\\:* \0a", "..", "NUL", "é", "\u202e", "😀" * 60, ".png", ".csv", ".zip", LIST_IN_ZIP]
    ),
    max_size=4,
).map("".join)
contents = st.sampled_from([b"", b"un,one\na.png,two\n", encoded(blotches(1, (8, 8)), "PNG")]) | st.binary(
    max_size=20
)


@st.composite
def zips(draw):
    """Give a zip with odd names, or with a deck's own workbook, that may be damaged."""
    parts = draw(
        st.dictionaries(file_names.map("{}a.png".format) | file_names.filter(bool), contents, max_size=3)
    )
    parts |= {LIST_IN_ZIP: workbook_of_a_deck()} if draw(st.booleans()) else {}
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo("_" + name if name[0] == "\0" else name), data)
    data, piece = file.getvalue(), draw(st.binary(max_size=2))
    at = draw(st.integers(0, len(data) - 1))
    return SourceFile("deck.zip", data[:at] + piece + data[at + len(piece) :])


@cache
def workbook_of_a_deck():
    return deck_file("", SharedDeck((CardPair(CardSide("a.png"), CardSide("one")), *words(2).pairs), {})).data


choices = st.none() | st.sampled_from(["", "utf-16", "hex", "idna", "pl", "../x", "\0"]) | st.text(max_size=5)
sources = st.builds(
    DeckSource,
    st.lists(st.builds(SourceFile, file_names, contents), max_size=3).map(tuple)
    | st.tuples(zips())
    | st.just(WORDS.files),
    sheet=choices,
    columns=st.none() | st.tuples(st.integers(0, 3), st.sampled_from([0, 1, 2, 2**31 - 1])),
    encoding=choices,
    with_names=st.booleans(),
    locale=choices.filter(bool),
    language=choices.filter(bool),
)


@given(sources.map(pack) | rubbish_like([pack(WORDS)]))
def test_an_upload_is_refused_in_our_own_words_or_gives_a_deck_that_can_be_downloaded(upload):
    outcome = carry_out_here(ReadUpload(), upload)
    if isinstance(outcome, Draft):
        assert outcome.deck.pairs and deck_file("", outcome.deck).data
    else:
        assert outcome.reason and gettempdir() not in outcome.reason


edited_words = st.text(max_size=4) | st.sampled_from(["x" * 121, " ", "\u202e", "\ufdfa" * 100])
edits = st.builds(PairEdit, st.integers(0, 5), st.none() | st.tuples(edited_words, edited_words))


@given(st.sampled_from([words(3), photos(3)]), st.lists(edits, max_size=4))
def test_edits_are_refused_in_our_own_words_or_give_a_deck_that_can_be_shared(deck, changes):
    with suppress(DeckError):
        after = edited(deck, DeckEdits(tuple(changes)))
        assert after.pairs and msgspec.msgpack.decode(pack(after), type=SharedDeck) == after
        assert after.pictures.keys() == set(pictures_in(after.pairs)) and deck_file("", after).data


@given(st.sampled_from(["state", "report"]), st.data())
def test_a_spoiled_last_party_is_refused_or_can_be_downloaded(part, data):
    whole = json.loads(OLD_PARTY.read_text())
    whole["played"][part] = msgpack.unpackb(data.draw(spoiled(msgpack.packb(whole["played"][part]))))
    try:
        found = read_last_party(msgspec.json.encode(whole))
    except ValueError:
        return
    assert carry_out_here(WriteReport(*found, is_standings=part == "state")).data


PREFERENCE_KEYS = dict.fromkeys(PreferenceValues.__struct_fields__, "")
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
    text=st.lists(lines, max_size=5).map("\n".join),
    kind=st.sampled_from([(Config, EXPECTED), (PreferenceValues, PREFERENCE_KEYS)]),
)
def test_a_config_or_settings_file_is_read_or_faulted_at_one_of_its_lines(tmp_path_factory, text, kind):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    path.write_bytes(text.encode())
    try:
        assert isinstance(read_values(read_document(path), path, *kind)[0], kind[0])
    except TomlError as error:
        assert 1 <= int(str(error).split()[1]) <= len(text.splitlines())
