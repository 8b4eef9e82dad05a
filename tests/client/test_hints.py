"""The terminal names the flag that helps with a failure."""

from fruitflip_client.terminal_hints import for_terminal
from fruitflip_shared.errors import ErrorCode, problem


def test_a_wrong_password_names_its_flag_and_a_ban_names_none():
    assert for_terminal(problem(ErrorCode.WRONG_PASSWORD)).endswith("use --password.")
    assert for_terminal(problem(ErrorCode.BANNED)) == problem(ErrorCode.BANNED).sentence
