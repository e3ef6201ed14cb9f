"""Colours the circles so that no colour hints at an answer."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, permutations

from deckgen.core.colours import SLOTS
from deckgen.core.seeded_random import SeededRandom

_MAX_TAIL = 2  # The runner-up is at most this far ahead of the rarest colour.
_CANDIDATES = 24  # For each card. It is part of what a seed deals, as are the two below.
# A rule's cost grows with this power of its hits so far, so that the best rule counts most.
_COST_EXPONENT = 6
_MAX_TIE = 2  # A rule that leaves more colours than this to guess among is no help.


@cache
def group_sizes(cells: int, leads: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Return the ways to share the circles among five colours, largest group first."""
    return [
        (cells - sum(rest), *rest)
        for rest in combinations_with_replacement(range(cells // 3, 0, -1), len(SLOTS) - 1)
        if cells - sum(rest) - rest[0] in leads and rest[0] - rest[-1] <= _MAX_TAIL
    ]


class Colouring:
    """Lays groups on the card blind to the openings, and only then names them."""

    def __init__(self, cells: int, leads: tuple[int, ...], rng: SeededRandom) -> None:
        self._sizes = rng.shuffled_cycle(group_sizes(cells, leads))
        self._rng = rng
        self._due: list[str] = []  # Colours that have not yet led in this round of five.
        self._nones = dict.fromkeys(SLOTS, 0)
        self._twos = dict.fromkeys(SLOTS, 0)

    def proposals(
        self, none: int, two: int, arrange: Callable[[list[int]], list[int]]
    ) -> Iterator[tuple[str, list[str]]]:
        """Yield the leader and each circle's colour. Later proposals serve if one is a repeat."""
        self._due = self._due or list(SLOTS)
        sizes = next(self._sizes)
        groups = [group for group, size in enumerate(sizes) for _ in range(size)]
        for layout in permutations(arrange(groups)):
            names = self._assign_colours(layout[none], layout[two])
            yield names[0], [names[group] for group in layout]

    def accept(self, leader: str, none: str, two: str) -> None:
        self._due.remove(leader)
        self._nones[none] += 1
        self._twos[two] += 1

    def _assign_colours(self, none_group: int, two_group: int) -> Sequence[str]:
        """Return the naming that gives both answers the colours they have had least."""
        nones, twos, due = self._nones, self._twos, self._due
        least = min(nones.values()) + min(twos.values())
        best: Sequence[str] = SLOTS
        fewest = math.inf
        for names in permutations(self._rng.shuffled(SLOTS)):
            uses = nones[names[none_group]] + twos[names[two_group]]
            if names[0] in due and uses < fewest:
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
        def cost(hits: Sequence[int]) -> int:
            so_far = (self._hits[rule] + 1 for rule in hits)
            return sum((count + 1) ** _COST_EXPONENT - count**_COST_EXPONENT for count in so_far)

        percents = [round(100 * size) for size in sizes]  # They tie exactly on every platform.
        layouts = [self._rng.shuffled(groups) for _ in range(_CANDIDATES)]
        candidates = [(_matching_rules(layout, percents), layout) for layout in layouts]
        hits, layout = min(candidates, key=lambda candidate: cost(candidate[0]))
        self._hits.update(hits)
        return layout


def _matching_rules(groups: Sequence[int], percents: Sequence[int]) -> list[int]:
    """List the rules that would lead to group 0, the largest. A tie of two counts too."""
    members: list[list[int]] = [[] for _ in SLOTS]
    for size, group in zip(percents, groups, strict=True):
        members[group].append(size)
    areas = [sum([size * size for size in each]) for each in members]
    means = [sum(each) / len(each) for each in members]
    middle, smallest, largest = sum(percents) / len(percents), min(percents), max(percents)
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
        if score[0] == max(score) and score.count(score[0]) <= _MAX_TIE
    ]
