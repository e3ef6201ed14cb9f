import re
from io import BytesIO
from pathlib import Path

import numpy
import pytest
from fontTools import ttLib
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from pypdf import PdfReader

from deckgen.core.sizes import PAPERS
from deckgen.text.fonts import font_file
from deckgen.text.words import load_words
from tests.support.fonts import made_font
from tests.support.pages import (
    crop,
    fonts_are_embedded,
    letters,
    overlapping_words,
    pixels,
    sides,
    texts,
    where,
)


def first_pages_fonts(pdf):
    return [font.get_object() for font in PdfReader(pdf).pages[0]["/Resources"]["/Font"].values()]


def font_names(pdf):
    return {font["/BaseFont"].partition("+")[2] for font in first_pages_fonts(pdf)}


def notes_of(made):
    return " ".join(made.built.notes)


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
            box[0] / size
            for character, size, box in letters(made.pdf, 1)
            if size > 10 and character == "H"
        ]
        return lefts[3] - lefts[0]

    # The title is bold, which takes 180 of the 300 further units. An H is 652 units wide.
    assert title_width(True) / title_width(False) == pytest.approx(1 + 180 / 652, abs=0.005)


def test_missing_glyphs_come_from_the_bundled_font(make):
    made = make(count=2, font=made_font("a.ttf", extra="日本"), title="日本 Ωж")
    assert "日本 Ωж" in texts(made.pdf)[0]
    assert font_names(made.pdf) >= {"Made-400", "SourceSansPro-700"}
    assert "Made lacks Ω ж" in notes_of(made)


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


@pytest.mark.slow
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
    cli("worksheet", "--deck", "all", *flags, "-o", "w.pdf")
    glue = load_words(lang)("box.glue")
    for pdf in (made.pdf, "w.pdf"):
        # On a box, the disc with the set's letter may cover a card's digit.
        pages = texts(pdf)
        for page, *_, pair in overlapping_words(pdf):
            assert re.fullmatch(r"\dB", pair) and glue in pages[page - 1]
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


def changed(name, family="Made", weight=400, width=5, without="", **options):
    font = ttLib.TTFont(made_font(name, **options))
    FontBuilder(font=font).setupNameTable({"familyName": family, "styleName": "Regular"})
    font["OS/2"].usWeightClass, font["OS/2"].usWidthClass = weight, width
    for table in font["cmap"].tables:
        table.cmap = {code: glyph for code, glyph in table.cmap.items() if chr(code) not in without}
    font.save(name)
    return name


def heights(made, page, wanted):
    return [box[3] - box[1] for letter, _, box in letters(made.pdf, page) if letter == wanted]


@pytest.mark.parametrize("flavour", ["woff", "woff2"])
def test_a_web_font_prints_as_its_plain_one(make, flavour):
    font = ttLib.TTFont(made_font("a.ttf"))
    font.flavor = flavour
    font.save("a.web")
    plain, web = (pixels(make(count=2, font=name).pdf, 1) for name in ("a.ttf", "a.web"))
    assert (plain == web).all()


def test_every_face_of_a_collection_is_considered(make):
    collection = ttLib.TTCollection()
    faces = [
        {"weight": 700, "width": 3},
        {"weight": 100},
        {"weight": 900},
        {"weight": 400},
        {"weight": 650},
    ]
    collection.fonts = [
        ttLib.TTFont(changed(f"{index}.ttf", **face)) for index, face in enumerate(faces)
    ]
    collection.save("a.ttc")
    used = {name for name in font_names(make(count=2, font="a.ttc").pdf) if "Made" in name}
    assert used == {"Made-400", "Made-650", "Made-900"}


def test_a_missing_letter_comes_from_its_own_family_first_and_is_told(make):
    files = [
        changed("black.ttf", weight=900, without="é\u0301"),
        changed("other.ttf", "Other"),
        changed("plain.ttf"),
    ]
    made = make(count=2, font=files, title="Café")
    assert "Made in the weight 900 lacks é, so its weight 400 stands in." in made.built.notes
    assert "Other-400" not in font_names(made.pdf)
    assert [note[:9] for note in made.built.notes if "is not used" in note] == ["other.ttf"]


@pytest.mark.parametrize("variable", [False, True])
def test_the_embedding_flag_is_copied(make, variable):
    fonts = first_pages_fonts(
        make(count=2, font=made_font("a.ttf", rights=4, variable=variable)).pdf
    )
    files = [
        font["/DescendantFonts"][0]["/FontDescriptor"]["/FontFile2"].get_data()
        for font in fonts
        if "Made" in font["/BaseFont"]
    ]
    assert {ttLib.TTFont(BytesIO(file))["OS/2"].fsType for file in files} == {4}


