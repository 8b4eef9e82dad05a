"""Everyone plays with the host's deck: who is given it, when play waits for it, and what keeps it."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from fruitflip_assets import face_names
from fruitflip_client.session.pictures import Pictures
from fruitflip_decks.shared_deck import NO_DECK, SharedDeck
from fruitflip_server.store.database import Database
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase
from fruitflip_shared.protocol import auth
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import Browse, Join, Watch
from fruitflip_shared.protocol.deck_messages import (
    LOADING_SECONDS,
    PICTURES_IN_FLIGHT,
    AskPicture,
    Picture,
    pictures_in,
)
from fruitflip_shared.protocol.server_messages import Started
from fruitflip_shared.record import pack
from tests.server.duels import arrive, heard, until_playing, until_results
from tests.simulator import world as simulator
from tests.simulator.checks import check_world
from tests.simulator.decks import photos, words
from tests.simulator.network import Conditions
from tests.simulator.world import World, bots_of

TABLE = MatchOptions("table", 2, 5)


def sharing(deck, **options):
    world = World(**options)
    world.set_deck(deck)
    return world


def pairs_of(client):
    return client.session.state.match.started.pairs


def has_pictures(client, deck):
    needed = pictures_in(pairs_of(client))
    return needed and all(client.session.pictures.received.get(one) == deck.pictures[one] for one in needed)


def never_load(client):
    client.session.pictures.start = lambda started: []


@pytest.fixture
def arrive_old(monkeypatch):
    """Give a way to add a client that declares no features."""

    def arrive_old(world, request):
        with monkeypatch.context() as patch:
            patch.setattr(auth, "supported", tuple)
            return arrive(world, request, name="Old")[0]

    return arrive_old


def test_with_no_shared_deck_a_match_has_the_usual_faces_and_their_names():
    world = World()
    ann, _ = arrive(world, Join(TABLE), Join(TABLE))
    started = ann.session.state.match.started
    names = [face_names()[face].replace("-", " ") for face in started.faces]
    assert started.pairs == () and world.runner.pair_names == tuple(zip(names, names, strict=True))


def test_players_and_spectators_get_the_same_words_and_the_countdown_does_not_wait():
    world = sharing(words())
    ann, bo, cy = arrive(world, Join(TABLE), Join(TABLE), Watch())
    assert (
        pairs_of(ann) == pairs_of(bo) == pairs_of(cy) and len(set(pairs_of(ann)) & set(words().pairs)) == 10
    )
    assert world.runner.pair_names == tuple((pair.front.text, pair.back.text) for pair in pairs_of(ann))
    assert not world.match.inputs


def test_the_usual_faces_fill_up_a_small_deck():
    world = sharing(words(4))
    ann, _ = arrive(world, Join(TABLE), Join(TABLE))
    assert set(pairs_of(ann)) == {None, *words(4).pairs} and len(set(world.runner.pair_names)) == 10


def test_the_countdown_begins_once_the_slower_player_has_every_picture():
    world = sharing(photos())
    clients = [world.add("P", Join(TABLE), Conditions(ping), bots_of("hard")) for ping in (10, 400)]
    world.until(lambda: world.runners and world.match.phase is Phase.WAITING)
    assert world.until(lambda: world.match.phase is Phase.COUNTDOWN) > 2
    assert all(has_pictures(client, photos()) for client in clients)
    assert world.until(lambda: world.match.phase is Phase.PLAYING) == pytest.approx(3, abs=0.05)
    until_results(world)
    check_world(world)


def test_players_are_not_told_the_names_of_the_hosts_files_but_the_report_is():
    world = sharing(photos())
    ann, _ = arrive(world, Join(TABLE), Join(TABLE))
    assert b".jpg" not in b"".join(ann.heard)
    assert all(front.endswith(".jpg") for front, _ in world.runner.pair_names)


def test_a_player_who_never_loads_holds_the_match_only_until_the_deadline_and_at_no_cost():
    world = sharing(photos())
    [slow] = arrive(world, Join(TABLE))
    never_load(slow)
    arrive(world, Join(TABLE))
    assert world.until(lambda: world.match.phase is Phase.COUNTDOWN) == pytest.approx(
        LOADING_SECONDS, abs=0.4
    )
    world.until(lambda: world.match.played)
    slow.cut(1)
    world.run(0.1)
    assert world.runner.compensator.snapshot(0).seats[0].absence_left > 29 * 60


def test_a_returning_player_is_waited_for_again_but_never_forfeits_by_loading():
    world = sharing(photos())
    ann, _ = arrive(world, Join(TABLE), Join(TABLE))
    until_playing(world)
    ann.crash()
    world.run(22)
    never_load(world.add("Ann", Browse(), secret=ann.identity.secret))
    assert world.until(lambda: world.match.phase is not Phase.WAITING) > 4
    assert world.match.phase is Phase.COUNTDOWN


def test_a_late_spectator_and_a_reloaded_page_get_the_pictures():
    world = sharing(photos())
    ann, _ = arrive(world, Join(TABLE), Join(TABLE))
    until_playing(world)
    ann.crash()
    [again], [watcher] = arrive(world, Browse(), secret=ann.identity.secret), arrive(world, Watch())
    assert has_pictures(again, photos()) and has_pictures(watcher, photos())
    assert world.match.phase is Phase.COUNTDOWN


def test_a_rematch_fetches_no_picture_twice():
    world = sharing(photos(10))
    clients = arrive(world, Join(TABLE), Join(TABLE))
    until_results(world)
    for client in clients:
        client.do("request_rematch")
    world.run(0.3)
    assert (world.runner.number, world.match.phase, len(heard(clients[0], Picture))) == (
        2,
        Phase.COUNTDOWN,
        10,
    )


def test_a_client_asks_for_only_a_few_pictures_at_once_and_keeps_none_that_it_did_not_ask_for():
    world = sharing(photos())
    started, pictures = heard(arrive(world, Join(TABLE), Join(TABLE))[0], Started)[0], Pictures()
    assert len(pictures.start(started)) == PICTURES_IN_FLIGHT
    assert not pictures.start(started) and not pictures.receive(Picture("x" * 16, b"unasked"))
    assert not pictures.received


def test_a_client_keeps_only_the_200_pictures_that_it_used_last():
    started = heard(arrive(sharing(photos()), Join(TABLE), Join(TABLE))[0], Started)[0]
    first, *others = photos(201).pairs
    pictures = Pictures()
    for pair in others:
        for asked in pictures.start(replace(started, pairs=(first, pair), seat=None)):
            pictures.receive(Picture(asked.picture, b"pixels"))
    assert set(pictures.received) == set(pictures_in((first, *others[1:])))


def test_a_match_with_too_few_pairs_is_unreadable():
    world = sharing(words())
    ann, _ = arrive(world, Join(TABLE), Join(TABLE))
    started = heard(ann, Started)[0]
    ann.wire.deliver(simulator.Received, pack(replace(started, pairs=started.pairs[1:])))
    assert "cannot read" in ann.session.error.sentence


def test_a_picture_goes_only_to_those_at_a_match_that_has_it():
    world = sharing(photos(), password="apples")
    ann, _, outside = arrive(world, Join(TABLE, "ROOM"), Join(code="ROOM"), Browse(), password="apples")
    used = pictures_in(pairs_of(ann))
    unused = next(name for name in photos().pictures if name not in used)
    for client, name in ((outside, used[0]), (ann, unused)):
        client.do("say", AskPicture(name))
        world.run(0.1)
        assert heard(client, Picture)[-1] == Picture(name, b"")
    [guesser] = arrive(world, Watch("ROOM"), password="pears")
    assert guesser.session.error.code == "wrong-password" and b"photo" not in b"".join(guesser.heard)


def test_a_connection_that_has_not_logged_in_is_closed_if_it_asks_for_a_picture():
    world = sharing(photos())
    ann, _ = arrive(world, Join(TABLE), Join(TABLE))
    world.server.connected(99, simulator.HERE)
    world.server.received(99, pack(AskPicture(pictures_in(pairs_of(ann))[0])))
    assert 99 not in world.server.clients.by_connection
    assert "pixels" not in repr(world.server.take_effects())


@pytest.mark.parametrize("features", [auth.supported, tuple])
def test_bots_of_any_version_play_at_once_and_fetch_nothing(features, monkeypatch):
    monkeypatch.setattr(auth, "supported", features)
    monkeypatch.setattr(simulator, "Identity", lambda *given, password: Identity(*given, is_bot=True))
    world = sharing(SharedDeck(words().pairs + photos().pairs, photos().pictures))
    ann, _ = arrive(world, Join(TABLE), Join(TABLE))
    assert world.match.phase is Phase.COUNTDOWN and not world.match.inputs and not heard(ann, Picture)


def test_a_live_match_keeps_its_deck_and_the_next_has_the_new_one():
    world = sharing(photos())
    clients = arrive(world, Join(TABLE), Join(TABLE))
    world.set_deck(words())
    [watcher] = arrive(world, Watch())
    assert has_pictures(watcher, photos())
    for deck in (words(), NO_DECK):
        world.set_deck(deck)
        world.until(lambda: not world.runner.is_live)
        for client in clients:
            client.do("request_rematch")
        world.run(0.3)
        assert set(pairs_of(watcher)) <= set(deck.pairs) and bool(pairs_of(watcher)) == bool(deck.pairs)


def test_a_recovered_match_has_the_cards_that_it_began_with(tmp_path):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        world = sharing(photos(), database=database)
        ann, _ = arrive(world, Join(TABLE), Join(TABLE))
        until_playing(world)
        pairs, names = pairs_of(ann), world.runner.pair_names
        world.set_deck(SharedDeck(words().pairs, world.server.sharing.pictures_in_use()))
        world.crash()
        world.restart()
        assert world.runner.pair_names == names
        [watcher] = arrive(world, Watch())
        until_playing(world)
    assert pairs_of(ann) == pairs and has_pictures(watcher, photos())


def test_a_node_that_lacks_the_pictures_of_a_match_that_it_takes_over_still_plays_it(tmp_path):
    with closing(Database(str(tmp_path / "store.db"))) as database:
        world = sharing(photos(), database=database)
        ann, _ = arrive(world, Join(TABLE), Join(TABLE))
        until_playing(world)
        world.set_deck(NO_DECK)
        world.crash()
        world.restart()
        [watcher] = arrive(world, Watch())
        until_results(world)
    assert has_pictures(ann, photos()) and not watcher.session.pictures.is_loading


def test_an_older_client_plays_with_its_own_faces_where_the_pairs_are_alike(arrive_old):
    world = sharing(photos())
    old = arrive_old(world, Join(TABLE))
    [new] = arrive(world, Join(TABLE))
    assert world.match.phase is Phase.COUNTDOWN and pairs_of(old) == pairs_of(new)


def test_an_older_client_is_told_to_update_where_they_differ_unless_there_are_no_cards(arrive_old):
    world = sharing(words())
    assert "Update the game" in arrive_old(world, Join(TABLE)).session.refusal.sentence
    assert arrive_old(world, Join(MatchOptions("fruit", 1))).session.state.match


@pytest.mark.parametrize("request_", [Join(TABLE), Join(TABLE, "PARTY", rounds=2)])
def test_an_older_client_that_is_waiting_when_the_deck_comes_is_told_to_update(arrive_old, request_):
    world = World()
    old = arrive_old(world, request_)
    world.set_deck(words())
    world.run(0.1)
    assert old.session.state.lobby and "Update the game" in old.session.refusal.sentence


def test_an_older_client_finishes_its_live_match_even_over_a_reconnect_but_starts_no_other(
    arrive_old, monkeypatch
):
    world = World()
    old, [new] = arrive_old(world, Join(TABLE)), arrive(world, Join(TABLE))
    world.set_deck(words())
    monkeypatch.setattr(auth, "supported", tuple)
    world.until(lambda: world.match.played)
    old.cut(0.5)
    until_results(world)
    for client in (old, new):
        client.do("request_rematch")
    world.run(0.5)
    assert world.runner.number == 1 and "Update the game" in old.session.refusal.sentence
