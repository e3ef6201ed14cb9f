import re
import string
from collections import Counter

import numpy
import pytest
from scipy import ndimage

from deckgen.core.sizes import PAPERS
from deckgen.text.typeface import bundled_typeface
from deckgen.text.words import languages, load_words
from tests.support.pages import crop, ink_reaches, letters, overlapping_words, pixels, texts, where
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


@pytest.mark.slow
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


@pytest.mark.slow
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
                "exactly one circle",
                "five each of 1 to 10",
                "stop number",
                "at once",
                "20 × (2 + 3) = 100",
            ],
        ),
        ("de", ["groß", "Hausregeln", "10 · 4 : 8 = 5", "„Stopp!“"]),
        ("hu", ["Előkészületek", "műveletek", "Házi szabályok"]),
    ],
)
def test_rules_say_it_in_real_text(make, language, wanted):
    whole = " ".join(texts(make(deck="all", lang=language, answers=True, box=True).pdf))
    assert all(words in whole for words in wanted)
    assert language == "en" or not re.search(r"\b(sheet|cards|print|the|seed|red)\b", whole)


def test_the_examples_captions_match_their_pictures(make):
    made = make(deck="9-equal", count=1)
    page, image = texts(made.pdf)[0], pixels(made.pdf, 1, 10)
    labels, _ = ndimage.label(where(image, "#ffffff", 1))
    faces = [
        box
        for box in ndimage.find_objects(labels)
        if all(420 < span.stop - span.start < 480 for span in box)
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


def test_the_answer_key_marks_the_right_cells_and_has_swatches(make):
    made = make(deck="16-varied", only="16v-03", answers=True)
    (card,), image = made.record["cards"], pixels(made.pdf, 3)
    signs = [(character, box) for character, size, box in letters(made.pdf, 3) if round(size) == 8]
    rows, columns = numpy.nonzero(ndimage.binary_erosion(where(image, "#d5d7dc", 1), iterations=3))
    cells = {
        sign: 4 * int((box[1] + 1 - rows.min() / 6 + 1) / 4.75)
        + int((box[0] + 0.6 - columns.min() / 6 + 1) / 4.75)
        for sign, box in signs
        if box[0] < 31
    }
    assert cells == {"0": card["answers"]["none"], "2": card["answers"]["two"]}
    shown = {
        slot for slot, colour in made.record["palette"].items() if where(image, colour).sum() > 150
    }
    answers = [card["circles"][card["answers"][task]]["colour"] for task in ("none", "two")]
    assert shown == {*answers, card["answers"]["colour"]}


def test_rules_describe_the_cards_that_were_built(make):
    assert "Harder decks" not in " ".join(texts(make(deck="16-varied").pdf))
    stop = make(deck="stop")
    assert "Take the 11s and 12s out" in " ".join(texts(stop.pdf))
    assert "skip the Tip deck" in " ".join(stop.built.notes)
    assert " ".join(texts(make(deck="tip,stop").pdf)).count("I’ve got it") == 1


@pytest.mark.slow
@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_printing_steps_can_be_cut_away_without_loss(make, flip):
    made = make(deck="all", count=30, flip=flip, answers=True)
    dashes = ~where(pixels(made.pdf, 1), "#ffffff", 60)
    line = next(
        row
        for row, dots in enumerate(dashes)
        if ndimage.label(dots)[1] > 55 and 0.4 < dots.mean() < 0.6
    )
    behind = pixels(made.pdf, 2)[:: 1 if flip == "long" else -1]
    assert line < 45 * 6
    assert where(behind[:line], "#ffffff").all()
    first, *others = (
        page for page in texts(made.pdf) if "rules, page" in page or "answers, page" in page
    )
    assert "100 %" in first
    assert not re.search("100 %|100 mm|deckgen", " ".join(others))


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("paper", PAPERS)
def test_no_text_overlaps(make, language, paper):
    for decks in ("point-up,stop", "stop"):
        made = make(
            deck=decks,
            count=10,
            lang=language,
            paper=paper,
            box=decks != "stop",
            answers=True,
            tokens=0,
        )
        assert overlapping_words(made.pdf) == []


def test_users_text_stays_text(make):
    title = "<img src='x'/> **{a}** \\(ő) &amp;"
    page = texts(make(count=1, title=title, seed="<b>{x}**", colour_name={"red": "**{b}"}).pdf)
    assert title in page[0]
    assert "seed “<b>{x}**”" in page[0]
    assert "**{b}" in page[1]


def test_a_seed_in_any_script_builds(make):
    made = make(count=1, seed="日\n\udcff")
    assert "U+65E5 CJK UNIFIED IDEOGRAPH-65E5" in made.built.notes[0]
    assert all("<U+65E5><U+000A><U+DCFF>" in page for page in texts(made.pdf)[2:])
    assert made.record["seed"] == "日\n\udcff"


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_easy_number_rules_use_plus_and_minus_only(make, language):
    made = make(deck="stop", difficulty="easy", lang=language)
    pages = " ".join(texts(made.pdf)[:4])
    assert made.record["cards"] == make(deck="stop").record["cards"]
    assert "21 + 6 + 5 − 2 = 30" in pages
    assert not re.search(
        r"[×÷]|\d [·:] \d|200|= 100", pages.replace("seed 1 ·", "").replace(" · 15", "")
    )
    assert language != "en" or "a variant of ours" in pages


@pytest.mark.parametrize(
    ("options", "step"),
    [
        ({"flip": "long"}, "Print on both sides: flip on long edge"),
        ({"flip": "short"}, "Print on both sides: flip on short edge"),
        ({"layout": "fronts", "flip": "short"}, "sheet 1 first (flip on short edge)"),
        ({"layout": "fold"}, "Print on one side. Fold each sheet"),
    ],
    ids=str,
)
def test_the_printing_steps_follow_the_layout_and_the_flip(make, options, step):
    assert step in texts(make(deck="9-equal", count=2, **options).pdf)[0]


@pytest.mark.slow
@pytest.mark.parametrize("deck", ["9-equal", "16-varied"])
@pytest.mark.parametrize(
    ("arrangement", "card"), [("grid", None), ("scatter", None), ("scatter", "round")]
)
def test_no_two_arrows_of_an_example_touch(make, deck, arrangement, card):
    made = make(deck=deck, count=3, arrangement=arrangement, card=card, colour="ink=#102030")
    page = next(page for page, text in enumerate(texts(made.pdf), 1) if "No arrow meets" in text)
    left, _, _, top = next(
        box for each, size, box in letters(made.pdf, page) if each == "N" and size > 14
    )
    foot = [
        box[1]
        for each, size, box in letters(made.pdf, page)
        if each == "N" and size < 14 and box[1] > top + 30
    ]
    picture = crop(pixels(made.pdf, page, 20), left - 22, min(foot) - 48, 58, 47.5, 20)
    heads = ndimage.distance_transform_edt(where(picture, "#102030", 8))
    labels, count = ndimage.label(where(picture, "#102030", 8))
    # An arrow's head is thicker than the ring round the answer, which one arrow may cross.
    arrows = sum(ndimage.maximum(heads, labels, range(1, count + 1)) > 5)
    assert arrows == int(deck.partition("-")[0])


def test_the_rules_that_a_family_keeps_name_no_seed(make):
    made = make(deck="all", count=30, seed="secret")
    first, *rest = texts(made.pdf)[:6]
    assert not [page for page in rest if "secret" in page or made.record["code"] in page]
    seed = [box for each, _, box in letters(made.pdf, 1) if each == "·"]
    assert (
        "secret" in first,
        "rules, page 1" in first,
        min(box[1] for box in seed) < 35,
    ) == (True, True, True)


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "word"), [("en", "racket"), ("de", "lammer"), ("hu", "árójel")])
def test_the_easy_rules_have_no_brackets(make, lang, word):
    usual, easy = (
        " ".join(texts(make(deck="stop", count=12, lang=lang, difficulty=level, box=True).pdf))
        for level in ("normal", "easy")
    )
    assert (word in usual, word in easy) == (True, False)


