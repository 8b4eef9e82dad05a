"""Answering a check by hand. The decks pair "un 1" with "one 1"."""

from fruitflip_shared.protocol.lessons import AnswerQuestion


def check_of(client):
    state = client.session.state
    return (state.room and state.room.check) or (state.party and state.party.check)


def number_on(card):
    return int(card.text.split()[-1])


def answer(client, unknown=(), most=None):
    """Answer some questions, or all of them, and give the numbers of the words that were asked."""
    asked = []
    client.world.until(lambda: check_of(client))
    while (check := check_of(client)).question and len(asked) != most:
        asked.append(word := number_on(check.question.card))
        fits = [(number_on(card) == word) != (word in unknown) for card in check.question.choices]
        client.do("say", AnswerQuestion(check.number, fits.index(True)))
        client.world.until(lambda: check_of(client).number > check.number, seconds=2)
    return asked
