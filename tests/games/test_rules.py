import re
import string
from collections import Counter
from pathlib import Path

import numpy
import pytest
from scipy import ndimage

from deckgen.core.sizes import PAPERS
from deckgen.text.typeface import bundled_typeface
from deckgen.text.words import languages, load_words
from tests.support.lessons import face_boxes, right_circles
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


def word_count(text):
    """Numerals on the pictures of cards are no words."""
    return sum(any(map(str.isalpha, each)) for each in text.split())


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
            # What stands on the pictures of cards is art, and shrinks with them.
            assert min(size for each, size, _ in found if each not in "0123456789?") > 8.95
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
                "Some rules are ours",
                "exactly one answer",
                "five each of 1 to 10",
                "stop number",
                "at once",
                "20 × (2 + 3) = 100",
            ],
        ),
        ("de", ["groß", "Das Ziel", "10 · 4 : 8 = 5", "„Stopp!“"]),
        ("hu", ["Előkészületek", "műveletek", "A cél"]),
    ],
)
def test_rules_say_it_in_real_text(make, language, wanted):
    whole = " ".join(texts(make(deck="all", lang=language, answers=True, box=True).pdf))
    assert all(words in whole for words in wanted)
    assert language == "en" or not re.search(r"\b(sheet|cards|print|the|seed|red)\b", whole)


def example_faces(image, per_mm):
    """The boxes of the three solved cards, which are white on a tint, from left to right."""
    labels, _ = ndimage.label(where(image, "#ffffff", 1))
    faces = [
        box
        for box in ndimage.find_objects(labels)
        if all(30 * per_mm < span.stop - span.start < 40 * per_mm for span in box)
    ]
    return sorted(faces, key=lambda box: box[1].start)


def test_the_examples_captions_match_their_pictures(make):
    made = make(deck="9-equal", count=1)
    page, image = texts(made.pdf)[0], pixels(made.pdf, 1, 10)
    seen = [find_circles(image[box], made.record["palette"]) for box in example_faces(image, 10)]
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
    assert not re.search(r"\bred\b(?!=)", " ".join(pages))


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
    both = make(deck="tip,stop")
    assert "skip the Tip deck" in " ".join(both.built.notes) and not stop.built.notes
    assert " ".join(texts(both.pdf)).count("On your turn") == 1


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
    assert not re.search("100 %|100 mm", " ".join(others))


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
    assert "keep the PDF" in made.built.notes[0]
    assert not any("seed" in page for page in texts(made.pdf)[2:])
    assert made.record["seed"] == "日\n\udcff"


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_easy_number_rules_use_plus_and_minus_only(make, language):
    made = make(deck="stop", difficulty="easy", lang=language)
    pages = " ".join(texts(made.pdf)[:4])
    assert made.record["cards"] == make(deck="stop").record["cards"]
    assert "21 + 6 + 5 − 2 = 30" in pages
    assert not re.search(
        r"[×÷]|\d [·:] \d|200|= 100", re.sub(r"seed 1 ·| · \d+–\d+|200–250", "", pages)
    )
    assert language != "en" or "These rules use plus and minus" in pages


