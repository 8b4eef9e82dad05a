"""Ratings as players see them, and which matches change them."""

from functools import lru_cache

from fruitflip_shared.game.inputs import CLICKS
from fruitflip_shared.game.log import Log
from fruitflip_shared.game.modes import REMEMBERED_SETTINGS, settings_for
from fruitflip_shared.game.settings import MatchOptions, ModeName, Settings
from fruitflip_shared.record import Record, Signed

FIRST_RATING = 1000
PROVISIONAL_MATCHES = 10  # A rating is provisional until it comes from this many matches.
MAX_RATED_PING_MS = 300  # A higher ping may be faked, to gain time.


class Rating(Record, frozen=True):
    """A person's rating in one mode."""

    mode: ModeName
    """The mode."""
    value: Signed = FIRST_RATING
    """The figure that is shown."""
    is_provisional: bool = True
    """Whether it comes from too few matches to be trusted."""

    def __str__(self) -> str:
        """Give the figure, with a question mark while it is provisional."""
        return f"{self.value}?" if self.is_provisional else str(self.value)


def rating_in(mode: str, ratings: tuple[Rating, ...] | None) -> Rating | None:
    """Give a player's rating in one mode, or the first rating if they have none. None means unknown."""
    return None if ratings is None else next((each for each in ratings if each.mode == mode), Rating(mode))


@lru_cache(REMEMBERED_SETTINGS)
def has_rated_settings(settings: Settings) -> bool:
    """Tell whether these are a mode's usual settings for two players. No other settings are rated."""
    return settings == settings_for(MatchOptions(settings.mode))


def was_played(log: Log) -> bool:
    """Tell whether anyone turned a card or hit a fruit. A match without that is not rated."""
    return any(logged.act in CLICKS for _, logged in log.inputs)
