"""Making a player's own deck into an upload, which any server can read."""

from fruitflip_client.session.upload import Upload
from fruitflip_decks.deck import Deck
from fruitflip_shared.protocol.client_messages import Host
from fruitflip_shared.protocol.deck_files import DeckSource
from fruitflip_shared.protocol.library import MAX_DECK_NAME_LETTERS, KeepDeck
from fruitflip_shared.record import pack

WAIT_FOR_UPLOAD = Host(has_controls=False)  # A place to upload from, in which nobody is shown the player.


def upload_of(deck: Deck, is_listed: bool) -> Upload:
    """Prepare a deck's upload. Only its finished cards are sent, never the files that they were made from."""
    from fruitflip_decks.deck_file import deck_file
    from fruitflip_decks.sharing import to_share

    source = DeckSource((deck_file(deck.name, to_share(deck)),))
    return Upload(pack(source), KeepDeck(deck.name[:MAX_DECK_NAME_LETTERS], is_listed))
