"""Reads a class list, as a spreadsheet or a register saves it.

Names go only onto the pages, so a message gives a line's number and never what it says.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.class_list.rows import Row, rows_of
from deckgen.class_list.words import level_of, looks_like_title, may_be_a_name, role_of
from deckgen.core.errors import DeckgenError, plural
from deckgen.core.file_types import binary_kind
from deckgen.core.notes import Note, Notes, WarningNote
from deckgen.core.reading import decode
from deckgen.games.table import DIFFICULTIES

MOST_CHILDREN = 1000
LONGEST_NAME = 60

_NUMBERING = re.compile(r"^(\d+[.)]?|[-*•])\s+")
_NAME_PARTS = ("first", "middle", "name", "last")
_LINES_SHOWN = 8


class Child(NamedTuple):
    name: str
    level: str
    line: int = 0


class TableLayout(NamedTuple):
    """The columns that make up a name, any with the level, and the rows that may hold names."""

    names: Sequence[int]
    level: int | None
    body: Sequence[Row]
    headings: Sequence[str] = ()


def read_class(data: bytes, default_level: str, notes: Notes) -> list[Child]:
    if kind := binary_kind(data):
        raise DeckgenError(f"This is {kind}, and no list. Save the list as CSV or as plain text.")
    rows = rows_of(decode(data, "the class list", notes))
    layout = _layout_from_headings(rows) or _layout_from_content(rows)
    children = []
    for row in layout.body:
        name = _NUMBERING.sub("", " ".join(filter(None, map(row.cell, layout.names))))
        if _has_letters(name):
            children.append(Child(_validate_name(name, row), _read_level(row, layout), row.line))
    if not 1 <= len(children) <= MOST_CHILDREN:
        raise DeckgenError(
            f"The list has {plural(len(children), 'name')}. "
            f"Give 1 to {MOST_CHILDREN}, one in each line."
        )
    counts = Counter(child.level or default_level for child in children)
    levels = ", ".join(f"{counts[level]} {level}" for level in DIFFICULTIES if counts[level])
    notes.add(f"The class list has {plural(len(children), 'name')}: {levels}.")
    notes.add(*_column_notes(layout), *_line_notes(rows, children, layout, default_level))
    return [child._replace(level=child.level or default_level) for child in children]


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_heading(row: Row, is_first: bool) -> bool:
    """Detect a heading row. A word that may also be a name, such as Child, needs more evidence."""
    named = [cell for cell in row.cells if role_of(cell) in _NAME_PARTS]
    if not named or any(map(level_of, row.cells)):
        return False
    if not all(map(may_be_a_name, named)) or sum(bool(role_of(cell)) for cell in row.cells) > 1:
        return True
    return is_first and row.cells[0] in named


def _layout_from_headings(rows: Sequence[Row]) -> TableLayout | None:
    found = [index for index, row in enumerate(rows) if _is_heading(row, not index)]
    if not found:
        return None
    # A title, such as "Pupils", may look like a heading too.
    index = max(found, key=lambda index: len(rows[index].filled))
    head = rows[index]
    # "Surname" goes before "Parent's surname".
    exact = [role_of(cell, exactly=True) for cell in head.cells]
    loose = ["" if role in exact else role for role in map(role_of, head.cells)]
    roles = [one or other for one, other in zip(exact, loose, strict=True)]
    parts = [part for part in _NAME_PARTS if part in roles]
    if {"first", "name", "last"} <= set(parts):
        parts.remove("name")
    if any(roles.count(role) > 1 for role in (*parts, "level")):
        raise DeckgenError(f"Two columns in line {head.line} mean the same. Remove one.")
    names = [roles.index(part) for part in parts]
    body = [row for row in rows[index + 1 :] if row.cells != head.cells]
    level = roles.index("level") if "level" in roles else _level_column(body, names)
    return TableLayout(names, level, body, head.cells)


def _level_column(rows: Sequence[Row], taken: Sequence[int] = ()) -> int | None:
    """Find the column in which most cells name a level."""
    counts = Counter(
        column
        for row in rows
        for column in row.filled
        if column not in taken and len(row.filled) > 1 and level_of(row.cells[column])
    )
    found = [
        column
        for column, count in counts.items()
        if 2 * count >= sum(bool(row.cell(column)) for row in rows)
    ]
    if len(found) > 1:
        raise DeckgenError(f'{len(found)} columns could hold the level. Head just one "Level".')
    return found[0] if found else None


def _is_title(row: Row, below: Sequence[Row]) -> bool:
    """Detect a title: a row that reads as no name, or stands apart above a table."""
    if len(row.filled) > 1 or not below:
        return False
    stands_apart = below[0].line > row.line + 1 and all(len(each.filled) > 1 for each in below)
    return stands_apart or looks_like_title(_NUMBERING.sub("", row.cells[row.filled[0]]))


def _layout_from_content(rows: Sequence[Row]) -> TableLayout:
    level = _level_column(rows)
    if rows and _is_title(rows[0], rows[1:]):
        rows = rows[1:]
    text_columns = {
        column
        for row in rows
        for column in row.filled
        if column != level and _has_letters(row.cells[column]) and "@" not in row.cells[column]
    }
    # A column with digits in it, such as the class, is no part of a name.
    names = [
        column
        for column in sorted(text_columns)
        if column == min(text_columns)
        or not any(re.search(r"\d", row.cell(column)) for row in rows)
    ]
    if len(names) > 2:
        raise DeckgenError(
            f"{len(names)} columns could hold names. Head the right ones "
            '"First name" and "Last name", or put each name in a line of its own.'
        )
    return TableLayout(names, level, rows)


def _validate_name(name: str, row: Row) -> str:
    if name.lower().rstrip(":") in DIFFICULTIES:
        raise DeckgenError(f"Line {row.line} has only a level. Write it beside each child's name.")
    if len(name) > LONGEST_NAME:
        raise DeckgenError(
            f"The name in line {row.line} has {len(name)} characters. Use at most {LONGEST_NAME}."
        )
    return name


def _read_level(row: Row, layout: TableLayout) -> str:
    """Read the row's level, or return "" if it gives none."""
    if not (cell := row.cell(layout.level)):
        return ""
    if level := level_of(cell, numbers=True):
        return level
    raise DeckgenError(
        f"The level in line {row.line} is unknown. Write {', '.join(DIFFICULTIES)}, or 1 to 4."
    )


