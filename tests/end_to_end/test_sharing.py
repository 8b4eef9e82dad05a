"""A real server shares a deck: from its flag, and from an upload."""

from time import perf_counter

import pytest
from msgspec.structs import replace

from fruitflip_assets import faces
from fruitflip_client.hosting.child_server import ChildServer
from fruitflip_client.hosting.deck_upload import WAIT_FOR_UPLOAD
from fruitflip_decks.deck import Deck, Pair, Side
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, Watch
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide
from tests.end_to_end.hosting import Guests
from tests.end_to_end.processes import CLIENT, fruitflip, running, serving

WORDS = Deck("Words", [Pair(Side("dog"), Side("Hund"))])
ON_THE_CARDS = {CardPair(CardSide("dog"), CardSide("Hund")), None}
ALONE = Join(MatchOptions("memory", 1, None, 8))
DUEL = Join(MatchOptions("table", 2, 300, 8), "ROOM")


def pairs_of(guests, session):
    guests.until(lambda: session.state.match, "a match")
    return set(session.state.match.started.pairs)


def test_everyone_plays_with_the_list_that_the_server_is_given(tmp_path):
    (tmp_path / "words.txt").write_text("dog;Hund;pes\n", "utf-16-le")
    deck = ("--deck", tmp_path / "words.txt", "--columns", "1,3", "--encoding", "utf-16-le")
    with serving("--database", "none", *deck) as server, Guests() as guests:
        ann = guests.arrive(server.url, "Ann", ALONE)
        assert pairs_of(guests, ann) == {CardPair(CardSide("dog"), CardSide("pes")), None}


def sharing_bot(server, folder):
    """Give the arguments of a bot that opens a room with a list."""
    (deck := folder / "words.txt").write_text("dog = Hund\n")
    return (
        "bot",
        server.url,
        "--mode",
        "table",
        "--cards",
        8,
        "--room",
        "ROOM",
        "--deck",
        deck,
        "--share-deck",
    )


@pytest.mark.long
def test_a_bot_gives_its_deck_to_a_room_which_is_private(tmp_path):
    with serving("--database", "none") as server, Guests() as guests:
        with running(*CLIENT, *sharing_bot(server, tmp_path)) as bot:
            assert "Waiting for an opponent in room ROOM.\n" in bot.stderr
            assert not guests.arrive(server.url, "Cy").state.lobby.rooms
            assert pairs_of(guests, guests.arrive(server.url, "Bo", Join(code="ROOM"))) == ON_THE_CARDS
        guests.arrive(server.url, "Di", replace(DUEL, code="OPEN"))
        with running(*CLIENT, *sharing_bot(server, tmp_path), "--room", "OPEN") as bot:
            assert "That room was already open, so it keeps its own cards.\n" in bot.stderr


@pytest.mark.long
def test_a_bot_says_why_its_deck_is_refused(tmp_path):
    with serving("--database", "none", "--no-uploads") as server:
        done = fruitflip(*sharing_bot(server, tmp_path))
    assert done.returncode == 1 and not done.stdout
    assert done.stderr.splitlines()[-1].startswith("This server does not take your own decks.")


@pytest.mark.long
def test_only_its_owner_uploads_to_a_windows_server_and_after_a_crash_a_match_has_its_old_pictures():
    pictures = Deck("Pictures", [Pair(Side("", face), Side("", face)) for face in faces()[:4]])
    child = ChildServer(host="127.0.0.1", port=0, owner=f"{Guests.identity_of('Ann').key.hex()},00")
    try:
        url = child.locate().url
        with Guests() as guests:
            ann, bo = (guests.arrive(url, name, WAIT_FOR_UPLOAD) for name in ("Ann", "Bo"))
            assert guests.upload(bo, WORDS).failure.code == ErrorCode.NO_UPLOADS
            ann.ask(replace(DUEL, deck=guests.upload(ann, pictures).deck_id), perf_counter())
            guests.until(lambda: ann.state.room, "the room")
            bo.ask(DUEL, perf_counter())
            words = guests.upload(ann, WORDS).deck_id
            guests.until(
                lambda: ann.state.match and ann.state.match.latest.played, "play, with a stored seed"
            )
            ann.use_deck(words, perf_counter())
            guests.until(lambda: set(ann.state.room.sample) <= ON_THE_CARDS, "the new deck")
            child._process.kill()
            guests.until(lambda: not ann.state.online, "the loss")
            guests.until(lambda: ann.state.online, "the return")
            watcher, seen = guests.arrive(url, "Cy", Watch("ROOM")), bo.pictures.received
            guests.until(lambda: len(seen) == 4 and watcher.pictures.received == seen, "the old pictures")
            assert not pairs_of(guests, guests.arrive(url, "Di", ALONE))
            bo.leave(perf_counter())
            guests.until(lambda: ann.state.match.finished, "the result")
            ann.ask(replace(ALONE, deck=words), perf_counter())
            guests.until(
                lambda: ann.state.match and len(ann.state.match.started.players) == 1, "her next match"
            )
            assert pairs_of(guests, ann) == ON_THE_CARDS
    finally:
        child.stop()
