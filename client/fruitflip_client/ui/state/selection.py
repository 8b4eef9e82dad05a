"""The mode and settings that are selected in the menu and the lobby."""

from dataclasses import dataclass

from fruitflip_client.files.last_game import Company
from fruitflip_client.launch import DEFAULT_ROUNDS
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import DEFAULT_CARDS, NO_HANDICAP, SOLO, MatchOptions
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES

# What a player can choose from, in the window and on the page.
LENGTHS = (None, 30, 60, 120, 300)  # In seconds. None is the mode's usual length.
FIXED_HANDICAPS = (3, 4, 6, 10, 20)  # In halves: 3 multiplies a score by 1.5.
ROUND_COUNTS = (1, 2, 3, 4, 5, 7, 10)


@dataclass
class Selection:
    """The selected options, which last from screen to screen."""

    company: Company = Company.ME
    """Who is playing."""
    mode: str = "memory"
    """The mode's name."""
    cards: int = DEFAULT_CARDS
    """The size of the board."""
    seconds: int | None = None
    """The length in seconds. None is the mode's usual length."""
    rounds: int = DEFAULT_ROUNDS
    """The number of rounds in a party."""
    gentle: bool = False
    """Whether to play gently."""
    handicap: int = NO_HANDICAP
    """What the helped player's score is multiplied by, in halves, or else AUTO_HANDICAP."""
    helped: int = 0
    """The seat that gets the handicap, where both players are known. Otherwise this player gets it."""
    partner: str = ""
    """The name of the second person in this window."""
    best_of: int = SINGLE_MATCHES
    """The length of a series."""

    @property
    def can_be_endless(self) -> bool:
        """Whether solo play in this mode can go on without a time limit."""
        return not MODES[self.mode].has_board

    @property
    def can_be_solo(self) -> bool:
        """Whether the mode has solo play."""
        return SOLO in MODES[self.mode].players

    def options(self, players: int) -> MatchOptions:
        """Give the selected options, for a match with a number of players."""
        return MatchOptions(self.mode, players, self.seconds, self.cards, self.gentle)

    def select(self, option: str, value: object) -> None:
        """Change an option, by its field's name."""
        setattr(self, option, value)