def _column_notes(layout: TableLayout) -> Iterator[Note]:
    if len(layout.names) > 1 and not layout.headings:
        yield WarningNote(
            "the class list has two columns of words and no headings, so both are printed as the "
            'name. If that is wrong, add headings, such as "Name" and "Level".'
        )
    # The first column may number the children.
    spare = (cell for row in layout.body for cell in row.cells[1:])
    if layout.level is None and any(re.fullmatch("[1-4]", cell) for cell in spare):
        yield 'A column of numbers in the class list is not used. For levels, head it "Level".'


def _line_notes(
    rows: Sequence[Row], children: Sequence[Child], layout: TableLayout, default_level: str
) -> Iterator[Note]:
    used = {child.line for child in children}
    others = [row for row in rows if row.line not in used]
    if unused := [row.line for row in others if row.cells != layout.headings]:
        yield f"No name is taken from {_line_list(unused)} of the class list."
    no_level = [child.line for child in children if not child.level]
    if no_level and layout.level is not None:
        yield WarningNote(
            f"the class list has no level in {_line_list(no_level)}, so {default_level} is used."
        )
    counts = Counter(child.name.casefold() for child in children)
    if repeated := [child.line for child in children if counts[child.name.casefold()] > 1]:
        yield WarningNote(
            f"names repeat in {_line_list(repeated)} of the class list. Each gets a sheet."
        )
    if suspect := [child.line for child in children if looks_like_title(child.name)]:
        yield WarningNote(
            f"what is in {_line_list(suspect)} of the class list may be no name, but gets a sheet."
        )


def _line_list(numbers: Sequence[int]) -> str:
    shown = ", ".join(map(str, numbers[:_LINES_SHOWN]))
    more = " and others" if len(numbers) > _LINES_SHOWN else ""
    return f"line{'s' if len(numbers) > 1 else ''} {shown}{more}"
