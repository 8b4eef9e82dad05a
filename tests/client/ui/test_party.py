"""A party in the window: what a member sees, and what their clicks do."""

import pytest

from fruitflip_assets import picture
from fruitflip_client.ui.party import standings
from fruitflip_client.ui.party.layout import SHEET, fit
from fruitflip_client.ui.party.screen import PartyScreen
from fruitflip_client.ui.state import parties
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Host, Join, StartRound
from fruitflip_shared.protocol.listings import MAX_PARTY
from fruitflip_shared.protocol.party_commands import (
    EndParty,
    EndRound,
    PartySwitch,
    RemoveMember,
    RenameMember,
    SetPartySwitch,
)
from fruitflip_shared.text.sentence import worded
from tests.client.ui.test_lost_room import restart_with_nothing
from tests.pseudo_language import plain
from tests.simulator.world import World, bots_of

SHORT = MatchOptions("memory", 2, 20, 8)
BRIEF = MatchOptions("fruit", 2, 5)
PUPILS = [f"Pupil {number}" for number in range(15)]


def party(ui):
    return ui.app.connection.session.state.party


def guest_at_party(start, *others, rounds=1, options=SHORT, level="hard"):
    """Give the window of a member called Ann, and the party's host. Bots play for the other members."""
    world = World()
    host = world.add("Teacher", Host(None, options, rounds))
    world.until(lambda: host.session.state.party)
    code = host.session.state.party.code
    for name in others:
        world.add(name, Join(code=code), bots=level and bots_of(level))
    ui = start(world, command="join", code=code)
    ui.until(lambda: party(ui) and len(party(ui).rows) == len(others) + 1)
    return ui, host


def start_round(ui, host):
    host.do("say", StartRound(party(ui).round + 1))
    ui.until(lambda: party(ui).match_rooms)


def play_round(ui, host):
    start_round(ui, host)
    while party(ui).match_rooms or not isinstance(ui.screen, PartyScreen):
        ui.frame(1)


def sit_out(ui):
    ui.press("Sit out")
    ui.sees("You are sitting out")


def test_a_member_is_told_who_they_are_and_what_comes_next_and_has_none_of_the_controls(start):
    ui, _ = guest_at_party(start, "Bo", rounds=3)
    assert {"Get ready: your host will start round 1.", "You are Ann.", "Ann", "Bo"} <= set(ui.canvas.words)
    assert "Next: round 1 of 3" in ui.text and not {"0", "1"} & set(ui.canvas.words)
    assert {control.label for control in ui.controls} == {"Sit out", "Practise", "Leave", "Quit", "Sound"}


def test_a_member_is_told_of_a_new_name_of_a_lock_and_of_a_host_who_is_away(start):
    ui, host = guest_at_party(start)
    host.do("say", RenameMember("Ann", "Di"))
    host.do("say", SetPartySwitch(PartySwitch.LOCKED, True))
    ui.sees("Your host has changed your name to Di. Your host has locked the party")
    host.quit()
    ui.sees("Your host is away, so round 1 will start when they are back.")


def test_a_member_who_arrives_late_is_told_so_and_when_they_will_play(start):
    early, host = guest_at_party(start, "Bo", rounds=2, level=None)
    start_round(early, host)
    in_time = start(early.world, command="join", code=party(early).code, name="Di")
    in_time.sees("You play in round 1. Finding you an opponent…")
    early.world.run(14)
    late = start(early.world, command="join", code=party(early).code, name="Cy")
    late.sees("You play in round 2, when this round has ended.")
    assert "You arrived too late for round 1." in late.text


def test_watching_a_match_is_not_sitting_out_which_is_shown_until_it_is_undone(start):
    ui, host = guest_at_party(start, "Bo", "Cy", rounds=2, level=None)
    sit_out(ui)
    start_round(ui, host)
    ui.frame(14)
    assert "You are sitting out" in ui.text
    ui.press("Play again")
    ui.sees("You play in round 2")
    ui.press("Watch")
    ui.sees("You are watching")
    ui.keys("ESCAPE")
    ui.sees("You play in round 2")
    assert not party(ui).watching


def test_no_button_moves_or_becomes_a_way_out_as_the_party_goes_on(start):
    ui, host = guest_at_party(start, "Bo", "Cy", options=BRIEF, rounds=2)
    sit_out(ui)
    labels = {}
    while not party(ui).is_over:
        host.do("say", StartRound(party(ui).round + 1))
        ui.frame(0.5)
        for control in ui.controls:
            labels.setdefault(control.rect, set()).add(control.label)
    assert len(labels) >= 5 and all(len(each) == 1 for each in labels.values())


def test_the_party_ends_with_the_podium_and_the_members_own_place(start):
    ui, host = guest_at_party(start, "Bo")
    play_round(ui, host)
    assert {"Bo wins the party!", "2 points", "0 points"} <= set(ui.canvas.words)
    assert "You are Ann, number 2 of 2." in ui.text and Sound.WIN in ui.sounds
    ui.press("Leave")
    ui.sees("Quick match")
    assert ui.app.parties.way_back() is None


