"""Applying a host's corrections to a deck."""

from fruitflip_decks.deck import MAX_LETTERS, DeckError
from fruitflip_decks.lists.tables import MAX_PAIRS, check_length, tidy
from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_shared.protocol.deck_files import DeckEdits
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide, pictures_in
from fruitflip_shared.text.catalogue import tr

NEW_PAIR = CardPair(CardSide(""), CardSide(""))


def edited(deck: SharedDeck, changes: DeckEdits) -> SharedDeck:
    """Give a deck with some pairs changed, added or left out. It keeps only the pictures that it needs."""
    check_length(len(changes.edits), 2 * MAX_PAIRS)
    pairs = dict(enumerate(deck.pairs))
    for edit in changes.edits:
        if edit.words is None:
            pairs.pop(edit.index, None)
        else:
            old, (front, back) = pairs.get(edit.index, NEW_PAIR), edit.words
            pairs[edit.index] = CardPair(
                _side(old.front, front, edit.index), _side(old.back, back, edit.index)
            )
    kept = tuple(dict.fromkeys(pairs.values()))
    if not kept:
        raise DeckError(tr("list.none-ticked"))
    check_length(len(kept), MAX_PAIRS)
    return SharedDeck(
        kept, {picture: deck.pictures[picture] for picture in pictures_in(kept)}, deck.languages
    )


def _side(old: CardSide, words: str, index: int) -> CardSide:
    """Give a card its new words, unless it is a picture."""
    if old.picture:
        return old
    if not 0 < len(text := tidy(words)) <= MAX_LETTERS:
        raise DeckError(tr("list.bad-edit", number=index + 1, most=MAX_LETTERS))
    return CardSide(text)
