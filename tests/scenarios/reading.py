"""Reading the scenario files, whose lines README.md describes."""

import re
from pathlib import Path
from string import Template
from typing import NamedTuple

from fruitflip_shared.protocol import client_messages, server_messages
from tests.scenarios import messages

NAMES = vars(client_messages) | vars(server_messages) | vars(messages)
EVENTS = (
    *("start", "reload", "player asks", "player turns off challenges"),
    *("server sends", "server closes", "wait", "sleep", "random"),
)
CHECKS = (
    *("client connects", "client logs in", "client sends", "client hangs up"),
    *("client keeps trying", "client does nothing", "expect"),
)
LINE = re.compile(
    f"({'|'.join(('scenario', 'steps', 'given', 'with', 'only page', *EVENTS, *CHECKS))})(?: (.*))?"
)


class Line(NamedTuple):
    """One line of a scenario, and its place in the files."""

    where: str
    verb: str
    rest: str

    @property
    def values(self):
        """The rest of the line, read as Python expressions."""
        return eval(f"[{self.rest}]", NAMES)

    @property
    def pairs(self):
        """The rest of the line, read as NAME=VALUE."""
        return dict(pair.split("=") for pair in self.rest.split())


class Scenario(NamedTuple):
    """A scenario that is ready to play, and the clients that it is for."""

    title: str
    lines: list[Line]
    clients: tuple[str, ...]

    @property
    def events(self):
        return [line for line in self.lines if line.verb in EVENTS]


def read_lines():
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for number, text in enumerate(map(str.strip, path.read_text(encoding="utf-8").splitlines()), 1):
            if text and not text.startswith("#"):
                found = LINE.fullmatch(text)
                assert found, f"{path.name}:{number} cannot be read"
                yield Line(f"{path.name}:{number}", found[1], found[2] or "")


def with_givens(title, blocks):
    """Give a scenario's lines, with the lines of the scenarios that it builds on."""
    for line in blocks[title]:
        yield from with_givens(line.rest, blocks) if line.verb == "given" else [line]


def read_scenarios():
    blocks, titles = {}, []
    for line in read_lines():
        if line.verb in ("scenario", "steps"):
            assert line.rest not in blocks, f"{line.where} repeats a title"
            block = blocks[line.rest] = []
            titles += [line.rest] if line.verb == "scenario" else []
        else:
            block.append(line)
    for title in titles:
        lines = list(with_givens(title, blocks))
        clients = ("page",) if any(line.verb == "only page" for line in lines) else ("window", "page")
        steps = [line for line in lines if line.verb in EVENTS + CHECKS]
        for row in [line for line in lines if line.verb == "with"] or [Line("", "with", "")]:
            filled = [step._replace(rest=Template(step.rest).substitute(row.pairs)) for step in steps]
            yield Scenario(f"{title} {row.rest}".strip(), filled, clients)
