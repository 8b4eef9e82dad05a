"""A match's result: its replay, whether it is rated, and the messages that announce it."""

from msgspec.structs import replace

from fruitflip_server.core.match.lag_compensation import LagCompensator
from fruitflip_shared.conclusions.absence import absentees_in
from fruitflip_shared.conclusions.notices import RoundStop
from fruitflip_shared.conclusions.result import conclude, save_note
from fruitflip_shared.conclusions.series import tally_after
from fruitflip_shared.game.log import log_of
from fruitflip_shared.game.outcome import Outcome
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.conclusions import Conclusion
from fruitflip_shared.protocol.server_messages import Beaten, Finished, Saved, Series
from fruitflip_shared.replay import MAX_CLOSE_LOSSES, CloseLoss, Replay, write_replay


class Ending:
    """The result of one match. It is fixed first, then stored, and only then announced."""

    def __init__(self, match_id: str, compensator: LagCompensator) -> None:
        """Create the ending of a match that is still running."""
        self.replay: Replay | None = None  # The match's record, once the match has ended.
        self.finished: Finished | None = None  # The message for spectators, once the result is announced.
        self.saved: Saved | None = None  # Whether the result is stored, once that is announced.
        self.has_high_ping = False  # Whether a high ping keeps the match from being rated.
        self.stop: RoundStop | None = None  # Why a party has stopped the match, if it has.
        self.absentees: tuple[int, ...] = ()  # The seats that ended the match by staying away.
        self.series: Series | None = None  # How the series stood before the match, if it is part of one.
        self.is_visit = False  # Whether the match is the board of a practice link.
        self._early: Replay | None = None  # A race as it stood when its winner was first shown the result.
        self._match_id = match_id  # The match's unique id.
        self._compensator = compensator  # Has the match, and the pings.
        self._close_losses: list[CloseLoss] = []  # The hits that came just too late, for the replay.

    def note_close_loss(self, seat: int, beaten: Beaten) -> None:
        """Record that a seat has just lost a fruit to the other seat."""
        if len(self._close_losses) < MAX_CLOSE_LOSSES:
            tick = self._compensator.match.tick
            self._close_losses.append(CloseLoss(tick, seat, beaten.kind, beaten.by_ms))

    def fix(self, players: tuple[Player, ...], stored: Replay | None) -> None:
        """Make the replay of a match that is over, or use the replay that was stored before a restart."""
        match = self._compensator.match
        if self.stop is not None:
            match.award_to_leader()
        assert match.outcome is not None
        self.replay = stored or self._make_replay(match.outcome, players)
        self.absentees = absentees_in(self.replay)
        self.has_high_ping |= self._gained_by_high_ping(self.replay.outcome.winner)

    def _make_replay(self, outcome: Outcome, players: tuple[Player, ...]) -> Replay:
        """Make the record of the match as far as it has run."""
        pings, log = self._compensator.peak_pings(), log_of(self._compensator.match)
        return Replay(self._match_id, players, pings, outcome, log, tuple(self._close_losses))

    def early_result(self, winner: int, players: tuple[Player, ...]) -> Conclusion:
        """Give the result for the winner of a race that goes on. It stays as it was first given."""
        self._early = self._early or self._make_replay(self._compensator.match.decided_outcome(), players)
        return self._conclude(replace(self._early, players=players), winner)

    def _series_after(self, outcome: Outcome) -> Series | None:
        """Give how the series stands after the match, if it is part of one."""
        return None if self.series is None else tally_after(self.series, outcome)

    def _conclude(self, result: Replay, seat: int | None) -> Conclusion:
        """Work out what a result shows to a seat, or with None to a spectator."""
        return conclude(result, seat, self._series_after(result.outcome), self.is_visit)

    def _gained_by_high_ping(self, winner: int | None) -> bool:
        """Tell whether a seat won or drew with a ping that was too high for most of its clicks."""
        trackers = self._compensator.trackers
        return len(trackers) == DUEL and any(
            tracker.mostly_had_high_ping and winner in (seat, None) for seat, tracker in enumerate(trackers)
        )

    def reveal(self) -> None:
        """Make the message that announces the result. From now on the match is no longer live."""
        replay = self.replay
        assert replay is not None
        conclusion, series = self._conclude(replay, None), self._series_after(replay.outcome)
        self.finished = Finished(replay.outcome, replay.pings_ms, write_replay(replay), conclusion, series)

    def rename(self, players: tuple[Player, ...]) -> None:
        """Change the names in the result, if there is a result."""
        if self.replay is not None:
            self.replay = replace(self.replay, players=players)
        if self.finished is not None:
            self.reveal()

    def finished_for(self, seat: int | None) -> Finished:
        """Give the announced result as a seat is shown it, or with None as a spectator is shown it."""
        assert self.finished is not None and self.replay is not None
        return (
            self.finished
            if seat is None
            else replace(self.finished, conclusion=self._conclude(self.replay, seat))
        )

    def saved_for(self, seat: int | None) -> Saved:
        """Give the message that says whether the result is stored, and what it did to a seat's rating."""
        assert self.saved is not None
        return replace(self.saved, note=save_note(self.saved, seat))
