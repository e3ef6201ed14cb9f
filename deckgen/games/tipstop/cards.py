"""The two number decks, and their tokens."""

from collections.abc import Iterator
from typing import NamedTuple

COPIES = 5
HIGHEST = {"tip": 10, "stop": 12}

MOST_PLAYERS = {"tip": 6, "stop": 10}
CARDS_PER_PLAYER = 6  # Three to hold, and as many to draw and play.

# These figures come from benchmarks/game_length.py. The first four are Stop's, by players.
STAKES = {2: 15, 3: 13, 4: 12, 5: 11, 6: 9, 7: 7, 8: 6, 9: 5, 10: 4}
SHORT_STAKES = {2: 4, 3: 3, 4: 3, 5: 3, 6: 3, 7: 2, 8: 2, 9: 2, 10: 2}
MINUTES = {2: 75, 3: 60, 4: 55, 5: 55, 6: 45, 7: 35, 8: 35, 9: 30, 10: 25}  # Of nine-year-olds.
EASY_MINUTES = {2: 65, 3: 60, 4: 60, 5: 65, 6: 55, 7: 50, 8: 45, 9: 40, 10: 35}  # Of six-year-olds.
AGAINST_THE_PILE = {"tip": (20, 3), "stop": (15, 1)}  # The tokens in all, and the pile's prize.
PILE_DEPTH = {"alone": 7, "together": 3}  # In Stop, the pile wins when so many cards are played.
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
