"""The deck of four circles."""

import hashlib
import json
import re
from collections import Counter

import pytest

import deckgen
from tests.support.pages import sides, texts
from tests.support.player import assert_face_shows, task_on


@pytest.mark.parametrize(
    ("level", "split"),
    [("easy", [1, 3]), ("normal", [1, 3]), ("hard", [1, 1, 2]), ("expert", [1, 1, 2])],
)
def test_one_sheet_is_solved_from_its_pixels_and_is_even(make, level, split):
    made = make(deck="4-equal", difficulty=level, seed=level, rules=False)
    cards, palette = made.record["cards"], made.record["palette"]
    assert made.built.sheets == 1
    for card, image in sides(made, "front"):
        assert_face_shows(card, image, palette)
        assert sorted(Counter(each["colour"] for each in card["circles"]).values()) == split
    tasks = Counter(task_on(image, palette) for _, image in sides(made, "back"))
    assert tasks == {"none": 4, "two": 4, "colour": 4}
    assert len({(card["answers"]["none"], card["answers"]["two"]) for card in cards}) == 12
    assert sorted(Counter(card["answers"]["colour"] for card in cards).values()) == [2, 2, 2, 3, 3]
    checked = deckgen.check(made.pdf)
    assert checked.legal and checked.fair


@pytest.mark.parametrize("seed", range(5))
def test_an_answer_is_the_odd_one_out_as_often_as_any_circle(seed):
    cards = deckgen.deal(deckgen.Options(deck="4-equal", seed=seed)).cards
    for answer in (0, 1):
        colours = [
            (card.circles[card.answers[answer]].colour, card.answers.colour) for card in cards
        ]
        assert sum(own != leader for own, leader in colours) == 3


@pytest.mark.slow
@pytest.mark.parametrize(("level", "most"), [("normal", 480), ("hard", 2160)])
def test_every_distinct_card_can_be_dealt_and_no_more(make, refused, level, most):
    assert deckgen.check(make(deck="4-equal", count=most, difficulty=level).pdf).fair
    error = refused("build", "--deck", "4-equal", "--count", most + 1, "--difficulty", level)
    assert f"only {most} different cards" in error and f"such as {most}" in error


def test_sets_are_fair_and_share_no_card(make, refused):
    made = make(deck="4-equal", count=7, set="A-F", rules=False)
    assert deckgen.check(made.pdf).fair
    assert len({str(card["circles"]) for card in made.record["cards"]}) == 42
    assert "no two sets" in refused("build", "--deck", "4-equal", "--count", 300, "--set", "B")


def test_scatter_is_refused(refused):
    assert "too few circles" in refused("build", "--deck", "4-equal", "--arrangement", "scatter")


def test_it_is_in_no_bundle_and_changes_no_other_deck(make):
    assert "4-equal" not in {card.deck for card in deckgen.deal(deckgen.Options(deck="all"))}
    both = make(deck="4-equal,point-up", set="A-B")
    alone = make(deck="point-up", set="A-B")
    assert [card for card in both.record["cards"] if card["deck"] != "4-equal"] == alone.record[
        "cards"
    ]
    assert deckgen.check(both.pdf).fair
    main, _further, first, *_cards = texts(both.pdf)
    assert "from age 6" in main and "marked 9E" in main and "from age 4" in first


def test_its_pictured_round_is_won_by_the_task_that_it_begins_with(make):
    page = texts(make(deck="4-equal").pdf)[0]
    assert re.search(r"for now\. [0 ]+ The pile", page)  # The digit on the pile's backs.


def test_its_box_promises_no_race(make):
    box = texts(make(deck="4-equal", box=True, rules=False).pdf)[-1]
    assert "Take turns" in box and "quickest" not in box


def test_four_of_one_colour_are_illegal_and_a_repeated_pair_is_unfair(make):
    made = make(deck="4-equal", rules=False)
    first, second, *_ = cards = made.record["cards"]
    cards[1] = first | {"id": second["id"], "task": second["task"]}
    for circle in cards[2]["circles"]:
        circle["colour"] = cards[2]["answers"]["colour"]
    made.built.deck_file.write_text(json.dumps(made.record))
    checked = deckgen.check(made.built.deck_file)
    assert list(checked.illegal) == ["4E-03"]
    unfair = [tally.what for tally in checked.fairness["4-equal"] if not tally.fair]
    assert "spread of the two answers' places together" in unfair


def test_a_seed_deals_the_same_cards_everywhere():
    options = (
        deckgen.Options(deck="4-equal", set="A-B", difficulty=each) for each in ("easy", "hard")
    )
    circles = [
        [circle[:2] for circle in card.circles] for each in options for card in deckgen.deal(each)
    ]
    assert hashlib.sha256(repr(circles).encode()).hexdigest()[:16] == "d5d4850f574bf70c"
