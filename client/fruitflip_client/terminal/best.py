"""`fruitflip best`: the best scores, one a line."""

import sys

from fruitflip_client.files.best import BestScores
from fruitflip_client.trouble import TroubleError
from fruitflip_shared.home import best_folder
from fruitflip_shared.text import printable


def print_best() -> int:
    """Print every score that can be read, name every file that cannot, and give the exit status."""
    scores, status = BestScores(best_folder()), 0
    for name in scores.names():
        try:
            print(printable(name), scores.read(name))
        except TroubleError as trouble:
            print(printable(str(trouble)), file=sys.stderr)
            status = trouble.exit_status
    return status
