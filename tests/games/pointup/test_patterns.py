import math
from collections import Counter
from itertools import permutations, product

import pytest
from scipy.stats import chisquare

from deckgen.core.seeded_random import SeededRandom
from deckgen.games.pointup.cards import grid, moved
from deckgen.games.pointup.patterns import AnswerCells, capacity, openings


@pytest.fixture(scope="module")
def legal():
    """Every legal 3 × 3 pattern by brute force, with its answers."""
    return {
        pattern: (36 - sum(set(pattern)), sum(pattern) - sum(set(pattern)))
        for pattern in product(*grid(3).targets)
        if len(set(pattern)) == 8
    }


@pytest.mark.parametrize(
    ("side", "aimings", "total", "fewest", "most"),
    [(3, 405_000, 8_656, 10, 428), (4, 129_600_000_000, 26_994_880, 36_024, 276_136)],
)
def test_exact_figures(side, aimings, total, fewest, most):
    counts = [openings(grid(side), 1, 1).total(*pair) for pair in permutations(range(side**2), 2)]
    assert math.prod(map(len, grid(side).targets)) == aimings
    assert (sum(counts), min(counts), max(counts)) == (total, fewest, most)


def test_counts_agree_with_brute_force(legal):
    for pair, count in Counter(legal.values()).items():
        assert openings(grid(3), 1, 1).total(*pair) == count
    distinct = {min(moved(pattern, move) for move in grid(3).symmetries) for pattern in legal}
    assert len(distinct) == 1_084
    assert sum(legal[pattern][0] == 4 for pattern in distinct) == 30


@pytest.mark.parametrize("weights", [(1, 1), (2, 1)])
def test_draws_follow_the_weights(legal, weights):
    table, rng = openings(grid(3), *weights), SeededRandom("uniform")
    drawn = Counter(table.draw(1, 0, rng, Counter()) for _ in range(6000))
    patterns = [pattern for pattern, pair in legal.items() if pair == (1, 0)]
    expected = [6000 * table.weight(pattern) / table.total(1, 0) for pattern in patterns]
    assert set(drawn) <= set(patterns)
    assert chisquare([drawn[pattern] for pattern in patterns], expected).pvalue > 0.001


def test_a_round_always_has_room():
    """Corners in a ring, and the centre in a ring with the edges, can pair off in every round."""
    rounds = math.ceil(100 / 9) + math.ceil(50 / 9)
    for pair, uses in {(0, 2): 4, (1, 5): 4, (4, 1): 1, (1, 4): 4}.items():
        assert capacity(grid(3), AnswerCells(*pair)) >= uses * rounds
    assert capacity(grid(3), AnswerCells(4, 0)) == 5
