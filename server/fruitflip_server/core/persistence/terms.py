"""A room's terms and its series as they are stored, in both directions."""

from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.persistence.records import ProposalRecord, RoomRecord, SeriesRecord, TermsRecord
from fruitflip_server.core.room.room import Room
from fruitflip_server.core.room.series import AUTO_HANDICAPS
from fruitflip_server.core.room.terms import OpenProposal, Terms
from fruitflip_shared.game.settings import NO_HANDICAPS
from fruitflip_shared.protocol.server_messages import Series

EVENED_HANDICAPS = {None: None, True: AUTO_HANDICAPS, False: NO_HANDICAPS}  # By an older record's `evens_up`.


def series_record(series: Series | None) -> SeriesRecord | None:
    """Give the record of the series that a match is part of."""
    return None if series is None else SeriesRecord(series.best_of, series.wins, series.draws)


def series_of(record: SeriesRecord | None) -> Series | None:
    """Give the series that a stored match is part of."""
    return None if record is None else Series(record.wins, record.draws, record.best_of)


def terms_record(room: Room) -> TermsRecord:
    """Give the record of a room's terms."""
    series, terms = room.series, room.terms
    proposal = None if terms.proposal is None else _proposal_record(room, terms.proposal)
    return TermsRecord(
        series.best_of, series.first_counted, series.agreed, terms.changes, terms.deck_giver, proposal
    )


def _proposal_record(room: Room, proposal: OpenProposal) -> ProposalRecord:
    """Give the record of an open proposal."""
    seat, (settings, best_of, handicaps, deck) = room.seating.seats.index(proposal.proposer), proposal.terms
    return ProposalRecord(seat, settings, best_of, handicaps, deck.deck_id if deck else None)


def restore_terms(room: Room, record: RoomRecord, proposed_deck: PlayableDeck | None) -> None:
    """Give a room whose seats and deck are back its series and its terms. A proposal needs its deck."""
    series, stored = room.series, record.terms
    series.matches, series.best_of, series.first_counted = (
        record.matches,
        stored.best_of,
        stored.first_counted,
    )
    series.earlier_tally = Series(record.earlier_tally.wins, record.earlier_tally.draws)
    series.earlier, series.agreed = record.earlier, stored.handicaps or EVENED_HANDICAPS[record.evens_up]
    room.terms.changes, room.terms.deck_giver = stored.changes, stored.deck_giver
    if (proposal := stored.proposal) and (proposal.deck is None or proposed_deck is not None):
        terms = Terms(proposal.settings, proposal.best_of, proposal.handicaps, proposed_deck)
        room.terms.proposal = OpenProposal(room.seating.taken[proposal.seat], terms)
