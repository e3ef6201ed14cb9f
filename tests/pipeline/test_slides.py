"""Slides, solved from the finished PDF."""

import re
from collections import Counter

import numpy
import pytest

import deckgen
from deckgen.palette.native import built_in
from deckgen.text.words import languages
from tests.support.lessons import (
    CALCULATION,
    face_boxes,
    faces_on,
    hands_on,
    require_right,
    right_circles,
)
from tests.support.pages import crop, letters, overlapping_words, pixels, texts

PALETTE = built_in("default").slot_colours


def is_ringed(circle, drawn):
    turns, reach = numpy.linspace(0, 2 * numpy.pi, 24), numpy.linspace(1.03, 1.16, 6)[:, None]
    rows, columns = (
        (middle + reach * circle.radius * wave(turns)).round().astype(int)
        for middle, wave in ((circle.y, numpy.sin), (circle.x, numpy.cos))
    )
    return drawn[rows, columns].any(axis=0).mean() > 0.9


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["--deck 9-equal", "--deck 16-equal --arrangement scatter"])
def test_each_puzzle_stays_in_place_for_its_answer(cli, flags):
    ran = cli("slides", *flags.split(), "--puzzles", 3, "-o", "a.pdf")
    assert "13 slides" in ran.out
    slides = texts("a.pdf")
    assert "diagonals count" in slides[0]
    assert pixels("a.pdf", 1, 3).shape[:2] == pytest.approx((572, 1016), abs=1)
    for page in range(2, 14, 2):
        asked, answered = slides[page - 1 : page + 1]
        assert asked.startswith("Example" if page < 8 else f"Puzzle {page // 2 - 3} of 3")
        ((face, circles, targets),) = faces_on(pixels("a.pdf", page, 4), PALETTE, 4 * 160)
        right = right_circles(asked, circles, targets)
        assert "!" not in asked
        assert answered.startswith(asked) and answered.endswith(f": {right[0].colour}!")
        assert len(right) == 1 or f"with {len(right)}:" in answered
        solved = pixels("a.pdf", page + 1, 4)[face_boxes(pixels("a.pdf", page, 4), 4 * 160)[0]]
        drawn = (solved != face).any(axis=2)
        assert [circle for circle in circles if is_ringed(circle, drawn)] == right
        assert drawn.mean() < 0.1


def test_the_examples_are_from_the_simplest_deck(cli):
    cli("slides", "--deck", "9-equal,4-equal", "--task", "two", "--puzzles", 2, "-o", "a.pdf")
    faces = [next(faces_on(pixels("a.pdf", page, 4), PALETTE, 4 * 160)) for page in (2, 4, 6)]
    assert [len(circles) for _, circles, _ in faces] == [4, 4, 9]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "level"), [("tip", "hard"), ("stop", "easy"), ("stop", "normal")])
def test_sums_are_right_and_all_differ(cli, game, level):
    cli("slides", "--deck", game, "--difficulty", level, "-o", "a.pdf")
    slides, seen = texts("a.pdf"), set()
    assert len(slides) == 27
    for page in range(2, 28, 2):
        (shown,) = hands_on("a.pdf", page, 80, 130, (60, 100))
        assert hands_on("a.pdf", page + 1, 80, 130, (60, 100)) == [shown]
        assert "=" not in slides[page - 1]
        below = "".join(each for each, _, box in letters("a.pdf", page + 1) if box[1] > 149)
        ways = re.findall(CALCULATION, below.replace("=", " = "))
        for way in ways:
            require_right(*way, shown, game, level)
        assert level != "hard" or "(" in ways[0][0]
        seen.add(ways[0])
    assert len(seen) == 13


def test_an_answer_fades_the_cards_that_none_of_its_ways_uses(cli):
    cli("slides", "--deck", "tip", "-o", "a.pdf")
    spares = set()
    for page in range(3, 28, 2):
        ((_, *hand),) = hands_on("a.pdf", page, 80, 130, (60, 100))
        below = "".join(each for each, _, box in letters("a.pdf", page) if box[1] > 149)
        first, *others = (
            Counter(map(int, re.findall(r"\d+", way)))
            for way, _ in re.findall(CALCULATION, below.replace("=", " = "))
        )
        used = first | others[0] if others else first
        spares.add((3 - first.total(), 3 - used.total()))
        image = pixels("a.pdf", page, 1)
        inks = [crop(image, x - 14, 88, 28, 26, 1).max(axis=2).min() for x in (146, 208, 269)]
        assert Counter(card for card, ink in zip(hand, inks, strict=True) if ink < 128) == used
    assert spares == {(0, 0), (1, 0), (1, 1)}


def test_an_answer_gives_a_second_way_where_there_is_one(cli):
    cli("slides", "--deck", "stop", "-o", "a.pdf")
    assert {slide.count("= 100") for slide in texts("a.pdf")[2::2]} == {1, 2}


@pytest.mark.parametrize("language", languages())
def test_every_language_can_be_read_from_the_back_of_a_room(language):
    deckgen.slides(deckgen.Options(deck="all", puzzles=1, lang=language)).save("a.pdf")
    assert overlapping_words("a.pdf") == []
    slides = texts("a.pdf")
    assert ("Puzzle" in " ".join(slides)) == (language == "en")
    for page in range(1, len(slides) + 1):
        assert min(size for each, size, _ in letters("a.pdf", page) if each.isalpha()) >= 24


def test_slides_spoil_no_worksheet(cli):
    cli("slides", "--deck", "stop", "--puzzles", 8, "-o", "slides.pdf")
    cli("worksheet", "--deck", "stop", "-o", "sheet.pdf")
    on_sheet = set(hands_on("sheet.pdf", 1, 72, 280, (19.5, 30)))
    shown = {hands_on("slides.pdf", page, 80, 130, (60, 100))[0] for page in range(4, 20, 2)}
    assert (len(on_sheet), len(shown), on_sheet & shown) == (8, 8, set())


def test_slides_are_named_as_such_in_place_of_a_record(cli, refused):
    cli("slides", "--deck", "tip", "--puzzles", 1)
    assert "a PDF of slides" in refused("build", "--from", "output/tip-slides.pdf")
