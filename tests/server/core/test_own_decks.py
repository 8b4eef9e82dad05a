"""An uploaded deck belongs to its room or party, and reaches nobody else."""

import pytest
from sqlalchemy import update

from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_server.core.clients.connections import Origin
from fruitflip_server.core.library_jobs import Sweep
from fruitflip_server.core.limits import DECK_LOADS
from fruitflip_server.store.schema import decks
from fruitflip_server.store.worker import run_job
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Browse, Host, Join, StandIn, UseDeck, Visibility, Watch
from fruitflip_shared.protocol.deck_messages import AskPicture, Picture, pictures_in
from fruitflip_shared.protocol.server_messages import Redirect
from tests.server.core.test_party import finish_round, play_round, start_round
from tests.server.duels import arrive, until_results
from tests.server.parties import OTHER_SECRET, SECRET, TABLE, command, enter, hosted, party_of, restart
from tests.simulator.decks import photos, words
from tests.simulator.world import World, bots_of

PHOTOS = photos(12)
sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def halves(deck):
    return [
        SharedDeck(pairs, {name: deck.pictures[name] for name in pictures_in(pairs)})
        for pairs in (deck.pairs[:6], deck.pairs[6:])
    ]


def pictures_given(client):
    """Ask for every picture of every deck."""
    before = len(client.heard_of(Picture))
    command(client, *map(AskPicture, PHOTOS.pictures))
    return {picture.picture for picture in client.heard_of(Picture)[before:] if picture.data}


def cards_of(client):
    return client.session.state.match.started.pairs


def has_words(client):
    return cards_of(client) and set(cards_of(client)) <= set(words().pairs)


def test_two_parties_play_at_once_and_each_deck_reaches_only_its_own():
    world, both = World(), halves(PHOTOS)
    world.set_deck(words())
    classes = [
        hosted(2, 1, TABLE, world, secret, world.upload(deck, "Faces"))[1:]
        for secret, deck in zip((SECRET, OTHER_SECRET), both, strict=True)
    ]
    solo, browser = arrive(world, Join(MatchOptions("memory", 1)), Browse())
    for (host, pupil, _), deck in zip(classes, both, strict=True):
        sample = set(pictures_in(party_of(pupil).sample))
        assert pictures_given(pupil) == pictures_given(host) == sample < set(deck.pictures) and sample
        assert (party_of(host).deck_name, party_of(pupil).deck_name) == ("Faces", "")
        start_round(world, host)
    for (_, pupil, _), deck in zip(classes, both, strict=True):
        assert pictures_given(pupil) == set(pictures_in(cards_of(pupil))) == set(deck.pictures)
        assert b".jpg" not in b"".join(pupil.heard) and not set(world.uploads) & set(
            repr(pupil.messages()).split("'")
        )
    assert has_words(solo) and not pictures_given(solo) and not pictures_given(browser)


def test_a_new_deck_is_for_the_next_round_and_for_practice_and_the_live_match_keeps_its_cards():
    world = World()
    _, host, pupil, _ = hosted(2, 2, TABLE, world, deck=world.upload(PHOTOS))
    start_round(world, host)
    command(host, UseDeck(world.upload(words(), "Words")))
    [late] = arrive(world, enter(host))
    command(late, StandIn("easy"))
    assert has_words(late) and pictures_given(pupil) == set(pictures_in(cards_of(pupil))) != set()
    finish_round(world, host)
    start_round(world, host)
    world.run(0.2)
    assert has_words(pupil) and party_of(host).deck_name == "Words"


def test_a_pupil_an_invited_friend_and_a_player_in_a_quick_match_cannot_change_the_deck():
    world, _, pupil = hosted(1, 1, TABLE)
    _, friend, quick, _ = arrive(world, Join(TABLE, "ROOM"), Join(code="ROOM"), Join(TABLE), Join(TABLE))
    deck = world.upload(words())
    for client in (pupil, friend, quick):
        command(client, UseDeck(deck))
        assert client.session.take_refusal().code == "not-your-room"
    assert not world.server.sharing.places_with(deck)


def test_a_room_with_a_deck_is_never_a_quick_match_and_is_never_offered_to_a_spectator():
    world = World()
    owner, stranger = arrive(world, Join(TABLE, deck=world.upload(words())), Join(TABLE))
    assert owner.session.state.room.waiting and stranger.session.state.room.waiting
    friend, fan = arrive(world, Join(code=owner.session.state.room.code), Watch())
    assert has_words(friend) and not fan.session.state.lobby.live


