"""No English is left on a German or Hungarian page, or among its bookmarks and properties."""

import re
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Notes
from deckgen.core.sizes import PAPERS
from deckgen.draw.pdf import Metadata, write_pdf
from deckgen.games.table import BUNDLES, DECKS
from deckgen.press.calibration import calibration_pages
from deckgen.press.imposition import PageSetup
from deckgen.record.read import read_record
from tests.support.pages import texts
from tests.support.themes import theme_of

# The same in every language.
NAMES = {"point", "up", "tip", "stop", "katrin", "abfalter", "schmidt", "spiele", "letter"}
NAMES |= {"mm", "m²"}
SPELLED_AS_IN_ENGLISH = {
    "de": "also an code finger hand in minus minute name optional plus poker rest ring seed so "
    "studio symbol team was",
    "hu": "add at be is most on",
}
# What the user types: a command, its flags with their values, and a caption's deck.
TYPED = rf"deckgen\s*build|--\w+(-\w+)*( ((?!--)\S)+)?|\b({'|'.join([*DECKS, *BUNDLES])})(?=,| ·)"
COMMANDS = [
    "build --deck all --count 42 --box --answers",
    "build --count 8 --arrangement scatter --card round --set A-B --difficulty hard --layout fold",
    "build --deck 9-equal,stop --count 12 --large-print --layout fronts --difficulty easy --box",
    "build --deck 4-equal --count 4 --layout backs --flip short",
    "build --deck 4-equal --count 4 --marks silhouette --palette black-and-white --paper letter",
    "worksheet --deck all --answers --self-check --difficulty expert",
    "worksheet --arrangement scatter --card poker --large-print --answers",
    "slides --deck all --puzzles 3",
    "calibrate",
    "calibrate --layout fronts",
    "export shop --deck 9-equal,tip --count 8 --box --answers",
]


def words_in(*pdfs):
    found = []
    for pdf in pdfs:
        with pypdfium2.PdfDocument(pdf) as document:
            found += [*texts(pdf), *(bookmark.get_title() for bookmark in document.get_toc())]
            found.append(document.get_metadata_value("Subject"))
            if not document.get_metadata_value("Title").startswith("deckgen "):  # A shop's file.
                found.append(document.get_metadata_value("Title"))
    untyped = re.sub(TYPED, " ", " ".join(found))
    # Two lines may come out joined. A deal's code is in capitals, and is no word.
    return {word.lower() for word in re.findall(r"[A-Z]?[^\W\d_A-Z]+", untyped) if len(word) > 1}


def assert_no_english(words):
    assert words["en"]
    for code, alike in SPELLED_AS_IN_ENGLISH.items():
        assert words[code] & words["en"] - NAMES - set(alike.split()) == set(), code


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_no_english_is_printed(cli, command):
    words = {}
    for code in ("en", *SPELLED_AS_IN_ENGLISH):
        cli(*command.split(), "--lang", code, "-o", code)
        words[code] = words_in(*Path(code).rglob("*.pdf"))
    assert_no_english(words)


def test_no_english_is_on_the_studios_calibration_sheet():
    words = {}
    for code in ("en", *SPELLED_AS_IN_ENGLISH):
        theme = theme_of(lang=code)
        theme = replace(theme, words=theme.words.variant("studio"))
        pages = calibration_pages(PageSetup(PAPERS["a4"]), theme)
        words[code] = words_in(write_pdf(pages, Metadata("", "")))
    assert_no_english(words)


@pytest.mark.parametrize(
    ("code", "card", "caption", "ruler"),
    [
        ("en", "round:80", "difficulty hard · scatter round:80", "2 in"),
        ("de", "round:80", "Stufe schwer · verstreut rund:80", "2 Zoll"),
        ("de", "70x100", "Stufe schwer · verstreut 70x100", "2 Zoll"),
        ("hu", "poker", "szint: nehéz · szétszórva póker", "2 hüvelyk"),
    ],
)
def test_a_caption_is_translated_and_the_command_is_not(make, code, card, caption, ruler):
    deal = {"deck": "9-equal", "count": 2, "difficulty": "hard", "arrangement": "scatter"}
    pages = texts(make(**deal, card=card, lang=code).pdf)
    assert caption in pages[-1]
    assert ruler in pages[-1]
    assert all(flag in " ".join(pages) for flag in ("--difficulty hard", f"--card {card}"))


@pytest.mark.parametrize(("code", "level"), [("de", "Stufe schwer"), ("hu", "szint: nehéz")])
def test_only_the_teacher_is_told_a_worksheets_level(cli, code, level):
    cli("worksheet", "--difficulty", "hard", "--answers", "--lang", code, "-o", "sheets.pdf")
    sheet, key = texts("sheets.pdf")
    assert level in key
    assert level not in sheet


@pytest.mark.parametrize(("code", "subject"), [("de", "Folien"), ("hu", "Diák")])
def test_a_pdf_with_a_translated_subject_is_still_recognised(cli, code, subject):
    cli("slides", "--puzzles", "1", "--lang", code, "-o", "slides.pdf")
    with pypdfium2.PdfDocument("slides.pdf") as document:
        assert [document.get_metadata_value(key) for key in ("Title", "Subject")] == [subject] * 2
    with pytest.raises(DeckgenError, match="This is a PDF of slides"):
        read_record(Path("slides.pdf"), Notes())
