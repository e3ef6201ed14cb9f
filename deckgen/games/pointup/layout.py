"""What cards are dealt onto. The square grid is one layout."""

from dataclasses import dataclass
from functools import cache

Pattern = tuple[int, ...]  # For each circle, the circle that its opening is aimed at.
Symmetry = tuple[int, ...]  # For each circle, the circle whose place it moves to.


@dataclass(frozen=True, eq=False)
class Layout:
    """Where the circles are, whom each may aim at, and the moves that leave all that the same."""

    centres: tuple[tuple[float, float], ...]
    targets: tuple[tuple[int, ...], ...]
    symmetries: tuple[Symmetry, ...]

    def is_diagonal(self, circle: int, target: int) -> bool:
        """Whether the line between the two is nearer to a diagonal than to a row or column."""
        (x, y), (target_x, target_y) = self.centres[circle], self.centres[target]
        short, long = sorted((abs(target_x - x), abs(target_y - y)))
        return short > 0.414 * long  # The tangent of 22.5°.


@cache
def grid(side: int) -> Layout:
    """Row by row from the top left, from -1 to 1 both ways."""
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
    """The pattern as it looks after a turn or a mirror."""
    return tuple([symmetry[pattern[source]] for source in inverse(symmetry)])
