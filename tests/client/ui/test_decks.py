"""The Decks screen, and the cards that a player and their guests see."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from fruitflip_assets import faces
from fruitflip_client.errors import UserError
from fruitflip_client.files.decks import typed_lists
from fruitflip_client.ui.widgets.canvas import WideCard, WordCard
from fruitflip_client.ui.widgets.keys import Modifier
from fruitflip_decks.deck import Deck, Pair, Side
from fruitflip_decks.loading import load_deck
from fruitflip_decks.shared_deck import SharedDeck
from fruitflip_shared.game.settings import MatchOptions
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.protocol.client_messages import Join
from fruitflip_shared.protocol.deck_messages import CardPair, CardSide
from tests.end_to_end.processes import wait_for
from tests.pseudo_language import plain
from tests.server.duels import arrive
from tests.simulator.decks import photos, words
from tests.simulator.world import World

PAIRS = [("dog", "Hund"), ("cat", "Katze"), ("bird", "Vogel"), ("fish", "Fisch")]
PASTED = "Unit 3\n\nEnglish\tGerman\n" + "".join(f"{front}\t{back}\r\n" for front, back in PAIRS)
TABLE = MatchOptions("table", 2, 5, 8)
WORDS = Deck("Words", [Pair(Side(front), Side(back)) for front, back in PAIRS], path=Path("Words.csv"))
ADDRESS = read_address("192.168.1.20")

pytestmark = pytest.mark.own_text("Zoo", "Mine", "No file picker.")


def settle(ui):
    """Wait for the thread that loads a deck, which runs on real time."""
    wait_for(lambda: ui.frame(0) or not ui.app.decks.loader, "the deck")


def texts(deck):
    return [(front.text, back.text) for front, back in deck.pairs]


def uploaded(ui, deck_id):
    return [(pair.front.text, pair.back.text) for pair in ui.world.uploads[deck_id][0].pairs]


def words_drawn(ui):
    return {art.text for art in ui.canvas.pictures if isinstance(art, WordCard)}


def open_decks(start, clipboard=PASTED):
    ui = start()
    ui.clipboard.append(clipboard)
    ui.press("Just me", "Deck")
    return ui


def with_saved_list(start):
    ui = open_decks(start)
    ui.press("Paste a list")
    settle(ui)
    return ui


def turn_up(ui, card):
    """Click a card, and give what is drawn on it."""
    board = ui.screen.view.boards[0]
    ui.screens.click(board.rects[card].centre)
    ui.until(lambda: board.cards[card].turn == 1)
    art = board._art_of(board.cards[card])
    assert art in ui.canvas.pictures
    return art


def test_a_pasted_list_is_saved_shown_and_used_again_by_the_next_window(start):
    ui = with_saved_list(start)
    assert "Pasted list · 4 pairs" in ui.text and words_drawn(ui) == {word for pair in PAIRS for word in pair}
    assert [texts(load_deck(path)) for path in typed_lists()] == [PAIRS]
    assert "The usual faces fill up a board of more than 8 cards" in ui.text
    again = start()
    settle(again)
    assert texts(again.app.decks.deck) == PAIRS and again.app.decks.shared_deck is None


def test_the_next_window_names_what_it_leaves_out_of_the_remembered_deck(start):
    with_saved_list(start)
    [path] = typed_lists()
    path.write_bytes(path.read_bytes() + b"gone.png\tgone\n")
    again = start()
    settle(again)
    again.sees("Skipped row 8. There is no picture gone.png")


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("big = groß\nsmall = klein\nbig = groß", "row 3. It repeats row 1"),
        ("dog\tHund\ncat\t\nbird\tVogel", "row 2. It has only one side"),
    ],
)
def test_the_rows_that_are_left_out_of_a_pasted_list_are_named(start, pasted, message):
    ui = open_decks(start, pasted)
    ui.keys("V", modifiers=Modifier.SHORTCUT)
    settle(ui)
    assert message in ui.text and len(ui.app.decks.deck.pairs) == 2


@pytest.mark.parametrize(
    ("pasted", "message"), [(" \n", "The clipboard has no text"), ("dog", "Pasted list cannot be used")]
)
def test_a_paste_with_no_pairs_is_not_kept_and_the_deck_in_use_stays(start, pasted, message):
    ui = with_saved_list(start)
    ui.clipboard.append(pasted)
    ui.press("OK", "Paste a list")
    settle(ui)
    assert message in plain(ui.app.toasts.text) and texts(ui.app.decks.deck) == PAIRS
    assert len(typed_lists()) == 1


def test_pasting_a_second_list_leaves_the_first_whole_and_does_not_share_the_second(start):
    ui = with_saved_list(start)
    ui.clipboard.append("one\teins\ntwo\tzwei")
    ui.press("Share it", "Paste a list")
    settle(ui)
    assert sorted(texts(load_deck(path)) for path in typed_lists()) == [
        PAIRS,
        [("one", "eins"), ("two", "zwei")],
    ]
    assert ui.app.decks.shared_deck is None


def test_a_pasted_list_is_not_deleted_without_a_question(start):
    ui = with_saved_list(start)
    ui.press("Delete", "Keep it")
    assert [texts(load_deck(path)) for path in typed_lists()] == [PAIRS]
    ui.press("Delete", "Delete it")
    assert not typed_lists() and ui.app.decks.deck is None


def test_a_click_switches_between_decks(start):
    ui = open_decks(start)
    ui.press("Example: Spanish words")
    settle(ui)
    assert set(texts(ui.app.decks.deck)[0]) <= words_drawn(ui) and not ui.button("Delete")
    ui.press("The usual faces")
    assert ui.app.decks.deck is None and not words_drawn(ui)


@pytest.mark.parametrize("count", [1, 4])
def test_the_lesson_shows_a_pair_of_the_deck_in_use(start, count):
    ui, shown = start(deck=Deck("Words", WORDS.pairs[:count])), set()
    ui.press("Just me", "Play")
    for _ in range(60):
        ui.frame(0.25)
        shown |= words_drawn(ui)
    assert "How to play" in ui.text and any(set(pair) <= shown for pair in PAIRS)


def test_the_picker_gives_a_folder_whose_pictures_can_be_paired_with_their_names(start, tmp_path):
    (folder := tmp_path / "Zoo").mkdir()
    for name, data in zip(("big_cat", "owl"), faces(), strict=False):
        (folder / f"{name}.png").write_bytes(data)
    ui, answers = open_decks(start), [None, folder]
    ui.app.decks._devices = ui.app.devices._replace(pick_deck=lambda is_folder: answers.pop(0))
    for expected in ("The usual faces · 18 pairs", "Zoo · 2 pairs"):
        ui.press("Open a folder of pictures…")
        settle(ui)
        assert expected in ui.text
    ui.press("Its file's name")
    assert words_drawn(ui) == {"big cat", "owl"}
    ui.press("Take off the list")
    assert not ui.button("Zoo") and len(list(folder.iterdir())) == 2


def test_a_picker_that_fails_or_a_file_that_is_no_deck_keeps_the_deck_in_use(start, tmp_path):
    def fail(is_folder):
        raise UserError("No file picker.")

    ui = with_saved_list(start)
    for pick, message in ((fail, "No file picker."), (lambda _: tmp_path / "list.pdf", "Save it as .xlsx")):
        ui.app.decks._devices = ui.app.devices._replace(pick_deck=pick)
        ui.press("Open a list or a zip…")
        settle(ui)
        assert message in ui.text and texts(ui.app.decks.deck) == PAIRS


def join_as_guest(start, deck):
    world = World()
    world.set_deck(deck)
    arrive(world, Join(TABLE, "ROOM"), name="Bo")
    own = Deck("Mine", [Pair(Side(f"a{n}"), Side(f"b{n}")) for n in range(4)])
    return start(world, command="join", address=ADDRESS, code="ROOM", deck=own)


def test_a_guest_sees_the_hosts_words_in_place_of_their_own_and_in_the_replay_too(start):
    ui = join_as_guest(start, words(4))
    ui.until_playing()
    assert turn_up(ui, 0).text.split()[0] in ("un", "one")
    ui.until(lambda: ui.app.connection.session.state.result)
    ui.app.navigation.show_replay(ui.app.connection.session.state.result.replay)
    ui.until(lambda: ui.frame() or words_drawn(ui))
    assert {text.split()[0] for text in words_drawn(ui)} <= {"un", "one"}


def test_a_guest_waits_for_the_hosts_pictures_and_then_sees_them(start):
    Image.new("RGB", (30, 45), (200, 0, 0)).save(red := BytesIO(), "WEBP", lossless=True)
    deck = photos(4)
    ui = join_as_guest(start, SharedDeck(deck.pairs, dict.fromkeys(deck.pictures, red.getvalue())))
    ui.press("Ready")
    ui.sees("The host's pictures are on their way")
    ui.until_playing()
    assert Image.open(BytesIO(turn_up(ui, 0))).getpixel((9, 9)) == (200, 0, 0, 255)


def test_a_hosts_damaged_picture_becomes_words_and_nothing_unseen_is_left_in_them(start):
    deck = photos(4)
    pairs = tuple(CardPair(pair.front, CardSide(f"\u202eevil\x1b {n}")) for n, pair in enumerate(deck.pairs))
    ui = join_as_guest(start, SharedDeck(pairs, deck.pictures))
    ui.until_playing()
    shown = ui.screen.view.boards[0]._faces.all()
    assert not any(isinstance(art, bytes | WideCard) for art in shown)
    assert {plain(art.text) for art in shown} == {
        f"{of}evil {n}" for n in range(4) for of in ("", "picture of ")
    }
