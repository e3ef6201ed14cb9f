"""Worksheets, with their answers checked from the finished PDF."""

import ast
import math
import re
from pathlib import Path

import numpy
import pytest
from pypdf import PdfReader
from scipy import ndimage

import deckgen
from deckgen.palette.native import built_in
from deckgen.text.words import languages
from tests.support.lessons import (
    CALCULATION,
    hands_on,
    marks_on,
    place_among,
    puzzles_on,
    require_right,
)
from tests.support.pages import dictionaries, overlapping_words, pixels, texts, where
from tests.support.pictures import ell
from tests.support.player import target_of

PALETTE = built_in("default").slot_colours
CLASS = "Name,Level\nZoë Müller,easy\nBen Okafor,hard\nChloé Nagy,easy\nDan Lee,\n"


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


def answers_of(pdf, page):
    """The places of the circles to ring, and the words to write."""
    places, words = [], []
    for question, image, circles, (right, *_) in puzzles_on(pdf, page, PALETTE):
        if question == "most circles":
            words.append((right.colour, symbol_in(image, right, PALETTE)))
        else:
            places.append(place_among(right.x, right.y, [(each.x, each.y) for each in circles]))
    return places, words


def sums_on(pdf, page, sizes=(15.5, 30)):
    return hands_on(pdf, page, 72, 280, sizes)


def ways_in(text):
    """Each exercise's calculations."""
    return [re.findall(CALCULATION, part) for part in re.split(r"(?:^| )\d+\) (?=[\d(])", text)[1:]]


def largest_in(calculation):
    """The largest number that is met on the way."""
    tree = ast.parse(calculation.translate(str.maketrans("−×÷", "-*/")))
    return max(eval(ast.unparse(step)) for step in ast.walk(tree) if isinstance(step, ast.BinOp))


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["--deck 9-equal", "--arrangement scatter --paper letter"])
def test_the_key_marks_each_sheet_as_a_child_would(cli, flags):
    ran = cli("worksheet", "--copies", 2, *flags.split(), "-o", "a.pdf")
    assert "2 worksheets, and the answers from page 3" in ran.out
    *sheets, key = texts("a.pdf")
    for sheet in sheets:
        assert all(word in sheet for word in ("Name:", "Date:", "Example", "diagonals count"))
        assert (sheet.count("Ring the"), sheet.count("Below, ring")) == (4, 2)
    assert "calculation" not in key
    (first, first_words), (second, second_words) = (answers_of("a.pdf", page) for page in (1, 2))
    assert first != second
    assert re.findall(r"\d\) (\w+), (\w+)", key) == first_words + second_words
    # The two sheets stand side by side, so their rows alternate.
    expected = [*first[:2], *second[:2], *first[2:], *second[2:]]
    assert numpy.allclose(list(marks_on(pixels("a.pdf", 3, 8))), expected, atol=0.06)


def test_a_strip_to_fold_back_has_the_puzzles_answers(cli):
    cli("worksheet", "--deck", "16-equal", "--self-check", "--no-answers", "-o", "a.pdf")
    (sheet,) = texts("a.pdf")
    places, words = answers_of("a.pdf", 1)
    assert "Fold back" in sheet
    assert re.findall(r"\d\) (\w+), (\w+)", sheet) == words
    assert numpy.allclose(list(marks_on(pixels("a.pdf", 1, 8)[8 * 255 :])), places, atol=0.06)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
@pytest.mark.parametrize("game", ["tip", "stop"])
def test_sums_are_right_and_keep_to_their_level(cli, game, level):
    cli("worksheet", "--deck", game, "--copies", 4, "--difficulty", level, "-o", "a.pdf")
    *sheets, key = texts("a.pdf")
    assert "other ones may be right" in key
    assert not any(level in sheet for sheet in sheets)
    ways = ways_in(key)
    assert len(ways) == 32
    assert len({tuple(sums_on("a.pdf", page)) for page in (1, 2, 3, 4)}) == 4
    for page in range(4):
        own = ways[8 * page :][:8]
        assert len({each[0] for each in own}) == 8
        assert re.search(CALCULATION, sheets[page]).groups() not in [each[0] for each in own]
        for calculations, shown in zip(own, sums_on("a.pdf", page + 1), strict=True):
            assert len(set(calculations)) == len(calculations)
            for calculation, result in calculations:
                require_right(calculation, result, shown, game, level)
        sizes = [len(re.findall(r"\d+", each[0][0])) for each in own]
        assert sizes == sorted(sizes)
        assert level in ("easy", "normal") or set(sizes) == {3 if game == "tip" else 4}
    firsts = [each[0][0] for each in ways]
    if level == "easy":
        assert all(re.fullmatch(r"\d+( \+ \d+)*( − \d+)*", way) for each in ways for way, _ in each)
    elif level == "normal":
        assert all(re.search("[×÷]", way) and "(" not in way for way in firsts)
        assert not any(re.search(r"[×÷] \d+ [×÷]", way) for way in firsts)
        for factors in re.findall(r"(\d+) × (\d+)", " ".join(firsts)):
            assert set(map(int, factors)) <= {*range(2, 13), 20, 25, 50}
    elif level == "hard":
        assert all("(" in way for way in firsts)
    else:
        assert all(len(each) == 1 and "÷" in each[0][0] for each in ways)


