"""`fruitflip bot`: matches with no window, over a real socket."""

import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from random import Random
from time import perf_counter

from msgspec.structs import replace

from fruitflip_client.errors import UserError
from fruitflip_client.files.replays import save_replay
from fruitflip_client.hosting.child_server import ChildServer
from fruitflip_client.hosting.deck_upload import WAIT_FOR_UPLOAD, upload_of
from fruitflip_client.launch import Launch
from fruitflip_client.network.client import Client
from fruitflip_client.printed_results import print_result
from fruitflip_client.session.autopilot import Autopilot
from fruitflip_client.session.session import Session
from fruitflip_client.session.state import Result
from fruitflip_client.terminal.picture import TextPicture
from fruitflip_client.terminal_hints import for_terminal
from fruitflip_decks.deck import Deck
from fruitflip_shared.bots.bot import Bot
from fruitflip_shared.bots.skill import SKILLS, Level
from fruitflip_shared.game.settings import DUEL
from fruitflip_shared.game.ticks import TICKS_PER_SECOND
from fruitflip_shared.protocol.auth import Identity
from fruitflip_shared.protocol.client_messages import KEY_BYTES, Join
from fruitflip_shared.text.catalogue import tr


def run_bot(launch: Launch, level: Level, show: bool, matches: int | None) -> None:
    """Play with a throwaway key, and print each result. With no number of matches, finish one series."""
    identity = Identity(secrets.token_bytes(KEY_BYTES), launch.name or level.bot_name, True, launch.password)
    address, options = launch.address, launch.options
    join = Join(options, launch.code, handicap=launch.handicap, best_of=launch.best_of)
    with ExitStack() as stack:
        if address is None:
            child = ChildServer.private()
            stack.callback(child.stop)
            bot_level = level if options is not None and options.players == DUEL else None
            client = Client(identity, child.locate, replace(join, code=None, bot=bot_level))
        else:
            client = Client(identity, lambda: address, WAIT_FOR_UPLOAD if launch.deck else join)
        stack.callback(client.thread.wait)
        stack.callback(client.end)
        if launch.deck is not None:
            _open_room_with(launch.deck, client, join)
        results = _play(client, level, TextPicture(sys.stderr) if show else None)
        for result in _one_series(results) if matches is None else islice(results, matches):
            print_result(result.replay, launch.in_json, result.series)
            if launch.save_replay is not None:
                save_replay(launch.save_replay, result.file)


def _one_series(results: Iterator[Result]) -> Iterator[Result]:
    """Give the results until the series is decided. A match that is not part of a series is the last."""
    for result in results:
        yield result
        if result.series is None or result.series.winner is not None:
            return


def _open_room_with(deck: Deck, client: Client, request: Join) -> None:
    """Upload a deck, and open a room with it."""
    session, upload = client.session, upload_of(deck, is_listed=False)
    session.start_upload(upload, perf_counter())
    _wait_until(lambda: upload.is_done, client)
    if upload.failure is not None:
        raise UserError(for_terminal(upload.failure))
    session.ask(replace(request, deck=upload.deck_id), perf_counter())
    _wait_until(lambda: session.state.hosting is None, client)
    if not (session.state.room and session.state.room.may_use_deck):
        print(tr("decks.room-was-open"), file=sys.stderr, flush=True)


def _wait_until(condition: Callable[[], bool], client: Client) -> None:
    """Run the session until something is so, or a request has failed."""
    while not condition():
        if problem := client.session.error or client.session.refusal:
            raise UserError(for_terminal(problem))
        client.pump(wait_seconds=1 / TICKS_PER_SECOND)


def _play(client: Client, level: Level, picture: TextPicture | None) -> Iterator[Result]:
    """Drive the session, and give each result. It ends only with a party that it has played in."""
    session, said, has_played = client.session, "", False
    pilot = Autopilot(
        session, lambda started: Bot(SKILLS[level], started.seat or 0, started.settings, Random())
    )
    while not (has_played and (party := session.state.party) and party.is_over):
        if problem := session.error or session.refusal:
            raise UserError(for_terminal(problem))
        if (status := _status(session)) not in ("", said):
            print(status, file=sys.stderr, flush=True)
        said = status
        pilot.drive(perf_counter())
        pilot.give_up_if_beaten(perf_counter())
        pilot.ask_for_rematch(perf_counter())
        client.flush()
        if picture is not None and session.state.match is not None:
            picture.show(session.state.match, perf_counter())
        client.pump(wait_seconds=1 / TICKS_PER_SECOND)
        for result in session.state.take_results():
            has_played = True
            yield result


def _status(session: Session) -> str:
    """Say what is being waited for, if anything is."""
    if not session.state.online:
        return "" if session.state.return_request() is None else "The connection was lost. Reconnecting."
    party, room = session.state.party, session.state.room
    if party is not None:
        return "" if room else f"Waiting for the next round of party {party.code}."
    if room is not None and room.waiting and None in room.occupants:
        return f"Waiting for an opponent in room {room.code}."
    return ""
