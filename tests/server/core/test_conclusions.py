"""The server tells each viewer what a match's state means for them, so that no client works it out."""

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Phase, WaitCause
from fruitflip_shared.protocol.client_messages import Join, Watch
from fruitflip_shared.protocol.party_commands import EndRound, PartySwitch, SetPartySwitch
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import Sentence, worded
from tests.server.core.test_party import party_of, start_round
from tests.server.duels import arrive, duel, hit, in_countdown, until_playing, until_results
from tests.simulator.world import World, bots_of


def notice(client):
    return worded(*client.session.state.room.notice)


def conclusion(client):
    return client.session.state.match.finished.conclusion


def test_one_result_is_worded_for_its_winner_its_loser_and_a_spectator():
    world, ann, bo = duel("fruit", seconds=5)
    [fan] = arrive(world, Watch(ann.session.state.room.code))
    hit(ann)
    until_results(world)
    world.run(0.1)
    assert [worded(conclusion(each).headline) for each in (ann, bo, fan)] == [
        "You win by 75",
        "Ann wins by 75",
        "Ann wins by 75",
    ]
    assert worded(conclusion(ann).reason) == "You caught more fruit: 1 to 0."
    assert [conclusion(each).is_win for each in (ann, bo, fan)] == [True, False, False]
    assert [bool(conclusion(each).praise) for each in (ann, bo, fan)] == [False, True, False]
    standings = [worded(*each.session.state.room.standing) for each in (ann, bo, fan)]
    assert standings == ["You lead 1 to 0.", "Ann leads 1 to 0.", "Ann leads 1 to 0."] and not notice(ann)
    assert "rematch" in ann.session.state.room.actions and not fan.session.state.room.actions


def test_the_rows_of_a_breakdown_add_up_to_the_score_in_gentle_play_too():
    world = World()
    ann = world.add("Ann", Join(MatchOptions("medley", 1, 20, gentle=True)), bots=bots_of("medium"))
    [outcome] = until_results(world)
    points = [int(row.points[0].replace("\N{MINUS SIGN}", "-")) for row in conclusion(ann).breakdown]
    assert sum(points) == outcome.scorecards[0].score > 0


def test_leaving_forfeits_only_once_play_has_begun():
    world, ann, _ = in_countdown()
    world.run(0.1)
    assert not ann.session.state.room.leaving_forfeits
    until_playing(world)
    world.run(0.1)
    assert ann.session.state.room.leaving_forfeits


def test_an_offer_of_a_restart_is_told_to_both_and_can_be_withdrawn():
    world, ann, bo = duel("fruit")
    ann.do("request_rematch")
    world.run(0.1)
    assert notice(ann).startswith("You offered a restart") and notice(bo).startswith("Ann offers a restart")
    assert [each.session.state.room.actions for each in (ann, bo)] == [
        ("withdraw-restart", "say"),
        ("restart", "say"),
    ]


def test_a_hosts_pause_is_shown_as_a_pause_and_a_lost_connection_names_its_seat():
    world, host = party_of(2, options=MatchOptions("fruit", 2, 30))
    start_round(world, host)
    world.run(4)
    match = host.session.state.match
    host.do("say", SetPartySwitch(PartySwitch.PAUSED, True))
    world.run(20)
    assert (match.latest.phase, match.latest.wait_cause) == (Phase.PAUSED, WaitCause.HOST)
    assert [seat.absence_left for seat in match.latest.seats] == [None, None]
    host.do("say", SetPartySwitch(PartySwitch.PAUSED, False))
    world.clients[1].cut(5)
    world.run(1)
    assert (match.latest.waits_for, match.latest.wait_cause) == (1 - match.started.seat, WaitCause.ABSENCE)


def test_a_round_that_the_host_ends_before_play_says_so():
    world, host = party_of(2)
    start_round(world, host)
    host.do("say", EndRound(1))
    world.run(0.5)
    assert (worded(conclusion(host).headline), notice(host)) == ("No result", "The host ended the round.")


def test_a_sentence_that_this_version_lacks_is_shown_in_english_and_made_safe():
    assert worded(Sentence("New\x1b!", "brand.new"), None, Sentence("Two.", "headline.win")) == "New! Two."


def test_a_waiting_room_says_whom_it_waits_for_and_offers_its_player_a_bot():
    world = World()
    [ann] = arrive(world, Join(MatchOptions("fruit")))
    [fan] = arrive(world, Watch(ann.session.state.room.code))
    assert (notice(ann), ann.session.state.room.actions) == (tr("waiting.for-anyone"), ("stand-in",))
    assert (notice(fan), fan.session.state.room.actions) == (tr("waiting.for-match"), ())
