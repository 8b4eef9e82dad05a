"""Toasts: short messages that do not stop play."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fruitflip_client.errors import UserError
from fruitflip_client.languages.english import in_english
from fruitflip_shared.text.printable import printable

NEWS_SECONDS = 15


class Toasts:
    """The message along an edge of the window. A warning stays until it is dismissed or replaced."""

    def __init__(self, clock: Callable[[], float]) -> None:
        """Make the holder of the toast, with no message showing."""
        self.text = ""  # The message that is showing. It is blank if there is none.
        self.is_problem = False  # Whether the message is a warning.
        self._clock = clock  # Gives the time in seconds.
        self._told_at = 0.0  # When the last message other than a warning was shown.

    def tell(self, news: str) -> None:
        """Show a message for a while."""
        self.text, self.is_problem = printable(news), False
        self._told_at = self._clock()

    def warn(self, problem: str) -> None:
        """Show a warning, and print it in the terminal too, in English."""
        self.text, self.is_problem = printable(problem), True
        print(printable(in_english(problem)), file=sys.stderr)

    def dismiss(self) -> None:
        """Remove the message."""
        self.text = ""

    def keep_longer(self, seconds: float) -> None:
        """Keep the current message on screen for some more seconds."""
        self._told_at += seconds

    def poll(self) -> bool:
        """Remove a message that has had time to be read, and tell whether that happened now."""
        is_old = bool(self.text) and not self.is_problem and self._clock() - self._told_at > NEWS_SECONDS
        if is_old:
            self.dismiss()
        return is_old

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Catch a UserError in the block, and show it as a warning."""
        try:
            yield
        except UserError as error:
            self.warn(str(error))
