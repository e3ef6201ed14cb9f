"""Chooses a class list's columns: as the teacher says, or where the list leaves no doubt."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deckgen.class_list import words
from deckgen.class_list.table import Row
from deckgen.class_list.words import DOUBTFUL, NAME_PARTS, level_of, meaning_of
from deckgen.core.errors import DeckgenError, error_context, quote
from deckgen.core.i18n import N_, _, join_and
from deckgen.core.notes import Fix, Notes, WarningNote

NAME_FIX = Fix("name_column", kind="your own")
LEVEL_FIX = Fix("level_column", kind="your own")

NameColumns = list[list[int]]  # For each part of a name, the columns to try in turn.


class Choice(NamedTuple):
    """The teacher's columns, each a heading or a number from 1, and the language's name order."""

    names: Sequence[str] = ()
    level: str | None = None
    surname_first: bool = False


class Section(NamedTuple):
    """The rows below one row of headings, or those of a list that has none."""

    heading: Row | None
    body: Sequence[Row]

    @property
    def headings(self) -> Sequence[str]:
        return self.heading.cells if self.heading else ()

    @property
    def columns(self) -> range:
        return range(max(len(row.cells) for row in (self.heading, *self.body) if row))

    def heading_of(self, column: int) -> str:
        return self.heading.cell(column) if self.heading else ""

    def label(self, column: int) -> str:
        """Name the column in a message."""
        heading = self.heading_of(column)
        return quote(heading) if heading else _("column {number}", number=column + 1)

    def cells(self, column: int) -> list[str]:
        return [cell for row in self.body if (cell := row.cell(column))]

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        """Return whether the column has filled cells, and at least half of them pass the test."""
        cells = self.cells(column)
        return 0 < len(cells) <= 2 * sum(bool(test(cell)) for cell in cells)


class Columns(NamedTuple):
    """What is read from a section. A `role` column tells the children from the adults."""

    section: Section
    names: NameColumns
    level: int | None
    role: int | None


def choose_columns(rows: Sequence[Row], choice: Choice, notes: Notes) -> list[Columns]:
    chosen = []
    for section in _sections(rows, choice):
        level = _level_column(section, choice)
        names = _name_columns(section, choice, level, notes)
        if level is None and choice.level is None:
            notes.add(*_unused_level_notes(section, names))
        parts = [meaning_of(heading).part for heading in section.headings]
        role = parts.index("role") if "role" in parts else None
        chosen.append(Columns(section, names, level, role))
    return chosen


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _sections(rows: Sequence[Row], choice: Choice) -> list[Section]:
    """Split the rows at each row of headings. What stands above the first is left out."""
    named = [each for each in (*choice.names, choice.level) if each and not _is_number(each)]
    wanted = {each.casefold() for each in named} - {"none"}
    starts: list[int] = []
    for index, row in enumerate(rows):
        if wanted:
            is_heading = not wanted.isdisjoint(map(str.casefold, row.cells))
        else:
            is_heading = _is_heading(index, rows, rows[starts[-1]] if starts else None)
        if is_heading:
            starts.append(index)
    bounds = pairwise([*starts, len(rows)])
    sections = [Section(rows[start], rows[start + 1 : end]) for start, end in bounds]
    if not starts and rows:
        sections = [Section(None, rows[1:] if _has_title(rows) else rows)]
    return [section for section in sections if section.body]


def _is_heading(index: int, rows: Sequence[Row], earlier: Row | None) -> bool:
    """Detect a row of headings. A word that may be a name or a role needs more evidence.

    `earlier` is the last row of headings above it.
    """
    row = rows[index]
    parts = [meaning_of(cell).part for cell in row.cells]
    named = [cell for cell, part in zip(row.cells, parts, strict=True) if part in NAME_PARTS]
    if not named or any(map(words.is_difficulty, row.cells)):
        return False
    column, known = row.cells.index(named[0]), sum(map(bool, parts))
    is_certain = not all(words.may_be_a_name(cell) or words.means_child(cell) for cell in named)
    if earlier and earlier.line < rows[index - 1].line:  # Among children, it may be a remark.
        return row.cells[column] == earlier.cell(column) or (is_certain and known > 1)
    if is_certain:
        return not earlier or len(earlier.filled) == 1 or known > 1
    if any(other.cell(column) == named[0] and other.cells != row.cells for other in rows):
        return False  # Many rows say "student".
    below = rows[index + 1].cells[:column] if index + 1 < len(rows) else ()
    leads = not any(map(has_letters, below)) and (index == 0 or not words.may_be_a_name(named[0]))
    return (not earlier or len(earlier.filled) == 1) and (known > 1 or leads)


def _has_title(rows: Sequence[Row]) -> bool:
    """Detect a first row that reads as no name, or stands apart above a table."""
    first, *below = rows
    if len(first.filled) > 1 or not below:
        return False
    if below[0].line > first.line + 1 and all(len(row.filled) > 1 for row in below):
        return True
    is_odd = [words.is_odd_name(words.bare_name(row.cells[row.filled[0]])) for row in rows[:2]]
    return words.is_title(first.cells[first.filled[0]]) or is_odd == [True, False]


def _is_number(column: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,4}", column))


def _find(column: str, section: Section, option: str) -> int:
    """Return the index of a column that the teacher names."""
    headings = [heading.casefold() for heading in section.headings]
    with error_context(option):
        if _is_number(column) and int(column) - 1 in section.columns:
            return int(column) - 1
        if headings.count(column.casefold()) == 1:
            return headings.index(column.casefold())
        cause = N_("The list has no column {name}. Give a heading, or a number from 1 to {most}.")
        if column.casefold() in headings:
            cause = N_(
                "The list has several columns {name}. Give a heading, or a number from 1 to {most}."
            )
        raise DeckgenError(_(cause, name=quote(column), most=len(section.columns)))


def _level_column(section: Section, choice: Choice) -> int | None:
    if choice.level is not None:
        if choice.level.lower() == "none":
            return None
        return _find(choice.level, section, "level_column")
    headed = [
        column
        for column, heading in enumerate(section.headings)
        if meaning_of(heading).part == "level"
        and any(level_of(cell, numbers=True) for cell in section.cells(column))
    ]
    found = headed or [column for column in section.columns if _holds_levels(section, column)]
    if len(found) > 1:
        labels = join_and(map(section.label, found))
        raise DeckgenError(
            _("The levels could be in {columns}.", columns=labels), fixes=[LEVEL_FIX]
        )
    return found[0] if found else None


def _holds_levels(section: Section, column: int) -> bool:
    """Judge a column by its values. Words such as low and high need a heading's support."""
    heading = section.heading_of(column)
    if (
        len(section.columns) == 1
        or meaning_of(heading).part
        or not section.mostly(column, level_of)
    ):
        return False
    has_difficulty = any(map(words.is_difficulty, section.cells(column)))
    return has_difficulty or not heading or words.is_about_ability(heading)


