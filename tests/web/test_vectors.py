"""The browser client's codec, physics, clock, flips and praise give the Python's answers."""

import json
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import get_args

import msgpack
import pytest
from msgspec import Struct, inspect
from msgspec.structs import asdict

from fruitflip_client.avatars import avatars_of
from fruitflip_client.errors import SessionFailure
from fruitflip_client.session.clock import TickClock
from fruitflip_client.session.flips import Card
from fruitflip_client.ui.views.header import first_seats_share
from fruitflip_decks.deck import usual_deck
from fruitflip_server.web.language_script import language_object
from fruitflip_server.web.mode_facts import mode_facts
from fruitflip_shared.errors import ErrorCode, problem
from fruitflip_shared.game.fruit import RADII, fruit_at
from fruitflip_shared.game.match import Match
from fruitflip_shared.game.modes import settings_for
from fruitflip_shared.game.modes.memory import race_score
from fruitflip_shared.game.prediction import Prediction
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.game.snapshot import CardUp, Scorecard
from fruitflip_shared.names import Player
from fruitflip_shared.protocol.client_messages import ClientMessage, Join
from fruitflip_shared.protocol.deck_messages import MAX_PICTURE_BYTES
from fruitflip_shared.protocol.server_messages import Notice, Refused, ServerMessage
from fruitflip_shared.record import pack
from fruitflip_shared.text.catalogue import language
from fruitflip_shared.text.languages import ENGLISH, offered_languages
from fruitflip_shared.text.notation import Figure
from fruitflip_shared.text.sentence import sentence
from tests.decks.test_sharing import REFUSED, shared_picture

# The lengths and numbers on each side of a change in msgpack's form.
EDGES = (0, 1, 15, 16, 31, 32, 127, 128, 255, 256, 65535, 65536, 2**31 - 1, 2**32)
NEGATIVE_EDGES = (-1, -32, -33, -128, -129, -32768, -32769, -(2**31))


def plain(value):
    """Give a value as the JavaScript has it."""
    if isinstance(value, Struct):
        tag = {} if value.__struct_config__.tag is None else {"type": type(value).__name__}
        fields = asdict(value).items()
        return tag | {
            re.sub("_(.)", lambda found: found[1].upper(), name): plain(one) for name, one in fields
        }
    if isinstance(value, bytes):
        return {"bytes": list(value)}
    return list(map(plain, value)) if isinstance(value, tuple | list) else value


@pytest.fixture
def javascript(needs):
    needs(shutil.which("node"), "the system package nodejs")

    def answers(job, cases):
        command = ["node", Path(__file__).with_name("vectors.js")]
        text = json.dumps({"job": job, "cases": plain(cases), "modes": mode_facts()})
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=60)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return answers


def example(kind, random, numbers):
    """Make up a value of a type, with no regard for its bounds."""

    def inner(part):
        return example(part, random, numbers)

    def record():
        while True:
            with suppress(ValueError):  # A record may check its own fields.
                return kind.cls(*(inner(field.type) for field in kind.fields))

    makers = {
        inspect.StructType: record,
        inspect.UnionType: lambda: inner(random.choice(kind.types)),
        inspect.TupleType: lambda: tuple(map(inner, kind.item_types)),
        inspect.VarTupleType: lambda: tuple(inner(kind.item_type) for _ in range(random.randrange(3))),
        inspect.EnumType: lambda: random.choice(list(kind.cls)),
        inspect.IntType: lambda: random.choice(numbers),
        inspect.StrType: lambda: random.choice(("Ann", "Zoë 🍉", "<b>", "x" * 20, "🍉" * 8)),
        inspect.BytesType: lambda: random.randbytes(random.choice(EDGES[:10])),
        inspect.BoolType: lambda: random.random() < 0.5,
        inspect.NoneType: lambda: None,
    }
    return makers[type(kind)]()


def examples(union, numbers):
    random = Random(0)
    return [example(inspect.type_info(kind), random, numbers) for kind in get_args(union) * 20]


def test_every_server_message_is_read_as_it_was_sent(javascript):
    messages = examples(ServerMessage, EDGES + NEGATIVE_EDGES)
    messages += [Notice("x" * size) for size in EDGES[:12]] + [Refused("", "", ("a",) * 16)]
    assert javascript("read", list(map(pack, messages))) == plain(messages)


def test_every_client_message_is_written_byte_for_byte(javascript):
    messages = examples(ClientMessage, EDGES)
    assert javascript("write", messages) == plain(list(map(pack, messages)))


def test_fields_that_are_left_out_take_their_defaults(javascript):
    written = javascript("write", [{"type": "Join", "options": {"mode": "fruit"}}])
    assert written == plain([pack(Join(MatchOptions("fruit")))])
    assert javascript("read", [msgpack.packb([2, "No."])]) == plain([Refused("No.")])


def test_the_protocol_can_grow_but_rubbish_is_refused(javascript):
    longer, unknown = msgpack.packb([19, ["Ann", False, "new"], 7]), msgpack.packb([99])
    assert javascript("read", [longer, unknown, longer[:-3], b"\xc1", b""]) == [
        {"type": "Welcome", "player": plain(Player("Ann", False))},
        None,
        *["unreadable"] * 3,
    ]


def predictions():
    """Give predictions from usual and gentle matches, up to a second ahead and past the end."""
    random = Random(0)
    for seed in range(12):
        match = Match(settings_for(MatchOptions("medley", 2, 20, gentle=seed % 3 == 0)), bytes([seed]) * 32)
        for tick in range(23 * 60):
            match.advance([])
            if tick % 30 == 0:
                snapshot = match.snapshot(0, [(0, 0), (0, 0)])
                yield Prediction(snapshot, snapshot.tick + random.randint(0, 60), match.settings)


