"""What a guest may ask for when only an invite lets them in."""

from fruitflip_server.core.errors import DisconnectError, RefusalError
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.protocol import client_messages as messages
from fruitflip_shared.protocol.client_messages import ClientMessage, Join, Watch
from fruitflip_shared.protocol.deck_messages import DeckMessage
from fruitflip_shared.protocol.lessons import AnswerQuestion

# Anything else is refused, so a new kind of message is closed to such a guest until it is listed here.
ALLOWED = (
    messages.Resume,
    messages.Browse,  # It leaves the guest's place. The lobby then turns them away.
    messages.Leave,
    messages.Propose,
    messages.AllowChallenges,
    messages.MatchMessage,
    messages.RoomMessage,
    messages.PartyMessage,
    AnswerQuestion,
    DeckMessage,
)


def within_invite(message: ClientMessage) -> ClientMessage:
    """Give a message as far as an invite allows it, or refuse it. A code never opens a new room."""
    if isinstance(message, Join) and message.code:
        return Join(code=message.code, handicap=message.handicap, best_of=message.best_of)
    if isinstance(message, ALLOWED) or (isinstance(message, Watch) and message.code):
        return message
    if isinstance(message, messages.Query):
        raise RefusalError(ErrorCode.NO_RECORDS)
    raise DisconnectError(ErrorCode.INVITE_NEEDED)
