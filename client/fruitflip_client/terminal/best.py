"""`fruitflip best`: the best scores, one a line."""

import sys

from fruitflip_client.errors import UserError
from fruitflip_client.files.best import BestScores
from fruitflip_shared.system.paths import best_folder
from fruitflip_shared.text.printable import printable


def print_best() -> int:
    """Print every score that can be read, name every file that cannot, and give the exit status."""
    scores, status = BestScores(best_folder()), 0
    for name in scores.names():
        try:
            print(printable(name), scores.read(name))
        except UserError as error:
            print(printable(str(error)), file=sys.stderr)
            status = error.exit_status
    return status
