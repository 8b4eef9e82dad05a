"""The lobby, waiting, and spectators."""

from random import Random

import pytest

from fruitflip_shared.game.modes import memory
from fruitflip_shared.game.prediction import CardAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase, Snapshot
from fruitflip_shared.protocol.client_messages import (
    AskHistory,
    Browse,
    ClickCard,
    FindPeople,
    HoldPause,
    Join,
    StandIn,
    Visibility,
    Watch,
)
from fruitflip_shared.protocol.codec import read_server_message
from fruitflip_shared.record import pack
from tests.server.bare import Bare
from tests.server.duels import arrive, clicks_logged, duel, heard, until_playing, until_results
from tests.simulator.checks import check_world
from tests.simulator.world import World, bots_of

FRUIT, MEMORY = MatchOptions("fruit"), MatchOptions("memory")


def test_the_lobby_shows_who_is_here_who_waits_and_what_is_live_but_no_private_room():
    world = World()
    private = [Join(MEMORY, visibility=Visibility.PRIVATE), Join(FRUIT, "SECRET"), Join(FRUIT, "SECRET")]
    browser, *_ = arrive(
        world,
        Browse(),
        Join(FRUIT),
        Join(FRUIT),
        Join(MEMORY, visibility=Visibility.PUBLIC),
        *private,
        name="Sam",
    )
    lobby = browser.session.state.lobby
    assert [player.name for player in lobby.people] == ["Sam", "Sam (2)", "Sam (3)", "Sam (4)"]
    assert [(room.player.name, room.settings.mode) for room in lobby.rooms] == [("Sam (4)", "memory")]
    assert [[player.name for player in live.players] for live in lobby.live] == [["Sam (2)", "Sam (3)"]]


def test_names_that_only_look_different_count_as_one():
    world = World()
    arrive(world, Browse(), name="Sam")
    [second] = arrive(world, Browse(), name="ＳＡ\u200dＭ")
    assert second.session.state.lobby.people[1].name.endswith(" (2)")


def test_someone_who_waits_alone_is_shown_those_waiting_for_another_mode_and_can_go_over():
    world = World()
    ann, bo = arrive(world, Join(FRUIT), Join(MEMORY))
    [other] = [room for room in ann.session.state.vacancies if room.code != ann.session.state.room.code]
    ann.do("ask", Join(code=other.code))
    until_playing(world)
    assert bo.session.state.match.started.settings.mode == "memory" and len(world.server.registry.rooms) == 1


def test_a_bot_plays_while_one_waits_and_gives_up_its_seat_to_whoever_comes():
    world = World()
    [ann] = arrive(world, Join(FRUIT))
    ann.do("say", StandIn("easy"))
    until_playing(world)
    assert ann.session.state.match.started.players[1].is_bot and ann.session.state.room.has_stand_in
    arrive(world, Join(FRUIT), name="Bo")
    assert [player.name for player in ann.session.state.match.started.players] == [
        "Player",
        "Bo",
    ] and not ann.results
    assert ann.session.state.match.latest.phase is Phase.COUNTDOWN


def test_a_host_who_has_left_is_not_a_mistyped_code():
    world = World()
    [host] = arrive(world, Join(FRUIT, visibility=Visibility.PUBLIC))
    host.quit()
    [late] = arrive(world, Join(code=host.session.state.room.code))
    assert "has left" in late.session.refusal.sentence


def test_a_refusal_leaves_a_player_where_they_were():
    world = World()
    [ann] = arrive(world, Join(FRUIT, "MINE"))
    for request in (Join(code="NOPE"), Watch("NOPE"), Join(MatchOptions("chess"))):
        ann.do("ask", request)
        world.run(0.1)
        assert (
            ann.session.refusal
            and ann.session.state.room.code == "MINE"
            and "MINE" in world.server.registry.rooms
        )


def test_a_server_with_no_store_says_so():
    world = World()
    [ann] = arrive(world, Browse())
    ann.do("say", AskHistory())
    world.run(0.1)
    assert "keeps no records" in ann.session.refusal.sentence


@pytest.mark.parametrize("mode", ["memory", "medley"])
@pytest.mark.parametrize("seconds_in", [0, 2, 9, 14])
def test_a_spectator_can_come_at_any_moment_and_gets_the_same_result(mode, seconds_in):
    world = World()
    ann, _ = arrive(world, *[Join(MatchOptions(mode, 2, 10))] * 2, bots=bots_of("hard"))
    world.run(seconds_in)
    [fan] = arrive(world, Watch(ann.session.state.room.code))
    first, second, third = until_results(world)
    assert first == second == third and fan.results[0].seat is None
    check_world(world)


