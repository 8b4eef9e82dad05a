"""Writes the browser client's generated.js from the Python, so that each tag, field and number stands once.

Run as `python scripts/generate_web.py`, after changing a message, a constant or an asset.
"""

import json
import re
from collections.abc import Iterator
from enum import Enum
from types import ModuleType
from typing import Any, get_args

from msgspec import NODEFAULT, Struct, inspect, to_builtins

import pack_for_web
from fruitflip_assets import FRUIT_PICTURE_PER_BODY
from fruitflip_client import avatars
from fruitflip_client.errors import SessionFailure
from fruitflip_client.files import unfinished
from fruitflip_client.session import clock, flips, match_state, pictures, reconnector, session
from fruitflip_client.ui.room import phrases
from fruitflip_client.ui.state import selection
from fruitflip_client.ui.views import header
from fruitflip_client.ui.views.base import MIDDLE_BOARD
from fruitflip_client.ui.views.card_layout import lay_out
from fruitflip_decks import deck
from fruitflip_decks.lists.text import encodings
from fruitflip_shared import names, ratings
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.conclusions import praise
from fruitflip_shared.errors import ARGUMENT_NAMES, ErrorCode
from fruitflip_shared.game import board, fruit, pauses, prediction, settings, snapshot, ticks
from fruitflip_shared.game.modes import MODES, memory, table
from fruitflip_shared.protocol import (
    client_messages,
    constants,
    deck_files,
    deck_messages,
    features,
    lesson_files,
    lessons,
    library,
    party_commands,
    server_messages,
)
from fruitflip_shared.protocol.client_messages import ClientMessage, Visibility
from fruitflip_shared.protocol.conclusions import RoomAction
from fruitflip_shared.protocol.listings import PartyAction
from fruitflip_shared.protocol.party_commands import PartySwitch
from fruitflip_shared.protocol.server_messages import ServerMessage
from fruitflip_shared.system.about import author
from fruitflip_shared.text.bot_names import OWN_BOT

TARGET = pack_for_web.WEB / "generated.js"
HEADER = """/**
 * The protocol's records and the game's constants. Each is described in the Python that it comes from.
 * Do not edit: `python scripts/generate_web.py` writes this file.
 */
"""
CONSTANTS: dict[ModuleType, str] = {
    ticks: "TICKS_PER_SECOND TENTHS_PER_SECOND MS_PER_SECOND",
    fruit: "SUBPIXELS FIELD_WIDTH_PX FIELD_HEIGHT_PX WIDTH HEIGHT RADII REACH GENTLE_REACH",
    settings: "SOLO DUEL BOARD_SIZES DEFAULT_CARDS UNTIMED_LIMIT_SECONDS NO_HANDICAP AUTO_HANDICAP ENDLESS",
    board: "CARDS_PER_FACE",
    prediction: "MAX_PREDICTED_TICKS",
    pauses: "MAX_PAUSE_TICKS",
    memory: "MISMATCH_TENTHS",
    table: "SHIELD_TICKS",
    names: "MAX_NAME_LETTERS BOT_MARK",
    client_messages: "KEY_BYTES HOST_SECRET_BYTES MIN_CODE_LETTERS MAX_CODE_LETTERS "
    "SINGLE_MATCHES SERIES_LENGTHS",
    server_messages: "MAX_NODES",
    constants: "SUBPROTOCOL FINAL_CLOSES STALE_SECONDS MATCH_HEARTBEAT_SECONDS "
    "PLAY_HEARTBEAT_SECONDS MATCH_SILENCE_SECONDS IDLE_HEARTBEAT_SECONDS IDLE_SILENCE_SECONDS",
    deck_messages: "MAX_CARD_LETTERS MAX_PICTURE_BYTES MAX_PICTURE_WIDTH MAX_PICTURE_HEIGHT "
    "PICTURES_IN_FLIGHT PICTURE_SILENCE_SECONDS",
    library: "PIECE_BYTES PIECES_IN_FLIGHT MAX_UPLOAD_BYTES MEGABYTE MAX_DECK_NAME_LETTERS",
    lessons: "RIGHT_ANSWER_SECONDS WRONG_ANSWER_SECONDS",
    party_commands: "MAX_ROUNDS",
    deck: "MAX_LETTERS",
    encodings: "ENCODINGS",
    pictures: "KEPT_PICTURES",
    ratings: "FIRST_RATING",
    unfinished: "KEPT_SECONDS",
    clock: "SAMPLES SETTLE_SECONDS BURST_SECONDS",
    flips: "FLIP_SECONDS",
    header: "HURRY_SECONDS LEAST_SHARE",
    match_state: "KEPT_SNAPSHOTS",
    reconnector: "FIRST_RETRY_SECONDS MAX_RETRY_SECONDS RETRY_JITTER",
    session: "GREETING_SECONDS",
    selection: "LENGTHS FIXED_HANDICAPS ROUND_COUNTS DEFAULT_ROUNDS",
    phrases: "BEFORE_PLAY AFTER_PLAY",
    avatars: "AVATARS BOT_AVATAR",
    praise: "MOST_STARS",
}
ENUMS: tuple[type[Enum], ...] = (
    *(snapshot.Phase, snapshot.WaitCause, settings.Venue, Level, Visibility, constants.CloseCode),
    *(ErrorCode, SessionFailure, PartySwitch, RoomAction, PartyAction, library.FileKind, lesson_files.Mark),
)
SCALARS: dict[type[inspect.Type], str] = {
    inspect.IntType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.BytesType: "Uint8Array",
    inspect.NoneType: "null",
}
TAGGED = "*"  # The shape of a field that holds a client's message, with its tag.

