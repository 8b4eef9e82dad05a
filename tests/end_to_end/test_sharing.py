"""A real server shares a deck: from its flag, and from a hosting window's file."""

from time import perf_counter

from msgspec.structs import replace

from fruitflip_client.hosting.child_server import ChildServer
from fruitflip_decks.shared_deck import stamp_of, write_shared_deck
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, Leave, Watch
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide
from tests.end_to_end.hosting import Guests
from tests.end_to_end.processes import serving
from tests.simulator.decks import photos, words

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


def test_after_a_crash_a_match_has_its_old_pictures_and_a_new_one_the_new_deck(tmp_path):
    owner = Guests.identity_of("Ann").key
    write_shared_deck(followed := tmp_path / "shared.deck", replace(photos(4), owner=owner))
    child = ChildServer(host="127.0.0.1", port=0, follow_deck=str(followed))
    try:
        url = child.locate().url
        with Guests() as guests:
            ann, _ = (guests.arrive(url, name, DUEL) for name in ("Ann", "Bo"))
            guests.until(
                lambda: ann.state.match and ann.state.match.latest.played, "play, with a stored seed"
            )
            write_shared_deck(followed, replace(words(4), owner=owner))
            guests.until(lambda: child.deck_stamp == stamp_of(followed), "the new deck")
            child._process.kill()
            guests.until(lambda: not ann.state.online, "the loss")
            guests.until(lambda: ann.state.online, "the return")
            watcher = guests.arrive(url, "Cy", Watch("ROOM"))
            guests.until(lambda: watcher.pictures.received == photos(4).pictures, "the old pictures")
            assert not pairs_of(guests, guests.arrive(url, "Di", ALONE))
            ann.say(Leave(), perf_counter())
            ann.ask(ALONE, perf_counter())
            guests.until(
                lambda: ann.state.match and len(ann.state.match.started.players) == 1, "her next match"
            )
            assert pairs_of(guests, ann) == set(words(4).pairs)
    finally:
        child.stop()
    assert not followed.exists()
