"""Describing a room to one viewer: the facts, and the conclusions that follow from them."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.match.runner import MatchRunner
from fruitflip_server.core.match.seat import Seat
from fruitflip_server.core.room.facts import RoomFacts
from fruitflip_server.core.room.series import MatchSeries
from fruitflip_server.core.room.status import RoomKind
from fruitflip_server.core.room.terms import RoomTerms, Terms
from fruitflip_shared.conclusions.absence import absence_notice
from fruitflip_shared.conclusions.actions import (
    Abilities,
    actions_after,
    leave_warning,
    leaving_forfeits,
    live_actions,
    main_action,
    waiting_actions,
)
from fruitflip_shared.conclusions.notices import Notice, live_notice, next_step, waiting_notice
from fruitflip_shared.conclusions.series import Rivalry, record_against, standing, tally_after
from fruitflip_shared.conclusions.terms import DeckChange, proposal_notice, terms_of
from fruitflip_shared.conclusions.viewer import NOBODY, Viewer
from fruitflip_shared.game.modes import REMEMBERED_SETTINGS, settings_for
from fruitflip_shared.game.settings import DUEL, ENDLESS, MatchOptions, Settings, options_for
from fruitflip_shared.protocol.server_messages import Proposal, RoomState, SaveStatus, Series
from fruitflip_shared.text.printable import printable
from fruitflip_shared.text.sentence import Sentence, sentence


class Encounter(NamedTuple):
    """Two people in a room, at one point in their matches."""

    keys: tuple[bytes, ...]
    """Their keys, in seat order."""
    stored_match: str | None
    """The id of the room's latest match, once its result is stored."""


class Description:
    """Makes the `RoomState` that each of a room's viewers is sent."""

    def __init__(self, room: RoomFacts, series: MatchSeries, terms: RoomTerms) -> None:
        """Create the description of a room whose players' record has not been read."""
        self._rivalry: tuple[Encounter, Rivalry] | None = None  # The first seat's record, and when it held.
        self._room = room  # The room that is described.
        self._series = series  # Has the tally, and the handicaps.
        self._terms = terms  # Has any open proposal.

    @property
    def encounter(self) -> Encounter:
        """Whose record against each other the room is to show, and from when."""
        last = self._room.runner
        saved = last.ending.saved if last else None
        is_stored = saved is not None and saved.save_status is SaveStatus.SAVED
        return Encounter(tuple(self._room.seating.keys), saved.match_id if saved and is_stored else None)

    @property
    def rivalry(self) -> Rivalry | None:
        """The first seat's record against the second, unless it is unknown or out of date."""
        return self._rivalry[1] if self._rivalry and self._rivalry[0] == self.encounter else None

    def note_rivalry(self, encounter: Encounter, rivalry: Rivalry) -> None:
        """Keep a record that the store has given."""
        self._rivalry = (encounter, rivalry)

    def state_for(self, own: Seat | None, in_party: bool) -> RoomState:
        """Describe the room to one of its seats, or with None to a spectator."""
        shown = self._room.runner if own is None or own.follows_match else None
        state = self._facts(own, shown, in_party)
        if self._room.board and own is not None:
            state = self._with_lesson(state, own)
        if shown is not None and shown.is_live and own is not None:
            state = _with_early_result(state, shown)
        if self._room.kind is RoomKind.ORDINARY:
            state = self._with_terms(state, own, shown)
        state = replace(state, notice=tuple(self._notice(state, own, shown)))
        return state if own is None else self._with_actions(state, own, shown)

    def _facts(self, own: Seat | None, shown: MatchRunner | None, in_party: bool) -> RoomState:
        """Describe the room with no sentences or actions."""
        room, seats, tally = self._room, self._room.seating.seats, self._series.tally()
        has_high_ping = shown is not None and shown.ending.has_high_ping and room.is_rated
        has_tally = (any(tally.wins) or tally.draws) and (shown is not None or room.seating.is_full)
        return RoomState(
            room.code,
            room.settings if shown is None else replace(room.settings, venue=shown.match.settings.venue),
            seat=None if own is None else seats.index(own),
            occupants=tuple(seat.occupant(room.settings.mode) if seat else None for seat in seats),
            waiting=shown is None,
            in_party=in_party,
            has_stand_in=room.seating.stand_in is not None,
            is_rated=room.is_rated and not has_high_ping,
            series=tally if has_tally else None,
            evened=self._series.evened_handicaps(),
            has_high_ping=has_high_ping,
            may_use_deck=own is not None and self._terms.may_use_deck(own),
            sample=room.deck.sample(room.settings),
            stage=self._terms.stage,
            best_of=self._series.best_of,
            may_replace_deck=own is not None and self._terms.may_replace_deck(own),
            options=_options_behind(room.settings),
            leave_warning=leave_warning(tally) if own is not None and room.seating.is_full else None,
        )

    def _with_lesson(self, state: RoomState, own: Seat) -> RoomState:
        """Add what a player needs to know of the lesson that has chosen the room's pairs."""
        visit, has_sides = self._room.visit, any(pair.front != pair.back for pair in self._room.board)
        state = replace(state, leads_to_check=bool(has_sides and own.client and own.client.takes_checks))
        if visit is None or own.key is None:
            return state
        check = None if visit.pupil.answers is None else visit.check.state(own.key, visit.pupil)
        return replace(state, practice_link=visit.code, check=check)

    def _with_terms(self, state: RoomState, own: Seat | None, shown: MatchRunner | None) -> RoomState:
        """Add the terms, the standing and the record. Only the players are shown a proposal."""
        terms, proposal, viewer = self._terms.current, None, _among_occupants(state)
        if own is not None and (proposed := self._terms.proposal):
            terms, seat = proposed.terms, self._room.seating.seats.index(proposed.proposer)
            proposal = Proposal(seat, terms.settings, terms.best_of, _name_of(terms.deck) or "")
        rivalry = None if state.seat is None or state.early_result else self.rivalry
        return replace(
            state,
            deck_name=_name_of(self._room.own_deck) or "",
            proposal=proposal,
            terms=tuple(terms_of(viewer, terms.settings, _name_of(terms.deck))),
            standing=tuple(_standing(state, shown)),
            record=None if rivalry is None else _record(viewer, rivalry),
        )

    def _notice(self, state: RoomState, own: Seat | None, shown: MatchRunner | None) -> Notice:
        """Give the notice. An open proposal, or the answer to one, comes before anything else."""
        if state.proposal is not None and (proposed := self._terms.proposal):
            change = self._deck_change(proposed.terms)
            return proposal_notice(state, state.proposal, _among_occupants(state), change)
        other = self._room.seating.other_than(own) if own and self._terms.was_declined(own) else None
        declined = [] if other is None else [sentence("proposal.declined", name=other.player.label)]
        return [*declined, *_match_notice(state, shown)]

    def _deck_change(self, proposed: Terms) -> DeckChange:
        """Say what some terms would do to the deck."""
        if proposed.deck is self._room.own_deck:
            return DeckChange.NONE
        return DeckChange.REMOVED if proposed.deck is None else DeckChange.OTHER

    def _with_actions(self, state: RoomState, own: Seat, shown: MatchRunner | None) -> RoomState:
        """Add what a player can do now, and what leaving would cost."""
        can, forfeits = Abilities(own.says_ready, self._terms.may_propose(own)), False
        if shown is None:
            actions = tuple(waiting_actions(state, can))
        elif shown.is_live:
            actions = tuple(live_actions(state, shown.audience.situation, can))
            forfeits = leaving_forfeits(state, shown.audience.situation)
        else:
            actions = tuple(actions_after(state, _among_players(state, shown), can))
        return replace(
            state, actions=actions, main_action=main_action(state, actions), leaving_forfeits=forfeits
        )


