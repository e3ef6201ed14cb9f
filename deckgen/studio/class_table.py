"""A class list as the page's table.

The page writes the table back as a list, and its ticks are the `rows`, so the query holds no name.
"""

import csv
from io import StringIO
from typing import Any

from deckgen.class_list.columns import Choice
from deckgen.class_list.read import Reading, read_table
from deckgen.class_list.rows import Entry
from deckgen.class_list.words import level_of
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.notes import Notes
from deckgen.options.files import by_place
from deckgen.studio.query import Query
from deckgen.studio.wording import page_message

SAVED_FILE = "class.csv"

_ROWS_SHOWN = 4


class ClassTable:
    """The children as the list is read, or as is proposed. `child` in the query ticks one alone."""

    def __init__(self, data: bytes, choice: Choice, query: Query) -> None:
        self._notes = Notes()
        self._given = Reading(read_table(data, self._notes), choice)
        self._reading = self._given.proposal()
        # Release 1.3 stored ticks and levels by line, as `toggled=3` and `levels=2=hard`.
        toggled, levels = query.getlist("toggled"), by_place(query.getlist("levels"))
        lines = {row.number: str(row.line) for row in self._reading.rows}
        self.differs_from_file = bool(toggled or levels or "child" in query or self._given.doubts)
        self.entries: dict[Entry, bool] = {}
        for entry in self._reading.entries:
            line = lines[entry.number]
            ticked = self._reading.is_chosen(entry) != (line in toggled)
            if ticked or entry.may_be_child:
                level = level_of(levels.get(line, entry.level))
                is_wanted = query["child"] == str(entry.number) if "child" in query else ticked
                self.entries[entry._replace(level=level)] = is_wanted

    def as_csv(self) -> bytes:
        """Return all the children, ticked or not."""
        text = StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_ALL)
        writer.writerow((_("Name"), _("Level")))
        for _number, name, level, *_rest in self.entries:
            # After a space, a spreadsheet takes no name for a formula.
            writer.writerow((f" {name}" if name[0] in "=+-@" else name, level))
        return text.getvalue().encode("utf-8-sig")

    def saved_options(self) -> dict[str, Any]:
        """Return the options that choose the ticked children from the saved list."""
        if self._given.doubts:
            raise DeckgenError(_("Check how the class list was read."), "class_list")
        rows = frozenset(row for row, ticked in enumerate(self.entries.values(), 2) if ticked)
        if not rows:
            raise DeckgenError(_("Tick at least one child."), "class_list")
        is_plain = len(rows) == len(self.entries)
        is_sure = is_plain and not Reading(read_table(self.as_csv(), Notes()), Choice()).doubts
        return {"name_column": (), "level_column": None, "rows": None if is_sure else rows}

    def record(self) -> dict[str, Any]:
        """Return the table as data, with the first rows of the list and what is in doubt."""
        children = [
            entry._asdict() | {"doubt": entry.doubt and _(entry.doubt), "ticked": ticked}
            for entry, ticked in self.entries.items()
        ]
        section, names, level, _doubts = self._reading.columns[0]
        return {
            "children": children,
            "doubts": self._given.doubts,
            "notes": list(map(page_message, self._notes)),
            "headings": [section.heading.cell(column) for column in range(section.width)],
            "sample": [row._asdict() for row in section.body[:_ROWS_SHOWN]],
            "names": [part[0] + 1 for part in names],
            "level": "none" if level is None else level + 1,
        }
