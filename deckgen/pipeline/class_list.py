"""Reads a class list, as a spreadsheet or a register saves it.

Names go only onto the pages, so a message gives a line's number and never what it says.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.core.english import plural
from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Caution, Note
from deckgen.core.reading import composed, decode
from deckgen.games.table import DIFFICULTIES
from deckgen.pipeline.class_words import level_of, role_of
from deckgen.record.strangers import binary_kind

MOST_CHILDREN = 1000
LONGEST_NAME = 60

_SEPARATORS = "\t;|,"  # Of equally good ones, the first is the least likely to be in a name.
_NUMBERING = re.compile(r"^(\d+[.)]?|[-*•])\s+")
_JOINERS = "\u200c\u200d"  # They cannot be seen, but Persian and Indic names are spelt with them.
_NAME_PARTS = ("first", "middle", "name", "last")
_LINES_SHOWN = 8


class Child(NamedTuple):
    name: str
    level: str
    line: int = 0


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


class Layout(NamedTuple):
    """The columns that make up a name, and any with the level."""

    names: Sequence[int]
    level: int | None


def read_class(data: bytes, usual_level: str) -> tuple[list[Child], list[Note]]:
    if kind := binary_kind(data) or (data.startswith(b"%PDF") and "a PDF"):
        raise DeckgenError(f"This is {kind}, and no list. Save the list as CSV or as plain text.")
    notes: list[Note] = []
    rows = _rows(decode(data))
    layout, body = _by_headings(rows) or _by_content(rows, notes)
    children = []
    for row in body:
        name = " ".join(filter(None, map(row.cell, layout.names)))
        if _has_letters(name := _NUMBERING.sub("", name)) and not _is_heading(row):
            children.append(Child(_checked(name, row), _level(row, layout), row.line))
    if not 1 <= len(children) <= MOST_CHILDREN:
        raise DeckgenError(
            f"The list has {plural(len(children), 'name')}. "
            f"Give 1 to {MOST_CHILDREN}, one in each line."
        )
    notes += _doubts(rows, children, layout, usual_level)
    children = [child._replace(level=child.level or usual_level) for child in children]
    counts = Counter(child.level for child in children)
    levels = ", ".join(f"{counts[level]} {level}" for level in DIFFICULTIES if counts[level])
    return children, [f"The class list has {plural(len(children), 'name')}: {levels}.", *notes]


def _rows(text: str) -> list[Row]:
    """The rows that hold anything, split at the separator that most lines have."""
    lines = text.split("\n")
    if told := re.match(r'"?sep=(.)', lines[0], re.I):  # Excel's way to say it.
        lines[0], separator = "", told[1]
    else:
        bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
        uses = {each: sum(each in line for line in bare) for each in _SEPARATORS}
        separator = next(each for each in _SEPARATORS if 2 * uses[each] >= max(uses.values()))
    if not any(separator in line for line in lines):
        # Typed by hand, a level follows its name after a dash, a colon or spaces.
        lines = [_level_apart(line, separator) for line in lines]
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            # An open quotation mark would swallow the lines that follow.
            if sum(each.count('"') for each in lines[line - 1 : reader.line_num]) % 2:
                raise csv.Error
            rows.append(Row(line, [_tidy(cell) for cell in cells]))
            line = reader.line_num + 1
    except (csv.Error, ValueError):
        raise DeckgenError(
            f"Line {line} cannot be read. Close or remove its quotation mark, or shorten it."
        ) from None
    return [row for row in rows if row.filled and not row.cells[0].startswith("# ")]


def _level_apart(line: str, separator: str) -> str:
    parts = re.fullmatch(r"(.{0,200}?\S)(?:\s*[:=(]\s*|\s+[-–—]\s+|\s+)(\w+)\)?\s*", line[:300])
    if not parts or not (level_of(parts[2]) or role_of(parts[2]) == "level"):
        return line
    # After one space, a capital starts a surname, such as Hard.
    is_apart = parts[2].islower() or parts.start(2) - parts.end(1) > 1
    return f"{parts[1]}{separator}{parts[2]}" if is_apart else line


def _tidy(cell: str) -> str:
    seen = (
        each
        for each in " ".join(cell.split())
        if not unicodedata.category(each).startswith("C") or each in _JOINERS
    )
    return composed("".join(seen)).strip()


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_heading(row: Row) -> bool:
    return any(role_of(cell) in _NAME_PARTS for cell in row.cells)


def _by_headings(rows: Sequence[Row]) -> tuple[Layout, Sequence[Row]] | None:
    found = [index for index, row in enumerate(rows) if _is_heading(row)]
    if not found:
        return None
    # A title, such as "Pupils", may look like a heading too.
    index = max(found, key=lambda index: len(rows[index].filled))
    roles = [role_of(cell) for cell in rows[index].cells]
    parts = [part for part in _NAME_PARTS if part in roles]
    if {"first", "name", "last"} <= set(parts):
        parts.remove("name")
    if roles.count("level") > 1 or any(roles.count(part) > 1 for part in parts):
        raise DeckgenError(f"Two columns in line {rows[index].line} mean the same. Remove one.")
    names, body = [roles.index(part) for part in parts], rows[index + 1 :]
    level = roles.index("level") if "level" in roles else _level_column(body)
    return Layout(names, level), body


def _level_column(rows: Sequence[Row]) -> int | None:
    counts = Counter(column for row in rows for column in row.filled if level_of(row.cells[column]))
    for column, count in counts.most_common():
        if 2 * count >= sum(bool(row.cell(column)) for row in rows):
            return column
    return None


def _by_content(rows: Sequence[Row], notes: list[Note]) -> tuple[Layout, Sequence[Row]]:
    level = _level_column(rows)
    first = rows[0].cell(rows[0].filled[0]) if rows else ""
    # A title ends with a colon, or holds a class's number.
    if (
        len(rows) > 1
        and not level_of(rows[0].cell(level))
        and (len(rows[0].filled) == 1 and re.search(r"\d|:$", _NUMBERING.sub("", first)))
    ):
        rows = rows[1:]
    worded = Counter(
        column
        for row in rows
        for column in row.filled
        if column != level and _has_letters(row.cells[column]) and "@" not in row.cells[column]
    )
    # A column with digits in it, such as the class, is no part of a name.
    names = [
        column
        for column in sorted(worded)
        if column == min(worded) or not any(re.search(r"\d", row.cell(column)) for row in rows)
    ]
    if len(names) > 2:
        raise DeckgenError(
            f"{len(names)} columns could hold names. Add a line of headings, such as "
            '"First name", "Last name" and "Level", or put each name in a line of its own.'
        )
    if len(names) == 2:
        notes.append(
            Caution(
                "the class list has two columns of words and no headings, so both are printed as "
                'the name. If that is wrong, add headings, such as "Name" and "Level".'
            )
        )
    if level is None and any(set(row.filled) - set(names) - {0} for row in rows):
        notes.append('A column of the class list is not used. For levels, head it "Level".')
    return Layout(names, level), rows


def _checked(name: str, row: Row) -> str:
    if len(name) > LONGEST_NAME:
        raise DeckgenError(
            f"The name in line {row.line} has {len(name)} characters. Use at most {LONGEST_NAME}."
        )
    return name


def _level(row: Row, layout: Layout) -> str:
    """Empty if the row gives none."""
    if not (cell := row.cell(layout.level)):
        return ""
    if level := level_of(cell, numbers=True):
        return level
    raise DeckgenError(
        f"The level in line {row.line} is unknown. Write {', '.join(DIFFICULTIES)}, or 1 to 4."
    )


def _doubts(
    rows: Sequence[Row], children: Sequence[Child], layout: Layout, usual_level: str
) -> Iterator[Note]:
    used = {child.line for child in children}
    if left := [row.line for row in rows if row.line not in used and not _is_heading(row)]:
        yield f"No name is taken from {_lines(left)} of the class list."
    if layout.level is not None and (bare := [child.line for child in children if not child.level]):
        yield Caution(f"the class list has no level in {_lines(bare)}, so {usual_level} is used.")
    counts = Counter(child.name.casefold() for child in children)
    if twice := [child.line for child in children if counts[child.name.casefold()] > 1]:
        yield Caution(f"names repeat in {_lines(twice)} of the class list. Each gets a sheet.")
    if odd := [child.line for child in children if re.search(r"\d|[:\ufffd]", child.name)]:
        yield Caution(
            f"what is in {_lines(odd)} of the class list may be no name, but gets a sheet."
        )


def _lines(numbers: Sequence[int]) -> str:
    shown = ", ".join(map(str, numbers[:_LINES_SHOWN]))
    more = " and others" if len(numbers) > _LINES_SHOWN else ""
    return f"line{'s' if len(numbers) > 1 else ''} {shown}{more}"