def test_the_prediction_has_the_servers_fruit_and_penalties(javascript):
    cases = list(predictions())
    expected = [
        (
            *(one.played, one.playing, one.fruits(), one.penalties()),
            [one.with_penalties(seat.scorecard).score for seat in one.snapshot.seats],
        )
        for one in cases
    ]
    assert javascript("predict", cases) == plain(expected)
    assert sum(one.penalties()[1] > one.snapshot.seats[0].scorecard.collisions for one in cases) > 50


def test_a_click_hits_the_fruit_that_the_server_would_say(javascript):
    cases = [
        (one.fruits(), fruit.x + RADII[fruit.kind] + one.settings.reach + beyond, fruit.y, one.settings)
        for one in list(predictions())[::3]
        for fruit in one.fruits()
        for beyond in (-4000, 0, 1)
    ]
    assert javascript("aim", cases) == plain([fruit_at(*aim, settings.reach) for *aim, settings in cases])


def test_a_races_running_score_is_divided_by_its_handicap(javascript):
    cases = [(ticks, ticks % 7, handicap) for ticks in range(0, 4000, 97) for handicap in (2, 3, 7, 40)]
    assert javascript("race", cases) == [race_score(*case) for case in cases]


def test_the_clock_follows_late_and_bunched_snapshots_as_the_windows_does(javascript):
    random, clock, at = Random(0), TickClock(7, 1.0), 1.0
    arrivals, readings = [], []
    for tick in range(10, 3000, 10):
        at = max(at, 1 + tick / 60 + random.choice((0, 0.01, 0.03, 0.4)) * random.random())
        arrivals.append((tick, at, at + random.random() / 10))
        clock.add_sample(tick, at)
        readings.append(clock.read(arrivals[-1][-1]))
    assert javascript("clock", [[(7, 1.0), *arrivals]]) == [pytest.approx(readings, abs=1e-6)]


def test_a_card_flips_as_the_windows_does(javascript):
    random, card, face = Random(0), Card(), None
    frames, shown = [], []
    for serial in range(1, 2000):
        click, seconds = serial if random.random() < 0.05 else None, random.random() / 20
        face = random.choice((None, None, 0, 3)) if random.random() < 0.1 else face
        frames.append((click, face, serial - 8, seconds))
        card.click = click or card.click
        card.receive(None if face is None else CardUp(0, face, None), serial - 8)
        card.advance(seconds)
        shown.append([card.turn, card.face])
    assert javascript("flip", [frames]) == [shown]


def test_a_page_keeps_only_the_200_pictures_that_it_used_last(javascript):
    picture = shared_picture(usual_deck().pairs[0].front.picture)
    first, *others = (f"{number:03}" for number in range(201))
    matches = [[first, other] for other in others]
    assert javascript("keptPictures", [[picture, matches]]) == [[first, *others[1:]]]


def test_a_hosts_picture_is_refused_by_its_header_unless_it_is_a_still_webp_that_fits_a_card(javascript):
    good = shared_picture(usual_deck().pairs[0].front.picture)
    files = [good, good + bytes(MAX_PICTURE_BYTES), good[:25], *(make() for make in REFUSED.values())]
    assert javascript("isCardPicture", files) == [True] + [False] * (len(files) - 1)


def test_players_have_the_avatars_that_the_window_gives_them(javascript):
    players = [Player(name, False) for name in ("Ann", "nAn", "Bo", "Zoë 🍉", "g", "o")] + [
        Player("Cy", True)
    ]
    cases = [(first, second) for first in players for second in players]
    assert javascript("avatars", cases) == list(map(avatars_of, cases))


def test_every_error_is_worded_as_in_the_window_and_an_unknown_one_by_the_server(javascript):
    known = [problem(code, 2, 3, 4) for code in ErrorCode] + [failure.problem for failure in SessionFailure]
    codes = [*(one.code for one in known), "newer"]
    [sentences] = javascript("explain", [[language(ENGLISH).forms, codes]])
    assert sentences == [*(one.sentence for one in known), "the server's"]


def test_figures_plurals_and_bots_names_are_the_same_in_both_clients_in_every_language(javascript):
    figures = ("12.0", "-0.5", "12345", "+25", "\N{MULTIPLICATION SIGN}2.5", "75%")
    players = [
        Player(name, is_bot) for name in ("1.5", "Easy bot", "Hard bot (2)") for is_bot in (False, True)
    ]
    sentences = [sentence("result.spoken-score", name=each.label, score=Figure(1.5)) for each in players]
    sentences += [sentence("count.pairs", count=count) for count in (0, 1, 2, 3, 5, 11, 21, 22, 100, 103)]
    cases = [(language_object(code, False), figures, sentences) for code in offered_languages()]
    assert javascript("word", cases) == [
        [*map(chosen.figure, figures), *(each.in_language(chosen) for each in sentences)]
        for chosen in map(language, offered_languages())
    ]


def test_the_lead_bar_is_the_same_in_both_clients(javascript):
    counts = ((0, 0), (-30, 0), (40, 1), (900, 9))
    scorecards = [Scorecard(score, pairs, 0, (0, 0, 0), 0, 0, None) for score, pairs in counts]
    cases = [
        (settings_for(MatchOptions(mode)), (first, second), decided)
        for mode, decided in (("medley", None), ("memory", None), ("memory", 0), ("memory", 1))
        for first in scorecards
        for second in scorecards
    ]
    assert javascript("lead", cases) == pytest.approx([first_seats_share(*case) for case in cases])