@pytest.mark.parametrize(
    ("options", "step"),
    [
        ({"flip": "long"}, "Print on both sides: flip on long edge"),
        ({}, "Print the odd pages, flip the stack"),
        ({"flip": "short"}, "Print on both sides: flip on short edge"),
        (
            {"layout": "fronts", "flip": "short"},
            "pages 3 back in the tray, sheet 1 first (flip on short edge)",
        ),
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
    image = pixels(made.pdf, 1, 26)
    picture = image[example_faces(image, 26)[0]]
    heads = ndimage.distance_transform_edt(where(picture, "#102030", 8))
    labels, count = ndimage.label(where(picture, "#102030", 8))
    # An arrow's head is thicker than the ring round the answer, which one arrow may cross.
    arrows = sum(ndimage.maximum(heads, labels, range(1, count + 1)) > 5)
    assert arrows == 9


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", ["point-up", "tip", "stop"])
def test_the_first_page_is_enough_to_play_and_the_second_has_the_rest(make, game, paper, language):
    first, second = texts(make(deck=game, paper=paper, lang=language, box=True).pdf)[:2]
    words = load_words(language)
    needed = ["rules.goal", "rules.set-up", f"{game}.play-heading"]
    needed += (
        ["point-up.colour.name", "rules.end", "point-up.mixed-heading"]
        if game == "point-up"
        else ["numbers.end-heading"]
    )
    later = ["rules.alone-heading"]
    assert first.index(words("rules.goal")) < first.index(words("rules.set-up"))
    assert word_count(f"{first} {second}") <= 550
    assert [key for key in needed if words(key) not in first] == []
    assert [key for key in later if words(key) not in second or words(key) in first] == []


def test_harder_decks_name_the_starter_and_teach_with_nine_circles(make):
    made = make(deck="16-varied")
    assert "one-diamond deck, 9-equal" in texts(made.pdf)[0]
    assert "diamond" not in texts(make(deck="9-equal").pdf)[0]
    image = pixels(made.pdf, 1, 14)
    faces = example_faces(image, 14)
    assert [len(find_circles(image[box], made.record["palette"])) for box in faces] == [9, 9, 9]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_first_deck_has_one_short_page_with_no_race(make, language, paper):
    first, second = texts(make(deck="4-equal", lang=language, paper=paper, box=True).pdf)[:2]
    assert word_count(first) <= 300 and not second.strip()
    assert language != "en" or "Take turns" in first
    assert not re.search("fastest|at once|timer|penalt", first)


def test_beside_other_decks_the_first_deck_keeps_its_own_page(make):
    main, _, own = texts(make(deck="4-equal,9-equal").pdf)[:3]
    assert "fastest" in main and "from age 6" in main and "from age 4" in own


def test_no_rule_is_tagged_as_a_house_rule(make):
    assert "house" not in " ".join(texts(make(deck="all", box=True).pdf)).lower()


@pytest.mark.parametrize("game", ["point-up", "tip", "stop"])
def test_every_detail_of_our_own_is_printed(make, game):
    pages, words = " ".join(texts(make(deck=game).pdf)[:2]), load_words("en").texts[game]
    wanted = re.split(r"{\w+}|\*\*", "**".join(words["house"]))
    assert [each for each in wanted if each.strip() not in pages] == []


@pytest.mark.parametrize("game", ["tip", "stop"])
def test_the_first_page_says_whether_fractions_are_allowed(make, game):
    assert "Fractions are allowed" in texts(make(deck=game).pdf)[0]


def test_a_translators_lists_of_any_length_are_printed_whole(make):
    Path("t.toml").write_text(
        '[stop]\nplay = ["p1"]\ncall = ["c1"]\nhouse = ["h1", "h2", "h3", "h4", "h5"]'
    )
    page = texts(make(deck="stop", text="t.toml").pdf)[0]
    assert "p1 h1" in page and "c1 h2 h3 h4 h5" in page


def test_the_steps_name_a_weight_and_the_optional_tokens(make):
    made = make(deck="stop")
    pages = texts(made.pdf)
    assert (
        "200–250 g/m²" in pages[0]
        and f"(pages {len(pages) - 1}-{len(pages)}) are optional" in pages[0]
    )
    assert ["optional" in page for page in pages[-3:]] == [False, True, True]


def test_tokens_that_share_a_sheet_with_cards_are_optional_but_the_sheet_is_not(make):
    steps, _, *sheets = texts(make(deck="tip", count=12, tokens=4).pdf)
    assert "The tokens are optional" in steps
    assert not any("optional" in page for page in sheets)


def test_the_back_for_the_most_favours_no_colour(make):
    made = make(deck="16-equal", count=3, rules=False)
    (card,) = (each for each in made.record["cards"] if each["task"] == "colour")
    (back,) = (
        each
        for each in made.record["placements"]
        if (each["card"], each["side"]) == (card["id"], "back")
    )
    image = crop(pixels(made.pdf, 2, 10), back["x"], back["y"], 63, 63, 10)
    areas = [where(image, colour).sum() for colour in made.record["palette"].values()]
    assert 0 < max(areas) < 1.1 * min(areas)


@pytest.mark.parametrize("options", [{}, {"finish": "bold"}, {"card": "square"}], ids=str)
def test_a_number_card_has_its_number_in_all_four_corners(make, options):
    made = make(deck="tip", only="tip-20", rules=False, **options)
    x, y, width, height = (
        made.record["placements"][0][key] for key in ("x", "y", "width", "height")
    )
    fours = [box for each, size, box in letters(made.pdf, 1) if each == "4" and 15 < size < 40]
    assert len({(box[0] < x + width / 2, box[1] < y + height / 2) for box in fours}) == 4


@pytest.mark.parametrize("deck", ["9-equal", "16-varied"])
def test_the_card_to_practise_on_has_the_answers_below_it(make, deck):
    made = make(deck=deck)
    image = pixels(made.pdf, 2, 10)
    (box,) = face_boxes(image, 400)
    circles = find_circles(image[box], made.record["palette"])
    targets = [target_of(circle, circles) for circle in circles]
    none, two, most = (
        right_circles(question, circles, targets)[0].colour
        for question in ("no other", "two others", "most circles")
    )
    assert none != two
    assert f"None: {none}. Two: {two}. The most: {most}." in texts(made.pdf)[1]


@pytest.mark.parametrize(
    ("options", "facts"),
    [
        ({"deck": "point-up"}, "2–6 players · from age 6 · about 15 minutes"),
        ({"deck": "16-varied"}, "2–6 players · from age 6 · about 10 minutes"),
        ({"deck": "9-equal", "count": 6}, "2 players · from age 6 · about 3 minutes"),
        ({"deck": "4-equal"}, "2–4 players · from age 4 · about 6 minutes"),
        ({"deck": "tip", "count": 20}, "2–3 players · from age 8 · about 20 minutes"),
        ({"deck": "stop"}, "2–10 players · from age 9 · 25–75 minutes"),
        ({"deck": "stop", "difficulty": "easy"}, "2–10 players · from age 6 · 35–65 minutes"),
        ({"deck": "stop", "count": 12}, "2 players · from age 9 · 75 minutes"),
    ],
    ids=str,
)
def test_players_and_minutes_follow_the_deck_on_the_rules_and_the_box(make, options, facts):
    pages = texts(make(**options, box=True).pdf)
    (box,) = (page for page in pages if "glue the tab" in page)
    assert f" {facts}" in pages[0]
    assert all(f" {fact}" in box for fact in facts.split(" · "))


def test_the_stakes_are_for_as_many_as_can_play(make):
    assert (
        "Players 2 3 Stake each 15 13 Pot in all 30 39 Short game’s pot 8 9 "
        in texts(make(deck="stop", count=18).pdf)[0]
    )


def test_tip_with_stops_cards_counts_its_players_without_the_11s_and_12s(make):
    stop, _, tip, _ = texts(make(deck="stop", count=18).pdf)[:4]
    assert " 2–3 players · from age 9" in stop
    assert " 2 players · from age 8" in tip


def test_the_variants_give_their_figures(make):
    pages = " ".join(texts(make(deck="all").pdf)[:6])
    wanted = ("to 6 minutes", "only 20 tokens", "pile 3 tokens", "Put 15 tokens", "After 7 cards")
    assert [
        words for words in (*wanted, "only 3 cards", "only one token") if words not in pages
    ] == []


def test_the_leaflet_has_its_example_before_the_easy_variant_in_eight_points(make):
    made = make(deck="tip", box=True)
    leaflet = " ".join(texts(made.pdf)[-2:])
    assert leaflet.rindex("× 3") < leaflet.index("only plus and minus")
    sizes = Counter(round(size, 1) for _, size, _ in letters(made.pdf, made.built.pages))
    assert sizes.most_common(1)[0][0] >= 8


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "word"), [("en", "racket"), ("de", "lammer"), ("hu", "árójel")])
def test_the_easy_rules_have_no_brackets(make, lang, word):
    usual, easy = (
        " ".join(texts(make(deck="stop", count=12, lang=lang, difficulty=level, box=True).pdf))
        for level in ("normal", "easy")
    )
    assert (word in usual, word in easy) == (True, False)


def test_stops_rules_show_a_round_an_age_and_the_easy_variant(make):
    page = " ".join(texts(make(deck="stop").pdf)[:2])
    shown = (
        "adds up to 25",
        "25 × 4 = 100",
        "Players 2 3",
        "Pot in all 30 39",
        "from age 9",
        "Make 30",
    )
    assert [words for words in shown if words not in page] == []


@pytest.mark.slow
@pytest.mark.parametrize("arrangement", ["grid", "scatter"])
def test_two_arrows_meet_the_ringed_circle_in_the_example_for_two(make, arrangement):
    made = make(deck="9-equal", count=3, arrangement=arrangement, colour="ink=#102030")
    image = pixels(made.pdf, 1, 26)
    _, face, _ = example_faces(image, 26)
    ink = where(image[face], "#102030", 8)
    ringed = ndimage.binary_fill_holes(ink) & ~ink
    # Only an arrow's head is this thick.
    heads, count = ndimage.label(ndimage.distance_transform_edt(ink) > 7)
    assert count == 2
    assert ndimage.distance_transform_edt(~ringed)[heads > 0].max() < 50
