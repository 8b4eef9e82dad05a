"""The window's session and the page's session both do what each scenario says."""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

from fruitflip_server.web.mode_facts import mode_facts
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.auth import is_genuine, knows_password
from fruitflip_shared.protocol.client_messages import Heartbeat, Hello
from fruitflip_shared.protocol.codec import read_client_message
from fruitflip_shared.protocol.constants import CLOSE_CODES, CloseCode
from fruitflip_shared.protocol.features import supported
from fruitflip_shared.protocol.server_messages import Closing
from fruitflip_shared.record import pack
from tests.scenarios.messages import NONCE
from tests.scenarios.reading import EVENTS, read_scenarios
from tests.scenarios.window import FIRST_SERVER, IDENTITY, POLLS_PER_SECOND, Window
from tests.web.test_vectors import plain

SCENARIOS = list(read_scenarios())
LOGIN = ("logs in", None)


def events_of(scenario):
    """Give each event's verb and values. The server's messages become bytes."""
    for line in scenario.events:
        is_packed = line.verb == "server sends"
        yield line.verb, [pack(one) if is_packed and type(one) is not bytes else one for one in line.values]


@cache
def play_all_to_the_page():
    job = {
        "identity": {"secret": plain(IDENTITY.secret), "name": IDENTITY.name, "password": IDENTITY.password},
        "link": FIRST_SERVER.link,
        "modes": mode_facts(),
        "pollsPerSecond": POLLS_PER_SECOND,
        "scenarios": [plain(list(events_of(scenario))) for scenario in SCENARIOS],
    }
    command = ["node", Path(__file__).with_name("page.js")]
    done = subprocess.run(command, input=json.dumps(job), capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 0, done.stderr
    return dict(zip((scenario.title for scenario in SCENARIOS), json.loads(done.stdout), strict=True))


def read_action(verb, value):
    """Give an action as a scenario writes it. A login is checked here, since the two clients' differ."""
    if verb != "sends":
        return verb, value
    message = read_client_message(bytes(value))
    if not hasattr(message, "features"):
        return verb, message
    is_window = isinstance(message, Hello)
    assert message.name == IDENTITY.name and knows_password(message, NONCE, IDENTITY.password)
    assert not is_window or is_genuine(message, NONCE)
    assert set(message.features) == set(supported())
    return LOGIN


def action_in(line):
    """Give the action that a line asks for."""
    if line.verb == "client connects":
        return "connects", read_address(line.rest.removeprefix("to ") or FIRST_SERVER.host).url
    return line.verb.removeprefix("client "), line.values[0] if line.rest else None


def without_heartbeats(actions):
    return [action for action in actions if not isinstance(action[1], Heartbeat)]


def check(line, actions, state):
    """Check one line, and give the actions that no line has asked for yet."""
    if line.verb == "expect":
        assert {name: state[name] for name in line.pairs} == line.pairs, line.where
        return actions
    if line.verb == "client does nothing":
        assert actions == [], line.where
        return []
    if line.verb == "client keeps trying":
        assert [verb for verb, _ in actions].count("connects") > 1, line.where
        return [action for action in actions if action[0] not in ("connects", "hangs up")]
    wanted = action_in(line)
    actions = actions if isinstance(wanted[1], Heartbeat) else without_heartbeats(actions)
    assert actions[:1] == [wanted], line.where
    return actions[1:]


@pytest.mark.parametrize(
    ("client", "scenario"),
    [pytest.param(client, one, id=f"{client}: {one.title}") for one in SCENARIOS for client in one.clients],
)
def test_scenario(client, scenario, needs):
    if client == "page":
        needs(shutil.which("node"), "the system package nodejs")
        outcomes = iter(play_all_to_the_page()[scenario.title])
    else:
        window = Window()
        outcomes = (window.play(*event) for event in events_of(scenario))
    actions, state = [], {}
    for line in scenario.lines:
        if line.verb in EVENTS:
            assert without_heartbeats(actions) == [], f"not listed before {line.where}"
            outcome = next(outcomes)
            actions, state = [read_action(*action) for action in outcome["actions"]], outcome["state"]
        else:
            actions = check(line, actions, state)
    assert without_heartbeats(actions) == [], "not listed at the end"


def sent_to_both(verb):
    scenarios = (scenario for scenario in SCENARIOS if len(scenario.clients) > 1)
    return [value for one in scenarios for line in one.events if line.verb == verb for value in line.values]


def test_each_close_code_has_a_scenario():
    assert set(CloseCode) - set(sent_to_both("server closes")) == set()


def test_each_reason_for_closing_has_a_scenario():
    reasons = {message.code for message in sent_to_both("server sends") if isinstance(message, Closing)}
    assert CLOSE_CODES.keys() - reasons == set()
