"""Crop marks and the fold line, found in the pixels of real builds."""

import numpy
import pytest
from scipy import ndimage

from tests.support.pages import pixels, where

PER_MM = 10


def black(made, page):
    return pixels(made.pdf, page, PER_MM).max(axis=2) < 70


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"card": "poker", "paper": "letter"},
        {"bleed": 2, "back_offset": "1,-1"},
        {"layout": "fold"},
    ],
    ids=str,
)
def test_every_cut_has_a_crop_mark_at_both_ends(make, options):
    made = make(deck="9-equal", count=12, rules=False, **options)
    for page in (1, 2):
        placed = [each for each in made.record["placements"] if each["page"] == page]
        image = black(made, page)
        for ink, start, size, along, length in (
            (image, "x", "width", "y", "height"),
            (image.T, "y", "height", "x", "width"),
        ):
            first = round(PER_MM * min(each[along] for each in placed))
            last = round(PER_MM * max(each[along] + each[length] for each in placed))
            for cut in {each[start] + far * each[size] for each in placed for far in (0, 1)}:
                line = ink[:, round(PER_MM * cut) - 1 : round(PER_MM * cut) + 1].any(axis=1)
                assert min(line[:first].sum(), line[last:].sum()) >= 0.8 * PER_MM


@pytest.mark.parametrize("card", ["square", "poker"])
def test_a_dashed_line_lies_on_the_fold(make, card):
    made = make(deck="9-equal", count=4, rules=False, layout="fold", card=card)
    front, back = (
        next(each for each in made.record["placements"] if each["side"] == side)
        for side in ("front", "back")
    )
    ink = black(made, 1).T if front["y"] == back["y"] else black(made, 1)
    middle = len(ink) // 2
    dashes, count = ndimage.label(ink[middle - 1 : middle + 1].any(axis=0))
    assert count > 30
    assert numpy.ptp(numpy.nonzero(dashes)) > 120 * PER_MM


def test_round_cards_have_a_line_to_cut_along(make):
    made = make(deck="9-equal", count=1, rules=False, card="round")
    place, bare = made.record["placements"][0], where(pixels(made.pdf, 1, PER_MM), "#ffffff")
    radius, angles = place["width"] / 2, numpy.radians(range(0, 360, 10))
    rows = PER_MM * (place["y"] + radius + radius * numpy.sin(angles))
    columns = PER_MM * (place["x"] + radius + radius * numpy.cos(angles))
    assert not bare[rows.astype(int), columns.astype(int)].any()


def test_the_ground_of_a_back_runs_past_the_cut(make):
    made = make(deck="9-equal", count=1, rules=False, palette="dark")
    for place in made.record["placements"]:
        x, y = (round(PER_MM * (place[axis] - 2.5)) for axis in "xy")
        assert where(pixels(made.pdf, place["page"], PER_MM), "#14161f")[y, x]


def test_a_box_shows_where_to_cut_and_fold(make):
    made = make(deck="9-equal", count=30, rules=False, box=True, palette="soft")
    ink = pixels(made.pdf, made.built.pages, PER_MM).max(axis=2) < 190
    lengths = [
        max(span.stop - span.start for span in box) / PER_MM
        for box in ndimage.find_objects(ndimage.label(ink)[0])
        if min(span.stop - span.start for span in box) <= 4 or box[0].stop - box[0].start > 1000
    ]
    assert max(lengths) > 2 * 63.5  # The outline, in one piece.
    assert sum(1.4 < length < 1.9 for length in lengths) > 100  # The dashes.
