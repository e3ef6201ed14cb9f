"""The two number decks."""

from collections.abc import Iterator
from typing import NamedTuple

COPIES = 5
HIGHEST = {"tip": 10, "stop": 12}


class NumberCard(NamedTuple):
    id: str
    deck: str
    number: int
    set: str = ""


def number_cards(deck: str, count: int) -> Iterator[NumberCard]:
    """The cards in rising order, every number as often as `count` allows."""
    numbers = sorted(index % HIGHEST[deck] + 1 for index in range(count))
    for index, number in enumerate(numbers, 1):
        yield NumberCard(f"{deck.upper()}-{index:02}", deck, number)
