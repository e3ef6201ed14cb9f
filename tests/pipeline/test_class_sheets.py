"""What a teacher relies on: stable sheets, a choice of tasks and signs, and the copier."""

import re
from collections import Counter
from pathlib import Path

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

import deckgen
from deckgen.palette.native import built_in
from deckgen.text.words import leaves, load_words
from tests.support.lessons import CALCULATION, face_boxes, hands_on, puzzles_on, require_right
from tests.support.pages import letters, overlapping_words, pixels, texts
from tests.support.player import find_circles

PALETTE = built_in("default").slot_colours
LEVELS = ("easy", "normal", "hard", "expert")
CHILDREN = st.tuples(st.sampled_from(["Al", "Bo", "Cy", "Di", "Ed"]), st.sampled_from(LEVELS))


def sheets_of(children, deck):
    """The pixels of each child's page, in the order of their namesakes."""
    Path("class.csv").write_text("".join(f"{name},{level}\n" for name, level in children))
    options = deckgen.Options(deck=deck, class_list="class.csv", puzzles=2, answers=False)
    pdf, sheets = deckgen.worksheets(options).pdf(), {}
    for page, child in enumerate(children, 1):
        sheets.setdefault(child, []).append(pixels(pdf, page, 1).tobytes())
    return sheets


@pytest.mark.slow
@pytest.mark.parametrize("deck", ["9-varied", "tip", "stop"])
@settings(max_examples=8)
@given(st.lists(CHILDREN, min_size=3, max_size=6), CHILDREN, st.randoms(use_true_random=False))
def test_no_change_to_the_class_changes_another_childs_sheet(deck, children, newcomer, rng):
    changed = [newcomer, *children[1:]]  # One is removed, one is added, and all are moved.
    rng.shuffle(changed)
    before, after = sheets_of(children, deck), sheets_of(changed, deck)
    for child in children[1:]:
        shared = min(len(before[child]), len(after[child]))
        assert before[child][:shared] == after[child][:shared]


def test_namesakes_get_different_sheets_even_where_sums_are_few(cli):
    Path("class.txt").write_text("Al\n" * 12)
    flags = "--deck tip --difficulty expert --puzzles 1 --class-list class.txt"
    cli("worksheet", *flags.split(), "-o", "a.pdf")
    *sheets, key = texts("a.pdf")
    assert len(set(re.findall(CALCULATION, key.replace("1) ", "")))) == 12
    assert sheets[1].startswith("Tip (2) ") and "Sheet 2 · Al (2)" in key


def test_mending_the_capitals_of_a_name_keeps_its_sums(cli):
    def sums(name):
        Path("class.txt").write_text(name)
        cli("worksheet", "--deck", "tip", "--class-list", "class.txt", "-o", "a.pdf")
        return re.findall(CALCULATION, texts("a.pdf")[1])

    assert sums("al NG") == sums("Al Ng") != sums("Bo Ek")


@pytest.mark.slow
def test_no_sum_stands_on_many_sheets_of_a_class(cli):
    cli("worksheet", "--deck", "stop", "--copies", 28, "-o", "a.pdf")
    firsts = re.findall(rf"\d\) {CALCULATION}", " ".join(texts("a.pdf")[28:]))
    assert len(firsts) == 224
    assert max(Counter(firsts).values()) <= 6


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", ["tip", "stop"])
def test_every_level_works_without_division(cli, game, level):
    flags = ("--deck", game, "--difficulty", level, "--operations", "+ − ×")
    assert cli("worksheet", *flags, "-o", "a.pdf").err == ""
    cli("slides", *flags, "-o", "slides.pdf")
    sheet, key = texts("a.pdf")
    assert "÷" not in sheet + key + " ".join(texts("slides.pdf"))
    firsts = re.findall(rf"\d\) {CALCULATION}", key)
    for way, shown in zip(firsts, hands_on("a.pdf", 1, 72, 280, (15.5, 30)), strict=True):
        require_right(*way, shown, game, level)


