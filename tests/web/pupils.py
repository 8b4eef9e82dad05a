"""Studying, playing and answering, as a pupil would."""

ASKED = """document.querySelector('.check:not([hidden]) .gap')?.previousElementSibling.textContent"""
IS_MARKED = "!document.querySelector('.check:not([hidden]) .gap')"


def partners_in(pairs):
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


def studied(tab):
    """Give the pairs that are being studied."""
    cards = tab.wait(lambda: tab.page.locator(":not(.recap) > .face-up .still").all_text_contents(), "pairs")
    return list(zip(cards[::2], cards[1::2], strict=True))


def clear_board(tab, pairs):
    """Clear a board of words with a perfect memory, and give the words that were on it."""
    partners = partners_in(pairs)
    tab.plays()
    tab.clear_board(lambda card: frozenset((word := tab.turn(card), partners[word])))
    return {label.split(", ")[1] for label in tab.cards}


def question(tab):
    """Wait for a question, and give its card and its choices. Give None once the check has ended."""
    tab.wait(lambda: tab.page.evaluate(ASKED) or not tab.page.locator(".check").is_visible(), "a question")
    card = tab.page.evaluate(ASKED)
    return card and (card, tab.page.locator(".answers button").all_text_contents())


def answer(tab, position):
    """Touch a choice until it is taken, which it is not while the cards turn up."""
    place = f".answers button:nth-child({position + 1})"
    tab.wait(lambda: tab.page.evaluate(IS_MARKED) or tab.point_at(*tab.centre_of(place)), "the answer")


def take_check(tab, pairs, unknown=()):
    """Answer a check. An unknown word is got wrong at its first try. Give the cards that were asked."""
    partners, asked = partners_in(pairs), []
    tab.wait(lambda: tab.page.evaluate(ASKED), "the check")
    while shown := question(tab):
        card, choices = shown
        is_right = card not in unknown or card in asked
        asked.append(card)
        answer(tab, (choices.index(partners[card]) + (not is_right)) % len(choices))
    return asked
