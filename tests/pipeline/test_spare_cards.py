"""Replacing a card with only the box, the leaflet or the rules to go by."""

import json
import re
import shlex
from pathlib import Path

import pytest
from pypdf import PdfReader

import deckgen
from tests.support.pages import letters, overlapping_words, texts
from tests.support.pictures import ell

FLAG = r"""--(?:large-print|no-ids|(?:no-)?symbols|[a-z]+ (?:"[^"]*"|(?:'[^']*'|"'")+|\S+))"""


def command_on(page):
    found = re.search(rf"Spare cards: deckgen (build(?: {FLAG})+)", page)
    return shlex.split(found[1])


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"deck": "16-varied", "seed": "random"},
        {"count": 14, "seed": "Anna's 7th", "difficulty": "expert", "finish": "bold"},
        {"deck": "9-varied", "seed": '$5 "x"', "arrangement": "scatter", "card": "round"},
        {"deck": "9-equal", "count": 5, "set": "C", "palette": "soft", "style": "ring"},
        {"deck": "tip", "palette": "#c12 #fd2 #47c #618 #5c8", "card": "70x100", "ids": False},
        {"deck": "4-equal", "colour": ["red=#e8590c", "back-two=#123456"], "large_print": True},
        {"deck": "9-varied", "large_print": True, "symbols": False, "card": "100x100"},
        {"deck": "stop", "palette": "black-and-white", "seed": "-a-b"},
        {"deck": "9-varied", "palette": "dark", "symbols": True},
    ],
    ids=str,
)
def test_the_line_on_the_box_deals_the_same_cards_in_the_same_look(make, cli, options):
    made = make(**options, box=True)
    # PDFium would put the lines of a turned page out of order.
    pages = [" ".join(page.extract_text().split()) for page in PdfReader(made.pdf).pages]
    (box,), leaflet = (page for page in pages if "glue the tab" in page), pages[-1]
    rules = [page for page in pages if "rules, page" in page][-1]
    assert command_on(box) == command_on(leaflet) == command_on(rules)
    cli(*command_on(box), "-o", "again.pdf")
    again = json.loads(Path("again.json").read_text())
    for key in ("cards", "code", "palette", "look"):
        assert again.get(key) == made.record.get(key)
    assert [pair for *_, pair in overlapping_words(made.pdf) if not pair[0].isdigit()] == []


def test_the_default_look_is_not_named_and_a_reprint_says_the_same(make):
    made = make(deck="9-varied", seed="x")
    assert command_on(texts(made.pdf)[1]) == ["build", "--deck", "9-varied", "--seed", "x"]
    assert command_on(texts(make(from_file=made.pdf).pdf)[1]) == command_on(texts(made.pdf)[1])


def test_scattered_cards_on_another_shape_name_the_one_that_dealt_them(make):
    made = make(deck="9-varied", count=2, arrangement="scatter")
    assert command_on(texts(make(from_file=made.pdf, card="round").pdf)[1])[-2:] == [
        "--card",
        "square",
    ]


def test_each_box_names_its_own_set(make):
    pages = texts(make(deck="4-equal", set="A-C", box=True, rules=False).pdf)
    assert [command_on(page)[-1] for page in pages if "glue" in page] == ["A-C", "B", "C"]


def test_a_line_too_long_for_the_flap_is_never_cut_short(make):
    made = make(
        deck="4-equal",
        seed="Summer party at the village hall 2026",
        difficulty="expert",
        card="45x45",
        style="ring",
        palette="#c12 #fd2 #47c #618 #5c8",
        lang="de",
        box=True,
        rules=False,
    )
    assert "Bewahre das PDF" in texts(made.pdf)[-1] and "deckgen build" not in texts(made.pdf)[-1]
    assert overlapping_words(made.pdf) == []


def test_a_label_is_taken_as_it_is_printed(make, cli, refused):
    made = make(deck="9-equal", seed="x", rules=False)
    code = made.record["code"]
    assert f"9E-07 {code}" in texts(made.pdf)[0]
    flags = ("build", "--deck", "9-equal", "--only", f"9E-07  {code.lower()}, 9E-09 {code}")
    assert "2 cards" in cli(*flags, "--seed", "x").out
    assert deckgen.load(made.pdf)[f"9E-07 {code}"].id == "9E-07"
    assert f"9E-07 {code} is from another deal" in refused(*flags, "--seed", "y")
    assert "have no code" in refused(*flags)


def test_a_number_of_four_digits_names_a_card_and_is_no_code(make):
    made = make(deck="tip", count=2400, only="7, 2345")
    assert re.findall(r"TIP-0*(\d+)", texts(made.pdf)[0]) == ["7", "2345"]


def test_large_print_is_kept_by_a_reprint_and_can_be_added_to_one(make):
    large = make(deck="9-varied", large_print=True, card="100x100", output="large.pdf")
    for again in (make(from_file=large.pdf), make(from_file=large.pdf, large_print=True)):
        assert again.record["look"] == large.record["look"]
    plain = make(deck="9-varied", output="plain.pdf")
    look = make(from_file=plain.pdf, large_print=True).record["look"]
    assert (look["card"], look["symbols"], look["large_print"]) == ("90x90", True, True)
    assert "large_print" not in plain.record["look"]


def test_a_seed_that_was_copied_with_its_escapes_gets_a_warning(make):
    assert "type the characters" in " ".join(make(deck="4-equal", seed="a<U+0020> b").built.notes)


@pytest.mark.parametrize(
    "options", [{"logo": "logo.png"}, {"seed": "two  spaces"}, {"seed": "x" * 61}], ids=str
)
def test_where_no_line_is_the_whole_truth_it_says_to_keep_the_pdf(make, options):
    ell().save("logo.png")
    pages = " ".join(texts(make(deck="9-equal", count=4, box=True, **options).pdf))
    assert pages.count("keep the PDF") == 3 and "deckgen build" not in pages and "<U+" not in pages


@pytest.mark.parametrize("kind", ["shop", "cut"])
def test_no_export_has_the_line(cli, kind):
    cli("export", kind, "--deck", "9-equal", "--count", 2, "--box", "-o", "out")
    pages = [page for pdf in Path("out").glob("*.pdf") for page in texts(pdf)]
    assert pages and not any("Spare cards" in page for page in pages)


def test_the_closed_box_hides_the_line(make):
    """The base's tuck is the flap furthest from the panels, whose small print ends the back."""
    made = make(deck="9-equal", count=4, box=True, rules=False)
    found = letters(made.pdf, len(texts(made.pdf)))
    text = "".join(character for character, *_ in found)
    line, credit = (found[text.index(word)][2] for word in ("Spare", "Abfalter"))
    assert min(abs(line[0] - credit[0]), abs(line[1] - credit[1])) > 8