def test_stops_rules_show_a_round_an_age_and_the_easy_variant(make):
    page = " ".join(texts(make(deck="stop", count=12).pdf)[:2])
    shown = (
        "climbs to 25",
        "25 × 4 = 100",
        "Players 2 3",
        "Stake 15 13",
        "from age 9",
        "goal is then 30",
    )
    assert [words for words in shown if words not in page] == []


@pytest.mark.slow
@pytest.mark.parametrize("arrangement", ["grid", "scatter"])
def test_two_arrows_meet_the_ringed_circle_in_the_example_for_two(make, arrangement):
    made = make(deck="9-equal", count=3, arrangement=arrangement, colour="ink=#102030")
    image = pixels(made.pdf, 1, 20)
    labels, _ = ndimage.label(where(image, "#ffffff", 1))
    faces = [
        box
        for box in ndimage.find_objects(labels)
        if all(840 < span.stop - span.start < 960 for span in box)
    ]
    _, face, _ = sorted(faces, key=lambda box: box[1].start)
    ink = where(image[face], "#102030", 8)
    ringed = ndimage.binary_fill_holes(ink) & ~ink
    # Only an arrow's head is this thick.
    heads, count = ndimage.label(ndimage.distance_transform_edt(ink) > 7)
    assert count == 2
    assert ndimage.distance_transform_edt(~ringed)[heads > 0].max() < 50
