"""Wording a failure for the terminal, where a flag may be the way out."""

from fruitflip_shared.errors import ErrorCode, Problem

HINTS: dict[str, str] = {
    ErrorCode.NEEDS_OPPONENT: "To play a bot, add --bot easy.",
    ErrorCode.WRONG_PASSWORD: "To give the password, use --password.",
}


def for_terminal(problem: Problem | str) -> str:
    """Give a failure's sentence, and then name the flag that helps, if any does."""
    if isinstance(problem, Problem) and problem.code in HINTS:
        return f"{problem.sentence} {HINTS[problem.code]}"
    return str(problem)
