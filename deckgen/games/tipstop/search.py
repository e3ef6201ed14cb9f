"""Finds a calculation that makes a goal from all of some numbers, exactly.

Listing all that eight numbers can make would take minutes. So only the smaller half of each split
is listed, and the goal is worked backwards through each of its values to a goal for the other half.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations

Numbers = tuple[int, ...]  # Sorted, so that equal hands are one key.
Value = int | Fraction

_LISTED_UP_TO = 3


class Search:
    """With `whole`, every step must be a whole number, zero or more. `easy` bars × and ÷."""

    def __init__(self, whole: bool, easy: bool = False) -> None:
        self._barred = {"*", "/"} if easy else set()
        self._whole = whole
        self._values = cache(self._list_values)
        self.find = cache(self._find)

    def _find(self, numbers: Numbers, goal: Value) -> str | None:
        """A fully bracketed expression, or None."""
        if len(numbers) <= _LISTED_UP_TO:
            return self._values(numbers).get(goal)
        for few, rest in splits(numbers):
            for value, known in self._values(few).items():
                if value == 0 == goal and not self._barred:
                    return f"({known} * ({' + '.join(map(str, rest))}))"
                for needed, form in self._backwards(value, goal):
                    if found := self.find(rest, needed):
                        return form.format(known=known, found=found)
        return None

    def _list_values(self, numbers: Numbers) -> dict[Value, str]:
        if len(numbers) == 1:
            return {numbers[0]: str(numbers[0])}
        values: dict[Value, str] = {}
        for few, rest in splits(numbers):
            for value, known in self._values(few).items():
                for other, found in self._values(rest).items():
                    for result, form in self._forwards(value, other):
                        if result not in values:
                            values[result] = form.format(known=known, found=found)
        return values

    def _forwards(self, known: Value, found: Value) -> Iterator[tuple[Value, str]]:
        return self._allowed(
            (found + known, "({found} + {known})"),
            (found - known, "({found} - {known})"),
            (known - found, "({known} - {found})"),
            (found * known, "({found} * {known})"),
            (self._divide(found, known), "({found} / {known})"),
            (self._divide(known, found), "({known} / {found})"),
        )

    def _backwards(self, known: Value, goal: Value) -> Iterator[tuple[Value, str]]:
        """What the other half must make, for each way of joining it to `known`."""
        return self._allowed(
            (goal - known, "({found} + {known})"),
            (goal + known, "({found} - {known})"),
            (known - goal, "({known} - {found})"),
            (self._divide(goal, known), "({found} * {known})"),
            (goal * known if known else None, "({found} / {known})"),
            (self._divide(known, goal) if known else None, "({known} / {found})"),
        )

    def _allowed(self, *steps: tuple[Value | None, str]) -> Iterator[tuple[Value, str]]:
        for value, form in steps:
            if (
                value is not None
                and (value >= 0 or not self._whole)
                and self._barred.isdisjoint(form)
            ):
                yield value, form

    def _divide(self, top: Value, bottom: Value) -> Value | None:
        if bottom == 0:
            return None
        if top % bottom == 0:
            return top // bottom
        return None if self._whole else Fraction(top) / bottom


@cache
def splits(numbers: Numbers) -> list[tuple[Numbers, Numbers]]:
    """Every way to part the numbers in two, the smaller part first."""
    splits = []
    for size in range(1, len(numbers) // 2 + 1):
        for few in dict.fromkeys(combinations(numbers, size)):
            rest = list(numbers)
            for number in few:
                rest.remove(number)
            splits.append((few, tuple(rest)))
    return splits
