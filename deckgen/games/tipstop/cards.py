"""The two number decks, and their tokens."""

from collections.abc import Iterator
from typing import NamedTuple

COPIES = 5
HIGHEST = {"tip": 10, "stop": 12}

# Stop's stake for each number of players.
STAKES = {2: 15, 3: 13, 4: 12, 5: 11, 6: 9, 7: 7, 8: 6, 9: 5, 10: 4}
PENALTY = 3  # The cost of a wrong "Stop!". Each player starts with as many in hand.
TOKENS = {
    "tip": 40,
    "stop": max(players * (stake + PENALTY) for players, stake in STAKES.items()),
}


class NumberCard(NamedTuple):
    id: str
    deck: str
    number: int
    set: str = ""


def number_cards(deck: str, count: int) -> Iterator[NumberCard]:
    """Yield the cards in rising order, every number as often as `count` allows."""
    numbers = sorted(index % HIGHEST[deck] + 1 for index in range(count))
    for index, number in enumerate(numbers, 1):
        yield NumberCard(f"{deck.upper()}-{index:02}", deck, number)
