"""The tutorial is true of the code."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tutorial.page import (
    BLOCK,
    EDITS,
    EXCERPTS,
    LINKED_FILE,
    MODE,
    NOT_FOLLOWED_YET,
    PART_TWO,
    ROOT,
    TEXT,
    arguments_after,
    follow_part_two,
)

METHOD = re.compile(r"`([A-Z]\w+)\.(\w+)`")


def unindented(code):
    return "\n".join(line.strip() for line in code.strip().splitlines())


def source_of(excerpt):
    """Give the method that an excerpt is said to be from, or else its whole file."""
    source = (ROOT / excerpt.path).read_text(encoding="utf-8")
    for owner, name in METHOD.findall(excerpt.introduction)[-1:]:
        (kind,) = (node for node in ast.parse(source).body if getattr(node, "name", "") == owner)
        (method,) = (node for node in kind.body if getattr(node, "name", "") == name)
        return ast.get_source_segment(source, method)
    return source


@pytest.mark.parametrize("excerpt", EXCERPTS, ids=lambda excerpt: Path(excerpt.path).name)
def test_each_excerpt_is_where_the_page_says(excerpt):
    pieces = map(re.escape, unindented(excerpt.code).split("\n...\n"))
    assert re.search("^" + "$.*^".join(pieces) + "$", unindented(source_of(excerpt)), re.M | re.S)


def test_each_name_in_the_text_is_in_a_file_that_the_page_links_to_or_writes():
    linked = [(ROOT / path).read_text(encoding="utf-8") for path in LINKED_FILE.findall(TEXT)]
    words = set(re.findall(r"\w+", " ".join([*linked, *(edit.code for edit in EDITS)])))
    names = re.findall(r"`(\w+(?:\.\w+)?)`", BLOCK.sub("", TEXT))
    assert [name for name in names if not words.issuperset(name.split("."))] == []


def test_part_two_runs_no_command_until_the_mode_has_its_sentences():
    (sentences,) = (edit for edit in EDITS if edit.path.endswith(".pot"))
    assert "```sh" not in PART_TWO.partition(sentences.code)[0]


def run_pytest(folder, *arguments):
    """Follow part two, and run some tests on the result."""
    environment = os.environ | follow_part_two(folder)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-c", "pyproject.toml"]
    command += [f"--basetemp={folder / 'runs'}", *arguments]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr


@NOT_FOLLOWED_YET
def test_part_two_passes_its_own_tests_and_is_played_on_the_windows_screens(tmp_path):
    own, common = arguments_after("scripts/test")
    run_pytest(tmp_path, tmp_path / own, common, "tests/client/ui/with_tug.py", "-k", MODE)
