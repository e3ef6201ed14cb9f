import math
from itertools import combinations, product

import numpy
import pytest
from scipy import ndimage

from deckgen.core.colours import SLOTS
from deckgen.palette.native import built_in
from deckgen.text.fonts import DISPLAY, HEAVY, REGULAR, bundled_font
from tests.support.pages import ink_reaches, letters, sides, where
from tests.support.player import assert_face_shows, find_circles, task_on


@pytest.mark.slow
def test_the_whole_box_can_be_played_from_its_pixels(make):
    made = make()
    faces = list(sides(made, "front"))
    assert len(faces) == 100
    for card, image in faces:
        assert_face_shows(card, image, made.record["palette"])
    for card, image in sides(made, "back", 2):
        assert task_on(image, made.record["palette"]) == card["task"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"card": "round"},
        {"card": "poker", "paper": "legal"},
        {"card": "45x45"},
        {"card": "mini"},
        {"finish": "bold", "marks": "lines"},
        {"marks": "edges"},
        {"marks": "none"},
        {"marks": "silhouette"},
        {"symbols": True},
        {"style": "ring"},
        {"style": "ring", "symbols": True, "card": "round:70"},
        {"palette": "black-and-white"},
        {"palette": "dark", "difficulty": "hard"},
        {"palette": "#c12, #fd2, #47c, #618, #5c8"},
    ],
    ids=str,
)
def test_every_look_can_be_played_from_its_pixels(make, options):
    made = make(deck=["9-equal", "16-varied"], count=2, rules=False, **options)
    faces = list(sides(made, "front", 12))
    assert len(faces) == 4
    for card, image in faces:
        assert_face_shows(card, image, made.record["palette"])


@pytest.mark.slow
@pytest.mark.parametrize("card", [None, "bridge", "45x45", "90x60", "round", "round:52"])
@pytest.mark.parametrize("side", ["front", "back"])
def test_art_keeps_inside_the_safe_area(make, card, side):
    made = make(deck=["16-varied", "stop"], count=12, card=card, rules=False, tokens=0)
    for _, image in sides(made, side, 10):
        inner = image[3:-3, 3:-3]  # Leaves out the cutting marks, which lie on the cut.
        if card and "round" in card:
            middle = (len(image) - 1) / 2
            away = numpy.hypot(*(numpy.indices(image.shape[:2]) - middle))
            band = image[(away > middle - 30) & (away < middle - 4)]
            assert numpy.ptp(band, axis=0).max() < 8
        else:
            assert ink_reaches(inner, 10) + 0.3 >= 3.1


def difference(one, other):
    """The share of pixels that differ, forgiving a crop that is out by a pixel or two."""
    planes = (numpy.moveaxis(image, 2, 0).astype("float32", order="C") for image in (one, other))
    one, other = (ndimage.gaussian_filter(each, (0, 1, 1)) for each in planes)
    return min(
        (numpy.abs(one - numpy.roll(other, shift, (1, 2))).max(axis=0) > 90)[6:-6, 6:-6].mean()
        for shift in product(range(-2, 3), repeat=2)
    )


@pytest.mark.slow
@pytest.mark.parametrize("finish", ["light", "bold"])
def test_backs_mark_no_card_and_number_backs_have_no_top(make, finish):
    made = make(deck=["9-varied", "tip", "stop"], count=4, rules=False, tokens=0, finish=finish)
    firsts = {}
    for card, image in sides(made, "back"):
        first = firsts.setdefault(card.get("task", card["deck"]), image)
        assert difference(first, image) == 0
        assert "task" in card or difference(first, numpy.rot90(image, 2)) == 0
    assert difference(firsts["tip"], firsts["stop"]) > 0.07


@pytest.mark.slow
@pytest.mark.parametrize("style", ["wedge", "ring"])
def test_each_colour_has_its_own_symbol_which_cannot_point(make, style):
    ((_, plain),), ((_, marked),) = (
        list(
            sides(
                make(deck="9-equal", count=1, rules=False, style=style, symbols=symbols),
                "front",
                16,
            )
        )
        for symbols in (False, True)
    )
    added = numpy.abs(plain.astype(int) - marked).max(axis=2) > 60
    labels, _ = ndimage.label(ndimage.binary_dilation(added, iterations=12))
    symbols = {}
    for circle in find_circles(plain, {slot: built_in("default")[slot] for slot in SLOTS}):
        (box,) = (
            box
            for box in ndimage.find_objects(labels)
            if math.dist(circle[1:3], (box[1].start + 40, box[0].start + 40)) < circle.radius
        )
        rows, columns = numpy.nonzero(added[box])
        y, x = round(rows.mean()) + box[0].start, round(columns.mean()) + box[1].start
        symbol = added[y - 50 : y + 51, x - 50 : x + 51]
        assert overlap(symbol, numpy.rot90(symbol)) > 0.8
        assert overlap(symbol, symbols.setdefault(circle.colour, symbol)) > 0.8
    assert len(symbols) == 5
    assert all(overlap(*pair) < 0.65 for pair in combinations(symbols.values(), 2))


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def test_rings_use_less_ink(make):
    def ink(style):
        made = make(deck="9-equal", count=3, rules=False, style=style)
        return sum((255 - image).mean() for _, image in sides(made, "front"))

    assert ink("ring") < 0.8 * ink("wedge")


@pytest.mark.slow
@pytest.mark.parametrize("card", [None, "square", "round"])
def test_numbers_read_back(make, card):
    made = make(deck=["tip", "stop"], rules=False, tokens=0, card=card)
    numbers = {each["id"]: each["number"] for each in made.record["cards"]}
    assert sorted(numbers.values()) == sorted([*range(1, 11), *range(1, 13)] * 5)
    pages = {}
    for place in made.record["placements"]:
        if place["page"] not in pages:
            pages[place["page"]] = letters(made.pdf, place["page"])
        on_card = [
            (character, size)
            for character, size, (x, y, *_) in pages[place["page"]]
            if 0 < x - place["x"] < place["width"] and 0 < y - place["y"] < place["height"]
        ]
        if place["side"] == "back":
            assert not on_card
        else:
            number, corners = str(numbers[place["card"]]), 2 if card == "round" else 4
            assert "".join(each for each, size in on_card if size > 50) == number
            assert sorted(each for each, size in on_card if 12 < size < 50) == sorted(
                number * corners
            )


def test_dots_can_be_counted_and_six_and_nine_are_underlined(make):
    made = make(deck="stop", count=12, rules=False, tokens=0, style="ring")
    for card, image in sides(made, "front"):
        labels, _ = ndimage.label(where(image, "#22252e"))
        shapes = [labels[box].shape for box in ndimage.find_objects(labels)]
        dots = [1 for height, width in shapes if 20 <= height <= 24 and abs(width - height) <= 1]
        bars = [1 for height, width in shapes if width > 4 * height and width > 12]
        assert len(dots) == card["number"]
        assert len(bars) >= 2 if card["number"] in (6, 9) else not bars


def test_all_weights_hold_the_same_characters():
    regular, heavy, display = (
        bundled_font(weight).face.characters for weight in (REGULAR, HEAVY, DISPLAY)
    )
    assert regular == heavy == display
