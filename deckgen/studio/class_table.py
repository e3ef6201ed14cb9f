"""A class list as the page's table, with the teacher's ticks and levels.

The query holds those by line, as `toggled=3,5` and `levels=2=hard`, and so holds no name.
"""

import csv
from contextlib import suppress
from io import StringIO
from typing import Any, NamedTuple

from deckgen.class_list.columns import Choice, Columns, choose_columns, has_letters
from deckgen.class_list.read import is_child, name_in
from deckgen.class_list.table import Row, read_table
from deckgen.class_list.words import level_of
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import (
    _,
)
from deckgen.core.notes import Notes
from deckgen.options.files import by_place
from deckgen.studio.query import Query

SAVED_FILE = "class.csv"


class Entry(NamedTuple):
    row: Row
    name: str = ""
    level: str = ""
    ticked: bool = False


class ClassTable:
    def __init__(self, data: bytes, choice: Choice, query: Query) -> None:
        self._toggled, self._levels = query.getlist("toggled"), by_place(query.getlist("levels"))
        self._rows = read_table(data, Notes())
        self._chosen: list[Columns] = []
        with suppress(DeckgenError):  # The preview says why, and the teacher chooses them here.
            self._chosen = choose_columns(self._rows, choice, Notes())
        headings = [columns.section.heading for columns in self._chosen]
        body = (row for row in self._rows if row not in headings)
        self.entries = [self._entry(row) for row in body if has_letters("".join(row.cells))]
        self.is_edited = bool(self._chosen and (self._toggled or self._levels))

    def _entry(self, row: Row) -> Entry:
        if not self._chosen:
            return Entry(row)
        above = [each for each in self._chosen if each.section.body[0].line <= row.line]
        columns, line = (above or self._chosen[:1])[-1], str(row.line)
        name = name_in(row, columns)
        level = level_of(self._levels.get(line, row.cell(columns.level)), numbers=True)
        ticked = bool(above and is_child(row, columns)) != (line in self._toggled)
        return Entry(row, name, level, ticked and bool(name))

    def as_csv(self, default_level: str) -> bytes:
        """Return the ticked children as a list that leaves no doubt."""
        children = [entry for entry in self.entries if entry.ticked]
        if not children:
            raise DeckgenError(_("Tick at least one child."), "class_list")
        default = default_level if any(child.level for child in children) else ""
        text = StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_ALL)
        writer.writerow((_("Name"), _("Level")))
        for _row, name, level, _ticked in children:
            # After a space, a spreadsheet takes no name for a formula.
            writer.writerow((f" {name}" if name[0] in "=+-@" else name, level or default))
        return text.getvalue().encode("utf-8-sig")

    def record(self) -> dict[str, Any]:
        """Return the table as data. Each row has the `number` by which messages name its line."""
        first = self._chosen[0] if self._chosen else None
        top = (first.section.heading or first.section.body[0]) if first else self._rows[0]
        width = max(len(row.cells) for row in self._rows)
        numbers = iter(range(2, len(self.entries) + 2))
        return {
            "columns": [top.cell(column) for column in range(width)],
            "names": [part[0] for part in first.names] if first else [],
            "level": first.level if first else None,
            "rows": [
                entry._asdict()
                | entry.row._asdict()
                | {"number": entry.ticked and next(numbers) if self.is_edited else entry.row.line}
                for entry in self.entries
            ],
        }
