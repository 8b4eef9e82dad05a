"""The party's screen: it chooses between the invitation, the pairings, the standings and the podium."""

from collections.abc import Callable
from enum import StrEnum, auto
from functools import partial
from math import inf

from fruitflip_client.ui.party.buttons import Button, PartyButtons
from fruitflip_client.ui.party.invitation import CORNER_WIDTH, SMALL_QR, Invitation
from fruitflip_client.ui.party.layout import SHEET, draw_heading
from fruitflip_client.ui.party.member_dialog import MemberDialog
from fruitflip_client.ui.party.pairings import draw_pairings, progress
from fruitflip_client.ui.party.podium import draw_podium
from fruitflip_client.ui.party.standings import draw_standings
from fruitflip_client.ui.party.watchers_dialog import WatchersDialog
from fruitflip_client.ui.screen.arrivals import REFRESH_SECONDS
from fruitflip_client.ui.screen.base import Context, Screen
from fruitflip_client.ui.screen.footer import Shortcut, draw_footer
from fruitflip_client.ui.state.navigation import Page, Question
from fruitflip_client.ui.views.effects import Confetti
from fruitflip_client.ui.widgets import theme
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.devices import Sound
from fruitflip_client.wording import describe
from fruitflip_shared.protocol.client_messages import Browse
from fruitflip_shared.protocol.listings import PartyRow, PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.sentence import worded

ANIMATED_SECONDS = 6  # By then the ranks have moved, and the last piece of confetti has fallen.
WIDTH_BEFORE_QR = SMALL_QR.x - SHEET.x - theme.GAP
HEADING_WIDTH = SHEET.width - CORNER_WIDTH - theme.GAP
BANNER = theme.TOP_TOAST._replace(width=WIDTH_BEFORE_QR, height=theme.CHIP_HEIGHT)  # It covers the caption.


class View(StrEnum):
    """What the party's screen can show."""

    INVITATION = auto()
    PAIRINGS = auto()
    STANDINGS = auto()
    PODIUM = auto()


def usual_view(party: PartyState) -> View:
    """Choose the view for how far a party has got."""
    if party.match_rooms:
        return View.PAIRINGS
    return View.PODIUM if party.is_over else View.STANDINGS if party.round else View.INVITATION