def test_a_heading_font_sets_titles_and_numerals_but_no_small_print(make):
    usual, own = (
        make(deck="tip", count=8, output=f"{len(font)}.pdf", heading_font=font)
        for font in ([], [made_font("a.ttf", stretch=1.5)])
    )

    def widths(made, page, wanted, least, most):
        found = letters(made.pdf, page)
        return max(
            box[2] - box[0] for each, size, box in found if each == wanted and least < size < most
        )

    assert widths(own, 1, "T", 25, 99) > 1.2 * widths(usual, 1, "T", 25, 99)
    assert widths(own, 3, "7", 50, 99) > 1.2 * widths(usual, 3, "7", 50, 99)
    assert widths(own, 3, "T", 0, 8) == pytest.approx(widths(usual, 3, "T", 0, 8))
    assert own.record["files"]["heading_font"][0]["name"] == "a.ttf"


def old_style(name, lining):
    """Its 1 is as low as an x. With `lining`, it offers the usual one as a feature."""
    font = ttLib.TTFont(made_font(name))
    for table in font["cmap"].tables:
        table.cmap[ord("1")] = "idotless" if "idotless" in font.getGlyphOrder() else "dotlessi"
    if lining:
        addOpenTypeFeaturesFromString(
            font, f"feature lnum {{ sub {table.cmap[ord('1')]} by one; }} lnum;"
        )
    font.save(name)
    return name


@pytest.mark.parametrize("lining", [True, False])
def test_numbers_have_lining_figures(make, lining):
    made = make(deck="tip", count=8, rules=False, tokens=0, font=old_style("a.ttf", lining))
    assert max(heights(made, 1, "1")) == pytest.approx(max(heights(made, 1, "7")), rel=0.03)
    assert ("old-style figures" in notes_of(made)) != lining
    assert ("SourceSansPro-900" in font_names(made.pdf)) != lining


def test_body_text_is_sized_by_its_small_letters(make):
    font = ttLib.TTFont(made_font("a.ttf"))
    for letter in "abcdefghijklmnopqrstuvwxyz":
        font["glyf"][letter].coordinates.scale((1, 0.5))
        font["glyf"][letter].coordinates.toInt()
    font.save("a.ttf")
    usual, own = (
        make(deck="9-equal", count=2, output=f"{len(each)}.pdf", font=each)
        for each in ([], ["a.ttf"])
    )
    assert numpy.median(heights(own, 1, "w")) > 0.8 * numpy.median(heights(usual, 1, "w"))
    assert "small letters are tiny" in notes_of(own)


def test_a_redrawn_font_gives_the_same_bytes_on_another_day(make, monkeypatch):
    font = made_font("a.ttf", variable=True)

    def built_at(seconds):
        monkeypatch.setattr("time.time", lambda: seconds)
        return make(count=2, font=font).pdf.read_bytes()

    assert built_at(1_700_000_000) == built_at(1_800_000_000)


def test_an_upright_face_wins_over_an_italic_of_a_nearer_weight(make):
    italic = ttLib.TTFont(changed("italic.ttf"))
    italic["head"].macStyle = 2
    italic.save("italic.ttf")
    made = make(count=2, font=["italic.ttf", changed("light.ttf", weight=300)])
    assert {name for name in font_names(made.pdf) if "Made" in name} == {"Made-300"}
    assert "italic.ttf is not used" in notes_of(made)


def test_a_letter_that_only_the_heading_font_has_prints_in_the_text(make):
    Path("a.toml").write_text('tip.play = ["Say 日本 aloud."]', encoding="utf-8")
    made = make(deck="tip", count=8, text="a.toml", heading_font=made_font("a.ttf", extra="日本"))
    assert "Say 日本 aloud." in texts(made.pdf)[0]
    assert "lacks 日 本, so Made stands in" in notes_of(made)


def test_a_label_shrinks_before_it_breaks_a_word(make):
    Path("text.toml").write_text('numbers.draw-pile = "Nachziehstapel"')
    assert "Nachziehstapel" in texts(make(deck="tip", count=8, text="text.toml").pdf)[0]


def test_one_face_in_two_files_is_no_substitution(make):
    with ttLib.TTFont(made_font("whole.ttf")) as font:
        for table in font["cmap"].tables:
            table.cmap.pop(ord("é"), None)
        font.save("cut.ttf")
    notes = make(count=2, font=["cut.ttf", "whole.ttf"], title="Café").built.notes
    assert [note for note in notes if "é" in note or "not used" in note] == []


def test_a_colour_font_is_warned_of(make):
    font = ttLib.TTFont(made_font("plain.ttf"))
    builder = FontBuilder(font=font)
    builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.setupCOLR({"P": [("P", 0)]})
    font.save("colour.ttf")
    for name, warned in (("colour.ttf", True), ("plain.ttf", False)):
        notes = " ".join(make(count=4, heading_font=name).built.notes)
        assert (f"Warning: {name} is a colour font" in notes) == warned
