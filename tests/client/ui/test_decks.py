"""The Decks screen, the list editor, and a window's part in sharing a deck."""

import threading
from io import BytesIO

import pytest
from PIL import Image

from fruitflip_assets import faces
from fruitflip_client.errors import UserError
from fruitflip_client.files.decks import typed_lists
from fruitflip_client.ui.decks.list_editor import ListEditorScreen
from fruitflip_client.ui.widgets.canvas import WideCard, WordCard
from fruitflip_client.ui.widgets.keys import Modifier, Motion
from fruitflip_decks import sharing
from fruitflip_decks.deck import MAX_LETTERS, Deck, Pair, Side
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
ADDRESS = read_address("192.168.1.20")

pytestmark = pytest.mark.own_text("My list 1", "Zoo", "No file picker.")


def settle(ui):
    """Wait for the threads that load and share a deck, which run on real time."""
    wait_for(lambda: ui.frame(0) or not (ui.app.decks.loader or ui.app.is_changing_deck), "the deck")


def texts(deck):
    return [(front.text, back.text) for front, back in deck.pairs]


def words_drawn(ui):
    return {art.text for art in ui.canvas.pictures if isinstance(art, WordCard)}


def open_decks(start, clipboard=PASTED):
    ui = start()
    ui.clipboard.append(clipboard)
    ui.press("Just me", "Deck")
    return ui


def with_saved_list(start):
    ui = open_decks(start)
    ui.press("Paste a list", "Save")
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
    assert "My list 1 · 4 pairs" in ui.text and words_drawn(ui) == {word for pair in PAIRS for word in pair}
    assert [texts(load_deck(path)) for path in typed_lists()] == [PAIRS]
    assert "The usual faces fill up a board of more than 8 cards" in ui.text
    again = start()
    settle(again)
    assert texts(again.app.decks.deck) == PAIRS and again.app.decks.shared_deck is None


def test_the_next_window_names_what_it_leaves_out_of_the_remembered_deck(start):
    with_saved_list(start)
    [path] = typed_lists()
    path.write_bytes(path.read_bytes() + b"gone.png,gone\n")
    again = start()
    settle(again)
    again.sees("Skipped row 6. There is no picture gone.png")


def test_a_list_is_typed_box_by_box_or_a_pair_at_a_time_and_letters_are_not_shortcuts(start):
    ui = open_decks(start)
    ui.press("Type a list")
    for text in ("quiet", "leise", "9 - 4 = 5"):
        ui.keys("Q", "M")
        ui.type(text)
        ui.keys("ENTER")
    ui.clipboard.append("one\teins\ntwo\tzwei")
    ui.keys("V", modifiers=Modifier.SHORTCUT)
    ui.press("Save")
    settle(ui)
    assert texts(ui.app.decks.deck) == [
        ("quiet", "leise"),
        ("9 - 4", "5"),
        ("one", "eins"),
        ("two", "zwei"),
    ]
    assert not ui.app.is_quitting and not ui.app.preferences.values.muted


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("big = groß\nsmall = klein\nbig = groß", "row 3. It repeats row 1"),
        ("dog\tHund\ncat\t\nbird\tVogel", "row 2. It has only one side"),
        ("", "It has no pairs"),
    ],
)
def test_a_list_that_cannot_be_played_stays_in_the_editor_with_its_rows_named(start, pasted, message):
    ui = open_decks(start, pasted)
    ui.keys("V", modifiers=Modifier.SHORTCUT)
    ui.press("Save")
    assert message in ui.text and isinstance(ui.screen, ListEditorScreen) and not typed_lists()


def test_pasting_a_second_list_leaves_the_first_whole(start):
    ui = open_decks(start)
    ui.press("Paste a list")
    ui.clipboard.append("one\teins\ntwo\tzwei")
    ui.keys("V", modifiers=Modifier.SHORTCUT)
    cells = [cell.text for cell in ui.app.navigation.draft.cells if cell.text]
    assert cells == [word for pair in PAIRS for word in pair] + ["one", "eins", "two", "zwei"]


