"""Every party is stored, none takes another's place, and the way back leads only to a party that goes on."""

import errno
import json
import shutil
import time

import pytest
from openpyxl import load_workbook

from fruitflip_client.ui.party.buttons import PRIMARY
from fruitflip_shared.past_parties import files
from fruitflip_shared.protocol.client_messages import Browse, Join, StartRound
from fruitflip_shared.system.paths import export_folder, profile_folder
from tests.client.ui.test_lost_room import restart_with_nothing
from tests.client.ui.test_party import SHORT, class_of, party, play_round
from tests.releases.record import RELEASES
from tests.simulator.world import bots_of


def stored(ui):
    """Give the names in each of the profile's files, oldest first."""
    parties = sorted(map(files.read_party, files.party_paths(ui.app.profiles.own_folder)), key=ended_at)
    return [sorted(row.player.name for row in each.rows) for each in parties]


def ended_at(stored_party):
    return stored_party.ended_at


def bring(ui, *names):
    ui.sees("0 players")
    pupils = [ui.world.add(name, Join(code=party(ui).code), bots=bots_of("hard")) for name in names]
    ui.until(lambda: len(party(ui).rows) == len(names))
    return pupils


def ask(ui, request):
    ui.screen.ask(request)
    ui.frame(0.5)


def send_home(ui, pupils):
    for pupil in pupils:
        pupil.quit()
    ui.frame(1)


