"""What a game gives the press: the cover of its box, and lessons for worksheets and slides."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from deckgen.press.blocks import Picture


class Cover(NamedTuple):
    """What a box shows. Beside a user's `title`, the game's `name` still tells the boxes apart.

    The box is in `colour`. `front` shows the cards, and `play` a moment of the game, which `about`
    explains. The narrow sides carry the `frieze`, a row of small pictures, and any set's `letter`.
    `back_place` is where the user's art for this game's backs would be, which the front shares.
    A hidden flap has the parts of the `command` that deals the cards again.
    """

    name: str
    title: str
    facts: str
    about: str
    small_print: str
    colour: str
    front: Picture
    play: Picture
    frieze: Picture
    letter: str = ""
    command: Sequence[str] = ()
    back_place: str = ""


class Exercise(NamedTuple):
    """One puzzle. `solved` is the `picture` with the answer shown, and `reason` says why.

    A child writes one of the `answers`, or rings it among the `choices`, or draws on the picture
    what `marked` shows. `task` is the question for a class that calls the answer out.
    """

    key: Hashable  # Equal for equal puzzles.
    kind: str  # What is asked about the puzzle, in no language.
    question: str
    task: str
    picture: Picture
    solved: Picture
    reason: str
    answers: tuple[str, ...] = ()
    marked: Picture | None = None
    emblem: Picture | None = None
    choices: Picture | None = None


class PuzzleGrid(NamedTuple):
    columns: int
    rows: int

    @property
    def cells(self) -> int:
        return self.columns * self.rows

    def for_count(self, count: int) -> "PuzzleGrid":
        """Return the grid on which so many puzzles, up to a full page, are the largest."""
        grids = (PuzzleGrid(each, math.ceil(count / each)) for each in range(1, self.columns + 1))
        return max(grids, key=lambda grid: min(self.columns / grid.columns, self.rows / grid.rows))


class Lesson(NamedTuple):
    """One level of a game. A sheet has the `instructions`, and a slide the `rule`'s `picture`.

    `deal_sheet` gives the exercises for a seed. The `legend` names what the examples speak of.
    """

    instructions: str
    rule: str
    picture: Picture
    examples: Sequence[Exercise]
    deal_sheet: Callable[[str], Sequence[Exercise]]
    grid: PuzzleGrid
    key_note: str = ""
    legend: Sequence[tuple[Picture, str]] = ()
