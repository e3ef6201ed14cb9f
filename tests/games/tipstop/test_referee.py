import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen import DeckgenError
from deckgen.games.tipstop.examples import EXAMPLES, verify_example
from deckgen.games.tipstop.expression import is_whole, tidy
from deckgen.games.tipstop.referee import Search, solve_stop, solve_tip


def hands(highest, size):
    return list(combinations_with_replacement(range(1, highest + 1), size))


def value(expression):
    return eval(re.sub(r"\d+", r"Fraction(\g<0>)", expression))


@cache
def reachable(numbers, whole):
    """By brute force: join any two numbers, and go on."""
    if len(numbers) == 1:
        return set(numbers)
    found = set()
    for first, second in permutations(range(len(numbers)), 2):
        one, other = numbers[first], numbers[second]
        rest = [number for index, number in enumerate(numbers) if index not in (first, second)]
        for step in {
            one + other,
            one - other,
            one * other,
            Fraction(one) / other if other else one * other,
        }:
            if not whole or (step >= 0 and step.denominator == 1):
                found |= reachable(tuple(sorted((*rest, step))), whole)
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("whole", "stops", "twenty_fours"),
    [(False, [167, 174, 307, 23], 1362), (True, [160, 167, 306, 23], 1346)],
)
def test_exact_figures(whole, stops, twenty_fours):
    assert (
        sum(
            bool(solve_tip(goal, hand, whole=whole))
            for hand in hands(10, 3)
            for goal in range(1, 11)
        )
        == 1707
    )
    assert [
        sum(bool(solve_stop(call, hand, whole=whole)) for hand in hands(12, 3))
        for call in (9, 16, 50, 137)
    ] == stops
    search = Search(whole)
    assert sum(bool(search.find(hand, 24)) for hand in hands(13, 4)) == twenty_fours


def assert_best(play, hand, extra, goal, whole):
    def most_cards(whole):
        sizes = (
            size
            for size in range(1, len(hand) + 1)
            for cards in combinations(hand, size)
            if goal in reachable(tuple(sorted((*cards, *extra))), whole)
        )
        return max(sizes, default=0)

    assert (len(play.cards) if play else 0) == most_cards(whole)
    if play:
        assert_honest(play, hand, extra, goal)
        assert is_whole(play.expression) == (most_cards(True) == len(play.cards))


def assert_honest(play, hand, extra, goal):
    assert value(play.expression) == goal
    assert Counter(map(int, re.findall(r"\d+", play.expression))) == Counter((*play.cards, *extra))
    assert not Counter(play.cards) - Counter(hand)


@pytest.mark.slow
@given(st.integers(1, 10), st.lists(st.integers(1, 10), min_size=1, max_size=5), st.booleans())
def test_tip_plays_are_the_best(target, hand, whole):
    assert_best(solve_tip(target, hand, whole=whole), hand, (), target, whole)


@given(st.integers(1, 200), st.lists(st.integers(1, 12), min_size=1, max_size=3), st.booleans())
def test_stop_plays_are_the_best(call, hand, whole):
    assert_best(solve_stop(call, hand, whole=whole), hand, (call,), 100, whole)


@given(st.integers(1, 10), st.permutations(list(range(1, 11)) * 5))
def test_eight_cards(target, deck):
    play = solve_tip(target, deck[:8])
    assert_honest(play, deck[:8], (), target)
    assert len(play.cards) == 8


@pytest.mark.parametrize(
    ("bracketed", "tidied"),
    [
        ("((1 + 2) + (3 * 4))", "1 + 2 + 3 * 4"),
        ("(9 - (2 + 3))", "9 - (2 + 3)"),
        ("(8 / (4 / 2))", "8 / (4 / 2)"),
        ("((3 + 4) * 1)", "3 + 4 * 1"),
        ("(6 / (1 - (3 / 4)))", "6 / (1 - 3 / 4)"),
    ],
)
def test_only_needed_brackets(bracketed, tidied):
    assert tidy(bracketed) == tidied


def test_the_examples_show_what_their_captions_say():
    used = {game: [len(verify_example(game, each)) for each in EXAMPLES[game]] for game in EXAMPLES}
    assert used == {"tip": [2, 3, 3, 3, 1, 0], "stop": [1, 2, 2, 3, 3, 0]}
    assert [
        each.key for each in EXAMPLES["stop"] if each.expression and not is_whole(each.expression)
    ] == ["fraction"]


@pytest.mark.parametrize("expression", ["", "25 + 4", "25 * (7 - 3)"])
def test_a_wrong_example_is_caught(expression):
    with pytest.raises(DeckgenError):
        verify_example("stop", EXAMPLES["stop"][0]._replace(expression=expression))