@pytest.fixture
def fill_disk(monkeypatch):
    """Give a function that makes every party's write fail, and that gives a function to undo it."""

    def fail(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    def fill():
        write = files.write_atomically
        monkeypatch.setattr(files, "write_atomically", fail)
        return lambda: monkeypatch.setattr(files, "write_atomically", write)

    return fill


@pytest.fixture
def old_file(home):
    """Give 0.2.0's file, in a copy of its profile, with a way back that is still offered."""
    shutil.copytree(RELEASES / "0.2.0" / "profiles", home / "profiles")
    [path] = home.glob(f"profiles/*/{files.LAST_PARTY_FILE}")
    last = json.loads(path.read_text())
    last["way_back"]["noted_at"] = time.time()
    path.write_text(json.dumps(last))
    return path


def test_a_party_left_in_mid_round_is_kept_beside_the_next_and_both_can_be_saved(start):
    ui, _ = class_of(start, "Bo", "Cy")
    play_round(ui)
    ui.press("Start round 2")
    ui.until(lambda: party(ui).match_rooms)
    ui.press("Leave", "Leave")
    ui.app.connection.host(SHORT, rounds=1)
    bring(ui, "Di", "Ed")
    play_round(ui)
    ui.press("Leave", "Leave", "Past parties")
    rows = [control.rect.centre for control in ui.controls if control.label == "Open"]
    for row in rows:
        ui.screens.click(row)
        ui.press("Save report", "OK", "Back")
    sheets = [load_workbook(path)["Matches"] for path in export_folder().glob("*.xlsx")]
    assert sorted(sorted(cell.value for cell in sheet["A"][1:]) for sheet in sheets) == [
        ["Bo", "Cy"],
        ["Di", "Ed"],
    ]


def test_a_party_has_one_file_however_many_rounds_it_has_and_however_often_its_host_returns(start):
    ui, _ = class_of(start, "Bo", "Cy")
    play_round(ui)
    ui.press("Leave", "Leave", "Back to the party")
    ui.sees("Next: round 2")
    play_round(ui)
    [kept] = ui.app.parties.archive.read_all().values()
    assert len(kept.match_ids) == 2


def test_a_host_who_goes_between_two_parties_gets_each_its_own_report(start):
    ui, _ = class_of(start, "Bo", "Cy")
    first_code = party(ui).code
    play_round(ui)
    ask(ui, Join(SHORT, rounds=1, sits_out=True))
    bring(ui, "Di", "Ed")
    play_round(ui)
    ask(ui, Join(code=first_code))
    parties = ui.app.parties.archive.read_all().values()
    assert [sorted(member.own_name for member in each.members) for each in parties] == [
        ["Di", "Ed"],
        ["Bo", "Cy"],
    ]


def test_a_code_that_is_used_again_is_another_party(start):
    ui = start(command="join")
    for names in (("Bo", "Cy"), ("Di", "Ed")):
        ui.until(lambda: ui.app.connection.session.state.lobby)
        ask(ui, Join(SHORT, "CLASS", rounds=1, sits_out=True))
        pupils = bring(ui, *names)
        play_round(ui)
        send_home(ui, pupils)
        ask(ui, Browse())
    assert stored(ui) == [["Bo", "Cy"], ["Di", "Ed"]]


def test_a_guests_standings_are_kept_once_beside_their_own_report(start):
    ui, _ = class_of(start, "Bo", "Cy", rounds=1)
    play_round(ui)
    host = ui.world.add("Teacher", Join(SHORT, "CLASS", rounds=2, sits_out=True))
    ui.frame(0.5)
    ui.world.add("Di", Join(code="CLASS"), bots=bots_of("hard"))
    ui.app.connection.join(None, "CLASS", watch=True)
    ui.sees("1 player")
    host.do("say", StartRound(1))
    ui.sees("Next: round 2")
    ask(ui, Browse())
    ask(ui, Join(code="CLASS"))
    assert stored(ui) == [["Bo", "Cy"], ["Di"]]


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_a_double_tap_on_again_leaves_the_final_standings(start, by):
    ui, _ = class_of(start, "Bo", "Cy", rounds=1)
    play_round(ui)
    ui.press("Save report")
    for _ in range(2):
        ui.screens.click(PRIMARY.centre) if by == "mouse" else ui.keys("ENTER")
        ui.frame(0.3)
    assert party(ui).is_over
    assert party(ui).restarts == 0


def test_playing_again_keeps_the_first_report_which_can_still_be_saved(start):
    ui, _ = class_of(start, "Bo", "Cy", rounds=1)
    play_round(ui)
    ui.press("Again with these players", "Start again")
    ui.sees("2 players")
    ui.press("Save report", "OK")
    play_round(ui)
    second, first = ui.app.parties.archive.read_all().values()
    [workbook] = export_folder().glob("*.xlsx")
    assert {load_workbook(workbook)["Matches"]["L2"].value} == first.match_ids != second.match_ids
    assert {pair.dealt for pair in second.report.pairs} == {2}


def test_the_way_back_to_a_closed_party_says_so_and_opens_none(start):
    ui, pupils = class_of(start, "Bo", "Cy")
    play_round(ui)
    send_home(ui, pupils)
    ui.press("Leave", "Leave")
    ui.until(lambda: not ui.world.server.registry.parties)
    ui.press("Back to the party")
    ui.sees("That party has ended")
    assert not ui.world.server.registry.parties
    assert ui.button("Past parties")
    assert not ui.button("Back to the party")


def test_the_way_back_of_version_0_2_opens_no_party(start, old_file):
    ui = start()
    ui.press("Back to the party")
    ui.sees("That party has ended")
    assert not ui.world.server.registry.parties
    ui.app.profiles.close()
    assert not start().button("Back to the party")


def test_a_party_that_the_server_has_lost_is_not_opened_again(start):
    ui, _ = class_of(start)
    restart_with_nothing(ui.world)
    ui.sees("That party has ended")
    assert not ui.world.server.registry.parties


def test_the_report_of_version_0_2_is_saved_whole(start, old_file):
    start().press("Past parties", "Open", "Save report")
    workbook = load_workbook(next(export_folder().glob("*.xlsx")))
    standings, matches, pairs = (list(sheet.values)[1:] for sheet in workbook)
    assert standings == [(1, "Bo", 1, 0, 1, 0), (1, "Cy", 1, 0, 1, 0)]
    assert matches[0] == ("Bo", "Bo", 1, "Cy", "drew", "time up", 1160, 1160, 7, 6, 1, "072847339d2de384")
    assert len(matches) == 2
    assert pairs[0] == ("un 4", "one 4", 1, 2)
    assert len(pairs) == 6


@pytest.mark.parametrize("text", ['{"version": 2}', '{"version": 1, "played": {"state": 5}}', "{"])
def test_a_damaged_or_newer_file_is_listed_and_never_written_over(start, old_file, text):
    old_file.write_text(text)
    ui, _ = class_of(start, "Bo", "Cy")
    play_round(ui)
    spoiled = ui.app.parties.present_file
    spoiled.write_text(text)
    play_round(ui)
    ui.press("Leave", "Leave", "Past parties", "Why?")
    assert old_file.read_text() == spoiled.read_text() == text
    assert ui.text.count("This file cannot be read.") == 2
    assert "It is left as it is" in ui.text
    assert ui.button("Open")


def test_on_a_full_disk_the_host_is_told_and_asked_and_the_report_is_stored_later(start, fill_disk):
    ui, _ = class_of(start, "Bo", "Cy", rounds=1)
    make_room = fill_disk()
    play_round(ui)
    assert "no space left on device" in ui.text
    assert files.has_unstored_party(profile_folder())
    ui.keys("Q")
    assert "Quit, and lose a party's results?" in ui.text
    ui.keys("ENTER")
    assert not ui.app.is_quitting
    ui.press("Leave", "Leave", "Past parties", "Open", "Save report")
    assert list(export_folder().glob("*.xlsx"))
    make_room()
    ui.sees("The party's results are stored now.")
    assert stored(ui) == [["Bo", "Cy"]]
    assert not files.has_unstored_party(profile_folder())
