"""A finished match that is being looked at, as a replay or as a review."""

from fruitflip_client.session.replay_player import ReplayPlayer
from fruitflip_client.training.review import Moment, Review
from fruitflip_client.training.reviewer import Reviewer
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.ticks import ticks_in
from fruitflip_shared.replay import Replay

LEAD_IN_TICKS = ticks_in(2)  # The replay of a moment starts this long before it.


class Viewing:
    """A replay and its review. Each keeps its place while the other is shown."""

    def __init__(self, replay: Replay, seat: int | None) -> None:
        """Open a finished match, with its replay showing."""
        self.player = ReplayPlayer(replay)  # Runs the replay.
        self.reviewer = Reviewer(replay)  # Computes the review.
        self.seat = seat  # The viewer's own seat, if it is known.
        self.shows_review = False  # Whether the review is on screen, and not the replay.
        self.has_shown_review = False  # Whether closing the replay leads back to the review.
        self.shows_pairs = MODES[replay.log.settings.mode].scores_time  # Whether the graph is of pairs.
        self.listed_seat = seat  # The seat whose moments are listed, or None for both seats.
        self.page = 0  # The open page of the list of moments.
        self.watched: Moment | None = None  # The moment that was last jumped to.

    def prepare(self) -> bool:
        """Do one frame's work on the review and the replay's keyframes. Tell whether there was any to do."""
        if self.reviewer.is_done:
            return self.player.add_keyframe()
        self.reviewer.work()
        self.player.add_keyframe()
        return True

    def show_review(self) -> None:
        """Change to the review."""
        self.shows_review = self.has_shown_review = True

    def listed(self, review: Review) -> list[Moment]:
        """Give the deciding moment, and the moments of the chosen seat."""
        seat, deciding = self.listed_seat, review.deciding
        return [moment for moment in review.moments if seat in (None, moment.seat) or moment is deciding]

    def watch(self, moment: Moment) -> None:
        """Play the replay from just before a moment."""
        self.watched = moment
        self.watch_from(moment.tick)

    def watch_from(self, tick: int) -> None:
        """Play the replay from just before a tick."""
        self.player.seek(tick - LEAD_IN_TICKS)
        self.player.set_running(True)
        self.shows_review = False

    def choose(self, shows_pairs: bool, seat: int | None) -> None:
        """Set what the graph plots, and whose moments are listed."""
        self.page = self.page if seat == self.listed_seat else 0
        self.shows_pairs, self.listed_seat = shows_pairs, seat

    def turn_to(self, page: int) -> None:
        """Show another page of moments."""
        self.page = page
