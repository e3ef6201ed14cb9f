"""Every different way to make a goal from a few numbers, written as a child would write it.

A calculation is kept as one sum or one product of its parts. What is added or multiplied is written
first, so no step falls below zero or between whole numbers, and no bracket is there without need.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from deckgen.games.tipstop.referee import Numbers, splits

SUM, PRODUCT = "+-", "*/"


class Solution(NamedTuple):
    """A number, or parts that go `up` and `down` with the two `signs` of a sum or a product."""

    value: int
    signs: str = ""
    up: tuple["Solution", ...] = ()
    down: tuple["Solution", ...] = ()

    def __str__(self) -> str:
        if not self.signs:
            return str(self.value)
        up, down = (
            [f"({part})" if self._brackets(part) else str(part) for part in parts]
            for parts in (self.up, self.down)
        )
        return f" {self.signs[1]} ".join((f" {self.signs[0]} ".join(up), *down))

    def _brackets(self, part: "Solution") -> bool:
        return self.signs == PRODUCT and part.signs == SUM

    def steps(self) -> Iterator["Solution"]:
        """It and all the calculations within it."""
        if self.signs:
            yield self
            for part in (*self.up, *self.down):
                yield from part.steps()

    @property
    def numbers(self) -> list[int]:
        return [each for part in (*self.up, *self.down) for each in part.numbers] or [self.value]

    @property
    def products(self) -> list["Solution"]:
        return [step for step in self.steps() if step.signs == PRODUCT]

    @property
    def has_brackets(self) -> bool:
        return any(part.signs for step in self.products for part in (*step.up, *step.down))

    @property
    def largest(self) -> int:
        """The largest number that is met on the way."""
        peaks = (
            (sum if step.signs == SUM else prod)(part.value for part in step.up)
            for step in self.steps()
        )
        return max(peaks, default=self.value)

    @property
    def effort(self) -> tuple[int, bool, int, int, str]:
        """The simplest way has the least."""
        return len(self.numbers), self.has_brackets, len(self.products), self.largest, str(self)


def solutions_for(goal: int, hand: Numbers, required: Numbers) -> list[Solution]:
    """With any of the hand and all that is required, the simplest first."""
    found: set[Solution] = set()
    for size in range(1, len(hand) + 1):
        for cards in set(combinations(hand, size)):
            found |= _making(goal, tuple(sorted((*cards, *required))))
    return sorted(found, key=lambda way: way.effort)


def _making(goal: int, numbers: Numbers) -> set[Solution]:
    """The last step is worked backwards from the goal, which spares listing all that they make."""
    found = set()
    for few, rest in splits(numbers):
        others = _all_of(rest)
        for value, ways in _all_of(few).items():
            needed = {
                goal - value,
                goal + value,
                value - goal,
                goal * value,
                goal // value,
                value // goal,
            }
            for other in needed & others.keys():
                for pair in product(ways, others[other]):
                    found |= {way for way in _joined(*pair) if way.value == goal}
    return found


@lru_cache(maxsize=8192)
def _all_of(numbers: Numbers) -> dict[int, set[Solution]]:
    if len(numbers) == 1:
        return {numbers[0]: {Solution(numbers[0])}}
    found = defaultdict(set)
    for few, rest in splits(numbers):
        for ways, others in product(_all_of(few).values(), _all_of(rest).values()):
            for pair in product(ways, others):
                for way in _joined(*pair):
                    found[way.value].add(way)
    return found


def _joined(one: Solution, other: Solution) -> Iterator[Solution]:
    """A step that gives zero, or multiplies by one, only wastes cards, so it makes no new way."""
    small, large = (one, other) if one.value <= other.value else (other, one)
    yield _merged(large.value + small.value, SUM, large, small, False)
    if large.value > small.value:
        yield _merged(large.value - small.value, SUM, large, small, True)
    if small.value > 1:
        yield _merged(large.value * small.value, PRODUCT, large, small, False)
        if large.value % small.value == 0:
            yield _merged(large.value // small.value, PRODUCT, large, small, True)


def _merged(value: int, signs: str, first: Solution, second: Solution, inverted: bool) -> Solution:
    up, down = (first.up, first.down) if first.signs == signs else ((first,), ())
    more_up, more_down = (second.up, second.down) if second.signs == signs else ((second,), ())
    if inverted:
        more_up, more_down = more_down, more_up
    return Solution(
        value,
        signs,
        tuple(sorted(up + more_up, reverse=True)),
        tuple(sorted(down + more_down, reverse=True)),
    )
