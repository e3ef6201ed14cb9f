"""Finished card art gets a clean bleed."""

from itertools import product

import pytest
from PIL import Image, ImageDraw

from deckgen.theme.art_edge import find_edge, without_edge
from tests.support.pages import pixels, where

WHITE, GREEN, BLACK = "#ffffff", "#206e5a", "#000000"
SIZE = (750, 1050)


def keyline():
    image = Image.new("RGBA", SIZE)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 749, 1049), 40, WHITE, BLACK, 3)
    ImageDraw.Draw(image).rectangle((50, 50, 699, 999), GREEN)
    return image


def rounded(page):
    image = Image.new("RGBA", SIZE, page)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 749, 1049), 40, GREEN)
    return image


def framed(width, right=0):
    image = Image.new("RGB", SIZE, WHITE)
    ImageDraw.Draw(image).rectangle((width, width, 749 - width - right, 1049 - width), GREEN)
    return image


@pytest.mark.parametrize(
    ("art", "colour"),
    [
        (keyline(), WHITE),
        (rounded((0, 0, 0, 0)), GREEN),
        (rounded(BLACK), GREEN),
        (framed(0, right=1), GREEN),
        (framed(30), WHITE),
    ],
    ids=["outline", "clear corners", "black corners", "stray column", "frame"],
)
def test_the_rim_and_the_bleed_are_the_arts_own_border(cli, art, colour):
    art.save("art.png")
    flags = "--deck tip --count 1 --finish light --fit card --back-picture art.png --card poker"
    cli("export", "shop", *flags.split(), "-o", "out")
    back = pixels("out/tip-cards.pdf", 1, 10)[2:-2, 2:-2]
    same = where(back, f"#{bytes(back[len(back) // 2, 45]).hex()}", 12)
    same[50:-50, 50:-50] = True  # All but the bleed and 2 mm of the card.
    assert same.all()
    assert (back[0, 0].min() > 240) == (colour == WHITE)


def test_an_outline_that_was_cropped_off_one_side_goes_from_the_others():
    art = keyline().crop((0, 0, 746, 1050))
    clean = without_edge(art, find_edge(art))
    clean.paste(WHITE, (50, 50, 700, 1000))
    assert clean.getcolors() == [(746 * 1050, (255, 255, 255, 255))]


def test_squares_in_the_corners_belong_to_the_art():
    art = Image.new("RGB", SIZE, GREEN)
    for left, top in product((0, 730), (0, 1030)):
        art.paste(WHITE, (left, top, left + 20, top + 20))
    assert find_edge(art) is None


@pytest.mark.parametrize(("card", "is_noted"), [("square", True), ("poker", False)])
def test_art_of_another_shape_than_the_card_is_noted(make, card, is_noted):
    Image.new("RGB", (750, 1050), "navy").save("a.png")
    made = make(deck="9-equal", count=1, back_picture="a.png", fit="card", card=card)
    assert any("does not fill it" in note for note in made.built.notes) == is_noted
