"""The square grid: who neighbours whom, and its turns and mirrors."""

from functools import cache

Pattern = tuple[int, ...]  # For each cell, the cell that its opening is aimed at.
Symmetry = tuple[int, ...]  # For each cell, the cell that it moves to.


@cache
def neighbours(side: int) -> tuple[tuple[int, ...], ...]:
    cells = [divmod(cell, side) for cell in range(side * side)]
    return tuple(
        tuple(
            other
            for other, (other_row, other_column) in enumerate(cells)
            if max(abs(row - other_row), abs(column - other_column)) == 1
        )
        for row, column in cells
    )


def is_diagonal(side: int, cell: int, other: int) -> bool:
    return cell // side != other // side and cell % side != other % side


@cache
def symmetries(side: int) -> tuple[Symmetry, ...]:
    """The four turns, each plain and mirrored."""
    found = []
    cells = [divmod(cell, side) for cell in range(side * side)]
    for _ in range(4):
        found.append(tuple(row * side + column for row, column in cells))
        found.append(tuple(column * side + row for row, column in cells))
        cells = [(column, side - 1 - row) for row, column in cells]
    return tuple(found)


@cache
def inverse(symmetry: Symmetry) -> Symmetry:
    return tuple(symmetry.index(cell) for cell in range(len(symmetry)))


def moved(pattern: Pattern, symmetry: Symmetry) -> Pattern:
    """The pattern as it looks after a turn or a mirror."""
    return tuple([symmetry[pattern[source]] for source in inverse(symmetry)])