@pytest.mark.parametrize("motion", [Motion.BEGINNING_OF_LINE, Motion.END_OF_LINE])
def test_a_pasted_cell_that_is_too_long_is_shortened_a_letter_at_a_time(start, motion):
    long = "abcdefghij" * (MAX_LETTERS // 5)
    ui = open_decks(start, f"dog\tHund\n{long}\tlang")
    ui.press("Paste a list", "Front 2")
    field = ui.screen.active_field
    is_at_start = motion is Motion.BEGINNING_OF_LINE
    field.move(motion)
    field.move(Motion.RIGHT)
    field.move(Motion.BACKSPACE if not is_at_start else Motion.DELETE)
    assert field.text == (long[0] + long[2:] if is_at_start else long[:-1])


def test_typing_is_not_lost_without_a_question_and_nor_is_a_saved_list(start):
    ui = with_saved_list(start)
    ui.press("Type a list")
    ui.type("horse = Pferd")
    ui.keys("ESCAPE")
    ui.press("Stay", "Name")
    ui.keys("A", modifiers=Modifier.SHORTCUT)
    ui.type("My list 1")
    ui.press("Save")
    assert 'You have a list called "My list 1" already' in ui.text
    ui.press("Cancel", "Leave", "Delete", "Keep it")
    assert [texts(load_deck(path)) for path in typed_lists()] == [PAIRS]
    ui.press("Delete", "Delete it")
    assert not typed_lists() and ui.app.decks.deck is None


def test_an_example_is_edited_as_a_copy_and_a_click_switches_between_decks(start):
    ui = open_decks(start)
    ui.press("Example: Spanish words")
    settle(ui)
    example = ui.app.decks.deck
    ui.press("Edit a copy", "Rows below", "Rows above", "Back 1")
    ui.keys("A", modifiers=Modifier.SHORTCUT)
    ui.type("otro")
    ui.press("Save")
    settle(ui)
    assert texts(load_deck(example.path)) == texts(example) and ui.app.decks.deck.path in typed_lists()
    assert texts(ui.app.decks.deck) == [(texts(example)[0][0], "otro"), *texts(example)[1:]]
    ui.press("The usual faces")
    assert ui.app.decks.deck is None and not words_drawn(ui)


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


def host_party(start):
    ui = start(command="host", options=TABLE, rounds=3)
    ui.clipboard.append(PASTED)
    ui.sees("Round 1 of 3")
    code = ui.app.connection.session.state.party.code
    return ui, [arrive(ui.world, Join(code=code), name=name)[0] for name in ("Bo", "Cy")]


def pairs_in_round(ui, pupil, number):
    settle(ui)
    ui.app.toasts.dismiss()
    ui.press(f"Start round {number}")
    ui.until(lambda: pupil.session.state.match and pupil.session.state.match.is_live)
    pairs = pupil.session.state.match.started.pairs
    ui.until(lambda: not ui.app.connection.session.state.party.match_rooms)
    return sorted((pair.front.text, pair.back.text) for pair in pairs)


def test_three_clicks_put_a_pasted_list_on_a_partys_cards_and_in_its_report(start):
    ui, (pupil, _) = host_party(start)
    ui.press("Deck", "Paste a list", "Save and share")
    assert pairs_in_round(ui, pupil, 1) == sorted(PAIRS)
    ui.until(lambda: any(ui.app.connection.session.state.party_report.pair_pages))
    report = ui.app.connection.session.state.party_report
    assert {(pair.front, pair.back) for page in report.pair_pages for pair in page} == set(PAIRS)
    ui.press("Deck", "Keep it private", "Back")
    assert pairs_in_round(ui, pupil, 2) == []


def test_another_deck_starts_private_and_no_round_starts_while_it_is_being_shared(start, monkeypatch):
    ui, (pupil, _) = host_party(start)
    ui.press("Deck", "Paste a list", "Save and share")
    settle(ui)
    ui.press("OK", "Deck", "Example: Times tables")
    settle(ui)
    assert not list(ui.app.sharer._path.parent.glob("*.deck"))
    may_go_on, to_share = threading.Event(), sharing.to_share
    monkeypatch.setattr(sharing, "to_share", lambda deck: may_go_on.wait() and to_share(deck))
    ui.press("Share with my guests")
    assert "Changing everyone's cards" in ui.text and not ui.button("Start round 1")
    may_go_on.set()
    assert set(pairs_in_round(ui, pupil, 1)) < set(texts(ui.app.decks.deck))


def test_the_next_window_shares_only_the_deck_that_was_shared(start):
    ui = with_saved_list(start)
    ui.press("Share it", "Example: Times tables")
    settle(ui)
    again = open_decks(start)
    settle(again)
    assert again.app.decks.deck.name == "Times tables" and again.app.decks.shared_deck is None
    again.press("My list 1")
    settle(again)
    assert texts(again.app.decks.shared_deck) == PAIRS


@pytest.mark.parametrize("shares", [False, True])
def test_the_command_lines_deck_is_private_unless_it_says_to_share(start, tmp_path, shares):
    deck = Deck("Words", [Pair(Side(front), Side(back)) for front, back in PAIRS], path=tmp_path / "a.csv")
    ui = start(command="host", options=TABLE, deck=deck, shares_deck=shares)
    settle(ui)
    ui.sees("Waiting for a player")
    arrive(ui.world, Join(code=ui.app.connection.session.state.room.code), name="Bo")
    ui.until_playing()
    assert bool(ui.match.started.pairs) == shares and not ui.app.preferences.values.shared_deck
    assert turn_up(ui, 0).text in {word for pair in PAIRS for word in pair}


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
