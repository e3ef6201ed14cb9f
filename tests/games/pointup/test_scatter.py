import cmath
import hashlib
import math
from pathlib import Path

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.core.sizes import CARDS, SQUARE
from deckgen.games.deal import Deal
from deckgen.games.pointup.audit import audit
from deckgen.games.pointup.cards import LEVELS, PUZZLE_DECKS
from deckgen.games.pointup.deal import deal_deck
from deckgen.games.pointup.fairness import fairness
from deckgen.games.table import BUNDLES
from tests.support.pages import sides, texts
from tests.support.player import assert_face_shows

SHAPES = ("square", "round", "poker")


def scattered(deck, count, seed="1", level="normal", shape=SQUARE):
    return list(deal_deck(PUZZLE_DECKS[deck], count, Deal(seed, level, "scatter", shape)))


@pytest.mark.slow
@settings(max_examples=40)
@given(
    st.sampled_from(BUNDLES["point-up"]),
    st.integers(1, 25),
    st.text(),
    st.sampled_from(list(LEVELS)),
    st.sampled_from(list(CARDS.values())),
)
def test_scattered_decks_are_legal_and_fair(deck, count, seed, level, shape):
    cards = scattered(deck, count, seed, level, shape)
    assert not [fault for card in cards for fault in audit(card, shape)]
    assert all(tally.fair for tally in fairness(cards))
    assert len({tuple(each.centre for each in card.circles) for card in cards}) == count


@pytest.mark.slow
@pytest.mark.parametrize("card", SHAPES)
def test_they_can_be_played_from_pixels_and_fill_the_card(make, card):
    made = make(
        deck="9-varied,16-varied,16-equal", count=4, card=card, arrangement="scatter", rules=False
    )
    assert made.record["format"] == 2
    shape = CARDS[card]
    whole = shapely.box(-shape.width / 2, -shape.height / 2, shape.width / 2, shape.height / 2)
    whole = shapely.Point(0, 0).buffer(shape.width / 2) if shape.round else whole
    for saved, image in sides(made, "front", 10):
        assert_face_shows(saved, image, made.record["palette"], 10)
        discs = shapely.union_all(
            [
                shapely.Point(each["x"], each["y"]).buffer(saved["radius"] * each["size"])
                for each in saved["circles"]
            ]
        )
        assert discs.area / whole.area >= 0.36
        hole = shapely.maximum_inscribed_circle(whole.buffer(-3.2).difference(discs), 0.05).length
        assert hole < 1.2 * saved["radius"]


def test_the_audit_rejects_a_doubtful_opening():
    (card,) = scattered("9-equal", 1)
    card = card._replace(radius=2.5)
    origin, target = card.circles[0], card.circles[card.circles[0].points_at]
    rival = next(index for index in range(1, 9) if index != origin.points_at)

    def faults(degrees):
        line = complex(*target.centre) - complex(*origin.centre)
        place = complex(*origin.centre) + 1.2 * line * cmath.rect(1, math.radians(degrees))
        circles = list(card.circles)
        circles[rival] = circles[rival]._replace(x=place.real, y=place.imag)
        return [
            each
            for each in audit(card._replace(circles=tuple(circles)), SQUARE)
            if each.startswith("circle 0 points")
        ]

    assert f"circle {rival} is in much the same direction" in faults(29)[0]
    assert faults(31) == []


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("far", [1e200, -1e200])
def test_the_audit_rejects_a_position_far_off_any_side(axis, far):
    (card,) = scattered("9-equal", 1)
    *others, last = card.circles
    card = card._replace(circles=(*others, last._replace(**{axis: far})))
    assert audit(card, SQUARE) == ["its radius or a position is out of range"]


@pytest.mark.slow
@pytest.mark.parametrize("card", ["45x45", "round", "poker", "100x100"])
def test_a_reprint_at_another_size_scales_uniformly(make, card):
    first = make(deck="16-varied", count=3, arrangement="scatter", rules=False)
    assert make(from_file=first.pdf, rules=False).record["cards"] == first.record["cards"]
    again = make(from_file=first.pdf, card=card, rules=False)
    for old, (new, image) in zip(first.record["cards"], sides(again, "front", 12), strict=True):
        by = new["radius"] / old["radius"]
        assert [each[axis] for each in new["circles"] for axis in "xy"] == pytest.approx(
            [by * each[axis] for each in old["circles"] for axis in "xy"], abs=0.01
        )
        assert_face_shows(new, image, again.record["palette"], 12)


def test_a_seed_scatters_the_same_cards_everywhere():
    cards = [
        card
        for deck in BUNDLES["point-up"]
        for shape in SHAPES
        for card in scattered(deck, 3, shape=CARDS[shape])
    ]
    plain = [(card.radius, [(*each[:3], each.centre) for each in card.circles]) for card in cards]
    assert hashlib.sha256(repr(plain).encode()).hexdigest()[:16] == "ea738f83f87c47b2"


def test_rules_key_and_exports_take_scattered_cards(cli):
    for command in ("build", "export images --dpi 50", "export shop", "export tts", "export cut"):
        cli(*command.split(), "--count", 4, "--arrangement", "scatter", "--answers", "--box")
    (pdf,) = Path("output").glob("*-scatter.pdf")
    assert "one circle nearby" in texts(pdf)[0]
