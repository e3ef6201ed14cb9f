"""Text in many scripts, held against Chromium's setting of it, and read back from the PDF."""

import base64
import html
import json
import os
import re
import unicodedata
from io import BytesIO
from pathlib import Path

import numpy
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader
from scipy import ndimage

from deckgen.core.sizes import Shape
from deckgen.draw.pdf import write_pdf
from deckgen.draw.pen import Page
from deckgen.text.direction import is_rtl
from deckgen.text.paragraphs import wrap
from deckgen.text.typeface import BOLD
from deckgen.text.words import load_words
from tests.support.pages import MM, letters, pixels, texts
from tests.support.themes import theme_of

LINES = {
    "Latin": (None, "AVATAR To Yo office Yorùbá n̄"),
    "Vietnamese": ("NotoSerif-Regular.ttf", "Tiếng Việt rất đẹp, Nguyễn"),
    "Arabic": ("NotoNaskhArabic-Regular.ttf", "لعبة الدوائر للأطفال 123 مَرْحَبًا"),
    "Hebrew": ("NotoSansHebrew-Regular.ttf", "משחק Point Up (new) שָׁלוֹם (כן)!"),
    "Isolates": ("NotoNaskhArabic-Regular.ttf", "اتصل \u202a+49 30 123\u202c أو \u206612 34\u2069"),
    "Devanagari": ("NotoSansDevanagari-Regular.ttf", "हिन्दी की किताब क्षत्रिय कार्ड"),
    "Thai": ("NotoSansThai-Regular.ttf", "เกมที่น่าสนุก น้ำผึ้งป่า"),
    "Chinese": ("NotoSansCJK-Regular.ttc", "把骨牌直接放在桌子中间，角"),
}
SIZE = 60  # Pixels and points alike.


def noto(name):
    """From Debian's fonts-noto-core and fonts-noto-cjk."""
    found = next(Path("/usr/share/fonts").rglob(name), None)
    if not found and not os.environ.get("CI"):
        pytest.skip(f"this test needs the font {name}")
    return found


def inked(image):
    ink = 1 - numpy.array(image)[..., 0] / 255
    rows, columns = numpy.nonzero(ink > 0.4)
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def in_chromium(page, text, style):
    """With the same files at the same sizes. Chromium takes only the first face of a collection."""
    rules = ""
    for index, font in enumerate(dict.fromkeys(run.font for run in style.runs(text))):
        source = f"url(data:font/ttf;base64,{base64.b64encode(font.face.face.blob.data).decode()})"
        if font.face.face.count > 1:
            source = "local('Noto Sans CJK SC')"
        order = 0 if font == style.typeface.fonts(style.role)[0] else 1 + index
        rules += f"@font-face{{font-family:f{order};src:{source};size-adjust:{font.scale:.2%}}}"
    css = f"font:{SIZE}px/3 f0,f1,f2;white-space:nowrap;text-rendering:geometricPrecision"
    page.set_content(
        f'<style>{rules}</style><p dir=auto style="{css};margin:0 40px">{html.escape(text)}'
    )
    page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


@pytest.mark.slow
@pytest.mark.parametrize("script", LINES)
def test_a_line_looks_as_chromium_sets_it(browser, script):
    name, text = LINES[script]
    theme = theme_of(font=[noto(name)] if name else [], title=text)
    style = theme.text_style(SIZE, "#000000")
    pdf = write_pdf([Page(Shape(500, 70), lambda pen: pen.text(10, 45, text, style))])
    with browser.new_page(viewport={"width": 1500, "height": 200}) as page:
        theirs = inked(in_chromium(page, text, style))
    ours = inked(pixels(pdf, 1, MM))
    assert ours.shape == pytest.approx(theirs.shape, abs=2)
    theirs = ndimage.zoom(theirs, numpy.divide(ours.shape, theirs.shape), order=1)
    difference = numpy.abs(ndimage.gaussian_filter(ours - theirs, 1.5))
    assert difference.max() < 0.45  # A missing accent gives 0.8.


