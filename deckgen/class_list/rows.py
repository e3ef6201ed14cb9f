"""Chooses a class list's rows: which are children for sure, which are not, and which may be."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.class_list import words
from deckgen.class_list.columns import Columns, Section, name_in
from deckgen.class_list.table import UNSAVED, Row
from deckgen.class_list.words import is_word, is_words, level_of
from deckgen.core.i18n import N_

LONGEST_NAME = 60

UNKNOWN_LEVEL = N_("an unknown level")
_NO_NAME = N_("may be no name")


class Entry(NamedTuple):
    """A row with something where the name should be. `level` is "" where it gives none.

    `doubt` is untranslated, and empty if the row is sure.
    """

    number: int
    name: str
    level: str
    doubt: str = ""
    may_be_child: bool = True  # False for an adult, a title or a total.

    @property
    def is_proposed(self) -> bool:
        return self.may_be_child and self.doubt in ("", UNKNOWN_LEVEL)


def entries_in(rows: Sequence[Row], chosen: Sequence[Columns]) -> Iterator[Entry]:
    for columns in chosen:
        section = columns.section
        # Sorting may have moved the headings down among the children.
        above = [row for row in rows if row.number < section.heading.number]
        for row in above if columns is chosen[0] else ():
            name = name_in(row, columns.names)
            is_as_wide = len(row.filled) >= max(len(section.heading.filled), 2 * (row is rows[0]))
            if is_as_wide and _reads_as_name(name):
                yield _entry(row, columns)._replace(doubt=N_("stands above the headings"))
        yield from _body_entries(columns)


def _entry(row: Row, columns: Columns) -> Entry:
    name, cell = name_in(row, columns.names), row.cell(columns.level)
    level = level_of(cell, numbers=True)
    if UNSAVED in name:
        return Entry(row.number, name, level, N_("a formula with no saved value"))
    if cell and not level:
        return Entry(row.number, name, words.nearest_level(cell), UNKNOWN_LEVEL)
    return Entry(row.number, name, level)


def _body_entries(columns: Columns) -> Iterator[Entry]:
    section, role = columns.section, _role_column(columns)
    rows = [row for row in section.body if name_in(row, columns.names)]
    names = [name_in(row, columns.names) for row in rows]
    habits = Counter(habit for name in names for habit in _habits(name))
    has_children = role is not None and any(map(_is_child_role, section.cells(role)))
    repeats = _repeated_children(rows, names, columns)
    for row, name in zip(rows, names, strict=True):
        entry, top = _entry(row, columns), row is section.body[0] and not section.heading.cells
        is_title = top and words.is_title(name) and re.search(r"\d", name)
        if is_title or words.is_adult(row.cell(role)) or is_word(name.split(":")[0], "summary"):
            yield entry._replace(doubt="", may_be_child=False)
        elif UNSAVED in name:
            yield entry
        elif top and _may_be_heading(section):
            yield entry._replace(doubt=N_("may be a title or headings"))
        elif not _reads_as_name(name) or any(
            habits[habit] <= share * len(names) for habit, share in _habits(name).items()
        ):
            yield entry._replace(doubt=_NO_NAME)
        elif (has_children and row.cell(role) and not _is_child_role(row.cell(role))) or (
            role is None and any(is_word(cell, "staff") for cell in _other_cells(row, columns))
        ):
            yield entry._replace(doubt=N_("may be an adult"))
        elif row.number in repeats:
            yield entry._replace(doubt=N_("may repeat an earlier row"))
        else:
            yield entry


def _reads_as_name(text: str) -> bool:
    """Return whether it is no code, address, title, level or sentence."""
    parts = text.split()
    is_sentence = len(parts) > 7 or (len(parts) > 2 and text != text.lower() and _small(parts))
    is_plain = is_words(text) and len(text) <= LONGEST_NAME and not re.search(r"\)$| [-–—] ", text)
    return is_plain and not (is_sentence or words.is_title(text) or words.is_difficulty(text))


def _small(parts: Sequence[str]) -> bool:
    return any(part.islower() and not is_word(part, "name-words") for part in parts)


def _habits(name: str) -> dict[str, float]:
    """Return its odd ways of writing, each with the share of a list up to which it is in doubt."""
    parts = name.split()
    ends_in_capitals = len(parts[-1]) > 2 and parts[-1].isupper() and parts[-1].isalpha()
    return {
        habit: share
        for habit, share, applies in (
            ("one word", 1 / 4, len(parts) == 1),
            ("small letters", 1 / 2, len(parts) > 1 and name != name.lower() and _small(parts)),
            ("capitals", 1 / 2, ends_in_capitals and not (name.isupper() or parts[-1] == "III")),
        )
        if applies
    }


def _may_be_heading(section: Section) -> bool:
    """Return whether the first row differs in kind from those below it."""
    top, *below = section.body
    if len(top.filled) == 1:
        return bool(below) and below[0].number > top.number + 1 and len(below[0].filled) > 1
    rest = section._replace(body=below)
    return any(
        words.may_head_names(cell)
        or (is_words(cell) and rest.cells(column) and not any(map(is_words, rest.cells(column))))
        for column, cell in enumerate(top.cells)
    )


def _is_child_role(cell: str) -> bool:
    return is_word(cell, "child", "child-role")


def _role_column(columns: Columns) -> int | None:
    """Find it by its values or its heading. Without any child, "parent" may be a contact."""
    section = columns.section
    for column in set(range(section.width)).difference(*columns.names):
        if any(map(_is_child_role, section.cells(column))) and section.mostly(
            column, lambda cell: _is_child_role(cell) or words.is_adult(cell)
        ):
            return column
    return next((each for each in range(section.width) if section.part_in(each) == "role"), None)


def _other_cells(row: Row, columns: Columns) -> list[str]:
    used = {columns.level}.union(*columns.names)
    return [cell for column, cell in enumerate(row.cells) if cell and column not in used]


def _repeated_children(rows: Sequence[Row], names: Sequence[str], columns: Columns) -> set[int]:
    """Return the rows that may list a child again, as for each course. Namesakes are rare."""
    if len(set(names)) == len(names):
        return set()
    seen: defaultdict[str, list[Row]] = defaultdict(list)
    owners = defaultdict(set)
    for row, name in zip(rows, names, strict=True):
        seen[name].append(row)
        for cell in _other_cells(row, columns):
            owners[cell].add(name)
    are_many = 3 * (len(rows) - len(seen)) >= len(rows)
    return {
        row.number
        for first, *later in seen.values()
        for row in later
        for cell in _other_cells(row, columns)
        if are_many or (len(owners[cell]) == 1 and cell in first.cells)
    }