def watch_a_race(monkeypatch, sequence, leader_clicks):
    """Give the bytes of every snapshot that a spectator is sent, while the slower player turns four cards."""
    monkeypatch.setattr(memory, "deal", lambda *_: sequence)
    world, ann, bo = duel("memory", pings=(0, 0))
    [fan] = arrive(world, Watch())
    for client, card in [*((ann, card) for card in leader_clicks), *((bo, card) for card in range(4))]:
        client.click(CardAim(0, card))
        world.run(0.15)
    assert heard(fan, Snapshot)[-1].seats[0].scorecard.pairs == 1
    return [pack(snapshot) for snapshot in heard(fan, Snapshot)], ann.session.state.match.latest


def test_what_a_spectator_of_a_race_is_sent_does_not_depend_on_the_rest_of_the_sequence(monkeypatch):
    known, rest = [0, 0, 1, 2], [2, 1, *sorted([*range(3, 10)] * 2)]
    in_order, with_second_turns = [*range(14), 14, 15], [0, 1, 2, 3, 2, 4, 5, 2, 6, 9, 7, 8, 7, 3, 19, 18]
    runs = [
        watch_a_race(monkeypatch, known + others, clicks)
        for others in (rest, rest[::-1], Random(1).sample(rest, len(rest)))
        for clicks in (in_order, with_second_turns)
    ]
    assert len({latest.seats[0].scorecard for _, latest in runs}) > 1, "the leader always fared the same"
    assert all(sent == runs[0][0] for sent, _ in runs)


def test_a_spectator_cannot_play_and_one_who_drops_stops_nothing():
    world, _, _ = duel("table")
    [fan] = arrive(world, Watch())
    fan.do("say", ClickCard(1, 1, world.match.tick, 0, 0))
    fan.do("say", HoldPause(1, True))
    world.run(0.5)
    fan.cut(1)
    world.run(0.5)
    assert not clicks_logged(world) and world.match.phase is Phase.PLAYING
    world.until(lambda: fan.session.state.online and fan.prediction().playing)


def test_a_spectator_is_taken_to_the_lobby_a_while_after_the_players_have_left():
    world, ann, bo = duel()
    [fan] = arrive(world, Watch())
    ann.quit()
    bo.quit()
    world.run(3)
    assert fan.session.state.match.finished
    world.until(lambda: fan.session.state.lobby)
    assert "have left" in fan.session.refusal.sentence and fan.session.state.match is None


def test_a_quick_match_goes_over_to_a_public_room_that_opens_later():
    world = World()
    ann, host = arrive(world, Join(FRUIT), Join(FRUIT, "CLUB", visibility=Visibility.PUBLIC))
    until_playing(world)
    assert ann.session.state.room.code == host.session.state.room.code == "CLUB"


def test_a_spectator_whose_room_closed_while_they_were_away_comes_back_to_the_lobby():
    world, ann, bo = duel()
    [fan] = arrive(world, Watch())
    fan.cut(3)
    ann.quit()
    bo.quit()
    world.until(lambda: fan.session.state.lobby)
    assert fan.session.error is None and "has left" in fan.session.refusal.sentence


def test_a_code_can_be_opened_again_while_a_spectator_lingers():
    world = World()
    host, _ = arrive(world, Join(FRUIT, "ROOM", bot="easy"), Watch("ROOM"))
    host.quit()
    world.run(1)
    [again] = arrive(world, Join(FRUIT, "ROOM"))
    assert again.session.state.room.waiting


def test_anyone_who_is_listed_can_be_found_in_a_crowd_and_nobody_else():
    bare = Bare()
    *_, last = [bare.add(Browse(), f"Player {number}") for number in range(60)]
    hidden = bare.add(Browse(is_unlisted=True), "Player 55 hides")

    def lobby_after(text, number=last):
        bare.say(number, FindPeople(text))
        bare.run(1)
        return read_server_message(bare.last[number])

    crowd = lobby_after(" ")
    assert crowd.has_more and len(crowd.people) == 48 and not (crowd.is_unlisted or crowd.search)
    found = lobby_after("AYER 55")
    assert [each.name for each in (*found.people, *found.details)] == ["Player 55"] * 2
    assert found.search == "AYER 55" and not (found.has_more or found.is_unlisted)
    bare.add(Browse(), "Player 555")
    bare.run(1)
    assert len(read_server_message(bare.last[last]).people) == 2
    assert lobby_after("player").has_more and lobby_after("").people == crowd.people
    assert lobby_after("hides", hidden).people == () and lobby_after("", hidden).is_unlisted


def test_a_search_goes_on_after_a_lost_connection():
    world = World()
    ann, _ = world.add("Ann", Browse()), world.add("Bo", Browse())
    world.run(1)
    ann.do("find_people", "b")
    ann.cut(1)
    world.run(4)
    assert [player.name for player in ann.session.state.lobby.people] == ["Bo"]
    assert not ann.session.state.lobby.is_unlisted
