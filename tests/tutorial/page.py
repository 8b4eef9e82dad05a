"""Reading the tutorial's code blocks, and doing what its part two says to a copy of the source.

A block belongs to the last file that the text before it has named: by a link in part one, and by a path
in part two. A `sh` block is a command.
"""

import os
import re
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from fruitflip_shared.game.modes import MODES

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "tutorial.md"
TEXT = PAGE.read_text(encoding="utf-8")
PART_ONE, PART_TWO = TEXT.split("\n## Part two")
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
LINKED_FILE = re.compile(r"\]\(\.\./([\w/]+\.(?:py|js))\)")
EDITED_FILE = re.compile(r"`((?:shared|tests)/[\w/]+\.\w+)`")
MODE = "tug"
# A reader's own clone has the mode in it already, and part two can be followed only once.
NOT_FOLLOWED_YET = pytest.mark.skipif(MODE in MODES, reason="the tutorial has been followed in this clone")


class Block(NamedTuple):
    """One block of code."""

    language: str
    code: str
    path: str  # Of its file, from the top of the repository.
    introduction: str  # The paragraph before it.


def blocks_in(part, naming):
    for found in BLOCK.finditer(part):
        before = part[: found.start()]
        if found[1] != "sh":
            yield Block(*found.groups(), naming.findall(before)[-1], before.strip().rpartition("\n\n")[2])


EXCERPTS = list(blocks_in(PART_ONE, LINKED_FILE))
EDITS = list(blocks_in(PART_TWO, EDITED_FILE))
COMMANDS = [shlex.split(code) for language, code in BLOCK.findall(TEXT) if language == "sh"]


def arguments_after(*start):
    """Give the arguments of the script in the page's one command that starts with some words."""
    (command,) = (command for command in COMMANDS if tuple(command[: len(start)]) == start)
    return command[1:]


def patched(text, diff):
    lines = diff.splitlines(keepends=True)
    before = "".join(line[1:] for line in lines if not line.startswith("+"))
    assert text.count(before) == 1, f"the tutorial's reader cannot find:\n{before}"
    return text.replace(before, "".join(line[1:] for line in lines))


def follow_part_two(folder):
    """Make the page's edits in a copy of `shared`. Give the variables that make a process use that copy."""
    shutil.copytree(ROOT / "shared", folder / "shared")
    for edit in EDITS:
        path = folder / edit.path
        if "Create the file" in edit.introduction:
            assert not (ROOT / edit.path).exists()
            path.parent.mkdir(parents=True, exist_ok=True)
            text = edit.code
        elif edit.language == "diff":
            text = patched(path.read_text(encoding="utf-8"), edit.code)
        else:
            assert "to the end of" in edit.introduction
            text = f"{path.read_text(encoding='utf-8')}\n{edit.code}"
        path.write_text(text, encoding="utf-8")
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder / "shared"), os.getenv("PYTHONPATH")]))}
