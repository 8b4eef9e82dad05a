"""`fruitflip replay --review`: what can be learnt from a match, with no window."""

from pathlib import Path

from fruitflip_client.files.replays import AlteredReplayError, load_replay
from fruitflip_client.training.reviewer import review_of
from fruitflip_client.training.wording import review_as_json, review_as_text


def print_review(path: Path, in_json: bool) -> None:
    """Print the review of a replay's file."""
    review = review_of(load_replay(path))
    if review is None:
        raise AlteredReplayError(path)
    print(review_as_json(review) if in_json else review_as_text(review))
