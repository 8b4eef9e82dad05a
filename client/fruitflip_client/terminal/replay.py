"""`fruitflip replay` with no window: checking a replay's result, or printing its review."""

from pathlib import Path

from msgspec.structs import replace

from fruitflip_client.errors import UserError
from fruitflip_client.files.replays import load_replay
from fruitflip_client.printed_results import print_result
from fruitflip_client.training.reviewer import review_of
from fruitflip_client.training.wording import review_as_json, review_as_text
from fruitflip_shared.replay import recompute_outcome

ALTERED = "The result recorded in {path} does not follow from its moves. It has been altered."


def verify_replay(path: Path, in_json: bool) -> None:
    """Print the result as it is worked out again, and fail if the file says otherwise."""
    recorded = load_replay(path)
    outcome = recompute_outcome(recorded)
    if outcome is not None:
        print_result(replace(recorded, outcome=outcome), in_json)
    if outcome != recorded.outcome:
        raise UserError(ALTERED.format(path=path))


def print_review(path: Path, in_json: bool) -> None:
    """Print the review of a replay's file."""
    review = review_of(load_replay(path))
    if review is None:
        raise UserError(ALTERED.format(path=path))
    print(review_as_json(review) if in_json else review_as_text(review))