def test_too_few_sums_are_filled_up_and_none_are_refused(cli, refused):
    flags = ("worksheet", "--deck", "stop", "--operations")
    assert "other levels fill up" in cli(*flags, "+", "-o", "a.pdf").out
    ways = re.findall(rf"\d\) {CALCULATION}", texts("a.pdf")[1])
    assert [(set(way) & set("−×÷"), goal) for way, goal in ways] == [(set(), "100")] * 8
    assert "--operations" in refused(*flags, "/")
    assert "+-x/" in refused(*flags, "plus")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("game", "different"), [("tip", 5), ("stop", 7)])
def test_times_tables_at_every_level_repeat_only_if_they_must(cli, game, different, level):
    """There are six products up to 10, and eight that make 100. One is the example."""
    cli("worksheet", "--deck", game, "--difficulty", level, "--operations", "x", "-o", "a.pdf")
    sheet, key = texts("a.pdf")
    firsts = re.findall(rf"\d\) {CALCULATION}", key)
    assert not set("+−÷") & set(sheet + key)
    assert (len(firsts), len(set(firsts))) == (8, different)
    assert max(Counter(firsts).values()) <= 2
    for way, shown in zip(firsts, hands_on("a.pdf", 1, 72, 280, (15.5, 30)), strict=True):
        require_right(*way, shown, game, "normal")


def test_a_sheet_and_its_key_share_a_code_that_other_puzzles_lack(cli):
    codes = []
    for flags in (
        "--deck tip",
        "--deck tip --puzzles 7",
        "--deck tip --operations +-",
        "--deck 9-equal --puzzles 1 --task none",
        "--deck 9-equal --puzzles 1 --task two",
    ):
        cli("worksheet", *flags.split(), "--copies", 2, "-o", "a.pdf")
        *sheets, key = texts("a.pdf")
        found = [re.search(r"Puzzles (\w{4})", sheet)[1] for sheet in sheets]
        assert re.findall(r"Sheet \d · (\w{4})", key) == found
        codes += found
    assert len(set(codes)) == 10


@pytest.mark.parametrize("deck", ["tip", "9-equal"])
def test_one_row_gives_the_very_sheet_of_that_child_in_a_file_of_its_own(cli, deck):
    Path("3b.csv").write_text("Name\nAl Ng\nBo Ek\n\nAl Ng\n")
    for rows in ((), ("--rows", 5), ("--rows", "2, 3")):
        cli("worksheet", "--deck", deck, "--class-list", "3b.csv", *rows)
    whole, alone = (f"output/{deck}-worksheets-3b{end}.pdf" for end in ("", "-rows-5"))
    assert (pixels(alone, 1, 2) == pixels(whole, 3, 2)).all()
    assert len(texts(alone)) == 2 and len(list(Path("output").glob("*.pdf"))) == 3
    assert "3b" not in PdfReader(whole).metadata.title


def test_the_file_of_a_whole_class_names_no_rows_though_an_adult_is_left_out(cli):
    Path("3b.csv").write_text("Name,Role\nAl Ng,pupil\nSu Reed,teacher\nBo Ek,pupil\n")
    cli("worksheet", "--deck", "tip", "--class-list", "3b.csv")
    assert [path.name for path in Path("output").glob("*.pdf")] == ["tip-worksheets-3b.pdf"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--rows 2", "no class list"),
        ("--class-list a.txt --rows 9", "No child is in those rows"),
        *(
            (f"--class-list a.txt --rows {rows}", "2-29,31")
            for rows in ("3-2", "0", "a", "1-99999")
        ),
    ],
)
def test_rows_that_choose_nobody_are_refused(refused, flags, said):
    Path("a.txt").write_text("Al\nBo")
    assert said in refused("worksheet", *flags.split())