def test_the_key_gives_a_second_way_where_there_is_one(cli):
    cli("worksheet", "--deck", "stop", "--copies", 3, "-o", "a.pdf")
    assert {len(each) for each in ways_in(texts("a.pdf")[3])} == {1, 2}


def test_a_second_way_is_not_the_first_in_another_order(cli):
    cli("worksheet", "--deck", "stop", "--difficulty", "easy", "--puzzles", 24, "-o", "a.pdf")
    pairs = [ways for ways in ways_in(texts("a.pdf")[3]) if len(ways) == 2]
    assert pairs
    for ways in pairs:
        first, second = (sorted(re.findall(r"[+−] \d+", f"+ {way}")) for way, _ in ways)
        assert first != second


@pytest.mark.parametrize(("game", "largest"), [("tip", 30), ("stop", 120)])
def test_times_tables_keep_to_small_results(cli, game, largest):
    cli("worksheet", "--deck", game, "--puzzles", 64, "-o", "a.pdf")
    ways = ways_in(" ".join(texts("a.pdf")[8:]))
    assert len(ways) == 64
    assert max(largest_in(each[0][0]) for each in ways) <= largest


def test_no_call_number_is_already_the_goal(cli):
    cli("worksheet", "--deck", "stop", "--difficulty", "easy", "--puzzles", 96, "-o", "a.pdf")
    calls = [call for page in range(1, 13) for call, *_ in sums_on("a.pdf", page)]
    assert len(calls) == 96
    assert 30 not in calls


def test_exercises_are_numbered_on_from_page_to_page_as_in_the_key(cli):
    cli("worksheet", "--deck", "tip", "--puzzles", 10, "-o", "a.pdf")
    first, second, key = texts("a.pdf")
    numbers = re.findall(r"(\d+) Make \d+\. \d+ (?:\d+ ){3}Answer:", f"{first} {second}")
    assert numbers == re.findall(r"(\d+)\) \d", key) == [str(each) for each in range(1, 11)]


