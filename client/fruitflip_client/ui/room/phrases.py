"""Preset phrases: the buttons that say them, and what each player has said."""

from collections.abc import Sequence
from functools import partial

from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.state.navigation import Menu
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.protocol.client_messages import Phrase, SayPhrase
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.text.catalogue import tr

SHOWN_SECONDS = 5
BUBBLE_HEIGHT = 34
# In a countdown these buttons are clear of the notice.
MUTE_BUTTON = Rect(theme.MARGIN, 618, 132, 36)
LUCK_BUTTON = MUTE_BUTTON._replace(x=964)
BEFORE_PLAY = (Phrase.GOOD_LUCK, Phrase.THANKS, Phrase.GOODBYE)
AFTER_PLAY = tuple(phrase for phrase in Phrase if phrase is not Phrase.GOOD_LUCK)


def _words_of(phrase: Phrase) -> str:
    """Give a phrase in the window's language."""
    return tr(f"phrase.{phrase.name.lower()}")


def _phrase_actions(screen: Screen, phrases: Sequence[Phrase]) -> dict[str, Action]:
    """Offer some phrases and then the switch that hides them, if there is a person to say them to."""
    room, preferences = screen.session.state.room, screen.app.preferences
    if room is None or RoomAction.SAY not in room.actions:
        return {}
    switch = partial(preferences.toggle, "phrases_muted")
    if preferences.values.phrases_muted:
        return {tr("phrase.show"): switch}
    return {
        **{_words_of(each): partial(screen.say, SayPhrase(each)) for each in phrases},
        tr("phrase.mute"): switch,
    }


def phrase_menu(screen: Screen, phrases: Sequence[Phrase]) -> dict[str, Action]:
    """Offer a menu of phrases, if there is a person to say them to."""
    menu = Menu(tr("result.say-something"), partial(_phrase_actions, screen, phrases))
    return {menu.title: partial(screen.app.navigation.show_menu, menu)} if menu.items() else {}


def draw_good_luck(canvas: Canvas, screen: Screen) -> None:
    """During the first countdown, offer to wish the other player luck, or to hide phrases."""
    actions = _phrase_actions(screen, [Phrase.GOOD_LUCK])
    for (label, action), rect in zip(reversed(actions.items()), (MUTE_BUTTON, LUCK_BUTTON), strict=False):
        screen.controls.button(canvas, rect, label, action)


def draw_phrases_said(canvas: Canvas, screen: Screen, now: float, places: Sequence[Rect]) -> None:
    """Show what was just said at a given time, along the top of its seat's place."""
    for seat, heard in screen.session.state.phrases.items():
        if now - heard.at < SHOWN_SECONDS and not screen.app.preferences.values.phrases_muted:
            bubble = places[seat]._replace(height=BUBBLE_HEIGHT)
            canvas.new_layer()
            canvas.panel(bubble, theme.SEAT_COLOURS[seat])
            canvas.text(
                tr("phrase.said", phrase=_words_of(heard.phrase)),
                bubble.centre,
                theme.LABEL,
                theme.INK,
                width=bubble.width - theme.GAP,
            )