def _among_occupants(state: RoomState) -> Viewer:
    """Give a state's viewer, among those who would play the next match."""
    return Viewer(
        state.settings, tuple(each.player if each else NOBODY for each in state.occupants), state.seat
    )


def _among_players(state: RoomState, shown: MatchRunner) -> Viewer:
    """Give a state's viewer, among the players of the match on screen."""
    return Viewer(shown.match.settings, shown.players, state.seat)


def _name_of(deck: PlayableDeck | None) -> str | None:
    """Give the name of the players' own deck, safe to show; or None if they have none."""
    return None if deck is None else printable(deck.name)


def _with_early_result(state: RoomState, live: MatchRunner) -> RoomState:
    """Give the winner of a race their result, and count it in their tally, while the loser plays on."""
    winner = live.audience.situation.decided
    if winner is None or winner != state.seat:
        return state
    series = tally_after(state.series or Series(best_of=state.best_of), live.match.decided_outcome())
    return replace(state, early_result=live.ending.early_result(winner, live.players), series=series)


def _standing(state: RoomState, shown: MatchRunner | None) -> Notice:
    """Say how the tally stands. A warm-up is no part of a series, and a series ends if a player leaves."""
    if state.has_stand_in:
        return []
    tally = state.series or Series(best_of=state.best_of)
    if shown is None:
        return standing(_among_occupants(state), tally)
    if None in state.occupants and tally.winner is None:
        tally = Series(tally.wins, tally.draws)
    return standing(_among_players(state, shown), tally)


def _record(viewer: Viewer, first_seats: Rivalry) -> Sentence:
    """Give a player's record against the other, from that of the first seat."""
    won, drew, lost = first_seats
    if viewer.seat == 0:
        return record_against(viewer.players[1].label, (won, drew, lost))
    return record_against(viewer.players[0].label, (lost, drew, won))


def _match_notice(state: RoomState, shown: MatchRunner | None) -> Notice:
    """Give the notice that follows from the match on screen, or from there being none."""
    if shown is None:
        return [waiting_notice(state)]
    viewer, ending = _among_players(state, shown), shown.ending
    if shown.is_live:
        return live_notice(state, viewer, shown.audience.situation)
    return [
        *absence_notice(viewer, ending.absentees, shown.is_patient),
        *next_step(state, viewer, ending.stop),
    ]


@lru_cache(REMEMBERED_SETTINGS)
def _options_behind(settings: Settings) -> MatchOptions:
    """Give the options that lead to some settings. A mode's own length is left out, so it suits any mode."""
    usual = replace(options := options_for(settings), seconds=None)
    return (
        usual
        if settings.seconds == settings_for(usual).seconds
        or (settings.players, settings.seconds) == (DUEL, ENDLESS)
        else options
    )