def _unused_level_notes(section: Section, names: NameColumns) -> Iterator[WarningNote]:
    for column in section.columns[names[0][0] + 1 :] if names else ():
        heading, cells = section.heading_of(column), section.cells(column)
        is_plausible = all(level_of(cell, numbers=True) for cell in cells)
        is_doubtful = is_plausible and words.may_head_levels(heading, len(section.columns))
        if cells and (is_doubtful or meaning_of(heading).part == "level"):
            cause = _(
                "in the class list, {column} may hold levels, but is not used.",
                column=section.label(column),
            )
            yield WarningNote(cause, Fix("level_column", str(column + 1)), NAME_FIX)


def _name_columns(section: Section, choice: Choice, level: int | None, notes: Notes) -> NameColumns:
    if choice.names:
        if not section.heading and len(section.columns) > 1:
            notes.add(
                _(
                    "Line {number} of the class list gets a sheet. "
                    "If it holds headings, choose the columns by those.",
                    number=section.body[0].line,
                )
            )
        return [[_find(column, section, "name_column")] for column in choice.names]
    by_part = _parts_by_heading(section, notes)
    if by_part and len(section.headings) > 1:
        given = ["first", "middle"] if "first" in by_part else ["name", "middle"]
        family = [part for part in ("particle", "name", "last") if part not in given]
        order = family + given if choice.surname_first else given + family
        return [by_part[part] for part in order if part in by_part]
    return _names_by_values(section, level, notes)


def _parts_by_heading(section: Section, notes: Notes) -> dict[str, list[int]]:
    """Return the columns for each part of the name, the best first."""
    ranked = sorted(
        (meaning.rank, column, meaning.part)
        for column, meaning in enumerate(map(meaning_of, section.headings))
        if meaning.part in NAME_PARTS and section.mostly(column, has_letters)
    )
    by_part: dict[str, list[int]] = {}
    best: dict[str, int] = {}
    for rank, column, part in ranked:
        if rank == DOUBTFUL and (best.get(part, rank) < rank or "name" in by_part):
            continue
        if best.setdefault(part, rank) == rank and part in by_part:
            if section.cells(column) == section.cells(by_part[part][0]):
                continue
            labels = join_and(map(section.label, (by_part[part][0], column)))
            raise DeckgenError(
                _("The headings {columns} mean the same.", columns=labels), fixes=[NAME_FIX]
            )
        if rank == DOUBTFUL:
            cause = _(
                "in the class list, {column} is taken to be the child's.",
                column=section.label(column),
            )
            notes.add(WarningNote(cause, NAME_FIX))
        by_part.setdefault(part, []).append(column)
    if {"first", "last"} <= by_part.keys():
        by_part.pop("name", None)
    elif "name" in by_part and (whole := _whole_name(section, by_part)):
        return {"name": whole}
    return by_part


def _whole_name(section: Section, by_part: dict[str, list[int]]) -> list[int]:
    """Return the columns of a "Name" that needs no other. Beside "Vorname", it is the surname."""
    names = by_part["name"]
    others = [columns[0] for part, columns in by_part.items() if part in ("first", "last")]
    if others and words.is_nickname(section.heading_of(others[0])):
        return names if section.mostly(names[0], lambda cell: " " in cell) else others + names
    is_whole = all(
        set(row.cell(other).split()) <= set(row.cell(names[0]).replace(",", " ").split())
        for row in section.body
        for other in others
    )
    return names if is_whole else []


def _names_by_values(section: Section, level: int | None, notes: Notes) -> NameColumns:
    texts = [
        column
        for column in section.columns
        if column != level
        and any(
            has_letters(cell) and "@" not in cell
            for cell in map(words.bare_name, section.cells(column))
        )
    ]
    # A column with digits in it, such as the class, is no part of a name.
    names = texts[:1] + [
        column for column in texts[1:] if not re.search(r"\d", "".join(section.cells(column)))
    ]
    if section.heading:  # It has one cell, so "Smith, Amy" was split, or some lines have remarks.
        names[1:] = [each for each in names[1:] if not any(map(str.islower, section.cells(each)))]
    if len(names) > 2:
        raise DeckgenError(
            _("{count} columns could hold the names.", count=len(names)), fixes=[NAME_FIX]
        )
    if len(names) == 2:
        cause = _("two columns of the class list hold words, so both are printed as the name.")
        notes.add(WarningNote(cause, NAME_FIX, LEVEL_FIX))
    return [[column] for column in names]
