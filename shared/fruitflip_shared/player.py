"""Someone, as others see them."""

from fruitflip_shared.record import Record
from fruitflip_shared.text import check_name


class Player(Record, frozen=True):
    """A name is only a label: it is the key that is the player, and that is never shown."""

    name: str
    """Unlike that of anyone else who is on the server at the time."""
    is_bot: bool
    """Whether a program is playing."""

    def __post_init__(self) -> None:
        """Refuse a name that is not safe to show."""
        check_name(self.name)
