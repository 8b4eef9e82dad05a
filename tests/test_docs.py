"""The docs are true of the code."""

import re
import sys
from pathlib import Path

import pytest

from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.client_messages import Join
from scripts.protocol_tables import PAGE, current_page
from tests.end_to_end.hosting import Guests
from tests.end_to_end.processes import running, serving

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "docs" / "examples" / "bot.py"
EACH_PAGE = pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]), ids=lambda page: page.name
)


def test_the_protocol_tables_are_current():
    assert PAGE.read_text(encoding="utf-8") == current_page(), "run: python scripts/protocol_tables.py"


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@EACH_PAGE
def test_every_link_to_a_heading_finds_it(page):
    links = re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [(to, name) for to, name in links if name not in anchors_of(page.parent / (to or page.name))] == []


def test_the_contents_list_every_page():
    contents = (ROOT / "docs" / "README.md").read_text(encoding="utf-8")
    pages = {page.name for page in (ROOT / "docs").glob("*.md")} - {"README.md"}
    assert [name for name in pages if f"({name})" not in contents] == []


@EACH_PAGE
def test_every_link_leads_to_a_file_and_every_source_file_that_is_named_exists(page):
    text = page.read_text(encoding="utf-8")
    assert [
        link for link in re.findall(r"\]\(([^)#:]+)[)#]", text) if not (page.parent / link).exists()
    ] == []
    folders = [folder for folder in ROOT.iterdir() if folder.is_dir() and not folder.name.startswith(".")]
    sources = [path.as_posix() for folder in folders for path in folder.rglob("*.py")]
    named = re.findall(r"(?<!Create the file )`([a-z_/]+\.py)`", text)
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in sources)] == []


@pytest.mark.long
def test_the_example_bot_imports_nothing_of_ours_and_plays_a_match():
    assert not re.search(r"(from|import) fruitflip", EXAMPLE.read_text())
    with serving("--database", "none") as server, Guests() as guests:
        ann = guests.arrive(server.url, "Ann", Join(MatchOptions("medley", 2, 600), "ROOM"))
        with running(sys.executable, EXAMPLE, server.url, "ROOM") as bot:

            def has_scored():
                scorecard = ann.state.match and ann.state.match.latest.seats[1].scorecard
                return scorecard and scorecard.pairs and sum(scorecard.hits)

            guests.until(has_scored, "a pair and a fruit")
            ann.leave(0)
            printed, errors = bot.communicate(timeout=40)
    assert re.fullmatch(r"scores: -?\d+ -?\d+\n", printed), errors
