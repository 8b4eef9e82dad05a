"""`fruitflip bot`: one match with no window, over a real socket."""

import secrets
import sys
from contextlib import ExitStack
from random import Random
from time import perf_counter

from fruitflip_client.files.replays import save_replay
from fruitflip_client.launch import Launch
from fruitflip_client.network.child import ChildServer
from fruitflip_client.network.visit import Visit
from fruitflip_client.session.autopilot import Autopilot
from fruitflip_client.session.place import Result
from fruitflip_client.session.session import Session
from fruitflip_client.terminal.picture import TextPicture
from fruitflip_client.trouble import TroubleError
from fruitflip_client.wording import print_result
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.protocol.identity import Identity
from fruitflip_shared.protocol.upward import KEY_BYTES, Join
from fruitflip_shared.settings import DUEL
from fruitflip_shared.ticks import TICKS_PER_SECOND


def run_bot(launch: Launch, level: Level, show: bool) -> None:
    """Play one match with a throwaway key, and print its result."""
    identity = Identity(secrets.token_bytes(KEY_BYTES), launch.name or level.bot_name, True, launch.password)
    address, wish = launch.address, launch.wish
    with ExitStack() as stack:
        if address is None:
            child = ChildServer.private()
            stack.callback(child.stop)
            rival = level if wish is not None and wish.players == DUEL else None
            visit = Visit(identity, child.locate, Join(wish, bot=rival))
        else:
            visit = Visit(identity, lambda: address, Join(wish, launch.code))
        stack.callback(visit.link.wait)
        stack.callback(visit.end)
        result = _play(visit, level, TextPicture(sys.stderr) if show else None)
    print_result(result.replay, launch.in_json)
    if launch.save_replay is not None:
        save_replay(launch.save_replay, result.file)


def _play(visit: Visit, level: Level, picture: TextPicture | None) -> Result:
    """Drive the session until it has a result."""
    session, said = visit.session, ""
    pilot = Autopilot(
        session, lambda started: Bot(SKILLS[level], started.seat or 0, started.settings, Random())
    )
    while not (results := session.take_results()):
        if problem := session.trouble or session.refusal:
            raise TroubleError(problem)
        if (status := _status(session)) not in ("", said):
            print(status, file=sys.stderr, flush=True)
        said = status
        pilot.drive(perf_counter())
        visit.flush()
        if picture is not None and session.play is not None:
            picture.show(session.play, perf_counter())
        visit.pump(wait_seconds=1 / TICKS_PER_SECOND)
    return results[0]


def _status(session: Session) -> str:
    """Say what is being waited for, if anything is."""
    if not session.online:
        return "" if session.way_back() is None else "The link was lost. Reconnecting."
    if session.room is None:
        return "" if session.party is None else f"Waiting for the next round of party {session.party.code}."
    is_alone = session.room.waiting and None in session.room.occupants
    return f"Waiting for an opponent in room {session.room.code}." if is_alone else ""
