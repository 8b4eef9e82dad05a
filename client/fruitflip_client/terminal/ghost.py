"""`fruitflip play --ghost`: finding the run to race, before any window opens."""

from contextlib import closing
from pathlib import Path

from fruitflip_client.errors import UserError
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.progress import Progress
from fruitflip_client.files.replays import load_replay
from fruitflip_client.training.ghost import check_ghost
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.replay import Replay
from fruitflip_shared.system.paths import profile_folder

BEST = "best"


def find_ghost(source: str, asked: MatchOptions, name: str | None) -> Replay:
    """Give the run in a file, or else the best run of the profile that the window will use."""
    if source.lower() == BEST:
        with closing(Profiles(profile_folder(), name)) as profiles:
            return Progress(profiles).best_run(settings_for(asked))
    run = load_replay(Path(source))
    check_ghost(run, source, asked.mode, asked.seconds, asked.cards)
    if asked.gentle and not run.log.settings.gentle:
        raise UserError(f"{source} is not a replay of gentle play. Leave out --gentle to race it.")
    return run
