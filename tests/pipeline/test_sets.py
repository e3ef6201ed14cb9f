"""Several boxes of one seed, and the code that tells deals apart."""

from collections import Counter, defaultdict
from pathlib import Path

import pytest
from scipy import ndimage

import deckgen
from deckgen.games.pointup.cards import PUZZLE_DECKS
from tests.support.pages import letters, pixels, sides, texts, where
from tests.support.player import assert_face_shows


def looks(cards):
    """Each card's pattern, and the whole card, as the least of its turns and mirrors."""
    for card in cards:
        moves = PUZZLE_DECKS[card["deck"]].layout.symmetries
        circles = card["circles"]
        images = [
            sorted(
                (move[cell], move[each["points_at"]], each["colour"], each["size"])
                for cell, each in enumerate(circles)
            )
            for move in moves
        ]
        yield str(min([each[1] for each in image] for image in images)), str(min(images))


def test_seven_fair_sets_repeat_no_card_and_a_pattern_only_when_they_must(make, cli):
    made = make(set="a-g", rules=False)
    cards = made.record["cards"]
    assert Counter(card["set"] for card in cards) == dict.fromkeys("ABCDEFG", 100)
    assert [cards[index]["id"] for index in (0, 100, 699)] == ["9E-01", "B-9E-01", "G-16V-20"]
    assert "700 cards, all legal. The deal is fair" in cli("check", made.pdf).out
    patterns, whole = zip(*looks(cards), strict=True)
    assert len(set(whole)) == 700
    repeats = [card for index, card in enumerate(cards) if patterns[index] in patterns[:index]]
    # Only 30 patterns have `none` in the middle of the small grid.
    central = [card for card in cards if len(card["circles"]) == 9 and card["answers"]["none"] == 4]
    assert repeats == central[30:]
    pages = defaultdict(set)
    for place in made.record["placements"]:
        pages[place["page"]].add(
            place["card"].partition("-")[0] if place["card"][1] == "-" else "A"
        )
    assert all(len(letters) == 1 for letters in pages.values())


def test_a_set_is_the_same_however_it_is_built(make):
    both = make(set="A-B", rules=False).record["cards"]
    assert make(set="B", deck="16-varied", rules=False).record["cards"] == both[180:]
    alone = make(rules=False).record["cards"]
    assert [{**card, "set": "A"} for card in alone] == both[:100]


@pytest.mark.slow
def test_long_sets_repeat_no_card(make):
    cards = make(deck="9-equal", count=600, set="A-C", rules=False).record["cards"]
    assert len({whole for _, whole in looks(cards)}) == 1800


@pytest.mark.slow
@pytest.mark.parametrize("card", [None, "round"])
def test_each_set_has_its_letter_tokens_and_box(make, card):
    made = make(deck="16-equal,tip", count=8, set="A-B", box=True, rules=False, card=card)
    pages = texts(made.pdf)
    boxes = [page for page in pages if "glue" in page]
    assert [
        ("Point Up" in page, "--set B" in page and " B " in page.partition("--set B")[0])
        for page in boxes
    ] == [
        (True, False),
        (False, False),
        (True, True),
        (False, True),
    ]
    found = Counter(
        character
        for page in {each["page"] for each in made.record["placements"]}
        for character, size, _ in letters(made.pdf, page)
        if character in "AB" and size > 12
    )
    assert found == {"A": 16, "B": 16}
    stars = (
        ndimage.label(where(pixels(made.pdf, page, 4), "#b19e15", 12))[0]
        for page in range(1, len(pages), 2)
    )
    assert (
        sum(
            26 < box[0].stop - box[0].start < 38 and (each[box] > 0).mean() > 0.4
            for each in stars
            for box in ndimage.find_objects(each)
        )
        == 80
    )
    for saved, image in sides(made, "front", 8):
        if "circles" in saved:
            assert_face_shows(saved, image, made.record["palette"])
    assert (
        make(from_file=made.pdf, only="b-16e-2..3").record["cards"] == made.record["cards"][17:19]
    )


def test_other_deals_carry_a_code(make):
    assert "code" not in make(count=2).record
    others = [
        {"seed": "2"},
        {"difficulty": "hard"},
        {"arrangement": "scatter"},
        {"arrangement": "scatter", "card": "round"},
        {"set": "B"},
    ]
    builds = [
        make(deck="9-equal", count=2, answers=True, rules=False, output=f"{index}.pdf", **options)
        for index, options in enumerate(others)
    ]
    assert len({made.record["code"] for made in builds}) == len(others)
    for made in builds:
        code, (fronts, backs, key) = made.record["code"], texts(made.pdf)
        assert f"9E-01 {code}" in fronts
        assert all(f"code {code}" in page for page in (fronts, backs, key))
        assert f"9E-02 {code}" in texts(make(from_file=made.pdf, only=2).pdf)[0]
        assert min(size for character, size, _ in letters(made.pdf, 1) if character == "E") > 6


def test_exports_keep_the_sets_apart(cli):
    cli("export", "shop", "--deck", "tip", "--count", 8, "--set", "A-B", "-o", "out")
    assert sorted(path.name for path in Path("out").glob("*-cards.pdf")) == [
        "tip-set-a-cards.pdf",
        "tip-set-b-cards.pdf",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{"deck": "9-equal,9-varied", "set": "H-Z"}, {"deck": "9-varied", "count": 100, "set": "B-F"}],
    ids=str,
)
def test_no_pattern_repeats_within_a_late_set(make, cli, options):
    made = make(**options, rules=False, layout="backs", difficulty="expert")
    cards = made.record["cards"]
    patterns = {(card["set"], look[0]) for card, look in zip(cards, looks(cards), strict=True)}
    assert len(patterns) == len(cards)
    assert "all legal. The deal is fair" in cli("check", made.pdf).out


def test_scattered_sets_share_no_layout(make):
    made = make(deck="9-varied", count=3, set="A-C", arrangement="scatter", rules=False)
    layouts = {
        frozenset((circle["x"], circle["y"]) for circle in card["circles"])
        for card in made.record["cards"]
    }
    assert len(layouts) == 9


def test_a_build_is_named_for_its_set(cli):
    for sets in ("A", "B", "B-C"):
        cli("build", "--deck", "9-varied", "--set", sets, "--no-rules")
    assert {path.name for path in Path("output").iterdir()} == {
        f"{stem}.{ending}"
        for stem in ("9-varied", "9-varied-set-b", "9-varied-set-b-c")
        for ending in ("pdf", "json")
    }


def test_an_export_folder_is_named_for_its_set(cli):
    for letter in "AB":
        cli("export", "images", "--deck", "9-varied", "--set", letter, "--dpi", 36, "--no-rules")
    firsts = Path("output").glob("*/*9V-01-front.png")
    assert {path.parent.name: path.name for path in firsts} == {
        "9-varied-images": "9V-01-front.png",
        "9-varied-set-b-images": "B-9V-01-front.png",
    }


def test_a_later_scattered_set_is_the_same_alone():
    def cards(sets):
        options = deckgen.Options(deck="9-varied,tip", count=8, arrangement="scatter", set=sets)
        return [card for card in deckgen.deal(options) if card.set == "C"]

    assert cards("C") == cards("A-C") != []
