"""What a command tells the user besides its result."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Self

from deckgen.core.fixes import Remedy, in_flags, worded


class Remark(str):
    """Something worth knowing, as the command line says it. Its parts let others say it anew."""

    cause: str
    fixes: tuple[Remedy, ...]
    _lead = ""

    def __new__(cls, cause: str, *fixes: Remedy) -> Self:
        remark = super().__new__(cls, cls._lead + worded(cause, fixes, in_flags))
        remark.cause, remark.fixes = cause, fixes
        return remark

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.cause, *self.fixes

    def worded(self, word: Callable[[Remedy], str]) -> str:
        return self._lead + worded(self.cause, self.fixes, word)


class Caution(Remark):
    """A warning: the work was done, but may not be what the user wants."""

    _lead = "Warning: "


Note = str  # A `Remark` if it suggests an option, and a `Caution` if it warns.
Summary = Callable[[set[Any]], Iterable[Note]]


class Notes:
    """Collects what one build tells the user, in order. A note added twice is told once."""

    def __init__(self, *notes: Note) -> None:
        self._notes = dict.fromkeys(notes)
        self._gathered: defaultdict[Summary, set[Any]] = defaultdict(set)

    def add(self, *notes: Note) -> None:
        self._notes |= dict.fromkeys(notes)

    def gather(self, summary: Summary, item: Hashable) -> None:
        """Add one of many like items, such as missing letters. `summary` words them together."""
        self._gathered[summary].add(item)

    def __iter__(self) -> Iterator[Note]:
        yield from self._notes
        for summary, items in self._gathered.items():
            yield from summary(items)
