"""Removes the hints that fair cards still give, by choosing among a few candidates for each."""

from collections import Counter
from collections.abc import Callable, Sequence

from deckgen.core.chance import Chance
from deckgen.core.colours import SLOTS
from deckgen.games.pointup.cards import Level
from deckgen.games.pointup.layout import Pattern

Chooser = Callable[[Callable[[], Pattern]], Pattern]  # Takes a way to draw, and gives one pattern.

_CANDIDATES = 24  # For each card. It is part of what a seed deals, as are the two below.
# A rule's price grows with this power of its hits so far, so that the best rule counts most.
_STEEPNESS = 6
_WIDEST_TIE = 2  # A rule that leaves more colours than this to guess among is no help.


def chooser(level: Level) -> Chooser:
    return _FacingBalance() if level.hintless else lambda draw: draw()


class _FacingBalance:
    """Keeps circles that face each other from being the `two` circle more often than others."""

    def __init__(self) -> None:
        self._excess = 0  # Times the number of circles, which keeps it whole.

    def __call__(self, draw: Callable[[], Pattern]) -> Pattern:
        tried = []
        for _ in range(_CANDIDATES):
            pattern = draw()
            facing = [cell for cell, target in enumerate(pattern) if pattern[target] == cell]
            hit = any(pattern.count(cell) == 2 for cell in facing)
            tried.append((self._excess + (len(pattern) if hit else 0) - len(facing), pattern))
            if tried[-1][0] <= 0:
                break
        self._excess, pattern = min(tried)
        return pattern


class SizeBalance:
    """Lays the colour groups out so that no rule about sizes often finds the largest group."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._hits: Counter[int] = Counter()

    def arrange(self, groups: Sequence[int], sizes: Sequence[float]) -> list[int]:
        def price(hits: Sequence[int]) -> int:
            so_far = (self._hits[rule] + 1 for rule in hits)
            return sum((count + 1) ** _STEEPNESS - count**_STEEPNESS for count in so_far)

        whole = [round(100 * size) for size in sizes]  # They tie exactly on every platform.
        layouts = (self._chance.shuffled(groups) for _ in range(_CANDIDATES))
        hits, layout = min(
            ((_rules_that_hit(each, whole), each) for each in layouts),
            key=lambda each: price(each[0]),
        )
        self._hits.update(hits)
        return layout


def _rules_that_hit(groups: Sequence[int], whole: Sequence[int]) -> list[int]:
    """The rules that would lead to group 0, the largest. A tie of two counts as leading to it."""
    members: list[list[int]] = [[] for _ in SLOTS]
    for size, group in zip(whole, groups, strict=True):
        members[group].append(size)
    areas = [sum([size * size for size in each]) for each in members]
    means = [sum(each) / len(each) for each in members]
    middle, smallest, largest = sum(whole) / len(whole), min(whole), max(whole)
    second = sorted(areas)[-2]
    scores: list[Sequence[float]] = [
        areas,
        [-area for area in areas],
        [area == second for area in areas],
        means,
        [-mean for mean in means],
        [each.count(largest) for each in members],
        [each.count(smallest) for each in members],
        [sum([size > middle for size in each]) for each in members],
        [sum([size < middle for size in each]) for each in members],
    ]
    return [
        rule
        for rule, score in enumerate(scores)
        if score[0] == max(score) and score.count(score[0]) <= _WIDEST_TIE
    ]
