"""A program that imports what a release's `fruitflip_shared` offered still runs."""

import json
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.end_to_end.processes import fruitflip
from tests.releases.api import shape_of

OFFERED = {
    f"{path.stem} {module}": (module, names)
    for path in (Path(__file__).parents[1] / "fixtures" / "api").glob("*.json")
    for module, names in json.loads(path.read_text()).items()
}
OLD_PROGRAM = """
from fruitflip_shared.protocol.listings import Overview
from fruitflip_shared.system import allow_files
from fruitflip_shared.toys.fruit import *
from fruitflip_shared.protocol import upward, wire
from fruitflip_shared.modes import MODES, base, settle
from fruitflip_shared.match import Match
from fruitflip_shared.record import pack
from fruitflip_shared.settings import Wish

join = wire.read_upward(pack(upward.Join(wish=Wish("fruit", 1), door=upward.Door.PRIVATE)))
match = Match(settle(join.wish), bytes(32))
while (last := match.snapshot(0, [(0, 0)])) and match.advance() is not base.News.KNOCK:
    pass
assert match.knock().after(last) == match.snapshot(0, [(0, 0)])
print(match.tick, match.knock().scores, len(SPECIES), [mode.is_race for mode in MODES.values()][:4])
"""


def starts_with(arguments, old):
    return old is None or arguments[: len(old)] == old


@pytest.mark.parametrize(("module", "names"), OFFERED.values(), ids=OFFERED)
def test_a_released_module_has_its_names_and_they_have_their_members_and_arguments(module, names):
    for name, old in names.items():
        value = getattr(import_module(module), name)
        for member, arguments in old.items() if isinstance(old, dict) else ():
            assert starts_with(shape_of(getattr(value, member)), arguments), f"{name}.{member}"
        assert isinstance(old, dict) or starts_with(shape_of(value), old), name


def test_a_program_written_for_the_first_release_prints_what_it_did_then():
    done = fruitflip("-c", OLD_PROGRAM, command=(sys.executable,))
    assert done.stdout == "66 (-5,) 3 [True, False, False, False]\n", done.stderr
