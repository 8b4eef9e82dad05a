"""A deck's pictures on their way to other players, and on arrival."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageCms

from fruitflip_decks.deck import Deck, Pair, Side, usual_deck
from fruitflip_decks.shared_deck import NO_DECK, read_shared_deck, write_shared_deck
from fruitflip_decks.sharing import checked_picture, to_share
from fruitflip_shared.protocol.deck_messages import CardSide

CARD = (300, 450)


def encoded(image, kind="WEBP", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def shared_picture(png):
    side = Side("photo.png", png)
    [data] = to_share(Deck("Photos", [Pair(side, side)])).pictures.values()
    return data


def test_a_shared_picture_has_the_pixels_and_none_of_the_metadata():
    exif, profile = Image.Exif(), ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    exif[0x013B] = "Ann Example"
    data = shared_picture(encoded(Image.new("RGB", CARD, "red"), "PNG", exif=exif, icc_profile=profile))
    assert not any(mark in data for mark in (b"Ann Example", b"EXIF", b"ICCP", b"XMP "))
    assert Image.open(BytesIO(checked_picture(data))).getpixel((9, 9)) == pytest.approx(
        (255, 0, 0, 255), abs=4
    )


def test_the_largest_board_of_the_hardest_pictures_is_within_two_megabytes():
    noise = Image.frombytes("RGB", CARD, bytes(Random(0).choices((0, 255), k=3 * 300 * 450)))
    noise.putalpha(Image.open(BytesIO(usual_deck().pairs[0].front.picture)).convert("RGBA").getchannel("A"))
    assert 36 * len(shared_picture(encoded(noise, "PNG"))) <= 2_000_000


def test_words_lose_what_could_reorder_a_screen_and_keep_their_joiners():
    [pair] = to_share(Deck("Words", [Pair(Side("a\u202eb\x1b"), Side("می\u200cروم"))])).pairs
    assert (pair.front, pair.back) == (CardSide("ab"), CardSide("می\u200cروم"))


def test_a_shared_deck_comes_back_whole_from_its_file_and_no_deck_leaves_no_file(tmp_path):
    deck, path = to_share(Deck("Two", usual_deck().pairs[:2])), tmp_path / "shared.deck"
    write_shared_deck(path, deck)
    assert read_shared_deck(path) == deck and len(deck.pictures) == 2
    write_shared_deck(path, NO_DECK)
    assert not path.exists() and read_shared_deck(path) == NO_DECK


SMALL = Image.new("RGB", (30, 45), "red")
REFUSED = {
    "nothing": lambda: b"",
    "another format": lambda: encoded(SMALL, "PNG"),
    "cut off": lambda: encoded(Image.effect_noise(CARD, 50))[:900],
    "too wide": lambda: encoded(Image.new("RGBA", (301, 45))),
    "too tall": lambda: encoded(Image.new("RGBA", (30, 451))),
    "moving": lambda: encoded(SMALL, save_all=True, append_images=[Image.new("RGB", SMALL.size)]),
}


@pytest.mark.parametrize("make", REFUSED.values(), ids=REFUSED)
def test_a_hosts_picture_is_refused_unless_it_is_a_still_webp_that_fits_a_card(make):
    assert checked_picture(encoded(SMALL)) and checked_picture(make()) is None
