"""Makes the children from a class list's columns, and says what was used and what was not."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from deckgen.class_list import words
from deckgen.class_list.columns import (
    LEVEL_FIX,
    NAME_FIX,
    Choice,
    Columns,
    choose_columns,
    has_letters,
)
from deckgen.class_list.table import Row, read_table
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _, join_and, level_word, ngettext
from deckgen.core.notes import Alternative, Note, Notes, WarningNote
from deckgen.games.table import DIFFICULTIES

MOST_CHILDREN = 1000
LONGEST_NAME = 60

_LINES_SHOWN = 12


class Child(NamedTuple):
    name: str
    level: str
    line: int = 0


def read_class(
    data: bytes, default_level: str, notes: Notes, choice: Choice | None = None
) -> list[Child]:
    rows = read_table(data, notes)
    chosen = choose_columns(rows, choice or Choice(), notes)
    children = [child for columns in chosen for child in _make_children(columns)]
    if not 1 <= len(children) <= MOST_CHILDREN:
        cause = ngettext(
            "The list has {count} name. Give 1 to {most}, one in each line.",
            "The list has {count} names. Give 1 to {most}, one in each line.",
            len(children),
            most=MOST_CHILDREN,
        )
        raise DeckgenError(cause)
    counts = Counter(child.level or default_level for child in children)
    levels = ", ".join(
        f"{counts[level]} {level_word(level)}" for level in DIFFICULTIES if counts[level]
    )
    notes.add(
        ngettext(
            "The class list has {count} name: {levels}.",
            "The class list has {count} names: {levels}.",
            len(children),
            levels=levels,
        )
    )
    notes.add(*map(_describe, chosen), *_left_out_notes(rows, chosen, children))
    notes.add(*_doubt_notes(chosen, children, default_level))
    return [child._replace(level=child.level or default_level) for child in children]


def _make_children(columns: Columns) -> Iterator[Child]:
    """Yield a child for each row that has one. The level is "" where the row gives none."""
    for row in columns.section.body:
        if not is_child(row, columns):
            continue
        name = name_in(row, columns)
        if name.lower().rstrip(":") in DIFFICULTIES:
            cause = _(
                "Line {number} has only a level. Write it beside each child's name.",
                number=row.line,
            )
            raise DeckgenError(cause)
        if len(name) > LONGEST_NAME:
            cause = _(
                "The name in line {number} has {count} characters. Use at most {most}.",
                number=row.line,
                count=len(name),
                most=LONGEST_NAME,
            )
            raise DeckgenError(cause, fixes=[Alternative(*NAME_FIX)])
        yield Child(name, _level_in(row, columns), row.line)


def is_child(row: Row, columns: Columns) -> bool:
    name, role = name_in(row, columns), row.cell(columns.role)
    return has_letters(name) and not (words.is_summary(name) or words.means_adult(role))


def name_in(row: Row, columns: Columns) -> str:
    first, *others = [next(filter(None, map(row.cell, part)), "") for part in columns.names] or [""]
    # A preferred name may already end with the surname.
    parts = (first, *(part for part in others if not first.endswith(f" {part}")))
    return words.bare_name(" ".join(filter(None, parts)))


def _level_in(row: Row, columns: Columns) -> str:
    cell = row.cell(columns.level)
    level = words.level_of(cell, numbers=True)
    if cell and not level:
        cause = _(
            "The level in line {number} is unknown. Write {levels}, or 1 to 4.",
            number=row.line,
            levels=", ".join(map(level_word, DIFFICULTIES)),
        )
        raise DeckgenError(cause, fixes=[Alternative("level_column", "none")])
    return level


def _describe(columns: Columns) -> Note:
    label = columns.section.label
    either = _("or")
    names = join_and(f" {either} ".join(map(label, part)) for part in columns.names)
    level = _("no column") if columns.level is None else label(columns.level)
    return _(
        "Names are from {names}, and levels from {level}.",
        names=names or _("no column"),
        level=level,
    )


def _left_out_notes(
    rows: Sequence[Row], chosen: Sequence[Columns], children: Sequence[Child]
) -> Iterator[Note]:
    used = {child.line for child in children}
    used |= {columns.section.heading.line for columns in chosen if columns.section.heading}
    harmless: list[int] = []
    doubtful: list[int] = []
    for row in (row for row in rows if row.line not in used):
        text = " ".join(row.cells)
        is_title = row.line < children[0].line and words.is_title(text) and re.search(r"\d", text)
        (harmless if is_title or not has_letters(text) else doubtful).append(row.line)
    if harmless:
        yield _("No name is taken from {lines} of the class list.", lines=_line_list(harmless))
    if doubtful:
        cause = _(
            "no child was found in {lines} of the class list, so check that nobody is missing.",
            lines=_line_list(doubtful),
        )
        yield WarningNote(cause, NAME_FIX)


def _doubt_notes(
    chosen: Sequence[Columns], children: Sequence[Child], default_level: str
) -> Iterator[Note]:
    no_level = [child.line for child in children if not child.level]
    if 0 < len(no_level) < len(children):
        cause = _(
            "the class list has no level in {lines}, so {level} is used.",
            lines=_line_list(no_level),
            level=level_word(default_level),
        )
        yield WarningNote(cause, LEVEL_FIX)
    cells = set(
        chain(*(each.section.cells(each.level) for each in chosen if each.level is not None))
    )
    if len(children) > 1 and len(cells) == 1 and not has_letters(*cells):
        yield WarningNote(
            _("all the levels are one number, which may be a school year."), LEVEL_FIX
        )
    counts = Counter(child.name.casefold() for child in children)
    if repeated := [child.line for child in children if counts[child.name.casefold()] > 1]:
        cause = _(
            "names repeat in {lines} of the class list. Each gets a sheet.",
            lines=_line_list(repeated),
        )
        yield WarningNote(cause, NAME_FIX)
    # Among full names, a single word is often the label of a row of dates or points.
    singles = [child for child in children if " " not in child.name]
    suspect = singles if 4 * len(singles) <= len(children) else []
    if odd := [each.line for each in children if words.is_odd_name(each.name) or each in suspect]:
        cause = _(
            "what is in {lines} of the class list may be no name, but gets a sheet.",
            lines=_line_list(odd),
        )
        yield WarningNote(cause, NAME_FIX)


def _line_list(numbers: Sequence[int]) -> str:
    shown = ", ".join(map(str, numbers[:_LINES_SHOWN]))
    lines = ngettext("line {numbers}", "lines {numbers}", len(numbers), numbers=shown)
    left = len(numbers) - _LINES_SHOWN
    return _("{items} and {count} more", items=lines, count=left) if left > 0 else lines
