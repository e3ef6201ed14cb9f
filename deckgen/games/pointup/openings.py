"""Counts the legal patterns of openings, and draws one of them with no retries.

Cells are aimed in order. The state is how many openings each circle still needs, two bits a
circle. Knowing the number of ways to finish from each state, every opening can be chosen in
proportion to it, so no choice leads to a dead end.
"""

from collections import Counter
from functools import cache

from deckgen.core.chance import Chance
from deckgen.games.pointup.layout import Layout, Pattern

# For each beginning of a pattern, the total weight of the used patterns that begin so.
Used = Counter[Pattern]


class Openings:
    """A pattern's chance is the product of its openings' weights: uniform when both are 1."""

    def __init__(self, layout: Layout, straight: int, diagonal: int) -> None:
        self.layout = layout
        cells = range(len(layout.centres))
        self._weights = [
            {other: diagonal if layout.is_diagonal(cell, other) else straight for other in near}
            for cell, near in enumerate(layout.targets)
        ]
        # For each cell and target: the bits of the target's need, and what one opening takes off.
        self._aims = [
            [(target, weight, 3 << 2 * target, 1 << 2 * target) for target, weight in each.items()]
            for each in self._weights
        ]
        self._forced = [{aim[-1]: [aim] for aim in aims} for aims in self._aims]
        # Once the last that could aim at a circle has been aimed, it must need nothing more.
        last = {target: cell for cell in cells for target in layout.targets[cell]}
        self._settled = [
            sum(3 << 2 * other for other in cells if last.get(other, 0) <= cell) for cell in cells
        ]
        self._one_each = sum(1 << 2 * cell for cell in cells)
        # The needs add up to the cells left, so they alone are the key, and all pairs share it.
        self._known = {0: 1}

    def total(self, none: int, two: int) -> int:
        """The weight of all patterns with these two answers."""
        needs = self._needs(none, two)
        return self._known[needs] if needs in self._known else self._ways(0, needs)

    def weight(self, pattern: Pattern) -> int:
        product = 1
        for cell, target in enumerate(pattern):
            product *= self._weights[cell][target]
        return product

    def draw(self, none: int, two: int, chance: Chance, used: Used) -> Pattern:
        """One of the patterns with these answers that is not yet used."""
        needs = self._needs(none, two)
        ticket = chance.below(self.total(none, two) - used[()])
        pattern: Pattern = ()
        so_far = 1
        for aims in self._aims:
            for target, weight, bits, one in aims:
                # A dead end was never counted, so it has no share.
                if needs & bits and (ways := self._known.get(needs - one)):
                    longer = (*pattern, target)
                    share = so_far * weight * ways - used.get(longer, 0)
                    if ticket < share:
                        pattern, needs, so_far = longer, needs - one, so_far * weight
                        break
                    ticket -= share
        return pattern

    def _needs(self, none: int, two: int) -> int:
        return self._one_each - (1 << 2 * none) + (1 << 2 * two)

    def _ways(self, cell: int, needs: int) -> int:
        """For a state that is not known yet."""
        known, ways = self._known, 0
        # If this is the last cell that can serve some circle, it has no choice.
        due = needs & self._settled[cell]
        for _, weight, bits, one in self._forced[cell].get(due, ()) if due else self._aims[cell]:
            if needs & bits:
                rest = known.get(needs - one)
                ways += weight * (self._ways(cell + 1, needs - one) if rest is None else rest)
        known[needs] = ways
        return ways


@cache
def openings(layout: Layout, straight: int, diagonal: int) -> Openings:
    return Openings(layout, straight, diagonal)
