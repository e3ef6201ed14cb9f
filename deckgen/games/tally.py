"""The lines of a deck's fairness report: tallies and hints."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple


class Tally(NamedTuple):
    """How far a count is from the ideal, and how far it may be."""

    what: str
    found: int
    allowed: int

    @property
    def fair(self) -> bool:
        return self.found <= self.allowed


class Hint(NamedTuple):
    """How well a short cut works. It is reported, but makes no deck unfair."""

    what: str
    found: float
    unit: str


def spread(seen: Iterable[Hashable], possible: Iterable[Hashable]) -> int:
    """Return how much more often the commonest possible value was seen than the rarest."""
    counts = Counter(seen)
    totals = [counts[value] for value in possible]
    return max(totals) - min(totals)