def test_replacing_other_pages_is_said(cli):
    said = [cli("worksheet", "--deck", "tip", "--puzzles", count).out for count in (1, 1, 2)]
    assert ["Replaced" in each for each in said] == [False, False, True]


def test_only_slides_may_be_scaled_in_print(cli):
    for command, scaling in (("slides", "/AppDefault"), ("worksheet", "/None")):
        cli(command, "--deck", "tip", "--puzzles", 1, "-o", "a.pdf")
        assert PdfReader("a.pdf").root_object["/ViewerPreferences"]["/PrintScaling"] == scaling


def test_a_choice_for_another_game_is_pointed_out(cli):
    assert "another game" in cli("worksheet", "--deck", "tip", "--task", "two").out
    assert "another game" in cli("slides", "--deck", "4-equal", "--operations", "+-").out
    assert "another game" not in cli("worksheet", "--deck", "tip", "--operations", "+-x").out


def test_only_the_chosen_tasks_are_set(cli):
    flags = ("--deck", "4-equal", "--task", "colour", "--task", "two")
    cli("worksheet", *flags, "-o", "a.pdf")
    cli("slides", *flags, "--puzzles", 2, "-o", "slides.pdf")
    puzzles = list(puzzles_on("a.pdf", 1, PALETTE))
    assert [question for question, *_ in puzzles] == ["two others", "most circles"] * 3
    answers = [right[0].colour for *_, right in puzzles[1::2]]
    assert re.findall(r"\d\) ([a-z]+),", texts("a.pdf")[1]) == answers
    assert not re.search("no other|No arrow", " ".join(texts("a.pdf") + texts("slides.pdf")))


def test_in_grey_the_symbol_to_ring_is_the_one_that_the_key_names(cli):
    """Colour only finds the circles. Each is then matched to the row below by its grey pixels."""
    cli("worksheet", "--deck", "9-equal", "--task", "colour", "--puzzles", 4, "-o", "a.pdf")
    sheet, key = texts("a.pdf")
    legend = re.findall(r"(?:red|yellow|blue|purple|green), (\w+)(?= )", sheet)
    assert sorted(legend) == ["clover", "cross", "dot", "ring", "square"]

    def symbol(image, circle):
        x, y = (
            middle - 0.5 * circle.radius * wave(circle.heading)
            for middle, wave in ((circle.x, numpy.cos), (circle.y, numpy.sin))
        )
        reach = 0.33 * circle.radius
        box = (x - reach, y - reach, x + reach, y + reach)
        return numpy.asarray(Image.fromarray(image).convert("L").resize((16, 16), box=box), float)

    page, ringed = pixels("a.pdf", 1, 10), []
    for rows, columns in face_boxes(page, 10 * 41):
        face = page[rows, columns]
        below = page[rows.stop : rows.stop + 170, columns.start - 170 : columns.stop + 170]
        choices = sorted(find_circles(below, PALETTE), key=lambda circle: circle.x)
        differences = [
            [abs(symbol(face, circle) - symbol(below, choice)).mean() for choice in choices]
            for circle in find_circles(face, PALETTE)
        ]
        ringed.append(legend[numpy.bincount(numpy.argmin(differences, axis=1)).argmax()])
    assert len(ringed) == 4
    assert re.findall(r"\d\) \w+, (\w+)", key) == ringed


def test_a_single_puzzle_fills_the_page(cli):
    cli("worksheet", "--deck", "9-equal", "--puzzles", 1, "-o", "a.pdf")
    ((rows, columns),) = face_boxes(pixels("a.pdf", 1, 4), 4 * 50)
    assert rows.stop - rows.start > 4 * 140
    assert (columns.start + columns.stop) / 2 == pytest.approx(4 * 105, abs=3)


