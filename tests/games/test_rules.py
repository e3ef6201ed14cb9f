import re
import string
from collections import Counter

import pytest
from scipy import ndimage

from deckgen.theme.typefaces import bundled_typeface
from deckgen.theme.words import languages, load_words
from tests.support.pages import ink_reaches, letters, pixels, texts, where
from tests.support.player import find_circles, target_of


def flat(value, key=""):
    if isinstance(value, str):
        return {key: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {
        path: text for name, each in items for path, text in flat(each, f"{key}.{name}").items()
    }


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("language", languages())
def test_every_language_has_every_text(language):
    english, other = (flat(load_words(code).texts) for code in ("en", language))
    assert other.keys() == english.keys()
    for key, text in other.items():
        assert placeholders(text) == placeholders(english[key]), key
        assert text.count("**") % 2 == 0, key
        assert not bundled_typeface().unprintable(text), key


def rules_pages(made):
    return range(1, made.record["placements"][0]["page"])


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("paper", ["a4", "letter", "a5", "a3", "105x148"])
def test_rules_fit_at_nine_points_or_more(make, language, paper):
    made = make(
        deck=["16-varied", "tip", "stop"],
        count=1,
        tokens=0,
        lang=language,
        paper=paper,
        symbols=True,
    )
    if paper in ("a4", "letter", "a3"):
        assert len(rules_pages(made)) == 6
    for page in rules_pages(made):
        if found := letters(made.pdf, page):
            # Digits on the pictures of cards are art, and shrink with them.
            assert min(size for character, size, _ in found if not character.isdigit()) > 8.95
            assert ink_reaches(pixels(made.pdf, page, 2), 2) >= 5


@pytest.mark.parametrize(
    ("language", "wanted"),
    [
        (
            "en",
            [
                "Katrin Abfalter",
                "Schmidt Spiele",
                "unofficial",
                "House rules",
                "20 × (2 + 3) = 100",
            ],
        ),
        ("de", ["Größen", "groß", "Hausregeln", "÷"]),
        ("hu", ["Előkészületek", "műveletek", "Házi szabályok"]),
    ],
)
def test_rules_say_it_in_real_text(make, language, wanted):
    whole = " ".join(texts(make(deck="all", count=21, lang=language, answers=True, box=True).pdf))
    assert all(words in whole for words in wanted)
    assert language == "en" or not re.search(r"\b(sheet|cards|print|the|seed|red)\b", whole)


def test_the_examples_captions_match_their_pictures(make):
    made = make(deck="9-equal", count=1)
    page, image = texts(made.pdf)[0], pixels(made.pdf, 1, 10)
    labels, _ = ndimage.label(where(image, "#ffffff", 1))
    faces = [
        box
        for box in ndimage.find_objects(labels)
        if all(500 < span.stop - span.start < 560 for span in box)
    ]
    seen = [
        find_circles(image[box], made.record["palette"])
        for box in sorted(faces, key=lambda box: box[1].start)
    ]
    assert [len(circles) for circles in seen] == [9, 9, 9]
    for circles, wanted, caption in zip(
        seen, (0, 2), ("No arrow meets it", "Two arrows meet it"), strict=False
    ):
        targets = [target_of(circle, circles) for circle in circles]
        (answer,) = (
            circle for index, circle in enumerate(circles) if targets.count(index) == wanted
        )
        assert f"{caption}: {answer.colour}!" in page
    ((leader, count),) = Counter(circle.colour for circle in seen[2]).most_common(1)
    assert f"with {count}: {leader}!" in page


def test_a_renamed_colour_is_renamed_on_every_page(make):
    made = make(count=10, colour={"red": "#ff8800"}, colour_name={"red": "orange"}, answers=True)
    pages = texts(made.pdf)
    assert "orange" in pages[1]
    assert "orange" in pages[-1]
    assert not re.search(r"\bred\b", " ".join(pages))


def test_the_answer_key_is_right_and_on_its_own_sheet(make):
    made = make(deck="16-varied", answers=True)
    pages = texts(made.pdf)
    assert len(pages) == 7
    for card in made.record["cards"]:
        none, two = (card["circles"][card["answers"][task]]["colour"] for task in ("none", "two"))
        assert re.search(
            rf"{card['id']}[ 02]+{none}[ 2]+{two} {card['answers']['colour']}", pages[-1]
        )


def test_the_answer_keys_grid_marks_the_right_cells(make):
    made = make(deck="16-varied", only="16v-03", answers=True)
    image = pixels(made.pdf, 3)
    marks = {character: box for character, size, box in letters(made.pdf, 3) if round(size) == 8}
    labels, _ = ndimage.label(where(image, "#d5d7dc", 1)[120:])
    dots = [box for box in ndimage.find_objects(labels) if 9 < box[0].stop - box[0].start < 15]
    left, top = (
        min(box[axis].start for box in dots) / 6 + start for axis, start in ((1, 0), (0, 20))
    )
    cells = {
        key: 4 * round((box[1] - top) / 3.5) + round((box[0] - left) / 3.5)
        for key, box in marks.items()
    }
    answers = made.record["cards"][0]["answers"]
    assert cells == {"0": answers["none"], "2": answers["two"]}


def test_users_text_stays_text(make):
    title = "<img src='x'/> **{a}** \\(ő) &amp;"
    page = texts(make(count=1, title=title, seed="<b>{x}**", colour_name={"red": "**{b}"}).pdf)
    assert title in page[0]
    assert "seed “<b>{x}**”" in page[0]
    assert "**{b}" in page[1]


def test_a_seed_in_any_script_builds(make):
    made = make(count=1, seed="日\n\udcff")
    assert "U+65E5 CJK UNIFIED IDEOGRAPH-65E5" in made.built.notes[0]
    assert all("<U+65E5><U+000A><U+DCFF>" in page for page in texts(made.pdf))
    assert made.record["seed"] == "日\n\udcff"
