"""News and problems that do not stop play."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from fruitflip_client.trouble import TroubleError
from fruitflip_shared.text import printable


class Notes:
    """The one line along the bottom of the window. It stays until it is dismissed or replaced."""

    def __init__(self) -> None:
        """Say nothing yet."""
        self.text = ""  # One or two sentences.
        self.is_problem = False  # Whether they are bad news.

    def tell(self, news: str) -> None:
        """Show good news."""
        self.text, self.is_problem = printable(news), False

    def warn(self, problem: str) -> None:
        """Show a problem, in the terminal too."""
        self.text, self.is_problem = printable(problem), True
        print(self.text, file=sys.stderr)

    def dismiss(self) -> None:
        """Take the line away."""
        self.text = ""

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Turn a failure into a warning."""
        try:
            yield
        except TroubleError as trouble:
            self.warn(str(trouble))
