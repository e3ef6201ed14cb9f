import hashlib
from collections import Counter
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.core.sizes import CARDS, SQUARE
from deckgen.games.deal import Deal
from deckgen.games.pointup.audit import audit
from deckgen.games.pointup.cards import LEVELS, PUZZLE_DECKS, moved
from deckgen.games.pointup.deal import deal_deck, deal_sets, plan_tasks
from deckgen.games.pointup.fairness import fairness
from deckgen.games.table import BUNDLES, deck_counts

PUBLISHED = [PUZZLE_DECKS[name] for name in BUNDLES["point-up"]]
kinds = st.sampled_from(list(PUZZLE_DECKS.values()))
levels = st.sampled_from(list(LEVELS))


def unfair(cards):
    return [tally.what for tally in fairness(cards) if not tally.fair]


@pytest.mark.slow
@settings(max_examples=150)
@given(kinds, st.text(), st.integers(1, 130), levels, st.sampled_from(list(CARDS.values())))
def test_decks_are_legal_and_fair(kind, seed, count, level, shape):
    cards = list(deal_deck(kind, count, Deal(seed, level)))
    assert len({card.id for card in cards}) == count
    assert not [fault for card in cards for fault in audit(card, shape)]
    assert not unfair(cards)


@pytest.mark.slow
@settings(max_examples=25)
@given(st.text(), levels)
def test_the_box_is_even_and_repeats_no_pattern(seed, level):
    cards = [card for kind in PUBLISHED for card in deal_deck(kind, kind.cards, Deal(seed, level))]
    assert sorted(Counter(card.task for card in cards).values()) == [33, 33, 34]
    assert distinct_patterns(cards) == 100
    halves = [
        card
        for deck in ("9-equal", "9-varied")
        for card in deal_deck(PUZZLE_DECKS[deck], 50, Deal(seed, level))
    ]
    assert distinct_patterns(halves) == 100


@pytest.mark.parametrize("count", range(1, 101))
def test_any_share_of_the_box_has_even_tasks(count):
    counts = {PUZZLE_DECKS[deck]: cards for deck, cards in deck_counts(["point-up"], count).items()}
    plans = plan_tasks(counts)
    for tasks in (*plans.values(), [task for plan in plans.values() for task in plan]):
        totals = [tasks.count(task) for task in ("none", "two", "colour")]
        assert max(totals) - min(totals) <= 1


@pytest.mark.slow
@settings(max_examples=120)
@given(st.text(), levels, st.integers(51, 99))
def test_a_long_deck_and_a_short_one_share_no_pattern(seed, level, longer):
    counts = {PUZZLE_DECKS["9-equal"]: longer, PUZZLE_DECKS["9-varied"]: 100 - longer}
    cards = list(next(deal_sets(counts, Deal(seed, level))))
    assert distinct_patterns(cards) == 100
    assert not unfair(cards) + unfair(cards[:longer]) + unfair(cards[longer:])
    assert not [fault for card in cards[longer:] for fault in audit(card, SQUARE)]


def distinct_patterns(cards):
    patterns = {
        min(
            moved(tuple(each.points_at for each in card.circles), move)
            for move in PUZZLE_DECKS[card.deck].layout.symmetries
        )
        for card in cards
    }
    return len(patterns)


@pytest.mark.slow
def test_a_large_deck_repeats_no_card_though_patterns_run_out():
    cards = list(deal_deck(PUZZLE_DECKS["9-equal"], 6000, Deal("many", "easy")))
    assert not unfair(cards)
    assert not any(audit(card, SQUARE) for card in cards)


@pytest.mark.parametrize("task", ["none", "two"])
def test_a_common_colour_is_no_hint(task):
    cards = list(deal_deck(PUZZLE_DECKS["9-varied"], 2000, Deal("hint", "normal")))
    hinted = mean(
        card.circles[getattr(card.answers, task)].colour == card.answers.colour for card in cards
    )
    assert hinted == pytest.approx(4 / 9, abs=0.035)


@pytest.mark.parametrize("kind", [PUZZLE_DECKS["9-equal"], PUZZLE_DECKS["16-varied"]])
def test_difficulty_changes_the_lead_and_the_diagonals(kind):
    shares = []
    for level, wanted in {"easy": {3, 4}, "normal": {2}, "hard": {1}}.items():
        cards = list(deal_deck(kind, 60, Deal("1", level)))
        tops = [Counter(each.colour for each in card.circles).most_common(2) for card in cards]
        assert {first[1] - second[1] for first, second in tops} <= wanted
        shares.append(
            mean(
                kind.layout.is_diagonal(cell, each.points_at)
                for card in cards
                for cell, each in enumerate(card.circles)
            )
        )
    assert shares[0] + 0.07 < shares[1] < shares[2] - 0.07


def test_a_longer_deck_begins_with_the_shorter():
    kind = PUZZLE_DECKS["16-varied"]
    assert list(deal_deck(kind, 50, Deal("é", "hard")))[:7] == list(
        deal_deck(kind, 7, Deal("é", "hard"))
    )


def test_a_seed_deals_the_same_cards_everywhere():
    cards = [
        tuple(circle[:3] for circle in card.circles)
        for kind in PUBLISHED
        for card in deal_deck(kind, 10, Deal("1", "normal"))
    ]
    assert hashlib.sha256(repr(cards).encode()).hexdigest()[:16] == "d7fa776ad004dd0d"


def test_the_fairness_report_sees_a_stacked_deck():
    card = next(deal_deck(PUZZLE_DECKS["9-varied"], 1, Deal("1", "normal")))
    turned = card._replace(
        circles=tuple(
            each._replace(points_at=8 - each.points_at) for each in reversed(card.circles)
        ),
        answers=card.answers._replace(none=8 - card.answers.none, two=8 - card.answers.two),
    )
    assert "cards that repeat, turned or mirrored" in unfair([card, turned])
    assert len(unfair([card] * 6)) == len(list(fairness([card]))) - 1
