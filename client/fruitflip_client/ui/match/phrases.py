"""Preset phrases in a match: the buttons that say them, and what each player has said."""

from functools import partial

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.views.header import score_tiles
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.protocol.client_messages import Phrase, SayPhrase
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.text.catalogue import tr

SHOWN_SECONDS = 5
BUBBLE_HEIGHT = 34
MUTE_BUTTON = Rect(theme.MARGIN, 618, 132, 36)
LONE_BUTTON = MUTE_BUTTON._replace(x=964)  # Clear of the notice, which is shown before play.
BUTTON_GAP = 6
BEFORE_PLAY = (Phrase.GOOD_LUCK,)
AFTER_PLAY = tuple(phrase for phrase in Phrase if phrase not in BEFORE_PLAY)


def _words_of(phrase: Phrase) -> str:
    """Give a phrase in the window's language."""
    return tr(f"phrase.{phrase.name.lower()}")


def draw_phrase_buttons(canvas: Canvas, screen: Screen, phrases: tuple[Phrase, ...]) -> None:
    """Offer some phrases, and the button that mutes them, if there is a person to say them to."""
    room, preferences = screen.session.state.room, screen.app.preferences
    if room is None or RoomAction.SAY not in room.actions:
        return
    is_muted = preferences.values.phrases_muted
    for index, phrase in enumerate(() if is_muted else phrases, 1):
        say = partial(screen.say, SayPhrase(phrase))
        rect = MUTE_BUTTON.moved(index * (MUTE_BUTTON.width + BUTTON_GAP), 0) if phrases[1:] else LONE_BUTTON
        screen.controls.button(canvas, rect, _words_of(phrase), say)
    label = tr("phrase.show" if is_muted else "phrase.mute")
    screen.controls.button(canvas, MUTE_BUTTON, label, partial(preferences.toggle, "phrases_muted"))


def draw_phrases_said(canvas: Canvas, screen: Screen, now: float) -> None:
    """Show what was just said at a given time, over its player's name, clear of the cards and the fruit."""
    for seat, heard in screen.session.state.phrases.items():
        if now - heard.at < SHOWN_SECONDS and not screen.app.preferences.values.phrases_muted:
            bubble = score_tiles(DUEL)[seat]._replace(height=BUBBLE_HEIGHT)
            canvas.new_layer()
            canvas.panel(bubble, theme.SEAT_COLOURS[seat])
            canvas.text(
                tr("phrase.said", phrase=_words_of(heard.phrase)), bubble.centre, theme.LABEL, theme.INK
            )
