"""`fruitflip replay --verify`: checking that the recorded result follows from the log."""

from pathlib import Path

from msgspec.structs import replace

from fruitflip_client.files.replays import AlteredReplayError, load_replay
from fruitflip_client.printed_results import print_result
from fruitflip_shared.replay import recompute_outcome


def verify_replay(path: Path, in_json: bool) -> None:
    """Print the result as it is worked out again, and fail if the file says otherwise."""
    recorded = load_replay(path)
    outcome = recompute_outcome(recorded)
    if outcome is not None:
        print_result(replace(recorded, outcome=outcome), in_json)
    if outcome != recorded.outcome:
        raise AlteredReplayError(path)
