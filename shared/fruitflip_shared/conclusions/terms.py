"""A room's terms in words: its deck and handicaps, and what a proposal would change."""

from collections.abc import Iterator
from enum import Enum

from fruitflip_shared.conclusions.figures import handicap_sign
from fruitflip_shared.conclusions.series import keeps_tally
from fruitflip_shared.conclusions.viewer import NOBODY, Viewer
from fruitflip_shared.game.modes import MODES, settings_for
from fruitflip_shared.game.settings import DEFAULT_CARDS, ENDLESS, MatchOptions, Settings
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES
from fruitflip_shared.protocol.server_messages import Proposal, RoomState, Series
from fruitflip_shared.text.sentence import Sentence, sentence


class DeckChange(Enum):
    """What a proposal would do to the room's deck. The value is the key of the sentence that says so."""

    NONE = ""  # The deck stays.
    OTHER = "proposal.deck"  # The proposer's deck takes its place.
    REMOVED = "proposal.no-deck"  # The server's own cards take its place.


def terms_of(viewer: Viewer, settings: Settings, deck_name: str | None) -> list[Sentence]:
    """Name the players' own deck, if there is one, and say whom any handicap helps."""
    automatic = [sentence("terms.auto-handicap")] if settings.auto_handicap else []
    return [*_deck(settings, deck_name), *automatic, *handicap_sentences(viewer, settings)]


def _deck(settings: Settings, name: str | None) -> list[Sentence]:
    """Name a deck, if the game has cards."""
    if name is None or not settings.cards:
        return []
    return [sentence("terms.deck", name=name) if name else sentence("terms.unnamed-deck")]


def handicap_sentences(viewer: Viewer, settings: Settings) -> Iterator[Sentence]:
    """Say whom the handicaps help, and who must rest after each fruit."""
    for seat, handicap in enumerate(settings.handicaps):
        if not (sign := handicap_sign(handicap, settings)):
            continue
        if viewer.players[seat] is NOBODY:
            yield sentence("terms.newcomer-helped", sign=sign)
        else:
            yield viewer.about(seat, "notice.helped", sign=sign)
    stronger = settings.handicaps.index(min(settings.handicaps))
    if settings.rest_ticks and MODES[settings.mode].has_field and viewer.players[stronger] is not NOBODY:
        yield viewer.about(stronger, "notice.rests")


def proposal_notice(room: RoomState, proposal: Proposal, viewer: Viewer, deck: DeckChange) -> list[Sentence]:
    """Say who is to answer a proposal, and all that it would change."""
    if proposal.seat == room.seat:
        first = sentence("proposal.waiting", name=viewer.players[1 - proposal.seat].label)
    else:
        first = sentence("proposal.made", name=viewer.players[proposal.seat].label)
    cards = [sentence(deck.value)] if deck.value else []
    game, handicap = _game(room.settings, proposal.settings), _handicap(room.settings, proposal.settings)
    return [first, *game, *_series(room, proposal.best_of), *cards, *handicap]


def _game(now: Settings, proposed: Settings) -> Iterator[Sentence]:
    """Say how the mode, the board, the length and gentle play would change."""
    is_other_mode = proposed.mode != now.mode
    if is_other_mode:
        yield sentence(f"proposal.mode.{proposed.mode}")
    if proposed.cards not in (0, now.cards or DEFAULT_CARDS):
        yield sentence("proposal.cards", count=proposed.cards)
    if proposed.seconds != (_usual_seconds(proposed) if is_other_mode else now.seconds):
        is_endless = proposed.seconds == ENDLESS
        yield (
            sentence("proposal.endless")
            if is_endless
            else sentence("proposal.seconds", count=proposed.seconds)
        )
    if proposed.gentle != now.gentle:
        yield sentence("proposal.gentle" if proposed.gentle else "proposal.not-gentle")


def _usual_seconds(settings: Settings) -> int:
    """Give the length that a game has if none is chosen."""
    options = MatchOptions(settings.mode, settings.players, None, settings.cards or None, settings.gentle)
    return settings_for(options).seconds


def _series(room: RoomState, best_of: int) -> list[Sentence]:
    """Say how the series would change, and whether the wins so far would be kept."""
    if best_of == room.best_of:
        return []
    if best_of == SINGLE_MATCHES:
        return [sentence("proposal.no-series")]
    is_kept = keeps_tally(room.series or Series(), best_of)
    return [sentence("proposal.series" if is_kept else "proposal.new-series", length=best_of)]


def _handicap(now: Settings, proposed: Settings) -> list[Sentence]:
    """Say so if the handicaps would change."""
    if now.auto_handicap == proposed.auto_handicap and (
        now.auto_handicap or now.handicaps == proposed.handicaps
    ):
        return []
    return [sentence("proposal.handicap" if proposed.has_handicap else "proposal.no-handicap")]
