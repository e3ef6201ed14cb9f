"""Colours the circles so that no colour hints at an answer."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, permutations

from deckgen.core.colours import SLOTS
from deckgen.core.seeded_random import SeededRandom

_WIDEST_TAIL = 2  # The runner-up is at most this far ahead of the rarest colour.
_CANDIDATES = 24  # For each card. It is part of what a seed deals, as are the two below.
# A rule's price grows with this power of its hits so far, so that the best rule counts most.
_STEEPNESS = 6
_WIDEST_TIE = 2  # A rule that leaves more colours than this to guess among is no help.


@cache
def group_sizes(cells: int, leads: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The ways to share the circles among five colours, largest group first."""
    return [
        (cells - sum(rest), *rest)
        for rest in combinations_with_replacement(range(cells // 3, 0, -1), len(SLOTS) - 1)
        if cells - sum(rest) - rest[0] in leads and rest[0] - rest[-1] <= _WIDEST_TAIL
    ]


class Colouring:
    """Lays groups on the card blind to the openings, and only then names them."""

    def __init__(self, cells: int, leads: tuple[int, ...], rng: SeededRandom) -> None:
        self._sizes = rng.evenly(group_sizes(cells, leads))
        self._rng = rng
        self._due: list[str] = []  # Colours that have not yet led in this round of five.
        self._nones = dict.fromkeys(SLOTS, 0)
        self._twos = dict.fromkeys(SLOTS, 0)

    def proposals(
        self, none: int, two: int, arrange: Callable[[list[int]], list[int]]
    ) -> Iterator[tuple[str, list[str]]]:
        """The leader and each circle's colour. Later proposals serve if the first is a repeat."""
        self._due = self._due or list(SLOTS)
        sizes = next(self._sizes)
        groups = [group for group, size in enumerate(sizes) for _ in range(size)]
        for layout in permutations(arrange(groups)):
            names = self._names(layout[none], layout[two])
            yield names[0], [names[group] for group in layout]

    def accept(self, leader: str, none: str, two: str) -> None:
        self._due.remove(leader)
        self._nones[none] += 1
        self._twos[two] += 1

    def _names(self, none_group: int, two_group: int) -> Sequence[str]:
        """The naming that gives both answers the colours they have had least."""
        nones, twos, due = self._nones, self._twos, self._due
        least = min(nones.values()) + min(twos.values())
        best: Sequence[str] = SLOTS
        fewest = math.inf
        for names in permutations(self._rng.shuffled(SLOTS)):
            if (
                names[0] in due
                and (uses := nones[names[none_group]] + twos[names[two_group]]) < fewest
            ):
                best, fewest = names, uses
                if uses == least:
                    break
        return best


class SizeBalance:
    """Lays the colour groups out so that no rule about sizes often finds the largest group."""

    def __init__(self, rng: SeededRandom) -> None:
        self._rng = rng
        self._hits: Counter[int] = Counter()

    def arrange(self, groups: Sequence[int], sizes: Sequence[float]) -> list[int]:
        def price(hits: Sequence[int]) -> int:
            so_far = (self._hits[rule] + 1 for rule in hits)
            return sum((count + 1) ** _STEEPNESS - count**_STEEPNESS for count in so_far)

        whole = [round(100 * size) for size in sizes]  # They tie exactly on every platform.
        layouts = (self._rng.shuffled(groups) for _ in range(_CANDIDATES))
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
