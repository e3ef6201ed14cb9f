"""A random stream that gives the same numbers for the same text, everywhere."""

import hashlib
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class SeededRandom:
    """A stream built on the Mersenne Twister's raw bits, since Python may change `shuffle`."""

    def __init__(self, *labels: str) -> None:
        text = "\0".join(labels)
        digest = hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()
        self._bits = random.Random(int.from_bytes(digest)).getrandbits

    def below(self, limit: int) -> int:
        """Return an integer under `limit`. 64 spare bits leave too little bias to need a retry."""
        return self._bits(limit.bit_length() + 64) % limit

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

    def shuffled_cycle(self, items: Sequence[Item]) -> Iterator[Item]:
        """Yield shuffled rounds without end: wherever one stops, counts differ by at most one."""
        while True:
            yield from self.shuffled(items)