@pytest.mark.parametrize("script", LINES)
def test_a_title_can_be_found_and_copied(make, script):
    name, text = LINES[script]
    made = make(deck="9-equal", count=2, font=[noto(name)] if name else [], title=text)
    with pypdfium2.PdfDocument(made.pdf) as document:
        page = unicodedata.normalize("NFC", document[0].get_textpage().get_text_range())
    # PDFium mirrors brackets in a backwards line, and puts Hebrew's vowel points out of order.
    words = [
        word
        for word in re.split(r"[ \u202a-\u2069]", unicodedata.normalize("NFC", text))
        if not re.search("[(\u05b0-\u05c7]", word)
    ]
    assert [word for word in words if word not in page] == []


def test_an_accent_that_the_font_does_not_place_is_centred():
    style = theme_of().text_style(SIZE, "#000000")
    pdf = write_pdf([Page(Shape(50, 50), lambda pen: pen.text(10, 30, "ọ́", style))])
    dark = inked(pixels(pdf, 1)) > 0.5
    labels, count = ndimage.label(dark)
    middles = [x for _, x in ndimage.center_of_mass(dark, labels, range(1, count + 1))]
    assert (count, max(middles) - min(middles) < 5) == (3, True)


def test_a_language_that_runs_backwards(make):
    play = ["אחת שתיים שלוש", "ארבע 9 − (7 + 3) חמש."]
    Path("he.toml").write_text(f'code = "he"\ntip.play = {json.dumps(play)}\ntip.house = ["גג"]')
    made = make(deck="tip", count=8, text="he.toml", font=noto("NotoSansHebrew-Regular.ttf"))
    found = letters(made.pdf, 1)
    first, second = (next(box for each, _, box in found if each == letter) for letter in "תב")

    def row(box):
        near = [
            (other[0], each)
            for each, _, other in found
            if abs(other[1] + other[3] - box[1] - box[3]) < 3
        ]
        return sorted(near)

    # PDFium mirrors the brackets that it reads in such a line.
    assert re.fullmatch(r"\.שמח9−.7\+3.עברא2", "".join(each for _, each in row(second)))
    assert row(first)[-1] == (pytest.approx(196, abs=2), "1")
    with PdfReader(made.pdf) as pdf:
        assert pdf.root_object["/Lang"] == "he"


def test_chinese_fills_its_lines_and_starts_none_with_a_comma():
    text = f"把{BOLD}40 个{BOLD}放在桌子中间。洗牌后，给每位玩家发三张牌，正面朝上（不要看）。" * 5
    style = theme_of(font=noto("NotoSansCJK-Regular.ttc"), title="中").text_style(10, "#000000")
    for width in (40, 47, 53):
        lines = wrap(text, style, width)
        assert "".join(lines).replace(BOLD, "") == text.replace(BOLD, "").replace(" ", "\xa0")
        assert all(width - 10 < style.width(line) <= width for line in lines[:-2])
        assert not [line for line in lines if line.strip(BOLD)[0] in "，。）" or line[-1] == "（"]


@pytest.mark.parametrize(("code", "face"), [("ja", "JP"), ("zh", "SC"), ("zh-TW", "TC")])
def test_a_collection_gives_the_languages_own_face(make, code, face):
    Path("a.toml").write_text(f'code = "{code}"')
    made = make(count=2, text="a.toml", title="骨", font=noto("NotoSansCJK-Regular.ttc"))
    assert f"+NotoSansCJK{face}-400".encode() in made.pdf.read_bytes()


def test_lines_keep_a_number_with_its_unit_and_no_short_word_alone():
    style = theme_of().text_style(10, "#000000")
    for width in range(35, 90):
        lines = wrap(
            "Print all the pages at 100 % and take 30 cards out of the box for it", style, width
        )
        assert not [line for line in lines if line.endswith(("100", "30"))]
        assert lines[-1] != "it"
        assert max(map(style.width, lines)) <= width + 0.1


def test_a_long_heading_wraps_at_a_size_that_can_be_read(make):
    Path("a.toml").write_text('point-up.colour.name = "Die allerhäufigste Kreisfarbe Q"')
    made = make(count=4, text="a.toml")
    pages = range(1, len(texts(made.pdf)) + 1)
    assert (
        min(size for page in pages for each, size, _ in letters(made.pdf, page) if each == "ä")
        >= 11
    )