@pytest.mark.own_text("Ben")
def test_members_keep_their_own_animal_on_the_podium_even_if_it_is_the_same(start):
    ui, host = guest_at_party(start, "Ben")  # Ann and Ben are both pandas.
    play_round(ui, host)
    assert picture("avatars/panda") in ui.canvas.pictures
    assert picture("avatars/penguin") not in ui.canvas.pictures


def test_a_tie_of_many_is_counted_and_not_cut_off(start):
    ui, host = guest_at_party(start, "Bo", "Cy", "Di", level=None, options=MatchOptions("memory", 2, 5, 8))
    play_round(ui, host)
    assert "4 players share the win" in ui.text


@pytest.mark.own_text(*PUPILS)
def test_what_breaks_a_tie_is_shown_and_so_is_a_members_own_row_however_far_down(start):
    ui, host = guest_at_party(start, *PUPILS, rounds=2, options=BRIEF, level="perfect")  # So Ann is last.
    play_round(ui, host)
    reasons = [plain(worded(row.tie_break)) for row in party(ui).rows if row.tie_break]
    assert reasons and set(reasons) <= set(ui.canvas.words)
    host.do("say", EndParty())
    ui.until(lambda: party(ui).is_over)
    assert party(ui).rows[-1].player.name == "Ann" and "Ann" in ui.canvas.words


def test_any_number_of_players_fits_the_sheet():
    for count in range(MAX_PARTY + 1):
        style, cells = fit(count, SHEET, standings.GRIDS)
        assert len(set(cells)) == count
        assert all(cell.bottom < SHEET.bottom + 1 and cell.height >= style.size for cell in cells)


def test_a_member_practises_while_waiting(start):
    ui, host = guest_at_party(start)
    ui.press("Practise")
    ui.sees("This is practice")
    ui.keys("ESCAPE")
    ui.press("Practise")
    ui.until_playing()
    host.do("say", StartRound(1))
    ui.until(lambda: not ui.app.connection.session.state.room.is_practice)
    ui.until_playing()


def test_a_member_is_told_that_the_host_has_paused_or_ended_the_round(start):
    ui, host = guest_at_party(start)
    host.do("say", StartRound(1))
    ui.until_playing()
    host.do("say", SetPartySwitch(PartySwitch.PAUSED, True))
    ui.sees("The host has paused every match.")
    host.do("say", EndRound(1))
    ui.sees("The host ended the round.")
    assert "No result" not in ui.text


def test_leaving_a_match_goes_back_to_the_standings(start):
    ui, host = guest_at_party(start, "Bo", rounds=2)
    start_round(ui, host)
    ui.until_playing()
    ui.keys("ESCAPE")
    ui.press("Leave")
    ui.sees("You left your match in round 1")
    assert isinstance(ui.screen, PartyScreen)


def test_a_member_who_is_removed_is_offered_another_name(start):
    ui, host = guest_at_party(start, "Bo")
    host.do("say", RemoveMember("Ann"))
    ui.press("Use another name")
    assert "What is your name?" in ui.text


def back_at_the_menu(start):
    """Give the menu of a member who has left a party that goes on."""
    ui, host = guest_at_party(start, "Bo")
    ui.press("Leave")
    ui.sees("Quick match")
    ui.press("Back")
    return ui, host


def test_a_member_who_left_goes_back_from_the_menu_even_of_a_new_window(start):
    ui, host = back_at_the_menu(start)
    ui.app.profiles.close()
    ui = start(ui.world)
    ui.press("Back to the party")
    ui.sees("You are Ann.")
    assert party(ui).code == host.session.state.party.code


def test_a_look_at_ones_own_reports_does_not_lose_the_way_back_to_someone_elses_party(start):
    ui, _ = back_at_the_menu(start)
    ui.press("More", "Decks and reports", "Stop hosting")
    assert ui.button("Back to the party")


def test_the_way_back_to_a_party_is_not_offered_for_ever(start, monkeypatch):
    ui, _ = back_at_the_menu(start)
    assert ui.button("Back to the party")
    monkeypatch.setattr(parties, "WAY_BACK_SECONDS", 0)
    ui.frame()
    assert not ui.button("Back to the party")


def test_the_way_back_to_a_closed_party_says_so_and_opens_none(start):
    ui, _ = back_at_the_menu(start)
    restart_with_nothing(ui.world)
    ui.press("Back to the party")
    ui.sees("That party has ended")
    assert not ui.world.server.registry.parties and not ui.button("Back to the party")


def test_a_party_that_the_server_has_lost_is_not_opened_again(start):
    ui, _ = guest_at_party(start)
    restart_with_nothing(ui.world)
    ui.sees("That party has ended")
    assert not ui.world.server.registry.parties
