"""Iterating in batches, and with progress reports."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Progress = Callable[[str, int, int], None]  # A stage's name, the steps done, and the steps in all.


def batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def with_progress(
    items: Iterable[Item], stage: str, total: int, progress: Progress | None
) -> Iterator[Item]:
    for done, item in enumerate(items, 1):
        yield item
        if progress:
            progress(stage, done, total)
