"""Worksheets, with their answers checked from the finished PDF."""

import math
import re
from collections import Counter

import numpy
import pytest
from scipy import ndimage

from deckgen.games.pointup.cards import TASKS
from deckgen.palette.native import built_in
from deckgen.theme.words import languages
from tests.support.pages import letters, overlapping_words, pixels, texts, where
from tests.support.player import find_circles, target_of


@pytest.mark.parametrize(
    "flags", [("--deck", "9-equal"), ("--arrangement", "scatter", "--paper", "letter")]
)
def test_puzzle_sheets(cli, flags):
    ran = cli("worksheet", "--copies", 3, *flags, "-o", "a.pdf")
    assert "3 worksheets, and the answers from page 4" in ran.out
    pages = texts("a.pdf")
    assert len(pages) == 4
    assert all("Name:" in page and page.count("Answer:") == 6 for page in pages[:3])
    key = re.findall(r"\d\) (\w+),", pages[3])
    palette, answers, seen = built_in("default").five, [], set()
    for page in (1, 2, 3):
        image = pixels("a.pdf", page, 10)
        frames, _ = ndimage.label(where(image, "#b4b7bf", 3))
        faces = [box for box in ndimage.find_objects(frames) if box[0].stop - box[0].start > 400]
        for box, task in zip(
            sorted(faces, key=lambda box: (box[0].start // 200, box[1].start)),
            TASKS * 2,
            strict=True,
        ):
            circles = find_circles(image[box], palette)
            targets = [target_of(circle, circles) for circle in circles]
            by_hits = {targets.count(index): circle.colour for index, circle in enumerate(circles)}
            ((leader, _),) = Counter(circle.colour for circle in circles).most_common(1)
            answers.append({"none": by_hits[0], "two": by_hits[2], "colour": leader}[task])
            seen.add(
                str(
                    [
                        (circle.colour, target)
                        for circle, target in zip(circles, targets, strict=True)
                    ]
                )
            )
    assert (answers, len(seen)) == (key, 18)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("game", ["tip", "stop"])
def test_sums(cli, game, level):
    cli("worksheet", "--deck", game, "--copies", 5, "--difficulty", level, "-o", "a.pdf")
    pages = texts("a.pdf")
    key = re.findall(r"\d\) ([\d +−×÷()]+?) = (\d+)", " ".join(pages[5:]))
    assert len(key) == 40
    sheets = set()
    for page in range(5):
        # A card's large numeral is the only text of that size.
        digits = [
            (character, box)
            for character, size, box in letters("a.pdf", page + 1)
            if 20 < size < 28 and box[1] > 35
        ]
        numbers = []
        for character, box in digits:
            if numbers and 0 < box[0] - numbers[-1][1] < 6:
                numbers[-1] = (numbers[-1][0] + character, box[0])
            else:
                numbers.append((character, box[0]))
        shown, sizes = [int(text) for text, _ in numbers], []
        sheets.add(tuple(shown))
        for place, (calculation, result) in enumerate(key[8 * page :][:8]):
            number, *hand = shown[4 * place :][:4]
            used = Counter(map(int, re.findall(r"\d+", calculation)))
            assert eval(calculation.translate(str.maketrans("−×÷", "-*/"))) == int(result)
            assert int(result) == (number if game == "tip" else 30 if level == "easy" else 100)
            assert used <= Counter(hand if game == "tip" else [number, *hand])
            assert game == "tip" or number in used
            assert level != "easy" or not set("×÷") & set(calculation)
            sizes.append(used.total())
        assert sizes == sorted(sizes)
    assert len(sheets) == 5


@pytest.mark.parametrize("language", languages())
def test_every_language_fits_a5(cli, language):
    cli(
        "worksheet",
        "--deck",
        "all",
        "--copies",
        2,
        "--lang",
        language,
        "--paper",
        "a5",
        "-o",
        "a.pdf",
    )
    assert overlapping_words("a.pdf") == []
    assert ("Answer" in " ".join(texts("a.pdf"))) == (language == "en")


@pytest.fixture
def palette(make):
    return make(count=2, rules=False).record["palette"]


def puzzles_on(pdf, page, palette):
    """Each puzzle's pixels, its circles and their targets, in the order of the questions."""
    image = pixels(pdf, page, 8)
    frames, _ = ndimage.label((image == (0xB4, 0xB7, 0xBF)).all(axis=2), numpy.ones((3, 3)))
    faces = [box for box in ndimage.find_objects(frames) if box[0].stop - box[0].start > 320]
    assert len(faces) == 6
    for box in sorted(faces, key=lambda box: (box[0].start // 160, box[1].start)):
        circles = find_circles(image[box], palette)
        yield image[box], circles, [target_of(circle, circles) for circle in circles]


def solved(pdf, page, palette):
    """Each puzzle's pixels, the hits that its question asks for, and a right circle and its cell.

    A question about the most frequent colour asks for no hits.
    """
    questions = re.findall(r"no other|two others|most circles", texts(pdf)[page - 1])
    for question, (image, circles, targets) in zip(
        questions, puzzles_on(pdf, page, palette), strict=True
    ):
        hits = {"no other": 0, "two others": 2}.get(question)
        if hits is None:
            colours = [circle.colour for circle in circles]
            cell = colours.index(max(colours, key=colours.count))
        else:
            (cell,) = (cell for cell in range(len(circles)) if targets.count(cell) == hits)
        yield image, hits, circles[cell], cell


def symbol_in(image, circle, palette):
    """The name of the shape behind the circle's opening."""
    x = circle.x - 0.5 * circle.radius * math.cos(circle.heading)
    y = circle.y - 0.5 * circle.radius * math.sin(circle.heading)
    rows, columns = numpy.indices(image.shape[:2])
    near = numpy.hypot(columns - x, rows - y) < 0.43 * circle.radius
    labels, parts = ndimage.label(near & ~where(image, palette[circle.colour], 90))
    if parts == 4:
        return "clover"
    (box,) = ndimage.find_objects(labels)
    ink = labels[box] > 0
    filled = ndimage.binary_fill_holes(ink)
    if filled.sum() > ink.sum():
        return "square" if filled.mean() > 0.9 else "ring"
    return "dot" if ink.mean() > 0.65 else "cross"


def marks_in_key(pdf, page):
    """The digit on each of the key's small grids that has one, and the cell that it covers."""
    grey = ndimage.binary_erosion(where(pixels(pdf, page, 4), "#d5d7dc", 1))
    boxes = ndimage.find_objects(ndimage.label(grey)[0])
    dots = numpy.array([[(span.start + span.stop) / 8 for span in box] for box in boxes])
    for character, size, (left, top, right, bottom) in letters(pdf, page):
        if round(size) == 8:
            offsets = dots - ((top + bottom) / 2, (left + right) / 2)
            own = offsets[numpy.abs(offsets).max(axis=1) < 14]
            side = math.isqrt(len(own) + 1)
            row, column = (own < -1.5).sum(axis=0) // side
            yield int(character), row * side + column


def test_worksheets_spoil_no_card_of_the_deck(cli, make):
    record = make(rules=False).record
    cli("worksheet", "--copies", 1, "-o", "a.pdf")
    in_deck = [
        [(circle["colour"], circle["points_at"]) for circle in card["circles"]]
        for card in record["cards"]
    ]
    for _, circles, targets in puzzles_on("a.pdf", 1, record["palette"]):
        assert list(zip((circle.colour for circle in circles), targets, strict=True)) not in in_deck


def test_the_key_names_the_symbol_in_the_right_circle(cli, palette):
    cli("worksheet", "--deck", "9-equal", "--copies", 2, "-o", "a.pdf")
    symbols = [
        symbol_in(image, circle, palette)
        for page in (1, 2)
        for image, _, circle, _ in solved("a.pdf", page, palette)
    ]
    assert len(set(symbols)) == 5
    assert re.findall(r"\d\) \w+, (\w+)", texts("a.pdf")[2]) == symbols


def test_the_key_marks_the_circle_that_each_question_asks_for(cli, palette):
    cli("worksheet", "--copies", 1, "-o", "a.pdf")
    wanted = [(hits, cell) for _, hits, _, cell in solved("a.pdf", 1, palette) if hits is not None]
    assert len(wanted) == 4
    assert list(marks_in_key("a.pdf", 2)) == wanted


def test_scattered_worksheets_are_off_the_grid(cli, palette):
    cli("worksheet", "--copies", 1, "--arrangement", "scatter", "-o", "a.pdf")
    for _, circles, _ in puzzles_on("a.pdf", 1, palette):
        gaps = numpy.diff(sorted(circle.x for circle in circles))
        assert 1 + (gaps > 4).sum() > math.isqrt(len(circles))  # More columns than a grid has.


@pytest.mark.parametrize("deck", ["9-equal", "tip"])
def test_another_seed_gives_other_exercises(cli, deck):
    def exercises(seed):
        cli("worksheet", "--deck", deck, "--copies", 1, "--seed", seed, "-o", "a.pdf")
        return pixels("a.pdf", 1, 2)[: 2 * 270]  # The caption below names the seed.

    first = exercises("spring")
    assert (exercises("spring") == first).all()
    assert (exercises("autumn") != first).any()