Records = dict[str, inspect.StructType]


def camel_case(name: str) -> str:
    """Spell a field's name as JavaScript does."""
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


def _parts(kind: inspect.Type) -> list[inspect.Type]:
    """Give the types that a type is made of."""
    if isinstance(kind, inspect.StructType):
        return [field.type for field in kind.fields]
    if isinstance(kind, inspect.UnionType):
        return list(kind.types)
    if isinstance(kind, inspect.TupleType):
        return [kind.item_types[0]]
    return [kind.item_type] if isinstance(kind, inspect.VarTupleType) else []


def _records_in(kind: inspect.Type) -> Records:
    """Find every record that a type holds, at any depth."""
    found = {kind.cls.__name__: kind} if isinstance(kind, inspect.StructType) else {}
    for part in _parts(kind):
        found |= _records_in(part)
    return found


def _js_type(kind: inspect.Type) -> str:
    """Write a type in JSDoc."""
    if isinstance(kind, inspect.StructType):
        return kind.cls.__name__
    if isinstance(kind, inspect.EnumType):
        return "string" if issubclass(kind.cls, str) else "number"
    inner = "|".join(map(_js_type, _parts(kind)))
    return SCALARS.get(type(kind)) or (inner if isinstance(kind, inspect.UnionType) else f"Array<{inner}>")


def _shape(kind: inspect.Type) -> Any:
    """Say what the codec must convert: a record by its name, a list of them, a message, or nothing."""
    if isinstance(kind, inspect.StructType):
        return kind.cls.__name__ if kind.tag is None else TAGGED
    inner = next(filter(None, map(_shape, _parts(kind))), None)
    return inner if inner is None or isinstance(kind, inspect.UnionType) else [inner]


def _typedef(name: str, record: inspect.StructType, is_sent: bool) -> str:
    """Declare a record's type. In one that is only sent, a field with a default may be left out."""
    fields = [] if record.tag is None else [f'type: "{name}"']
    for field in record.fields:
        optional = "?" if is_sent and not field.required else ""
        fields.append(f"{camel_case(field.name)}{optional}: {_js_type(field.type)}")
    return f"/** @typedef {{{{{', '.join(fields)}}}}} {name} */"


def _field(field: inspect.Field) -> list[Any]:
    """Give a field's name, its shape and its default, where it has them."""
    has_default = field.default is not NODEFAULT and not isinstance(field.default, Struct | bytes)
    return [camel_case(field.name), _shape(field.type), *([field.default] if has_default else [])]


