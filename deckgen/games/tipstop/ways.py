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
            [f"({part})" if self._needs_brackets(part) else str(part) for part in parts]
            for parts in (self.up, self.down)
        )
        return f" {self.signs[1]} ".join((f" {self.signs[0]} ".join(up), *down))

    def _needs_brackets(self, part: "Solution") -> bool:
        return self.signs == PRODUCT and part.signs == SUM

    def steps(self) -> Iterator["Solution"]:
        """Yield this calculation and all those within it."""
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
    def operations(self) -> set[str]:
        """The signs that it is written with."""
        used = {step.signs[0] for step in self.steps() if len(step.up) > 1}
        return used | {step.signs[1] for step in self.steps() if step.down}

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
        """A sort key that puts the simplest way first."""
        return len(self.numbers), self.has_brackets, len(self.products), self.largest, str(self)


def solutions_for(
    goal: int, hand: Numbers, required: Numbers, operations: str = SUM + PRODUCT
) -> list[Solution]:
    """List the ways to make `goal` from any of `hand` and all of `required`, simplest first."""
    found: set[Solution] = set()
    # A step may be written with the other sign of its pair, as a - (b + c) is.
    steps = "".join(pair for pair in (SUM, PRODUCT) if set(pair) & set(operations))
    for size in range(2 - len(required), len(hand) + 1):
        for cards in set(combinations(hand, size)):
            found |= _solve(goal, tuple(sorted((*cards, *required))), steps)
    allowed = (way for way in found if way.operations <= set(operations))
    return sorted(allowed, key=lambda way: way.effort)


@lru_cache(maxsize=65536)
def starts_for(goal: int, cards: Numbers, operations: str) -> frozenset[int]:
    """Return the numbers from which all the cards lead to `goal`, by undoing the last step."""
    if not cards:
        return frozenset([goal])
    starts: set[int] = set()
    for few, rest in splits(cards):
        for last, earlier in ((few, rest), (rest, few)):
            for before in _undo(goal, last, operations):
                starts |= starts_for(before, earlier, operations)
    return frozenset(starts | _undo(goal, cards, operations))


@lru_cache(maxsize=65536)
def _partners(goal: int, value: int, operations: str) -> set[int]:
    """Return the numbers that one step with `value` turns into `goal`."""
    by_sign = {
        "+": [goal - value],
        "-": [goal + value, value - goal],
        "*": [0 if goal % value else goal // value],
        "/": [goal * value, 0 if value % goal else value // goal],
    }
    return {each for sign in operations for each in by_sign[sign] if each > 0}


def _undo(goal: int, cards: Numbers, operations: str) -> set[int]:
    return set().union(*(_partners(goal, value, operations) for value in _by_value(cards)))


def _solve(goal: int, numbers: Numbers, steps: str) -> set[Solution]:
    """Solve with all the numbers. Working the last step backwards spares listing every value."""
    if len(numbers) <= 2:
        return _by_value(numbers).get(goal, set())
    found = set()
    for few, rest in splits(numbers):
        for value, ways in _by_value(few).items():
            for other in _partners(goal, value, steps):
                for pair in product(ways, _solve(other, rest, steps)):
                    found |= {way for way in _combine(*pair) if way.value == goal}
    return found


@lru_cache(maxsize=8192)
def _by_value(numbers: Numbers) -> dict[int, set[Solution]]:
    if len(numbers) == 1:
        return {numbers[0]: {Solution(numbers[0])}}
    found = defaultdict(set)
    for few, rest in splits(numbers):
        for ways, others in product(_by_value(few).values(), _by_value(rest).values()):
            for pair in product(ways, others):
                for way in _combine(*pair):
                    found[way.value].add(way)
    return found


def _combine(one: Solution, other: Solution) -> Iterator[Solution]:
    """Yield each way to combine two, except giving zero or multiplying by one: they waste cards."""
    small, large = (one, other) if one.value <= other.value else (other, one)
    yield _merge(large.value + small.value, SUM, large, small, False)
    if large.value > small.value:
        yield _merge(large.value - small.value, SUM, large, small, True)
    if small.value > 1:
        yield _merge(large.value * small.value, PRODUCT, large, small, False)
        if large.value % small.value == 0:
            yield _merge(large.value // small.value, PRODUCT, large, small, True)


def _merge(value: int, signs: str, first: Solution, second: Solution, inverted: bool) -> Solution:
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
