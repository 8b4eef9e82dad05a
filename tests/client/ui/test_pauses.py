"""Pauses: nothing moves, the banner agrees with the button, and no banner meets a fruit."""

import pytest

from fruitflip_client.ui.views import banners, countdown
from fruitflip_client.ui.views.effects import Burst, FloatingText
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.keys import Key
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join, Phrase, SayPhrase, StartRound
from fruitflip_shared.protocol.party_commands import PartySwitch, SetPartySwitch
from tests.client.ui.test_party import guest_at_party, sit_out, start_round
from tests.simulator.world import World, bots_of

MEDLEY = MatchOptions("medley", 2, 60)
SHAPES = ("panel", "mark", "line", "picture", "text", "ring")
WHITE = (255, 255, 255)


def drawing(ui):
    """Give every shape of one more frame, with all its arguments."""
    shapes = []
    with pytest.MonkeyPatch.context() as patch:
        for name in SHAPES:
            patch.setattr(ui.canvas, name, lambda *given, **options: shapes.append((given, options)))
        ui.frame()
    return shapes


def is_still(ui, seconds=7):
    """Compare the frames of so many seconds: longer than a tip or a phrase is shown."""
    first, end = drawing(ui), ui.world.now + seconds
    while ui.world.now < end:
        ui.frame(0.5)
        if drawing(ui) != first:
            return False
    return True


def sparkle(ui):
    ui.screen.view._effects.add(Burst((300, 300), WHITE, 10))
    ui.screen.view._effects.add(FloatingText((300, 300), WHITE, "+200"))


@pytest.mark.own_text("News that would go after 15 s.")
def test_nothing_moves_while_p_is_held_alone(start):
    ui = start(command="play", options=MatchOptions("medley", 1, 60))
    ui.until_playing()
    assert not is_still(ui)
    ui.app.toasts.tell("News that would go after 15 s.")
    ui.keys("P")
    ui.sees("PAUSE")
    ui.frame(0.2)
    sparkle(ui)
    assert is_still(ui, seconds=16)


@pytest.mark.parametrize("watches", [False, True])
def test_nothing_moves_in_someone_elses_pause(start, watches):
    world = World()
    bo = world.add("Bo", Join(MEDLEY, "ROOM"), bots=bots_of("hard"))
    world.run(0.5)
    if watches:
        world.add("Cy", Join(code="ROOM"), bots=bots_of("hard"))
    ui = start(world, command="join", code="ROOM", watch=watches)
    ui.until_playing()
    bo.pilot = None
    bo.do("say", SayPhrase(Phrase.GOOD_LUCK))
    bo.do("hold_pause", True)
    ui.sees("Bo paused")
    ui.frame(0.2)
    sparkle(ui)
    assert is_still(ui)
    ui.until_playing()
    assert not is_still(ui)


def test_nothing_moves_for_a_pupil_while_the_host_pauses_all(start):
    ui, host = guest_at_party(start)
    host.do("say", StartRound(1))
    ui.until_playing()
    host.do("say", SetPartySwitch(PartySwitch.PAUSED, True))
    ui.sees("The host has paused every match.")
    ui.frame(0.2)
    sparkle(ui)
    assert is_still(ui)


def test_nothing_moves_behind_the_standings_while_the_host_pauses_all(start):
    ui, host = guest_at_party(start, "Bo", "Cy", options=MEDLEY, rounds=2)
    sit_out(ui)
    start_round(ui, host)
    host.do("say", SetPartySwitch(PartySwitch.PAUSED, True))
    ui.sees("The host has paused the party")
    ui.frame(1)
    assert is_still(ui)


def test_a_player_who_comes_back_to_their_own_pause_can_end_it(start):
    ui = start(command="play", options=MatchOptions("fruit", 1, 60))
    ui.until_playing()
    ui.press("Pause")
    ui.sees("PAUSE")
    ui.world.clients[0].cut(2)
    ui.sees("Reconnecting")
    ui.sees("PAUSE")
    ui.press("Resume")
    ui.until_playing()


def test_the_banner_names_whatever_ends_the_pause(start):
    ui = start(command="play", options=MatchOptions("fruit", 1, 60))
    ui.until_playing()
    ui.keys("P")
    ui.sees("Let go of P")
    assert "Resume" not in ui.text and ui.button("Pause")
    ui.screens.key_released(Key.P)
    ui.until_playing()
    ui.press("Pause")
    ui.sees("Click Resume")
    assert ui.button("Resume") and "Let go" not in ui.text and "P" not in ui.canvas.words


def test_the_button_does_not_offer_to_resume_someone_elses_pause(start):
    ui = start(command="join", options=MEDLEY)
    bo = ui.world.add("Bo", Join(MEDLEY))
    ui.until_playing()
    bo.do("hold_pause", True)
    ui.sees("Bo paused")
    ui.press("Pause")
    assert "Resume" not in ui.text


@pytest.mark.parametrize("mode", ["fruit", "medley"])
def test_every_banner_is_clear_of_the_field_and_is_drawn_after_the_fruit(start, monkeypatch, mode):
    sheets = []

    def draw_sheet(canvas, rect):
        sheets.append((rect.grown(theme.EDGE), len(canvas.pictures)))
        canvas.panel(rect, theme.SURFACE)

    for module in (banners, countdown):
        monkeypatch.setattr(module, "draw_sheet", draw_sheet)
    ui = start(command="join", options=MatchOptions(mode))
    bo = ui.world.add("Bo", Join(MatchOptions(mode)))
    ui.until_playing()
    field = ui.screen.view.field.rect
    for words, cause in (
        ("PAUSE", lambda: ui.press("Pause")),
        ("has lost", lambda: bo.cut(20)),
        ("Reconnecting", lambda: ui.world.clients[0].cut(10)),
    ):
        cause()
        ui.sees(words)
        assert sheets[-1][1] == len(ui.canvas.pictures)
    assert all(
        rect.right <= field.x or field.right <= rect.x <= rect.right <= theme.STAGE.right
        for rect, _ in sheets
    )
