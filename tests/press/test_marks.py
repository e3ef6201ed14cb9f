"""Crop marks and the fold line, found in the pixels of real builds."""

import numpy
import pytest
from scipy import ndimage

from tests.support.pages import crop, letters, pixels, sides, where
from tests.support.player import assert_face_shows

PER_MM = 10


def black(made, page):
    return pixels(made.pdf, page, PER_MM).max(axis=2) < 70


@pytest.mark.slow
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
                line = ink[:, round(PER_MM * cut) - 2 : round(PER_MM * cut) + 2].any(axis=1)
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
    assert sum(1.1 < length < 1.5 for length in lengths) > 100  # The dashes.


@pytest.mark.parametrize(
    ("marks", "rim", "corner", "edge"),
    [
        ("crosses", True, True, False),
        ("edges", True, False, False),
        ("lines", True, True, True),
        ("none", False, False, False),
    ],
)
def test_each_kind_of_marks(make, marks, rim, corner, edge):
    made = make(deck="9-equal", count=12, rules=False, marks=marks)
    front, back = (~where(pixels(made.pdf, page, PER_MM), "#ffffff") for page in (1, 2))
    fifth = made.record["placements"][4]
    x, y = fifth["x"], fifth["y"]
    spots = [(x, made.record["placements"][0]["y"] - 3.5), (x, y), (x, y + 30)]
    assert [crop(front, x - 0.2, y - 0.2, 0.4, 0.4, PER_MM).any() for x, y in spots] == [
        rim,
        corner,
        edge,
    ]
    assert not crop(back, x - 1, y - 1, 2, 40, PER_MM).any()


@pytest.mark.parametrize(
    "options", [{}, {"paper": "letter", "palette": "dark", "card": "round"}], ids=str
)
def test_silhouettes_marks_stand_alone_in_their_corners(make, options):
    made = make(deck="9-equal", count=12, rules=False, marks="silhouette", **options)
    ink = ~where(pixels(made.pdf, 1, PER_MM), "#ffffff", 100)
    assert crop(ink, 10.1, 10.1, 4.8, 4.8, PER_MM).all()
    assert crop(ink, 0, 0, 30, 30, PER_MM).sum() == pytest.approx(2500, rel=0.05)
    for corner in (ink[:, ::-1], ink[::-1]):
        assert crop(corner, 9.8, 10.2, 0.4, 19.6, PER_MM).any(axis=1).all()
        assert crop(corner, 10.2, 9.8, 19.6, 0.4, PER_MM).any(axis=0).all()
        assert not crop(corner, 10.5, 10.5, 19.5, 19.5, PER_MM).any()


def test_one_card_to_a_page_of_its_own_size(make):
    made = make(deck="16-varied", count=2, card="6x4in", paper="4x6in", rules=False, finish="bold")
    assert made.built.pages == 4
    for card, image in sides(made, "front"):
        assert_face_shows(card, image, made.record["palette"])
    assert where(pixels(made.pdf, 2)[:10, :-1], "#1b2547").all()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--deck tip --paper letter --finish bold", "top and bottom"),
        ("--deck tip --paper letter --finish bold", "of bleed"),
        ("--finish bold --back-offset 3,0", "into the margin"),
    ],
)
def test_a_warning_names_the_flag_that_mends_it(cli, flags, words):
    command = ("build", "--count", 9, "--tokens", 0, *flags.split())
    (warning,) = (line for line in cli(*command).err.splitlines() if words in line)
    assert words not in cli(*command, *warning.rstrip(".").split()[-2:]).err


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_usual_builds_need_no_warning_and_keep_colour_from_the_edge(make, paper):
    made = make(deck="all", count=42, paper=paper, rules=False)
    assert not [note for note in made.built.notes if "Warning" in note]
    for page in range(1, made.built.pages + 1):
        coloured = numpy.ptp(pixels(made.pdf, page), axis=2) > 40
        assert not coloured[:59].any()
        assert not coloured[-59:].any()


@pytest.mark.parametrize(("card", "offset"), [("48x49", "3,0"), ("67x73", "-3,2")])
def test_a_back_offset_takes_no_caption_or_ruler_off_the_paper(make, card, offset):
    """These cards fill the page's height, so the caption and the ruler run up its sides."""
    made = make(deck="9-equal", count=24, rules=False, card=card, margin=0, back_offset=offset)
    boxes = numpy.array([box for *_, box in letters(made.pdf, 2)])
    assert (boxes > 0).all()
    assert (boxes[:, 2:] < (210, 297)).all()
