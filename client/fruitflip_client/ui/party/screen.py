"""The screen of a party's member between matches: what is happening, and the study or the standings."""

from functools import partial
from math import inf

from fruitflip_client.ui.party.layout import BUTTONS, SHEET
from fruitflip_client.ui.party.leaving import draw_leave_footer, leave_party
from fruitflip_client.ui.party.podium import draw_podium
from fruitflip_client.ui.party.standings import draw_standings
from fruitflip_client.ui.party.study import Study
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.lists import Entry, draw_list
from fruitflip_client.ui.views.effects import Confetti
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.ui.widgets.fitting import shrink
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_client.ui.widgets.sheets import draw_titled
from fruitflip_client.ui.widgets.theme import STAGE
from fruitflip_client.wording import describe, versus
from fruitflip_shared.protocol.client_messages import SitOut, StandIn, Watch
from fruitflip_shared.protocol.listings import PartyAction, PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

ANIMATED_SECONDS = 6  # By then the last piece of confetti has fallen.
CAPTION_DOWN = 24
SENTENCE_DOWN = 62
STATUS_DOWN = 100
SUMMARY_HEIGHT = 26
MATCHES = SHEET._replace(x=SHEET.right - 340, width=340)
BESIDE_MATCHES = SHEET._replace(width=MATCHES.x - SHEET.x - theme.GAP)


class PartyScreen(Screen):
    """The screen of a party, for a member who is in no match."""

    def __init__(self, context: Context) -> None:
        """Make the screen."""
        super().__init__(context)
        self._podium_age: float | None = None  # Seconds since the podium appeared; None before that.
        self._confetti = Confetti()  # Falls on the podium.
        self._study = Study(self.session.pictures, self.app.preferences)  # The next round's pairs.

    @property
    def _party(self) -> PartyState:
        """The party's latest state."""
        assert self.session.state.party is not None
        return self.session.state.party

    def update(self, seconds: float, now: float) -> None:
        """Turn up any pairs to study, and celebrate when the podium appears."""
        party = self._party
        self.is_paused = bool(party.match_rooms) and PartySwitch.PAUSED in party.switches
        if not (party.is_over and party.rows):
            self._podium_age = None
        elif self._podium_age is None:
            self._podium_age = inf if self.app.preferences.reduced_motion else 0
            self.app.preferences.play_sound(Sound.WIN)
        else:
            self._podium_age += seconds
        has_turned = self._study.advance(party.lesson.study if party.lesson else (), seconds)
        is_celebrating = self._podium_age is not None and self._podium_age < ANIMATED_SECONDS
        self.is_animated = has_turned or is_celebrating

    def draw(self, canvas: Canvas) -> None:
        """Draw the sentences; the study, the podium or the standings; and the buttons."""
        party = self._party
        draw_leave_footer(canvas, self)
        _draw_sentences(canvas, party)
        if self._study.pairs:
            self._study.draw(canvas, SHEET)
        elif party.is_over and party.rows:
            draw_podium(canvas, party)
            self._confetti.draw(canvas, self._podium_age or 0)
        else:
            draw_standings(canvas, party, BESIDE_MATCHES if party.match_rooms else SHEET)
        if party.match_rooms:
            self._draw_matches(canvas, party)
        self._draw_buttons(canvas, party)

    def _draw_matches(self, canvas: Canvas, party: PartyState) -> None:
        """List the round's matches, each of which can be watched."""
        entries = [
            Entry(versus(live.players), "", tr("button.watch"), partial(self.ask, Watch(live.code)))
            for live in party.match_rooms
        ]
        draw_list(canvas, self, draw_titled(canvas, MATCHES, tr("party.live-matches")), entries, "")

    def _draw_buttons(self, canvas: Canvas, party: PartyState) -> None:
        """Offer what the server says that a member can do. Each button has its own place."""
        sit_out = partial(self.say, SitOut(not party.watching))
        left, right = BUTTONS.columns(2, theme.GAP)
        if PartyAction.SIT_OUT in party.actions:
            label = tr("party.play-too" if party.watching else "party.sit-out")
            self.controls.button(canvas, left, label, sit_out, primary=party.watching)
        if PartyAction.PRACTISE in party.actions:
            self.controls.button(
                canvas, right, tr("party.practise"), partial(self.say, StandIn(self.app.bot_level))
            )

    def back(self) -> None:
        """Leave the party."""
        leave_party(self, self._party)


def _draw_sentences(canvas: Canvas, party: PartyState) -> None:
    """Say how far the party has got, what is happening for this member, and what has happened to them."""
    caption = " · ".join([describe(party.settings), *([worded(party.headline)] if party.next_step else [])])
    canvas.text(caption, STAGE.top_middle(CAPTION_DOWN), theme.LABEL, theme.INK, width=SHEET.width)
    sentence = worded(party.next_step or party.headline)
    canvas.text(sentence, STAGE.top_middle(SENTENCE_DOWN), theme.TITLE, theme.INK, width=SHEET.width)
    _draw_status(canvas, party)


def _draw_status(canvas: Canvas, party: PartyState) -> None:
    """Say what has happened to this member. The summary of their check comes first, and is highlighted."""
    summary = party.check.heading if party.check else None
    status, at = worded(summary, party.own_status, *party.notices), STAGE.top_middle(STATUS_DOWN)
    width = SHEET.width - 2 * theme.GAP
    style = shrink(status, theme.LABEL if summary else theme.BODY, width, canvas.width_of)
    if summary:
        pill = Rect.around(at, min(width, canvas.width_of(status, style)) + 2 * theme.GAP, SUMMARY_HEIGHT)
        canvas.panel(pill, theme.MINT, SUMMARY_HEIGHT)
    canvas.text(status, at, style, theme.INK, width=width)
