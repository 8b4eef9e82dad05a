"""Tours of the window. Each works in any language, and gives a name and the interface at each stop."""

from fruitflip_client.ui.state.navigation import LobbyPage, Page
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Browse, ChallengePlayer, Join
from tests.client.training.logs import clearing, written
from tests.client.ui.test_checks import answer_the_rest, visitor
from tests.client.ui.test_hosting import hosting
from tests.client.ui.test_party import guest_at_party, play_round
from tests.client.ui.test_room import play, with_bo
from tests.simulator.world import World

RUN = written("memory", clearing(0, 1.05))


def tour_every_screen(start, store):
    """Show each kind of screen once."""
    yield from tour_the_menu(start())
    yield from tour_a_server(start(command="join"))
    yield "party", guest_at_party(start)[0]
    (ui := visitor(start, store)).frame(1)
    yield "question", ui
    answer_the_rest(ui)
    yield "practice-done", ui
    yield "hosting-a-party", hosting(start)
    yield "no-such-room", refused(start(command="join", code="ROOM"), "There is no room")
    yield "password", refused(start(World(password="sesame"), command="join"), "has a password")


def tour_the_menu(ui):
    for page in Page:
        ui.app.navigation.reset(page)
        ui.frame()
        yield page.name.lower(), ui
    for name, show in (("options", ui.app.navigation.show_options), ("decks", ui.app.navigation.show_decks)):
        show()
        ui.frame()
        yield name, ui
    ui.app.navigation.show_replay(RUN)
    ui.frame()
    yield "replay", ui
    ui.press("Review")
    ui.sees("Missed pairs")
    yield "review", ui
    ui.screens.fail("")
    ui.frame()


def tour_a_server(ui):
    ui.sees("Quick match")
    for page in reversed(LobbyPage):
        ui.app.navigation.show_lobby_page(page)
        ui.frame(0.5)
        yield f"lobby-{page}", ui
    ui.press("Quick match", "Got it")
    ui.until(lambda: ui.button("Change the game"))
    yield "waiting", ui
    ui.press("Change the game")
    yield "change-the-game", ui
    ui.press("Cancel", "Play a bot for now", "Easy")
    ui.until_playing()


def refused(ui, words):
    ui.sees(words)
    return ui


def tour_more_states(start):
    """Show what the screens hold at other times: each mode and its result, dialogs, and other people."""
    yield from tour_a_first_run(start(name=None))
    for mode in MODES:
        yield from tour_a_mode(start, mode)
    yield from tour_a_busy_lobby(start)
    yield from tour_a_series(start)
    ui = start(command="play", options=MatchOptions("memory", 1), ghost=RUN)
    ui.until_playing()
    ui.frame(6)
    yield "behind-the-ghost", ui
    ui, host = guest_at_party(start, "Bo")
    play_round(ui, host)
    yield "podium", ui
    ui = start(command="host", options=MatchOptions("memory", 2))
    ui.sees("Free seat")
    yield "invite", ui
    ui.frame(60)
    yield "nobody-has-come", ui


def tour_a_first_run(ui):
    yield "first-run", ui
    ui.controls[-1].action()
    ui.frame()
    yield "languages", ui
    ui.keys("ESCAPE")
    ui.press("That's me", "A friend")
    yield "games-with-a-friend", ui
    ui.press("Back", "A group")
    yield "games-with-a-group", ui
    ui.app.profiles.close()


def tour_a_mode(start, mode):
    ui = start(command="play", options=MatchOptions(mode, 2, 15), bot_level=Level.MEDIUM, handicap=3)
    ui.until_playing()
    ui.frame(2)
    yield f"match-{mode}", ui
    ui.press("Pause")
    ui.frame(0.5)
    ui.press("Resume", "Back")
    yield f"leaving-{mode}", ui
    ui.keys("ESCAPE")
    while not ui.button("More"):
        ui.frame(1)
    ui.frame(3)
    yield f"result-{mode}", ui
    ui.press("More", "Details")
    yield f"details-{mode}", ui
    ui.app.show_lesson(mode)
    ui.frame()
    yield f"lesson-{mode}", ui


def tour_a_busy_lobby(start):
    world = World()
    for name, mode in (("Cy", "fruit"), ("Di", "fruit"), ("Ed", "memory")):
        world.add(name, Join(MatchOptions(mode)))
    bo, ui = world.add("Bo", Browse()), start(world, command="join")
    ui.until(lambda: ui.button("Watch"))
    bo.do("say", ChallengePlayer("Ann", MatchOptions("medley")))
    ui.until(lambda: ui.button("Decline"))
    yield "challenge", ui
    ui.press("Decline", "Watch")
    ui.until(lambda: ui.match)
    ui.frame(5)
    yield "watching", ui


def tour_a_series(start):
    ui, bo = with_bo(start, best_of=3)
    yield "room", ui
    play(ui, bo, "Ready")
    yield "series-result", ui
    play(ui, bo, "Next match")
    ui.frame(3)
    yield "series-end", ui
