"""Between two players: what is rated, leaving and restarting, the tally, and phrases."""

from contextlib import closing

import pytest

from fruitflip_server.core.persistence.jobs import LoadRatings
from fruitflip_server.store.database import Database
from fruitflip_shared.game.prediction import CardAim
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Browse, Join, Phrase, SayPhrase, StartRound, Watch
from fruitflip_shared.protocol.server_messages import PhraseSaid, Series
from tests.server.duels import arrive, duel, heard, hit, in_countdown, until_playing, until_results
from tests.simulator.world import World

FRUIT = MatchOptions("fruit")


@pytest.fixture
def sqlite(tmp_path):
    with closing(Database(str(tmp_path / "rivals.db"))) as database:
        yield database


def ratings_in(client):
    return [str(occupant.rating) for occupant in client.session.state.room.occupants if occupant]


def saved(world, client):
    world.until(lambda: client.session.state.match.saved)
    return client.session.state.match.saved


def test_a_room_says_whether_its_match_is_rated(sqlite):
    requests = [Join(FRUIT), Join(MatchOptions("fruit", 2, 30)), Join(FRUIT, bot="easy")]
    clients = arrive(World(database=sqlite), *requests) + arrive(World(), Join(FRUIT))
    assert [client.session.state.room.is_rated for client in clients] == [True, False, False, False]


def test_ratings_stand_beside_names_and_follow_a_result(sqlite):
    world, ann, bo = duel("fruit", database=sqlite)
    assert ratings_in(ann) == ["1000?", "1000?"]
    hit(ann)
    world.run(0.3)
    bo.quit()
    won = saved(world, ann).ratings[0]
    [browser] = arrive(world, Browse())
    assert won.change > 0 and ratings_in(ann) == [f"{won.rating}?"]
    assert [rating.value for rating in browser.session.state.lobby.details[0].ratings] == [won.rating]


def test_a_store_that_hangs_delays_no_login_and_is_asked_for_ratings_only_once(sqlite, monkeypatch):
    world, jobs = World(database=sqlite), []
    monkeypatch.setattr(world, "_store", lambda _, job: jobs.append(job))
    for client in arrive(world, *[Browse()] * 4):
        assert client.session.state.lobby
        client.quit()
    arrive(world, Join(FRUIT), Join(FRUIT))
    until_playing(world)
    assert sum(isinstance(job, LoadRatings) for job in jobs) == 1
    assert len(world.server.persistence.ratings.wanted) == 2


def test_ratings_that_could_not_be_read_come_later(sqlite):
    world = World(database=sqlite)
    world.store_fails_until = 3
    [ann] = arrive(world, Join(FRUIT))
    assert ratings_in(ann) == ["None"]
    world.until(lambda: ratings_in(ann) == ["1000?"], seconds=6)


def test_leaving_in_the_first_countdown_costs_nothing(sqlite):
    world, ann, bo = in_countdown("fruit", database=sqlite)
    world.run(2)
    bo.quit()
    assert until_results(world, ann)[0].ended == "void" and saved(world, ann).ratings == ()


def test_leaving_in_the_countdown_after_a_pause_is_a_forfeit():
    world, ann, bo = duel("fruit")
    bo.do("hold_pause", True)
    world.run(0.2)
    bo.do("hold_pause", False)
    world.run(0.2)
    bo.quit()
    assert until_results(world, ann)[0].ended == "forfeit"


def test_leaving_a_partys_table_in_the_countdown_is_a_forfeit_that_is_not_rated(sqlite):
    world = World(database=sqlite)
    ann, bo = arrive(world, Join(FRUIT, "CLUB", rounds=1), Join(code="CLUB"))
    ann.do("say", StartRound(1))
    world.run(1)
    bo.quit()
    assert until_results(world, ann)[0].ended == "forfeit" and saved(world, ann).ratings == ()


@pytest.mark.parametrize(("seconds", "presses", "matches"), [(9, 1, 2), (11, 1, 1), (1, 2, 1)])
def test_an_offer_to_restart_stands_for_ten_seconds_unless_it_is_withdrawn(seconds, presses, matches):
    world, ann, bo = duel("memory")
    for _ in range(presses):
        ann.do("request_rematch")
    world.run(seconds)
    bo.do("request_rematch")
    world.run(0.5)
    assert len(world.runners) == matches


def test_conceding_a_race_offers_no_rematch():
    world = World()
    ann = world.add("Ann", Join(MatchOptions("memory"), bot="perfect"))
    world.until(lambda: ann.session.state.match and ann.session.state.match.latest.decided == 1)
    ann.do("request_rematch")
    world.run(1)
    assert ann.results and len(world.runners) == 1 and not ann.session.state.room.occupants[0].ready


def test_the_tally_counts_results_outlives_a_crash_and_starts_again_with_a_newcomer(sqlite):
    world, ann, bo = duel("memory", seconds=5, database=sqlite)
    assert ann.session.state.room.series is None
    for loser, series in ((ann, Series((0, 1), 0)), (None, Series((0, 1), 1)), (ann, Series((0, 2), 1))):
        for card in range(3) if loser else ():
            loser.click(CardAim(0, card))
        world.until(lambda series=series: ann.session.state.room.series == series, seconds=8)
        world.run(0.2)
        ann.do("request_rematch")
        bo.do("request_rematch")
        world.run(0.2)
        until_playing(world)
    world.crash()
    world.restart()
    world.run(0.5)
    until_playing(world)
    assert bo.session.state.room.series == Series((0, 2), 1)
    bo.quit()
    world.run(0.3)
    ann.do("request_rematch")
    [cy] = arrive(world, Join(code=ann.session.state.room.code))
    assert cy.session.state.match and cy.session.state.room.series is None


def test_a_player_can_say_three_phrases_at_once_and_a_spectator_none():
    world, ann, bo = duel("memory")
    [fan] = arrive(world, Watch())
    for phrase in Phrase:
        ann.do("say", SayPhrase(phrase))
        fan.do("say", SayPhrase(phrase))
    world.run(0.2)
    assert (
        heard(bo, PhraseSaid) == heard(fan, PhraseSaid) == [PhraseSaid(0, each) for each in list(Phrase)[:3]]
    )


def test_a_name_that_looks_taken_is_numbered_and_one_that_looks_blank_is_refused():
    world = World()
    _, twin, blank = (arrive(world, Browse(), name=name)[0] for name in ("Sam", "Sam\ufe0f", "\u2800"))
    assert twin.session.state.name == "Sam\ufe0f (2)" and blank.session.error.code == "blank-name"
