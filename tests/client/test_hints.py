"""The terminal names the flag that helps with a failure."""

import subprocess
import sys

from fruitflip_client.terminal_hints import for_terminal
from fruitflip_shared.errors import ErrorCode, problem


def test_a_wrong_password_names_its_flag_and_a_ban_names_none():
    assert for_terminal(problem(ErrorCode.WRONG_PASSWORD)).endswith("use --password.")
    assert for_terminal(problem(ErrorCode.BANNED)) == problem(ErrorCode.BANNED).sentence


def test_a_game_for_two_that_is_started_alone_suggests_a_bot():
    command = [sys.executable, "-m", "fruitflip_client", "play", "table"]
    assert "add --bot easy" in subprocess.run(command, capture_output=True, text=True, timeout=60).stderr
