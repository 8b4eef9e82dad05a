"""Which avatar each player has. It follows from the name alone, so every client shows the same one."""

from collections.abc import Sequence

from fruitflip_shared.names import Player

AVATARS = ("bear", "cat", "chick", "frog", "mouse", "panda", "penguin", "rabbit")  # In `pictures/avatars`.
BOT_AVATAR = "robot"


def avatars_of(players: Sequence[Player]) -> list[str]:
    """Choose by the sum of each name's code points. If an earlier player has that animal, take the next."""
    chosen: list[str] = []
    for player in players:
        index = sum(map(ord, player.name)) % len(AVATARS)
        if AVATARS[index] in chosen:
            index = (index + 1) % len(AVATARS)
        chosen.append(BOT_AVATAR if player.is_bot else AVATARS[index])
    return chosen