@pytest.mark.parametrize(("deck", "pages"), [("tip", 2), ("tip,stop", 2), ("all", 4)])
def test_on_both_sides_each_child_starts_a_sheet_of_paper(cli, deck, pages):
    Path("class.txt").write_text("Ann\nBob\n")
    ran = cli(
        "worksheet", "--deck", deck, "--class-list", "class.txt", "--two-sided", "-o", "a.pdf"
    )
    found = texts("a.pdf")
    assert "Ann" in found[0] and "Bob" in found[pages] and "Answer key" in found[2 * pages]
    assert "Bob" not in " ".join(found[:pages]) and "Ann" not in " ".join(found[pages : 2 * pages])
    assert "both sides" in ran.out
    with PdfReader("a.pdf") as pdf:
        assert pdf.root_object["/ViewerPreferences"]["/Duplex"] == "/DuplexFlipLongEdge"


def test_no_level_is_named_that_no_child_has(cli):
    Path("class.txt").write_text("Al,easy\nBo,expert\n")
    cli("worksheet", "--deck", "tip", "--class-list", "class.txt", "--difficulty", "hard")
    assert "hard" not in texts("output/tip-worksheets-class.pdf")[-1]
    cli("worksheet", "--deck", "tip", "--class-list", "class.txt", "--difficulty", "easy")
    assert "difficulty easy" in texts("output/tip-easy-worksheets-class.pdf")[-1]


def test_the_columns_are_chosen_by_flags_and_the_order_of_names_by_the_language(cli):
    Path("class.csv").write_text("Vezetéknév;Keresztnév;Csapat\nSzűcs;Enikő;1\n", "utf-8")
    flags = ("worksheet", "--deck", "tip", "--class-list", "class.csv", "-o", "a.pdf")
    assert "1 easy" in cli(*flags, "--lang", "hu", "--level-column", "Csapat").out
    assert "Szűcs Enikő" in texts("a.pdf")[0]
    cli(*flags, "--name-column", 2)
    assert "Name: Enikő Date" in texts("a.pdf")[0]


def test_a_language_with_a_region_keeps_its_order_of_names(cli):
    Path("class.csv").write_text("First name,Surname\nWen,Li\n")
    Path("text.toml").write_text('code = "zh-TW"')
    flags = ("--deck", "tip", "--class-list", "class.csv", "--text", "text.toml")
    cli("worksheet", *flags, "-o", "a.pdf")
    assert "Li Wen" in texts("a.pdf")[0]


@pytest.mark.parametrize("language", ["de", "hu"])
def test_no_sentence_ends_in_the_sign_for_division(language):
    texts_with_signs = [
        text
        for keys, value in leaves(load_words(language).texts)
        for text in ([value] if isinstance(value, str) else value)
        if "{signs}" in text and keys[-1] != "young"  # That one has words in place of signs.
    ]
    assert texts_with_signs
    assert [text for text in texts_with_signs if re.search(r"\{signs\}[.,]", text)] == []


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_large_print_has_the_same_puzzles_one_or_two_to_a_page(cli, paper):
    flags = ("worksheet", "--deck", "9-equal,stop", "--paper", paper)
    cli(*flags, "-o", "plain.pdf")
    cli(*flags, "--large-print", "-o", "a.pdf")
    pages = texts("a.pdf")
    assert [len(face_boxes(pixels("a.pdf", page, 4), 4 * 90)) for page in (2, 3, 4)] == [2, 2, 2]
    assert [page.count("Answer:") for page in pages[4:9]] == [1, 2, 2, 2, 1]
    assert pages[9:] == texts("plain.pdf")[2:]
    for page in range(1, 10):
        words = [
            size for each, size, box in letters("a.pdf", page) if each.isalpha() and box[1] < 255
        ]
        assert min(words) >= 15.99
    assert overlapping_words("a.pdf") == []


def test_in_large_print_a_page_of_examples_has_no_strip_to_fold_back(cli):
    flags = ("--deck", "4-equal", "--puzzles", 3, "--large-print", "--self-check", "--no-answers")
    cli("worksheet", *flags, "-o", "a.pdf")
    assert ["Fold back" in page for page in texts("a.pdf")] == [False, True, True]
