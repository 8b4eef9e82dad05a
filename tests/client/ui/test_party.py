"""A party in the window: what its host and its guests see, and what their clicks do."""

import pytest
from openpyxl import load_workbook

from fruitflip_client.ui.party import invitation, pairings, standings
from fruitflip_client.ui.party.layout import SHEET, fit
from fruitflip_client.ui.state import parties
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, StartRound
from fruitflip_shared.protocol.listings import MAX_PARTY
from fruitflip_shared.protocol.party_commands import EndRound, PartySwitch, SetPartySwitch
from fruitflip_shared.protocol.party_reports import Pairing, PartyScores
from fruitflip_shared.qr import qr_png
from fruitflip_shared.system.paths import export_folder
from tests.pseudo_language import plain
from tests.simulator.world import World, bots_of

SHORT = MatchOptions("memory", 2, 20, 8)


def party(ui):
    return ui.app.connection.session.state.party


def stored_text(ui):
    return "".join(path.read_text("utf-8") for path in ui.app.profiles.own_folder.rglob("*.json"))


def class_of(start, *names, rounds=2, options=SHORT, level="hard"):
    ui = start(command="host", options=options, rounds=rounds)
    ui.sees("0 players")
    pupils = [ui.world.add(name, Join(code=party(ui).code), bots=level and bots_of(level)) for name in names]
    ui.until(lambda: len(party(ui).rows) == len(names))
    return ui, pupils


def guest_at_party(start):
    world = World()
    host = world.add("Teacher", Join(SHORT, "CLASS", rounds=1, sits_out=True))
    world.run(0.5)
    ui = start(world, command="join", code="CLASS")
    ui.sees("1 player")
    return ui, host


def play_round(ui):
    ui.press(f"Start round {party(ui).round + 1}")
    ui.until(lambda: party(ui).match_rooms)
    while party(ui).match_rooms:
        ui.frame(1)


def test_a_party_is_two_clicks_from_the_menu_and_shows_its_link_and_who_has_come(start):
    ui = start()
    ui.press("A group", "Host")
    ui.sees("0 players")
    link = f"http://192.168.1.20:8765/#{party(ui).code}"
    assert link in ui.canvas.words and qr_png(link) in ui.canvas.pictures
    ui.world.add("Bo", Join(code=party(ui).code))
    ui.sees("1 player Bo")
    ui.press("Copy link")
    assert ui.clipboard[-1] == link


def test_enter_in_an_empty_party_asks(start):
    ui, _ = class_of(start)
    ui.keys("ENTER")
    ui.frame(1)
    assert "Start with nobody?" in ui.text and party(ui).round == 0
    ui.press("Start")
    ui.until_playing()


@pytest.mark.parametrize(("key", "question"), [("ESCAPE", "Leave the party?"), ("Q", "leave your party?")])
def test_a_slip_of_a_key_does_not_cost_the_host_the_party(start, key, question):
    ui, _ = class_of(start, "Bo", "Cy")
    ui.keys(key)
    assert question in ui.text and not ui.app.is_quitting
    ui.press("Stay")
    ui.frame(1)
    assert party(ui).host.name == "Ann"


def test_a_host_who_left_is_the_host_again_from_the_menu_even_of_a_new_window(start):
    ui, (bo, _) = class_of(start, "Bo", "Cy")
    ui.press("Leave", "Leave")
    ui.until(lambda: bo.session.state.party.host.name == "Bo")
    ui.app.profiles.close()
    ui = start(ui.world)
    assert "Back to the party" in ui.text
    ui.keys("ENTER")
    ui.sees("2 players")
    assert party(ui).in_control and party(ui).watching and bo.session.state.party.host.name == "Ann"


def test_a_click_on_a_name_renames_or_removes_and_the_export_follows(start):
    ui, _ = class_of(start, "Bo", "Rude", "Cy", "Silly")
    play_round(ui)
    ui.frame(3)
    ui.press("Silly")
    ui.type("\u2800")
    ui.keys("ENTER")
    assert "Rename or remove" in ui.text
    ui.press("Cancel", "Silly")
    ui.type("Di")
    ui.keys("ENTER")
    ui.press("Rude", "Remove")
    ui.until(lambda: sorted(row.player.name for row in party(ui).rows) == ["Bo", "Cy", "Di"])
    assert "Rude" not in ui.text
    ui.press("Save report")
    [workbook], [table] = export_folder().glob("*.xlsx"), export_folder().glob("*.csv")
    cells = {plain(str(cell)) for sheet in load_workbook(workbook) for row in sheet.values for cell in row}
    assert {"Di", "(removed)"} <= cells and not {"Rude", "Silly"} & cells
    kept = table.read_text("utf-8") + stored_text(ui)
    assert "Rude" not in kept


def test_a_round_shows_every_pairing_and_a_click_watches_one(start):
    ui, _ = class_of(start, "Bo", "Cy", "Di", options=MatchOptions("fruit", 2, 30))
    ui.press("Start round 1")
    ui.sees("0:27 · 2 of 2 still playing")
    scores = [
        str(score) for each in ui.app.connection.session.state.party_scores.pairings for score in each.scores
    ]
    assert {"Bo", "Cy", "Di", "Medium bot", *scores} <= set(ui.canvas.words) and set(scores) != {"0"}
    ui.press("Watch Bo against Cy")
    ui.sees("You are watching")
    ui.keys("ESCAPE")
    ui.press("Players", "Di", "Cancel", "Pairings", "Pause all")
    ui.sees("The host has paused the party")
    ui.press("Resume all", "End round", "End it")
    ui.sees("Next: round 2 of 2")


