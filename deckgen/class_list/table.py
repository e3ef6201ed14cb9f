"""Reads a class list as a table: from a workbook, or from text with any separator."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from deckgen.class_list.words import is_title, level_of, meaning_of
from deckgen.core.errors import DeckgenError
from deckgen.core.file_types import binary_kind, is_zip
from deckgen.core.i18n import _
from deckgen.core.notes import Notes
from deckgen.core.reading import decode, find_delimiter, to_nfc

MOST_ROWS = 5000

_SEPARATORS = "\t;|,"  # Of equally good ones, the first is the least likely to be in a name.
_JOINERS = "\u200c\u200d"  # They cannot be seen, but Persian and Indic names are spelt with them.


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


def read_table(data: bytes, notes: Notes) -> list[Row]:
    """Return the rows that hold anything."""
    if is_zip(data):
        from deckgen.class_list.workbook import read_workbook  # openpyxl is slow to import.

        rows = read_workbook(data, MOST_ROWS, notes)
    elif kind := binary_kind(data):
        raise DeckgenError(
            _("This is {kind}. Save the list as .xlsx, as CSV or as plain text.", kind=kind)
        )
    else:
        rows = _split_text(decode(data, _("the class list"), notes))
    cleaned = (Row(line, [_clean_cell(cell) for cell in cells]) for line, cells in rows)
    return [row for row in cleaned if row.filled and not row.cells[0].startswith(("# ", "```"))]


def _split_text(text: str) -> list[tuple[int, list[str]]]:
    """Split the text into numbered rows, at the separator that most lines have."""
    if re.match(r"\s*<(\?xml|html|table|!doctype)", text, re.I):  # Some .xls files are really so.
        raise DeckgenError(_("This is a web page or XML. Open it, and save it as .xlsx or as CSV."))
    lines = text.split("\n")
    if sum(map(_has_content, lines)) > MOST_ROWS:
        raise DeckgenError(
            _("The list has over {most} lines. Give one class at a time.", most=MOST_ROWS)
        )
    if declared := re.match(r'"?sep=(.)', lines[0], re.I):  # Excel's way to say it.
        lines[0], separator = "", declared[1]
    else:
        separator = find_delimiter(lines, _SEPARATORS)
    if _is_plain_list(lines, separator):
        # Typed by hand, a level follows its name after a dash, a colon or spaces.
        last_words = [line.split()[-1] for line in lines if line.split() and not is_title(line)]
        all_have = len(last_words) > 1 and all(map(level_of, last_words))
        lines = [
            line if separator in line else _split_level(line, separator, all_have) for line in lines
        ]
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            # An open quotation mark would swallow the lines that follow.
            if sum(each.count('"') for each in lines[line - 1 : reader.line_num]) % 2:
                raise csv.Error
            rows.append((line, cells))
            line = reader.line_num + 1
    except (csv.Error, ValueError):
        cause = _(
            "Line {number} cannot be read. Close or remove its quotation mark, or shorten it.",
            number=line,
        )
        raise DeckgenError(cause) from None
    return rows


def _has_content(line: str) -> bool:
    return bool(line.strip(f" {_SEPARATORS}"))


def _is_plain_list(lines: Sequence[str], separator: str) -> bool:
    """Return whether it is no table: the separator stands, if at all, only before a level."""
    ends = (line.partition(separator)[2] for line in lines if separator in line)
    return all(level_of(end) or meaning_of(end).part == "level" for end in ends)


def _split_level(line: str, separator: str, all_have: bool) -> str:
    parts = re.fullmatch(r"(.{0,200}?\S)(?:\s*[:=(,;]\s*|\s+[-–—]\s+|\s+)(\w+)\)?\s*", line[:300])
    if not parts or not (level_of(parts[2]) or meaning_of(parts[2]).part == "level"):
        return line
    # After one space, a capital starts a surname, such as Hard, unless all lines end so.
    is_apart = all_have or parts[2].islower() or parts.start(2) - parts.end(1) > 1
    return f"{parts[1]}{separator}{parts[2]}" if is_apart else line


def _clean_cell(cell: str) -> str:
    visible = (
        each
        for each in " ".join(cell.split())
        if not unicodedata.category(each).startswith("C") or each in _JOINERS
    )
    return to_nfc("".join(visible)).strip()
