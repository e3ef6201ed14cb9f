"""What a Point Up card is, the layouts that its circles lie on, and the decks."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from deckgen.core.colours import SLOTS

Pattern = tuple[int, ...]  # For each circle, the circle that its opening is aimed at.
Symmetry = tuple[int, ...]  # For each circle, the circle whose place it moves to.

TASKS = ("none", "two", "colour")
UNIQUE_PATTERNS_UP_TO = 100  # In a deck up to this size, no pattern of openings repeats.


@dataclass(frozen=True, eq=False)
class Layout:
    """Where the circles are, whom each may aim at, and the moves that leave all that the same."""

    centres: tuple[tuple[float, float], ...]
    targets: tuple[tuple[int, ...], ...]
    symmetries: tuple[Symmetry, ...]

    def is_diagonal(self, circle: int, target: int) -> bool:
        """Return whether the line between the two is nearer a diagonal than a row or column."""
        (x, y), (target_x, target_y) = self.centres[circle], self.centres[target]
        short, long = sorted((abs(target_x - x), abs(target_y - y)))
        return short > 0.414 * long  # The tangent of 22.5°.


@cache
def grid(side: int) -> Layout:
    """Lay out a square grid, row by row from the top left, from -1 to 1 both ways."""
    cells = [divmod(cell, side) for cell in range(side * side)]
    centres = tuple(
        (2 * column / (side - 1) - 1, 2 * row / (side - 1) - 1) for row, column in cells
    )
    targets = tuple(
        tuple(
            other
            for other, (other_row, other_column) in enumerate(cells)
            if max(abs(row - other_row), abs(column - other_column)) == 1
        )
        for row, column in cells
    )
    symmetries = []
    for _ in range(4):  # The four turns, each plain and mirrored.
        symmetries.append(tuple(row * side + column for row, column in cells))
        symmetries.append(tuple(column * side + row for row, column in cells))
        cells = [(column, side - 1 - row) for row, column in cells]
    return Layout(centres, targets, tuple(symmetries))


@cache
def inverse(symmetry: Symmetry) -> Symmetry:
    return tuple(symmetry.index(cell) for cell in range(len(symmetry)))


def moved(pattern: Pattern, symmetry: Symmetry) -> Pattern:
    """Return the pattern as it looks after a turn or a mirror."""
    return tuple([symmetry[pattern[source]] for source in inverse(symmetry)])


class Circle(NamedTuple):
    """A circle. If scattered, it has `x` and `y`: millimetres from the centre, y downwards."""

    colour: str
    points_at: int
    size: float
    x: float | None = None
    y: float | None = None

    @property
    def centre(self) -> tuple[float, float] | None:
        return None if self.x is None or self.y is None else (self.x, self.y)


shared_circle = cache(Circle)  # A few hundred distinct circles serve a grid deck of any size.


class Answers(NamedTuple):
    none: int
    two: int
    colour: str


class PuzzleCard(NamedTuple):
    """A card. Its circles run from the top down; `points_at` and the answers index into them.

    Only a scattered card has a `radius`, which is that of its largest circles in millimetres.
    """

    id: str
    deck: str
    task: str
    circles: tuple[Circle, ...]
    answers: Answers
    radius: float = 0.0
    set: str = ""


def answer_slot(card: PuzzleCard, task: str) -> str:
    """Return the colour that a player calls out for the task."""
    answer = getattr(card.answers, task)
    return str(answer) if task == "colour" else card.circles[int(answer)].colour


class PuzzleDeck(NamedTuple):
    """One of the decks. It states all that its cards depend on, so another deck changes none."""

    name: str
    prefix: str
    cards: int
    layout: Layout
    steps: tuple[float, ...]  # The circles' diameters, as shares of the largest.
    rank: int  # The lowest is the easiest.
    diamonds: int  # How many of the mark's diamonds are filled.
    first_task: str
    avoids: str = ""  # A deck on the same layout, whose patterns this one does not use.

    @property
    def cells(self) -> int:
        return len(self.layout.centres)

    @property
    def is_first_deck(self) -> bool:
        """Whether it has too few circles to show every colour, or to avoid repeating patterns."""
        return self.cells < len(SLOTS)

    @property
    def mixed(self) -> bool:
        return len(self.steps) > 1


# The steps divide the circles, so every size is equally common on a card.
PUZZLE_DECKS = {
    deck.name: deck
    for deck in (
        PuzzleDeck(
            name="4-equal",
            prefix="4E",
            cards=12,
            layout=grid(2),
            steps=(1.0,),
            rank=0,
            diamonds=0,
            first_task="none",
        ),
        PuzzleDeck(
            name="9-equal",
            prefix="9E",
            cards=30,
            layout=grid(3),
            steps=(1.0,),
            rank=1,
            diamonds=1,
            first_task="none",
        ),
        PuzzleDeck(
            name="9-varied",
            prefix="9V",
            cards=10,
            layout=grid(3),
            steps=(1.0, 0.78, 0.56),
            rank=2,
            diamonds=2,
            first_task="none",
            avoids="9-equal",
        ),
        PuzzleDeck(
            name="16-equal",
            prefix="16E",
            cards=40,
            layout=grid(4),
            steps=(1.0,),
            rank=3,
            diamonds=3,
            first_task="two",
        ),
        PuzzleDeck(
            name="16-varied",
            prefix="16V",
            cards=20,
            layout=grid(4),
            steps=(1.0, 0.86, 0.72, 0.58),
            rank=4,
            diamonds=4,
            first_task="colour",
            avoids="16-equal",
        ),
    )
}


class Level(NamedTuple):
    """The weights of the two kinds of opening, and how far the most frequent colour leads.

    `first_deck_split` is how many of the first deck's four circles have each of its colours.
    """

    straight: int
    diagonal: int
    leads: tuple[int, ...]
    first_deck_split: tuple[int, ...]
    hintless: bool = False


LEVELS = {
    "easy": Level(straight=4, diagonal=1, leads=(3, 4), first_deck_split=(3, 1)),
    "normal": Level(straight=1, diagonal=1, leads=(2,), first_deck_split=(3, 1)),
    "hard": Level(straight=1, diagonal=4, leads=(1,), first_deck_split=(2, 1, 1)),
    "expert": Level(straight=1, diagonal=2, leads=(1,), first_deck_split=(2, 1, 1), hintless=True),
}
