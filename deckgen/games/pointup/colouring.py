"""Colours the circles so that no colour hints at an answer."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, permutations

from deckgen.core.chance import Chance
from deckgen.core.colours import SLOTS

_WIDEST_TAIL = 2  # The runner-up is at most this far ahead of the rarest colour.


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

    def __init__(self, cells: int, leads: tuple[int, ...], chance: Chance) -> None:
        self._sizes = chance.evenly(group_sizes(cells, leads))
        self._chance = chance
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
        for names in permutations(self._chance.shuffled(SLOTS)):
            if (
                names[0] in due
                and (uses := nones[names[none_group]] + twos[names[two_group]]) < fewest
            ):
                best, fewest = names, uses
                if uses == least:
                    break
        return best
