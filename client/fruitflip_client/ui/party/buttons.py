"""The buttons of a party's screen. Each has a place of its own, and is greyed while it cannot be used."""

from functools import partial
from typing import NamedTuple

from fruitflip_client.ui.party.layout import BUTTONS
from fruitflip_client.ui.screen.base import Screen
from fruitflip_client.ui.screen.footer import ROW
from fruitflip_client.ui.state.navigation import Question
from fruitflip_client.ui.widgets.canvas import Canvas
from fruitflip_client.ui.widgets.controls import Action
from fruitflip_client.ui.widgets.geometry import Rect
from fruitflip_shared.protocol.client_messages import ClientMessage, SitOut, StandIn, StartRound
from fruitflip_shared.protocol.listings import PartyAction, PartyState
from fruitflip_shared.protocol.party_commands import EndRound, PartySwitch, RestartParty, SetPartySwitch
from fruitflip_shared.text.catalogue import tr

BUTTON_GAP = 8
PRIMARY = BUTTONS._replace(x=BUTTONS.right - 252, width=252)
BEFORE_PRIMARY = BUTTONS._replace(width=PRIMARY.x - BUTTONS.x - BUTTON_GAP)
SLOTS = BEFORE_PRIMARY.columns(5, BUTTON_GAP)
HOST_SLOTS = BEFORE_PRIMARY.columns(6, BUTTON_GAP)
FOOTER_SLOTS = Rect(200, ROW.y, 416, ROW.height).columns(4, BUTTON_GAP)
WATCHERS = Rect(624, ROW.y, 112, ROW.height)
SWITCH_LABELS = {  # While it is off, and while it is on.
    PartySwitch.LOCKED: ("Lock", "Unlock"),
    PartySwitch.MADE_UP_NAMES: ("Nicknames", "Real names"),
    PartySwitch.PAUSED: ("Pause all", "Resume all"),
}


class Button(NamedTuple):
    """One button."""

    label: str
    """The button's text."""
    action: Action
    """What a click on the button does."""
    is_enabled: bool = True
    """Whether the button can be used now."""


class PartyButtons:
    """The buttons for what one member can do now."""

    def __init__(self, screen: Screen, party: PartyState) -> None:
        """Make the buttons for one frame."""
        self._screen = screen  # The screen that shows the buttons.
        self._party = party  # The party's latest state.

    def draw(self, canvas: Canvas, show_watchers: Action, *extras: Button) -> None:
        """Draw the main buttons under the sheet. Draw the extras and the other buttons in the footer."""
        party, controls = self._party, self._screen.controls
        sit_out = partial(self._screen.say, SitOut(not party.watching))
        lesser = [*extras, Button(tr("party.play-too" if party.watching else "party.sit-out"), sit_out)]
        if party.in_control:
            lesser.append(Button("Deck", self._screen.app.navigation.show_decks, not party.match_rooms))
        row, slots = (self._for_host(), HOST_SLOTS) if party.in_control else (self._for_guest(), SLOTS)
        for button, rect in (*zip(row, slots, strict=False), *zip(lesser, FOOTER_SLOTS, strict=False)):
            controls.button(canvas, rect, button.label, button.action, is_enabled=button.is_enabled)
        if party.in_control:
            controls.button(canvas, WATCHERS, f"{len(party.watchers)} watching", show_watchers)
        if party.me == party.host:
            button = self._primary()
            controls.button(canvas, PRIMARY, button.label, button.action, True, button.is_enabled)

    def _for_host(self) -> list[Button]:
        """List the host's controls."""
        party = self._party
        end = partial(
            self._confirm,
            "End the round now?",
            "Every match stops, and in each the player who is ahead wins.",
            "End it",
            EndRound(party.round),
        )
        can_end = bool(party.match_rooms) and not party.is_cut_short
        return [
            self._listing(),
            *map(self._switch, SWITCH_LABELS),
            Button("End round", end, can_end),
            self._save("Save report"),
        ]

    def _for_guest(self) -> list[Button]:
        """List the buttons of an ordinary member."""
        screen = self._screen
        can_practise = PartyAction.PRACTISE in self._party.actions
        practise = Button(
            tr("party.practise"), partial(screen.say, StandIn(screen.app.bot_level)), can_practise
        )
        return [practise, self._save(tr("party.save-standings"))]

    def _switch(self, switch: PartySwitch) -> Button:
        """Make the button that turns a switch over."""
        is_on = switch in self._party.switches
        return Button(
            SWITCH_LABELS[switch][is_on], partial(self._screen.say, SetPartySwitch(switch, not is_on))
        )

    def _listing(self) -> Button:
        """Make the button that lists the party in the lobby, after a question, or takes it off at once."""
        if PartySwitch.LISTED in self._party.switches:
            return Button("Unlist", partial(self._screen.say, SetPartySwitch(PartySwitch.LISTED, False)))
        detail = "Everyone on this server will see its code. They can then join, watch, and read the names."
        listing = SetPartySwitch(PartySwitch.LISTED, True)
        ask = partial(self._confirm, "List the party in the lobby?", detail, "List it", listing)
        return Button("List party", ask)

    def _save(self, label: str) -> Button:
        """Make the button that exports. The report is complete only between rounds."""
        parties = self._screen.app.parties
        can_save = parties.present_file is not None and not self._party.match_rooms
        return Button(label, partial(parties.export, parties.present_file), can_save)

    def _primary(self) -> Button:
        """Make the button that moves the party on."""
        party = self._party
        if party.round < party.rounds:
            can_start = PartyAction.START_ROUND in party.actions and not self._screen.app.is_changing_deck
            return Button(tr("party.start-round", round=party.round + 1), self._start_round, can_start)
        return Button(tr("party.start-again"), self._start_again, PartyAction.START_AGAIN in party.actions)

    def _start_round(self) -> None:
        """Start the next round, asking first if nobody else is here."""
        start = StartRound(self._party.round + 1)
        if any(row.present and row.player != self._party.me for row in self._party.rows):
            self._screen.say(start)
        else:
            title, detail = tr("party.alone-question"), tr("party.alone-detail")
            self._confirm(title, detail, tr("party.alone-yes"), SitOut(watching=False), start)

    def _start_again(self) -> None:
        """Ask before going back to the start. A second tap then meets the question, and starts no round."""
        detail = "The points go back to zero. This report stays in the menu, under Past parties."
        self._confirm("Start again?", detail, "Start again", RestartParty())

    def _confirm(self, title: str, detail: str, yes: str, *messages: ClientMessage) -> None:
        """Ask a question, and send some messages if the answer is yes."""

        def send() -> None:
            """Send the messages, in order."""
            for message in messages:
                self._screen.say(message)

        self._screen.app.navigation.show_question(Question(title, detail, yes, send, tr("button.cancel")))
