"""What the command line asked for."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from fruitflip_shared.bots.skill import Level
from fruitflip_shared.game.settings import NO_HANDICAP, MatchOptions
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.protocol.client_messages import SINGLE_MATCHES

if TYPE_CHECKING:
    from fruitflip_decks.deck import Deck
    from fruitflip_shared.replay import Replay

DEFAULT_ROUNDS = 3


@dataclass(frozen=True)
class Launch:
    """The checked arguments of a command that plays, or that reaches a server."""

    command: str | None = None
    """The command's name, such as `play` or `doctor`; None for the menu."""
    options: MatchOptions | None = None
    """The mode and its settings, if a mode was named."""
    bot_level: Level | None = None
    """The bot to play against."""
    ghost: "Replay | None" = None
    """The run to race in solo play."""
    handicap: int = NO_HANDICAP
    """This player's factor, in halves; or AUTO_HANDICAP."""
    best_of: int = SINGLE_MATCHES
    """The length of the series to play, if there is one."""
    rounds: int = 0
    """The length of the party to host; 0 for none."""
    opens_browser: bool = True
    """Whether to open that party's page in the browser, as well as printing its address."""
    partner: str | None = None
    """The name of a second person who plays in this window."""
    address: Address | None = None
    """The server to join."""
    code: str | None = None
    """The room to join."""
    name: str | None = None
    """The name to use instead of the profile's."""
    language: str | None = None
    """The code of the window's language for this run."""
    in_json: bool = False
    """Whether results are printed for scripts."""
    host: str | None = None
    """The address to host on; None is every interface."""
    port: int | None = None
    """The port to host on; None is the usual port, or another port if that is taken."""
    database: str | None = None
    """Where a hosted server keeps its records; None is its usual file."""
    password: str = ""
    """The password of the server that is joined or hosted."""
    watch: bool = False
    """Whether to join as a spectator."""
    replay: Path | None = None
    """The replay to show."""
    deck: "Deck | None" = None
    """The player's own cards, for this run."""
    shares_deck: bool = False
    """Whether the rooms that the player opens play with their deck."""
    save_replay: Path | None = None
    """Where to write each finished match's replay."""
    public_url: Address | None = None
    """The address by which friends on other networks reach the hosted server."""
    opens_tunnel: bool = False
    """Whether to open a tunnel as soon as the player hosts."""
    tunnel: str = ""
    """The command of the host's own tunnel."""