@sqlite_only
def test_a_match_with_a_deck_stays_unrated_if_the_deck_is_put_away_before_it_ends(database):
    world, rated = World(database=database), MatchOptions("memory")
    requests = (Join(rated, "ROOM", deck=world.upload(words())), Join(code="ROOM"))
    owner, _ = arrive(world, *requests, bots=bots_of("perfect"))
    command(owner, UseDeck(None))
    until_results(world)
    world.run(0.1)
    assert has_words(owner) and not owner.session.state.match.saved.ratings


@pytest.mark.parametrize(
    ("trouble", "code"),
    [
        ("gone", "no-such-item"),
        ("fails", "library-failed"),
        ("hangs", "library-failed"),
        ("off", "no-uploads"),
    ],
)
def test_a_deck_that_cannot_be_loaded_opens_no_room(trouble, code):
    world = World(allows_uploads=trouble != "off")
    deck = "f" * 32 if trouble == "gone" else world.upload(words())
    world.store_fails_until, world.store_hangs_until = 100 * (trouble == "fails"), 100 * (trouble == "hangs")
    [player] = arrive(world, Browse())
    player.do("ask", Join(TABLE, deck=deck))
    world.until(lambda: player.session.refusal, seconds=5)
    assert player.session.refusal.code == code
    assert not (world.server.registry.rooms or world.server.clients.by_key[player.identity.key].awaited_job)


def test_one_address_cannot_keep_the_store_busy_with_reading_decks():
    world = World()
    deck, players = world.upload(words()), arrive(world, *[Browse()] * 3, origin=Origin("203.0.113.7"))
    for player in players:
        for _ in range(DECK_LOADS.burst // 2):
            player.say_at_once(Join(TABLE, deck=deck))
    world.run(0.3)
    assert [bool(player.session.state.room) for player in players] == [True, True, False]
    assert players[-1].session.refusal.code == "too-many-requests"


def test_a_request_that_waits_for_its_deck_gives_way_to_a_later_request():
    world = World()
    [player] = arrive(world, Browse())
    player.say_at_once(Join(TABLE, deck=world.upload(words())))
    player.say_at_once(Join(TABLE, visibility=Visibility.PUBLIC))
    world.run(0.3)
    [room] = world.server.registry.rooms.values()
    assert room.own_deck is None


def test_a_deck_that_an_admin_deletes_leaves_its_party_and_its_host_is_told():
    world = World()
    _, host, pupil = hosted(1, 1, TABLE, world, deck=(deck := world.upload(PHOTOS)))
    world.tell_server(world.server.drop_deck, deck)
    world.run(0.2)
    assert host.session.refusal.code == "deck-deleted" and not party_of(pupil).sample + tuple(
        pictures_given(pupil)
    )


def test_a_crash_after_a_change_of_deck_keeps_the_host_the_new_deck_and_the_live_matchs_pictures(database):
    world = World(database=database)
    _, host, pupil, _ = hosted(2, 2, TABLE, world, deck=world.upload(PHOTOS))
    start_round(world, host)
    command(host, UseDeck(world.upload(words(), "Words")))
    before = cards_of(pupil)
    restart(world)
    assert cards_of(pupil) == before and pictures_given(pupil) == set(pictures_in(before)) != set()
    assert party_of(host).in_control and party_of(host).deck_name == "Words"
    finish_round(world, host)
    start_round(world, host)
    world.run(0.2)
    assert has_words(pupil)


@sqlite_only
def test_a_deck_that_a_party_uses_does_not_expire(database):
    world = World(database=database)
    _, host = hosted(0, 1, TABLE, world, deck=world.upload(words(), "Words"))
    world.run(1)
    with database.transaction() as connection:
        connection.execute(update(decks).values(expires_at=1))
    run_job(database, Sweep())
    restart(world)
    assert party_of(host).deck_name == "Words"


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_another_node_sends_a_host_to_their_party_and_later_takes_over_its_deck_and_its_host(database):
    first, second = (World(seed, database, f"ws://node{seed}:1") for seed in (1, 2))
    _, host, pupil, _ = hosted(2, 2, TABLE, first, deck=first.upload(PHOTOS, "Faces"))
    play_round(first, host)
    start_round(first, host)
    first.run(1)
    given = pictures_given(pupil)
    [phone] = arrive(second, Host(SECRET))
    assert phone.heard_of(Redirect)[0] == Redirect("ws://node1:1", Host(SECRET))
    phone.crash()
    first.tell_server(first.server.save_all)
    first.scheduler.run_until(first.now + 0.1)
    second.until(lambda: second.server.registry.parties)
    [phone], [back] = arrive(second, Host(SECRET)), arrive(second, enter(host), secret=pupil.identity.secret)
    assert party_of(phone).in_control and party_of(phone).deck_name == "Faces"
    assert party_of(phone).report == party_of(host).report != ""
    assert cards_of(back) == cards_of(pupil) and pictures_given(back) == given != set()
