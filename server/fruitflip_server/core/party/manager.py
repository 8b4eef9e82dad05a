"""Running parties: obeying each host's commands, serving the members, and sending them the changes."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from fruitflip_server.core.clients.connections import Client, broadcast
from fruitflip_server.core.context import Context
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.errors import RefusalError, faults_of
from fruitflip_server.core.lobby.lists import Lobby
from fruitflip_server.core.party import reports as party_reports
from fruitflip_server.core.party.actions import host_actions, member_actions
from fruitflip_server.core.party.counting import finish_round, replay_round
from fruitflip_server.core.party.party import Party
from fruitflip_server.core.party.states import common_state, host_state, member_states
from fruitflip_server.core.party.tables import Tables
from fruitflip_server.core.registry import RoomRegistry
from fruitflip_server.core.room.status import RoomKind
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.protocol import party_commands as commands
from fruitflip_shared.protocol.client_messages import (
    LeaveMatch,
    PartyMessage,
    SitOut,
    StandIn,
    StartRound,
)
from fruitflip_shared.protocol.lessons import AnswerQuestion
from fruitflip_shared.protocol.listings import PartyAction, PartyState
from fruitflip_shared.protocol.party_commands import PartySwitch

SCORES_TICKS = ticks_in(0.5)
ABSENCE_TICKS = ticks_in(0.25)  # How often the absences are timed.
AFTER_A_ROUND = (StartRound, commands.StudyRound, commands.EndCheck)
ACTIONS: dict[type, PartyAction] = {  # The action that each command needs.
    StartRound: PartyAction.START_ROUND,
    commands.StudyRound: PartyAction.STUDY_ROUND,
    commands.EndCheck: PartyAction.END_CHECK,
    commands.EndRound: PartyAction.END_ROUND,
    commands.ReplayRound: PartyAction.REPLAY_ROUND,
    commands.EndParty: PartyAction.END_PARTY,
    commands.RestartParty: PartyAction.START_AGAIN,
}


class PartyManager:
    """Acts on the messages of parties' members and hosts, and moves each party on with time."""

    def __init__(
        self, context: Context, registry: RoomRegistry, lobby: Lobby, save_report: Callable[[Party], None]
    ) -> None:
        """Create the one manager of all of a server's parties."""
        self._context = context  # The core's services.
        self._registry = registry  # Knows where each player is.
        self._lobby = lobby  # Takes in the members who are removed.
        self._save_report = save_report  # Stores a party's report, if it has changed.
        self._tables = Tables(context, registry)  # Runs the rounds.

    def receive(self, client: Client, message: PartyMessage | StandIn) -> None:
        """Act on a message, if its sender is a party's member or its host."""
        party = self._registry.party_of(client) or self._registry.hosts.party_of(client.host_key)
        if party is None:
            return
        with faults_of(party.code):
            if isinstance(message, SitOut | StandIn | LeaveMatch):
                self._serve_member(client, party, message)
            elif party is self._registry.controlled_by(client):
                party.roster.host_language = client.language
                self._obey(party, message)
            elif not isinstance(message, StartRound):
                raise RefusalError(ErrorCode.NOT_THE_HOST)

    def _serve_member(self, client: Client, party: Party, message: SitOut | StandIn | LeaveMatch) -> None:
        """Do what any member may ask for."""
        if party is not self._registry.party_of(client):
            return
        if isinstance(message, SitOut):
            party.roster.set_watching(client.key, message.watching)
        elif isinstance(message, StandIn):
            self._practise(client, party, message.level)
        else:
            self._registry.stop_viewing(client)
            self._registry.unseat(client.key)
            party.resend()

    def answer(self, client: Client, answer: AnswerQuestion) -> None:
        """Judge an answer of a member who is in no room, and tell them at once. A pause stops that too."""
        party = self._registry.party_of(client)
        if party is None or self._is_in_room(client.key) or PartySwitch.PAUSED in party.switches:
            return
        with faults_of(party.code):
            if party.lesson.judge(client.key, answer):
                party.resend()
            self._registry.mark_changed(party.code)
            self._send_to_members(party, common_state(party, self._deck_of(party)), [client.key])

    def _deck_of(self, party: Party) -> PlayableDeck:
        """Give the deck of a party's next round."""
        return party.deck_or(self._context.deck)

    def _practise(self, client: Client, party: Party, level: Level) -> None:
        """Give a member who has no seat a room with a bot."""
        if party.lesson.is_studying:
            return
        if PartyAction.PRACTISE not in member_actions(party):
            raise RefusalError(ErrorCode.PARTY_PAUSED)
        self._registry.check_space()
        room = self._tables.open_room(party, party.settings, RoomKind.PRACTICE)
        self._registry.seat(client, room)
        room.add_bot(level, is_stand_in=True)

    def _study(self, party: Party) -> None:
        """Show everyone the next round's pairs. That ends the warm-up of anyone who can be shown them."""
        party.lesson.study(self._deck_of(party), party.settings.cards)
        for key in party.keys:
            if (client := party.members[key].client) is None or client.takes_checks:
                self._registry.unseat(key)
        party.resend()

    def _obey(self, party: Party, command: StartRound | commands.PartyCommand) -> None:
        """Carry out one of the host's commands."""
        if isinstance(command, commands.RemoveMember):
            self._remove(party, _other_member(party, command.name))
        elif isinstance(command, commands.RenameMember):
            party.roster.rename(_other_member(party, command.name), command.new_name)
        elif isinstance(command, commands.SetPartySwitch):
            if command.switch is PartySwitch.LISTED and command.is_on and party.own_deck is not None:
                raise RefusalError(ErrorCode.PARTY_HAS_DECK)
            self._set_switch(party, command.switch, command.is_on)
        elif isinstance(command, commands.SetRounds):
            party.set_rounds(command.rounds)
        elif _is_due(party, self._deck_of(party), command):
            self._move_on(party, command)

    def _move_on(self, party: Party, command: StartRound | commands.PartyCommand) -> None:
        """Start, end or repeat a round, or the whole party. Each of these also ends a pause."""
        if party.live and isinstance(command, AFTER_A_ROUND):  # It only waits for members who are away.
            finish_round(party)
            self._save_report(party)
        self._carry_out(party, command)
        self._set_switch(party, PartySwitch.PAUSED, False)

    def _carry_out(self, party: Party, command: StartRound | commands.PartyCommand) -> None:
        """Do what a command that moves a party on asks for."""
        if isinstance(command, StartRound):
            self._tables.start_round(party)
        elif isinstance(command, commands.StudyRound):
            self._study(party)
        elif isinstance(command, commands.EndCheck):
            party.lesson.check = None
            party.resend()
        elif isinstance(command, commands.CloseParty):
            self._save_report(party)
            self._registry.hosts.close_party(party)
        elif isinstance(command, commands.EndParty):
            party.end()
        elif isinstance(command, commands.EndRound):
            party.cut_short()
        elif isinstance(command, commands.ReplayRound):
            replay_round(party)
        else:
            self._save_report(party)  # It may lack the last few answers.
            party.restart()

    def _remove(self, party: Party, key: bytes) -> None:
        """Take a member to the lobby, and tell them why."""
        client = party.members[key].client
        self._registry.expel(party, key)
        if client is not None:
            self._lobby.enter(client, ErrorCode.REMOVED)

    def _set_switch(self, party: Party, switch: PartySwitch, is_on: bool) -> None:
        """Turn a switch on or off. Then pause or resume every match, to agree with the party's pause."""
        party.set_switch(switch, is_on)
        for room in self._registry.rooms_of(party):
            if room.runner is not None:
                with faults_of(room.code):
                    room.runner.host_pause.switch(PartySwitch.PAUSED in party.switches)

    def update(self, party: Party, is_unsaved: bool) -> None:
        """Move a party on by one tick."""
        now = self._context.clock.now
        party.set_unsaved(is_unsaved)
        self._follow_host(party)
        if party.live is not None:
            self._tables.update(party, party.live)
            self._save_report(party)
        if now % ABSENCE_TICKS == 0:
            self._follow_absences(party)
        has_changed = party.take_change(now)
        if has_changed:
            self._send_changes(party)
        if party.live and (has_changed or now % SCORES_TICKS == 0):
            self._send_scores(party)
        if party.is_closed and not party.live and party.lesson.pupils:
            self._hand_over_answers(party)
        if party.should_close:
            self._close(party)

    def _follow_absences(self, party: Party) -> None:
        """Give up the places of members who have been away for too long, and note if nobody is left."""
        for key in party.roster.overdue(self._context.clock.now):
            self._registry.unseat(key)
            self._registry.leave_party(key)
        self._registry.abandoned.note(party.code, party.is_abandoned)

    def _hand_over_answers(self, party: Party) -> None:
        """Leave a closed party's answers in its report alone, so that deleting the report removes them."""
        self._save_report(party)
        party.lesson.pupils.clear()
        self._registry.mark_changed(party.code)

    def _follow_host(self, party: Party) -> None:
        """Note whether the host is there. A pause ends if nobody is left to end it."""
        hosts, member = self._registry.hosts.clients_of(party), party.members.get(party.owner)
        is_member = not party.has_outside_host and member is not None and member.client is not None
        party.note_host(is_member or bool(hosts), is_member or any(hosts.values()))
        if PartySwitch.PAUSED in party.switches:
            self._set_switch(party, PartySwitch.PAUSED, not party.has_lost_host)

    def _close(self, party: Party) -> None:
        """Close a party, and take any members who are still there to the lobby."""
        if not party.is_closed:
            self._save_report(party)  # It may lack the last few answers.
        for key in party.keys:
            client = party.members[key].client
            self._registry.unseat(key)
            self._registry.leave_party(key)
            if client is not None:
                self._registry.stop_viewing(client)
                self._lobby.enter(client, ErrorCode.PARTY_ENDED)
        self._registry.close(party)

    def _send_changes(self, party: Party) -> None:
        """Store a party that has changed. Update the names in its matches, and send its state and report."""
        registry = self._registry
        registry.mark_changed(party.code)
        registry.show_names(party, {key: member.player for key, member in party.members.items()})
        if not party.is_closed:  # Its host may have deleted the report since.
            self._save_report(party)
        deck = self._deck_of(party)
        party.lesson.follow(deck, party.settings.cards)
        common = common_state(party, deck)
        self._send_to_members(party, common, party.keys)
        for client in registry.hosts.clients_of(party):
            client.send(replace(host_state(party, deck, common), in_room=self._is_in_room(client.key)))

    def _send_to_members(self, party: Party, common: PartyState, keys: Iterable[bytes]) -> None:
        """Send some members their views of a party. A host who is a member also gets the report."""
        in_rooms = {key: self._is_in_room(key) for key in keys}
        for client, state in member_states(party, self._deck_of(party), common, in_rooms):
            if state.in_control and not party.live:
                party.send_report(client, party_reports.report(party))
            client.send(state)

    def _send_scores(self, party: Party) -> None:
        """Send the round's live scores to the members and the hosts who are in no room."""
        everyone = (
            *(member.client for member in party.members.values()),
            *self._registry.hosts.clients_of(party),
        )
        if viewers := [client for client in everyone if client and not self._is_in_room(client.key)]:
            broadcast(self._context.outbox, viewers, party_reports.scores(party))

    def _is_in_room(self, key: bytes) -> bool:
        """Tell whether a player is seated or watching."""
        location = self._registry.location(key)
        return location.room is not None or location.watched is not None


def _is_due(party: Party, deck: PlayableDeck, command: StartRound | commands.PartyCommand) -> bool:
    """Tell whether a command can be carried out now. One that came twice, or late, is ignored."""
    if isinstance(command, commands.CloseParty):
        return True
    due_round = party.round + isinstance(command, StartRound | commands.StudyRound)
    return (
        ACTIONS[type(command)] in host_actions(party, deck)
        and getattr(command, "round", due_round) == due_round
    )


def _other_member(party: Party, name: str) -> bytes:
    """Give the key of a member, other than the owner, who is shown under a name."""
    key = party.roster.key_of(name)
    if key is None or (key == party.owner and not party.has_outside_host):
        raise RefusalError(ErrorCode.NO_SUCH_MEMBER)
    return key