class PartyScreen(Screen):
    """The screen of a party, for a member who is in no match."""

    redraw_seconds = REFRESH_SECONDS
    # A toast of one line leaves the link in view.
    toast_area = theme.TOP_TOAST._replace(width=WIDTH_BEFORE_QR, height=0)

    def __init__(self, context: Context) -> None:
        """Make the screen. It shows the usual view for how far the party has got."""
        super().__init__(context)
        self._invitation = Invitation(self)  # The link, and who has come.
        self._usual: View | None = None  # The usual view, as of the last frame.
        self._chosen: View | None = None  # The view that was chosen instead, until the party moves on.
        self._age = 0.0  # Seconds since the usual view changed.
        self._confetti = Confetti()  # Falls on the podium.
        self._dialog: MemberDialog | None = None  # Open after a click on a name.
        self._watchers: WatchersDialog | None = None  # Open after a click on the count of watchers.

    @property
    def _party(self) -> PartyState:
        """The party's latest state."""
        assert self.session.state.party is not None
        return self.session.state.party

    def update(self, seconds: float, now: float) -> None:
        """Follow the party from one view to the next, and advance the animation."""
        self._age += seconds
        self.is_paused = bool(self._party.match_rooms) and PartySwitch.PAUSED in self._party.switches
        if (usual := usual_view(self._party)) is not self._usual:
            self._usual, self._chosen = usual, None
            self._age = inf if self.app.preferences.reduced_motion else 0
            if usual is View.PODIUM:
                self.app.preferences.play_sound(Sound.WIN)
        self.is_animated = usual in (View.STANDINGS, View.PODIUM) and self._age < ANIMATED_SECONDS

    def draw(self, canvas: Canvas) -> None:
        """Draw the view, the buttons, and any dialog."""
        party = self._party
        view = self._chosen or usual_view(party)
        leave = Shortcut(tr("button.leave"), tr("key.escape"), self.back)
        draw_footer(canvas, self.controls, (leave, *self.usual_shortcuts()), "")
        if view is View.INVITATION:
            self._invitation.draw_large(canvas, party, self._member_chooser)
        else:
            self._draw_heading(canvas, party)
            self._draw_view(canvas, party, view)
        if party.is_unsaved and party.in_control:
            _draw_unsaved(canvas)
        copy = Button(tr("invite.copy-link"), partial(self._invitation.copy, party))
        PartyButtons(self, party).draw(canvas, self._open_watchers, self._view_button(view), copy)
        if self._dialog is not None:
            self._dialog.draw(canvas)
        elif self._watchers is not None:
            self._watchers.draw(canvas, party)

    def _draw_heading(self, canvas: Canvas, party: PartyState) -> None:
        """Say how far the party has got, and how to join it."""
        game = describe(party.settings)
        if party.match_rooms:
            number = tr("party.round", round=party.round, rounds=party.rounds)
            caption = f"{number} · {game} · {tr('party.watch-hint')}"
            headline = progress(party, self.session.state.party_scores)
        else:
            caption = f"{tr('lobby.party-of', name=party.host.label)} · {game}"
            headline = worded(party.headline)
        draw_heading(canvas, caption, headline, HEADING_WIDTH, WIDTH_BEFORE_QR)
        self._invitation.draw_small(canvas, party, partial(self._choose, View.INVITATION))

    def _draw_view(self, canvas: Canvas, party: PartyState, view: View) -> None:
        """Draw the pairings, the standings or the podium."""
        if view is View.PAIRINGS:
            draw_pairings(canvas, self, party, self.session.state.party_scores)
        elif view is View.STANDINGS:
            age = inf if self._chosen else self._age
            draw_standings(canvas, self.controls, party.rows, party.me, age, self._member_chooser)
        else:
            draw_podium(canvas, party)
            self._confetti.draw(canvas, self._age)

    def _view_button(self, view: View) -> Button:
        """Make the button that shows every player, or goes back to the usual view."""
        usual = usual_view(self._party)
        if view is not usual:
            return Button(tr(f"party-view.{usual}"), partial(self._choose, None))
        hides_players = usual in (View.PAIRINGS, View.PODIUM)
        return Button(tr("players.title"), partial(self._choose, View.STANDINGS), hides_players)

    def _choose(self, view: View | None) -> None:
        """Show a view. None means the usual view."""
        self._chosen = view

    @property
    def _member_chooser(self) -> Callable[[PartyRow], None] | None:
        """What a click on a name does, if anything."""
        return self._open_dialog if self._party.in_control else None

    def _open_dialog(self, row: PartyRow) -> None:
        """Offer to rename or remove a member."""
        self._dialog = MemberDialog(self, row.player.name, self._close_dialog)
        self.field = self._dialog.field
        self.controls.set_focus(None)

    def _open_watchers(self) -> None:
        """List the watchers."""
        self._watchers = WatchersDialog(self, self._close_dialog)
        self.controls.set_focus(None)

    def _close_dialog(self) -> None:
        """Take either dialog away."""
        self._dialog = self._watchers = self.field = None

    def submit(self) -> None:
        """Rename the member when Enter is pressed in the dialog."""
        assert self._dialog is not None
        self._dialog.rename()

    def back(self) -> None:
        """Close a dialog or a chosen view. Otherwise leave, asking first if the server has a warning."""
        party = self._party
        if self._dialog or self._watchers:
            self._close_dialog()
        elif self._chosen is not None:
            self._choose(None)
        elif party.leave_warning is not None:
            title, detail = tr("party.leave-question"), worded(party.leave_warning)
            self.app.navigation.show_question(Question(title, detail, tr("button.leave"), self._leave))
        else:
            self._leave()

    def _leave(self) -> None:
        """Leave the party. Go to the menu if this window hosts the server, and otherwise to the lobby."""
        if self.app.connection.is_hosting_here:
            self.app.open(Page.MENU)
        else:
            self.ask(Browse())


def _draw_unsaved(canvas: Canvas) -> None:
    """Say that the server's store is failing. Unlike a toast, this cannot be dismissed."""
    canvas.new_layer()
    canvas.panel(BANNER, theme.CORAL)
    canvas.text(tr("saving.failing"), BANNER.centre, theme.LABEL, theme.INK, width=BANNER.width)
