"""Made-up results, for the store's tests and its benchmark."""

from fruitflip_server.core.persistence.jobs import Circumstances, SaveResult
from fruitflip_shared.game.inputs import Act, Input
from fruitflip_shared.game.log import RULES_VERSION, Log
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.outcome import Ended, Outcome
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import Scorecard
from fruitflip_shared.names import Player
from fruitflip_shared.replay import Replay, write_replay

PUBLIC = Circumstances(readers=None, is_ranked=True)
A_HIT = ((0, Input(Act.HIT)),)


def key_of(name):
    return name.encode().ljust(32, b".")


def result(
    number,
    names,
    winner=0,
    mode="fruit",
    seconds=None,
    scores=(500, 400),
    ended=Ended.TIME,
    inputs=A_HIT,
    circumstances=PUBLIC,
):
    """A name that ends in "bot" is one. Anything after a slash tells keys apart, and is not shown."""
    players = tuple(Player(name.partition("/")[0], name.endswith("bot")) for name in names)
    scorecards = tuple(Scorecard(score, 0, 0, (0, 0, 0), 0, 0, None) for score in scores[: len(names)])
    outcome = Outcome(ended, winner if len(names) == 2 else None, 0, scorecards)
    log = Log(RULES_VERSION, settings_for(MatchOptions(mode, len(names), seconds)), bytes(32), 0, inputs)
    replay = Replay(f"{number:016x}", players, (0,) * len(names), outcome, log)
    return SaveResult(
        replay,
        write_replay(replay),
        tuple(None if name.endswith("bot") else key_of(name) for name in names),
        circumstances,
    )