def test_the_pdf_has_a_title_and_bookmarks(make):
    made = make(deck="9-equal,tip", count=8, set="A-B", box=True, lang="de", tokens=0)
    pages = texts(made.pdf)
    with pypdfium2.PdfDocument(made.pdf) as document:
        marks = [
            (each.level, each.get_title(), each.get_dest().get_index())
            for each in document.get_toc()
        ]
        assert document.get_metadata_value("Title") == "Point Up, Tip"
    assert [title for level, title, _ in marks if level == 0] == [
        "Regeln",
        "Karten",
        "Schachtel",
        "Faltblatt",
    ]
    start = next(index for index, mark in enumerate(marks) if mark[1] == "Karten")
    cards = marks[start + 1 : start + 7]
    assert [title[-3:] for _, title, _ in cards] == [
        cards[0][1][-3:-1] + "A",
        " Up",
        "Tip",
        cards[0][1][-3:-1] + "B",
        " Up",
        "Tip",
    ]
    assert "B-TIP-01" in pages[cards[-1][2]]
    with PdfReader(made.pdf) as pdf:
        assert (pdf.root_object["/Lang"], pdf.viewer_preferences.display_doctitle) == ("de", True)


def test_letters_take_the_forms_of_the_language(make):
    def title(code):
        Path("a.toml").write_text(f'code = "{code}"')
        font = noto("NotoSerif-Regular.ttf")
        return pixels(make(count=2, text="a.toml", title="ббб", font=font).pdf, 1, 2)

    russian = title("ru")
    assert (russian == title("uk")).all()
    assert (russian != title("sr")).any()  # Serbian draws this letter differently.


def left_edges(pdf, page, wanted):
    found = letters(pdf, page)
    return [next(box[0] for each, _, box in found if each == letter) for letter in wanted]


def hebrew(make, source):
    Path("he.toml").write_text(source, encoding="utf-8")
    return make(deck="tip", count=8, text="he.toml", font=noto("NotoSansHebrew-Regular.ttf"))


def test_a_latin_name_at_its_start_does_not_turn_a_sentence_round(make):
    made = hebrew(make, 'code = "he"\ntip.play = ["Quiz הוא משחק קלפים"]\ntip.house = ["גג"]')
    name, second, last = left_edges(made.pdf, 1, "Qהם")
    assert name > second > last


def test_backwards_texts_start_on_the_right_without_a_code(make):
    made = hebrew(make, 'tip.play = ["אחת שתיים"]')
    assert left_edges(made.pdf, 1, "א")[0] > 180


def test_the_parts_of_a_backwards_caption_run_from_the_right():
    style = theme_of(font=noto("NotoSansHebrew-Regular.ttf")).text_style(12, "#000000")
    pdf = write_pdf([Page(Shape(80, 30), lambda pen: pen.text(10, 20, "אב · גד · הו", style))])
    edges = left_edges(pdf, 1, "אבגדהו")
    assert edges == sorted(edges, reverse=True)


def test_a_sum_stays_on_one_line(make):
    play = [f"{'word ' * count}91 + 82 − 73 = 100 it is" for count in range(16, 24)]
    Path("a.toml").write_text(f"tip.play = {json.dumps(play)}")
    with pypdfium2.PdfDocument(make(deck="tip", count=8, text="a.toml").pdf) as document:
        lines = document[0].get_textpage().get_text_range().splitlines()
    sums = [line for line in lines if "91 + 82 − 73 = 100" in line]
    assert len(sums) == len(play)
    assert {line.startswith("91") for line in sums} == {True, False}


def test_a_letter_of_each_backwards_block_runs_backwards():
    rtl = "\u05d0\u0628\u08a0\ufb2a\ufb56\ufe8f\ufefc\U00010900\U0001e900"
    letters = rtl + "aő\u0561\u0915→\ufb01\u4e00"
    assert "".join(each for each in letters if is_rtl(each, False)) == rtl


def test_a_line_breaks_at_a_zero_width_space():
    style = theme_of().text_style(10, "#000000")
    lines = wrap("\u200b".join(["circle"] * 3), style, 1.5 * style.width("circle"))
    assert [line.strip("\u200b") for line in lines] == ["circle"] * 3


def lines_at_every_width(text, **options):
    style = theme_of(**options).text_style(10, "#000000")
    return [line for width in range(22, 50) for line in wrap(text, style, width)]