def _protocol() -> Iterator[str]:
    """Write the type of each record, the fields that the codec walks, and the tags."""
    sent, received = (_records_in(inspect.type_info(union)) for union in (ClientMessage, ServerMessage))
    sent |= _records_in(inspect.type_info(deck_files.DeckSource)) | _records_in(
        inspect.type_info(deck_files.DeckEdits)
    )
    for file in (deck_files.DeckPreview, lesson_files.LessonPlan, lesson_files.WordReport):
        received |= _records_in(inspect.type_info(file))
    records = sent | received
    yield from (_typedef(name, record, name in sent) for name, record in records.items())
    for side, union in (("Client", ClientMessage), ("Server", ServerMessage)):
        tags = {kind.__name__: kind.__struct_config__.tag for kind in get_args(union)}
        yield f"/** @typedef {{{'|'.join(tags)}}} {side}Message */"
        yield "/** @type {Record<string, number>} */"
        yield _export(f"{side.upper()}_TAGS", tags)
    of_modes = features.mode_features(*MODES)  # The server adds these, with the modes themselves.
    yield _export("FEATURES", [name for name in features.supported() if name not in of_modes])
    yield _export("CONCLUSIONS", features.CONCLUSIONS)
    yield "/** @type {Record<string, number>} */"
    yield _export("CLOSE_CODES", constants.CLOSE_CODES)
    yield _export("TAGGED", TAGGED)
    yield "/** @typedef {string|Shape[]|null} Shape */"
    yield "/** @type {Record<string, [name: string, shape: Shape, byDefault?: unknown][]>} */"
    yield "export const FIELDS = {"
    yield from (f"  {name}: {json.dumps(list(map(_field, one.fields)))}," for name, one in records.items())
    yield "};"


def _game() -> Iterator[str]:
    """Write the constants, the enumerations, and the empty table of modes."""
    for module, wanted in CONSTANTS.items():
        yield from (_export(name, getattr(module, name)) for name in wanted.split())
    for enum in ENUMS:
        yield _export(enum.__name__, {member.name: member.value for member in enum})
    yield "/** @type {Record<string, string[]>} */"
    yield _export("ARGUMENT_NAMES", ARGUMENT_NAMES)
    yield _export("AUTHOR", author())
    yield _export("SPECIES", [{"name": one.name, "colour": one.colour} for one in fruit.SPECIES])
    yield _export("SAYS_BOT", names.SAYS_BOT.pattern)
    yield _export("OWN_BOT", OWN_BOT.pattern)
    yield _export("PHRASE_SECONDS", phrases.SHOWN_SECONDS)
    yield _export("PHRASE_NAMES", [phrase.name.lower() for phrase in client_messages.Phrase])
    yield "// The server fills this in: see session/modes.js."
    yield '/** @type {Record<string, import("./session/modes.js").ModeFacts>} */'
    yield _export("MODES", {})
    columns = {size: len({card.x for card in lay_out(size, MIDDLE_BOARD)}) for size in settings.BOARD_SIZES}
    yield "/** @type {Record<number, number>} */"
    yield _export("WINDOW_COLUMNS", columns)


def _assets() -> Iterator[str]:
    """Write where each picture and each sound is in its file."""
    across, down = (whole / cell for whole, cell in zip(pack_for_web.SHEET, pack_for_web.CELL, strict=True))
    grid = {"columns": pack_for_web.COLUMNS, "rows": pack_for_web.ROWS}
    yield _export("SHEET", grid | {"size": f"{across:.3%} {down:.3%}"})
    yield _export("PICTURES", pack_for_web.PICTURES)
    yield _export("FRUIT_PICTURE_PER_BODY", FRUIT_PICTURE_PER_BODY)
    yield _export("SOUNDS", pack_for_web.sound_spans())


def _export(name: str, value: Any) -> str:
    """Write one constant."""
    return f"export const {name} = {json.dumps(to_builtins(value))};"


def source() -> str:
    """Give the whole file."""
    return "\n".join([HEADER, *_protocol(), "", *_game(), "", *_assets(), ""])


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8", newline="\n")