def test_the_switches_lock_the_party_and_make_up_names(start):
    ui, _ = class_of(start, "Bo")
    ui.press("Lock", "Nicknames")
    ui.until(lambda: ui.button("Unlock") and ui.button("Real names"))
    assert "The party is locked" in ui.text and "Bo" not in ui.canvas.words


def test_no_button_moves_or_becomes_a_way_out_as_the_party_goes_on(start):
    ui, _ = class_of(start, "Bo", "Cy", rounds=1)
    labels = {}
    ui.press("Start round 1")
    while "Again with these players" not in {label for each in labels.values() for label in each}:
        ui.frame(0.5)
        for control in ui.controls:
            if control.rect.y > SHEET.bottom:
                labels.setdefault(control.rect, set()).add(control.label)
    assert len(labels) >= 10 and all(len(each) == 1 for each in labels.values())


def test_the_podium_leads_to_another_party_and_the_standings_can_be_reopened(start):
    ui, _ = class_of(start, "Bo", "Cy", rounds=1)
    play_round(ui)
    winner = party(ui).rows[0].player.name
    assert f"{winner} wins the party!" in ui.text and "2 points" in ui.text
    ui.press("Again with these players")
    ui.press("Start again")
    ui.sees("2 players")
    ui.press("Leave", "Leave", "Past parties", "Open")
    assert f"{winner} wins the party!" in ui.text
    ui.press("Save report")
    assert load_workbook(next(export_folder().glob("*.xlsx"))).sheetnames == ["Standings", "Matches", "Pairs"]
    ui.press("OK", "Delete", "Delete", "Back")
    assert "Who is playing?" in ui.text and not ui.button("Past parties")
    assert winner not in stored_text(ui)


def test_a_tie_of_many_is_counted_and_not_cut_off(start):
    ui, _ = class_of(start, "Bo", "Cy", "Di", "Ed", rounds=1, level=None)
    play_round(ui)
    assert "4 players share the win" in ui.text


def test_rows_slide_from_their_last_ranks(start):
    ui, _ = class_of(start, *"BCDEFG", level="medium")
    play_round(ui)
    play_round(ui)
    rows = party(ui).rows
    _, cells = fit(len(rows), SHEET, standings.GRIDS)
    before, after = (standings._slide(rows, cells, age) for age in (0, 9))
    assert after == cells != before
    assert [row.last_rank for _, row in sorted(zip(before, rows, strict=True))] == sorted(
        r.last_rank for r in rows
    )
    assert standings.UP in ui.text and standings.DOWN in ui.text


@pytest.mark.parametrize(
    ("grids", "most"),
    [(standings.GRIDS, MAX_PARTY), (invitation.NAME_GRIDS, MAX_PARTY), (pairings.GRIDS, MAX_PARTY // 2)],
)
def test_any_number_of_players_fits_the_sheet(grids, most):
    for count in range(most + 1):
        style, cells = fit(count, SHEET, grids)
        assert len(set(cells)) == count
        assert all(cell.bottom < SHEET.bottom + 1 and cell.height >= style.size for cell in cells)


def test_a_guest_practises_while_waiting_and_has_none_of_the_controls(start):
    ui, host = guest_at_party(start)
    assert not any(map(ui.button, ("Lock", "Pause all", "Start round 1", "Deck")))
    ui.press("Practise")
    ui.sees("This is practice")
    ui.keys("ESCAPE")
    ui.press("Practise")
    ui.until_playing()
    host.do("say", StartRound(1))
    ui.until(lambda: not ui.app.connection.session.state.room.is_practice)
    ui.until_playing()


def test_a_guest_is_told_that_the_host_has_paused_or_ended_the_round(start):
    ui, host = guest_at_party(start)
    host.do("say", StartRound(1))
    ui.until_playing()
    host.do("say", SetPartySwitch(PartySwitch.PAUSED, True))
    ui.sees("The host has paused every match.")
    host.do("say", EndRound(1))
    ui.sees("The host ended the round.")
    assert "No result" not in ui.text


def test_the_way_back_to_a_party_is_not_offered_for_ever(start, monkeypatch):
    ui, _ = class_of(start, "Bo")
    ui.press("Leave", "Leave")
    assert ui.button("Back to the party")
    monkeypatch.setattr(parties, "WAY_BACK_SECONDS", 0)
    ui.frame()
    assert not ui.button("Back to the party")


def test_the_clock_is_that_of_the_match_with_the_most_time_left(start):
    ui, _ = class_of(start)
    left = [
        Pairing(code, (None, None), (0, 0), None, ticks)
        for code, ticks in (("ONE1", 60), ("TWO2", 3900), (None, 0))
    ]
    assert plain(pairings.progress(party(ui), PartyScores(1, left))) == "1:05 · 2 of 3 still playing"
