"""Players are told each card's language, and no pair becomes another pair because of it."""

from msgspec.structs import replace

from fruitflip_decks.loading import load_deck
from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_decks.sharing import to_share
from fruitflip_server.core.deck import PlayableDeck
from fruitflip_server.core.lesson.questions import items_for
from fruitflip_shared.protocol import party_commands as commands
from fruitflip_shared.protocol.client_messages import StartRound
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide
from tests.server.core.test_lessons import lesson
from tests.server.lessons import answer, check_of
from tests.server.parties import command, party_of, restart
from tests.simulator.decks import words

LANGUAGES = ("fr", "en")


def languages_of(pairs):
    return {(pair.front.language, pair.back.language) for pair in pairs}


def test_the_sample_the_study_the_match_the_check_and_the_recap_have_languages_after_restarts(database):
    world, host, ann, _ = lesson(database=database, deck=replace(words(25), languages=LANGUAGES))
    command(host, commands.StudyRound(1))
    restart(world)
    assert languages_of(party_of(ann).sample) == languages_of(party_of(ann).lesson.study) == {LANGUAGES}
    command(host, StartRound(1))
    world.until(lambda: world.match.played)
    restart(world)
    assert languages_of(ann.session.state.match.started.pairs) == {LANGUAGES}
    command(host, commands.EndRound(1))
    answer(ann, range(10), most=1)
    restart(world)
    question = check_of(ann).question
    assert {(question.card.language, choice.language) for choice in question.choices} == {LANGUAGES}
    command(host, commands.EndCheck(1))
    assert languages_of(party_of(host).lesson.recap) == {LANGUAGES}


def test_a_pair_is_the_same_pair_in_any_language(tmp_path):
    (path := tmp_path / "words.csv").write_text("English,German\nhotel,hotel\ntaxi,taxi\n")
    deck = PlayableDeck(to_share(load_deck(path)))
    plain = SharedDeck(tuple(CardPair(CardSide(word), CardSide(word)) for word in ("hotel", "taxi")), {})
    assert languages_of(map(deck.shown, deck.pairs)) == {("en", "de")}
    assert deck.indexes(plain.pairs) == [0, 1] and not deck.has_sides
    assert not items_for(deck, deck.index_of, b"")