def test_each_puzzle_and_example_has_the_emblem_of_its_task(cli):
    cli("worksheet", "--deck", "9-equal", "-o", "a.pdf")
    questions = ["no other", "two others", "most circles"]
    assert re.findall("|".join(questions), texts("a.pdf")[0]) == 2 * questions
    image, palette = pixels("a.pdf", 1, 4), built_in("default")
    for task, column in (("none", 0), ("two", 1)):
        rows, columns = numpy.nonzero(where(image, palette[f"back-{task}"], 2))
        assert set(columns // (4 * 70)) == {column}
        assert 1 + (numpy.diff(rows) > 4 * 20).sum() == 3  # The example and two puzzles.


def test_many_sums_run_over_pages_that_each_have_their_strip(cli):
    cli("worksheet", "--deck", "tip", "--puzzles", 10, "--self-check", "-o", "a.pdf")
    first, second, key = (
        ways_in(text.partition("Fold back")[2] or text) for text in texts("a.pdf")
    )
    assert (len(first), len(second), first + second) == (8, 2, key)
    for page, own, sizes in ((1, first, (15.5, 30)), (2, second, (35, 70))):
        for ways, shown in zip(own, sums_on("a.pdf", page, sizes), strict=True):
            require_right(*ways[0], shown, "tip", "normal")


def test_a_level_with_few_sums_still_repeats_none(cli):
    cli("worksheet", "--deck", "tip", "--difficulty", "hard", "--puzzles", 64, "-o", "a.pdf")
    assert len({each[0] for each in ways_in(" ".join(texts("a.pdf")[8:]))}) == 64


def test_each_child_gets_a_named_sheet_at_their_own_level(cli):
    Path("class.csv").write_text(CLASS, "utf-8")
    ran = cli("worksheet", "--deck", "stop", "--class-list", "class.csv", "-o", "a.pdf")
    *sheets, key = texts("a.pdf")
    children = [
        ("Zoë Müller", "easy"),
        ("Ben Okafor", "hard"),
        ("Chloé Nagy", "easy"),
        ("Dan Lee", "normal"),
    ]
    ways = ways_in(re.sub(r"Sheet \d", "", key))
    for page, (sheet, (name, level)) in enumerate(zip(sheets, children, strict=True), 1):
        assert name in sheet
        assert f"Sheet {page} · {name} · {level}" in key
        assert not re.search("easy|normal|hard", sheet)
        for calculations, shown in zip(
            ways[8 * page - 8 :][:8], sums_on("a.pdf", page), strict=True
        ):
            require_right(*calculations[0], shown, "stop", level)
            assert ("(" in calculations[0][0]) == (level == "hard")
    assert sums_on("a.pdf", 1) != sums_on("a.pdf", 3)
    about = repr([each for each in dictionaries(PdfReader("a.pdf")) if "/Title" in each])
    assert "Sheet 2" in about
    assert "Okafor" not in about + ran.out + ran.err
    assert {path.name for path in Path().iterdir()} == {"a.pdf", "class.csv"}


def test_the_teacher_is_told_what_the_class_list_gave(cli):
    Path("class.csv").write_text(CLASS, "utf-8")
    ran = cli("worksheet", "--deck", "tip", "--class-list", "class.csv", "-o", "a.pdf")
    said = " ".join((ran.out + ran.err).split())
    assert "4 names: 2 easy, 1 normal, 1 hard" in said
    assert ran.err == ""


def test_names_are_text_and_the_longest_fits(cli):
    names = ["**Al** {number} <b>", "W" * 60]
    Path("class.txt").write_text("\n".join(names))
    flags = ("--class-list", "class.txt", "--rows", "1-2")
    ran = cli("worksheet", "--deck", "9-equal", *flags, "-o", "a.pdf")
    first, second, key = texts("a.pdf")
    assert names[0] in first and names[0] in key
    assert second.count("W") >= 60
    assert (overlapping_words("a.pdf"), ran.err) == ([], "")


def test_a_name_that_the_font_lacks_is_refused_by_its_row(refused):
    Path("class.txt").write_text("Ann\n李明\n", "utf-8")
    error = refused("worksheet", "--class-list", "class.txt")
    assert "row 2" in error and "--font" in error and "李" not in error


def test_too_many_puzzles_in_all_are_refused(refused):
    assert "--puzzles 20" in refused("worksheet", "--copies", 1000, "--puzzles", 21)


def test_only_a_choice_leaves_the_key_out(cli):
    pages = [
        deckgen.worksheets(deckgen.Options(deck="tip", answers=each)).pages
        for each in (None, True, False)
    ]
    assert pages == [2, 2, 1]
    Path("deckgen.toml").write_text('answers = false\nset = "B"\ncount = 1\n')
    cli("worksheet", "--deck", "9-equal", "-o", "a.pdf")
    assert len(texts("a.pdf")) == 2


@pytest.mark.parametrize("command", ["worksheet", "slides"])
def test_a_logo_is_on_the_page(cli, command):
    ell().save("logo.png")
    cli(command, "--deck", "tip", "-o", "plain.pdf")
    cli(command, "--deck", "tip", "--logo", "logo.png", "-o", "a.pdf")
    rows, columns = numpy.nonzero((pixels("a.pdf", 1, 2) != pixels("plain.pdf", 1, 2)).any(axis=2))
    assert len(rows) > 100
    assert rows.max() < 2 * 32 and columns.min() > 2 * 150


def test_grey_sheets_speak_of_symbols(cli):
    cli("worksheet", "--palette", "black-and-white", "-o", "a.pdf")
    assert "ring the symbol" in texts("a.pdf")[0]
    assert "colour" not in " ".join(texts("a.pdf"))


@pytest.mark.parametrize("language", languages())
def test_every_language_fits_a5(cli, language):
    cli(
        "worksheet",
        "--deck",
        "all",
        "--self-check",
        "--lang",
        language,
        "--paper",
        "a5",
        "-o",
        "a.pdf",
    )
    assert overlapping_words("a.pdf") == []
    assert ("Answer" in " ".join(texts("a.pdf"))) == (language == "en")


def test_worksheets_spoil_no_card_of_the_deck(cli, make):
    record = make(rules=False).record
    cli("worksheet", "--copies", 1, "-o", "a.pdf")
    in_deck = [
        [(circle["colour"], circle["points_at"]) for circle in card["circles"]]
        for card in record["cards"]
    ]
    for _, _, circles, _ in puzzles_on("a.pdf", 1, PALETTE):
        assert [(each.colour, target_of(each, circles)) for each in circles] not in in_deck


def test_scattered_worksheets_are_off_the_grid(cli):
    cli("worksheet", "--copies", 1, "--arrangement", "scatter", "-o", "a.pdf")
    for _, _, circles, _ in puzzles_on("a.pdf", 1, PALETTE):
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