@pytest.mark.parametrize(
    ("text", "font", "never_first"),
    [
        ("Bonjour ! Qui voit « la carte » ? Voici : un jeu ; un autre !", None, "!?:;»"),
        (
            "カードは十〜二十枚で、50％の人〜ちょっと勝つ。" * 3,
            "NotoSansCJK-Regular.ttc",
            "〜％0ょっー",
        ),
        ("For 2–6 players of the sets A-G add --flip to it " * 2, None, "6G"),
    ],
    ids=["French", "Japanese", "ranges"],
)
def test_no_line_starts_with_what_belongs_to_the_word_before(text, font, never_first):
    lines = lines_at_every_width(text, font=[noto(font)] if font else [])
    assert [line for line in lines if line[0] in never_first or line.endswith(("-", "–"))] == []


def test_thai_breaks_between_its_words():
    words = ["เกม", "ที่", "น่า", "สนุก", "สำหรับ", "เด็ก"]
    lines = lines_at_every_width("".join(words) * 3, font=noto("NotoSansThai-Regular.ttf"))
    assert [line for line in lines if not re.fullmatch(f"({'|'.join(words)})+", line)] == []


def test_a_soft_hyphen_shows_only_where_a_line_breaks(make):
    word = "Donau\xaddampf\xadschiff\xadfahrts\xadgesell\xadschaft"
    Path("a.toml").write_text(f'point-up.play = ["{" ".join([word] * 7)}"]', encoding="utf-8")
    printed = "".join(each for each, *_ in letters(make(count=4, text="a.toml").pdf, 1))
    # PDFium reads a hyphen at a line's end as U+0002.
    found = re.search(r"Donau.*schaft", printed.replace("\x02", "-"))[0]
    assert "-" in found
    assert found.replace("-", "") == word.replace("\xad", "") * 7
    assert set(re.findall(r"-(...)", found)) <= {"dam", "sch", "fah", "ges"}


def test_a_line_has_room_for_its_hyphen():
    style = theme_of().text_style(10, "#000000")
    for tenths in range(150, 300):
        lines = wrap("\xad".join(["mom"] * 9), style, tenths / 10)
        assert max(map(style.width, lines)) <= tenths / 10 + 0.01


@pytest.mark.parametrize(
    ("controls", "still_open"),
    [
        ("\u2066\u202b", "\u2066\u202b"),
        ("\u2066\u202b\u2069", ""),  # An isolate's end also ends the embeddings within it.
        ("\u202a\u2066\u202b\u202d\u2069", "\u202a"),
        ("\u202a\u2069", "\u202a"),
        ("\u202a\u2066\u202c", "\u202a\u2066"),
    ],
    ids=ascii,
)
def test_the_next_line_reopens_only_the_controls_that_are_still_open(controls, still_open):
    style = theme_of().text_style(12, "#000000")
    text = f"\u200fone{controls}two three"
    _, second = wrap(text, style, style.width("onetwo") + 1)
    assert second == f"\u200f{still_open}three"


@pytest.mark.parametrize("controls", ["\u202a\u202c", "\u2066\u2069", "\u202d\u202c"], ids=ascii)
def test_a_telephone_number_keeps_its_order_in_arabic(controls):
    style = theme_of(font=noto("NotoNaskhArabic-Regular.ttf")).text_style(12, "#000000")
    text = "اتصل {}+49 30 125 bis 67 88{} الآن".format(*controls)

    def seen(line):
        pdf = write_pdf([Page(Shape(120, 30), lambda pen: pen.text(10, 20, line, style))])
        return "".join(each for each, *_ in sorted(letters(pdf, 1), key=lambda each: each[2]))

    for width in (20, 25, 100):
        lines = "".join(map(seen, wrap(text, style, width)))
        assert re.sub(r"[^+0-9]", "", lines) == "+49301256788"


def test_a_built_in_language_has_its_plural_forms_and_its_direction(monkeypatch):
    source = 'name = "עברית"\ncards = { one = "קלף", two = "קלפיים", other = "{count} קלפים" }'
    monkeypatch.setattr("deckgen.text.words.template_text", lambda folder, name: source)
    words = load_words.__wrapped__("he")
    assert (words.pluralise("cards", 2), words.rtl) == ("קלפיים", True)
