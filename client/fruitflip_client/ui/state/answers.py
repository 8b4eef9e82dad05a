"""The player's answers in a check, and for how long each is shown once the server has marked it."""

from collections.abc import Callable

from fruitflip_client.session.session import Session
from fruitflip_shared.protocol.lessons import (
    RIGHT_ANSWER_SECONDS,
    WRONG_ANSWER_SECONDS,
    CheckState,
    MarkedAnswer,
)


class Answers:
    """Says whether a check fills the screen, and which answer is being shown."""

    def __init__(self, now: Callable[[], float]) -> None:
        """Create the state of a player who has no check."""
        self.marked: MarkedAnswer | None = None  # The answer that is being shown, if any.
        self._now = now  # Gives the time.
        self._check: CheckState | None = None  # The check, as last heard.
        self._given: int | None = None  # The number of the question that we answered, until it is marked.
        self._marked_until = 0.0  # When the marked answer has been shown for long enough.

    @property
    def is_asking(self) -> bool:
        """Whether there is a question or a marked answer to show."""
        return self._check is not None and (self._check.question or self.marked) is not None

    def give(self, session: Session, choice: int) -> None:
        """Answer the open question."""
        session.answer(choice, self._now())
        self._given = session.state.answered

    def follow(self, check: CheckState | None) -> None:
        """Take in the check's latest state. Only an answer that was given in this window is shown."""
        self._check = check
        if check is None:
            self.marked = self._given = None
        elif self._given is not None and check.number == self._given + 1 and check.last is not None:
            self.marked, self._given = check.last, None
            is_right = check.last.chosen == check.last.right
            self._marked_until = self._now() + (RIGHT_ANSWER_SECONDS if is_right else WRONG_ANSWER_SECONDS)
        elif self._now() >= self._marked_until:
            self.marked = None
