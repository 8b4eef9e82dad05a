"""The names of the game's own bots. They are stored and sent in English, and translated when shown."""

import re

from fruitflip_shared.text.catalogue import Language

OWN_BOT = re.compile(r"([A-Z][a-z]+) bot( \(\d+\))?")  # Such as "Easy bot", or "Easy bot (2)".


class BotName(str):
    """The name of a player who is a bot. Only this type marks it, so a person's name is never translated."""

    __slots__ = ()


def bot_name_in(chosen: Language, name: str) -> BotName:
    """Give a bot's name in a language. A name that someone has chosen for their bot stays as it is."""
    found = OWN_BOT.fullmatch(name)
    if found and (key := f"bot-name.{found[1].lower()}") in chosen.forms:
        return BotName(chosen.tr(key) + (found[2] or ""))
    return BotName(name)
