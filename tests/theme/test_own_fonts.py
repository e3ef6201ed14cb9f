from pathlib import Path

import numpy
import pikepdf
import pytest
from fontTools import ttLib

from deckgen.core.shapes import PAPERS
from deckgen.theme.typefaces import font_file
from tests.support.fonts import made_font
from tests.support.pages import (
    crop,
    fonts_are_embedded,
    letters,
    overlapping_words,
    sides,
    texts,
    where,
)


def font_names(pdf):
    with pikepdf.open(pdf) as document:
        return {
            str(font.BaseFont).partition("+")[2].rpartition("-")[0]
            for _, font in document.pages[0].Resources.Font.items()
        }


def test_cff_fonts_in_several_weights(make):
    files = [
        str(font_file(weight)).replace(".ttf", ".otf") for weight in ("BoldIt", "Light", "Bold")
    ]
    made = make(count=4, font=files)
    assert font_names(made.pdf) >= {"SourceSansPro-300", "SourceSansPro-700"}
    assert fonts_are_embedded(made.pdf)
    assert "How to play" in texts(made.pdf)[0]
    assert make(count=4, font=files, output="again").pdf.read_bytes() == made.pdf.read_bytes()


def test_a_variable_font_gives_each_weight(make):
    def title_width(variable):
        made = make(count=2, font=made_font("a.ttf", variable=variable), title="HHHH")
        lefts = [
            box[0]
            for character, size, box in letters(made.pdf, 1)
            if size > 25 and character == "H"
        ]
        return lefts[3] - lefts[0]

    assert title_width(True) > 1.3 * title_width(False)


def test_missing_glyphs_come_from_the_bundled_font(make):
    made = make(count=2, font=made_font("a.ttf", extra="日本"), title="日本 Ωж")
    assert "日本 Ωж" in texts(made.pdf)[0]
    assert font_names(made.pdf) >= {"Made-400", "SourceSansPro"}


@pytest.mark.parametrize(
    ("title", "script"), [("שלום", "Hebrew"), ("سلام", "Arabic"), ("नमस्ते", "Devanagari")]
)
def test_scripts_that_need_shaping_are_refused_by_name(refused, title, script):
    assert script in refused("build", "--font", made_font("a.ttf", extra=title), "--title", title)


def test_bad_fonts(refused):
    assert "forbids embedding" in refused("build", "--font", made_font("a.ttf", rights=2))
    whole = Path(made_font("a.ttf")).read_bytes()
    for data in (b"", b"hello", whole[:300], whole[: len(whole) // 2]):
        Path("a.ttf").write_bytes(data)
        assert "a.ttf: This is not a font" in refused("build", "--font", "a.ttf")


@pytest.mark.parametrize("options", [{"stretch": 1.7}, {"sunk": 200}], ids=str)
def test_numerals_stay_centred(make, options):
    made = make(deck="stop", count=12, rules=False, tokens=0, font=made_font("a.ttf", **options))
    for card, image in sides(made, "front"):
        if card["number"] not in (6, 9):
            rows, columns = numpy.nonzero(where(crop(image, 14, 21.5, 35.5, 36), "#22252e"))
            middle = [(each.min() + each.max()) / 12 for each in (columns, rows)]
            assert middle == pytest.approx([17.75, 17.95], abs=1.3)


@pytest.mark.parametrize("stretch", [0.5, 1.7])
@pytest.mark.parametrize(("paper", "lang"), [("a4", "en"), ("a5", "de"), ("letter", "hu")])
def test_pages_reflow_for_a_very_wide_or_narrow_font(make, cli, stretch, paper, lang):
    font = made_font("a.ttf", stretch)
    made = make(
        deck="all",
        count=42,
        font=font,
        paper=paper,
        lang=lang,
        box=True,
        answers=True,
        set="B",
        title="Grandmother's game",
    )
    flags = ("--font", font, "--paper", paper, "--lang", lang)
    assert cli("worksheet", "--deck", "all", *flags, "-o", "w.pdf").status == 0
    for pdf in (made.pdf, "w.pdf"):
        assert overlapping_words(pdf) == []
        for page in range(1, len(texts(pdf)) + 1):
            boxes = [box for *_, box in letters(pdf, page)]
            assert not boxes or max(box[2] for box in boxes) < PAPERS[paper].width - 4.9


@pytest.mark.parametrize("enlarged", [0.8, 1.25])
def test_a_large_or_small_font_gets_capitals_of_the_usual_height(make, enlarged):
    def capital_height(**options):
        made = make(deck="9-equal", count=2, title="FLH", **options)
        return max(box[3] - box[1] for letter, _, box in letters(made.pdf, 1) if letter == "F")

    font = ttLib.TTFont(made_font("a.ttf"))
    font["head"].unitsPerEm = round(font["head"].unitsPerEm / enlarged)
    font.save("a.ttf")
    assert capital_height(font="a.ttf") == pytest.approx(capital_height(), rel=0.02)
