"""What a Point Up card is, and the four decks."""

from typing import NamedTuple

TASKS = ("none", "two", "colour")
UNIQUE_PATTERNS_UP_TO = 100  # In a deck up to this size, no pattern of openings repeats.


class Circle(NamedTuple):
    colour: str
    points_at: int
    size: float


class Answers(NamedTuple):
    none: int
    two: int
    colour: str


class Card(NamedTuple):
    """Circles run row by row from the top left; `points_at` and the answers index into them."""

    id: str
    deck: str
    task: str
    circles: tuple[Circle, ...]
    answers: Answers


class PuzzleDeck(NamedTuple):
    """One of the four decks. `steps` are its circles' diameters, as shares of the largest."""

    name: str
    prefix: str
    side: int
    steps: tuple[float, ...]
    cards: int

    @property
    def cells(self) -> int:
        return self.side**2

    @property
    def mixed(self) -> bool:
        return len(self.steps) > 1


# From easiest to hardest. The steps divide the grid, so every size is equally common on a card.
PUZZLE_DECKS = {
    kind.name: kind
    for kind in (
        PuzzleDeck("9-equal", "9E", 3, (1.0,), 30),
        PuzzleDeck("9-varied", "9V", 3, (1.0, 0.78, 0.56), 10),
        PuzzleDeck("16-equal", "16E", 4, (1.0,), 40),
        PuzzleDeck("16-varied", "16V", 4, (1.0, 0.86, 0.72, 0.58), 20),
    )
}


class Level(NamedTuple):
    """The weights of the two kinds of opening, and how far the most frequent colour leads."""

    straight: int
    diagonal: int
    leads: tuple[int, ...]


LEVELS = {
    "easy": Level(straight=4, diagonal=1, leads=(3, 4)),
    "normal": Level(straight=1, diagonal=1, leads=(2,)),
    "hard": Level(straight=1, diagonal=4, leads=(1,)),
}
