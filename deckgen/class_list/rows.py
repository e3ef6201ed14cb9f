"""Splits a class list into rows and cells, whatever separates them."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from deckgen.class_list.words import level_of, role_of
from deckgen.core.errors import DeckgenError
from deckgen.core.reading import find_delimiter, to_nfc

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


def rows_of(text: str) -> list[Row]:
    """Split the text into non-empty rows, at the separator that most lines have."""
    lines = text.split("\n")
    if declared := re.match(r'"?sep=(.)', lines[0], re.I):  # Excel's way to say it.
        lines[0], separator = "", declared[1]
    else:
        separator = find_delimiter(lines, _SEPARATORS)
    if _is_plain_list(lines, separator):
        # Typed by hand, a level follows its name after a dash, a colon or spaces.
        last_words = [line.split()[-1] for line in lines if line.split()]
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
            rows.append(Row(line, [_clean_cell(cell) for cell in cells]))
            line = reader.line_num + 1
    except (csv.Error, ValueError):
        raise DeckgenError(
            f"Line {line} cannot be read. Close or remove its quotation mark, or shorten it."
        ) from None
    return [row for row in rows if row.filled and not row.cells[0].startswith(("# ", "```"))]


def _is_plain_list(lines: Sequence[str], separator: str) -> bool:
    """Return whether it is no table: the separator stands, if at all, only before a level."""
    return all(level_of(line.partition(separator)[2]) for line in lines if separator in line)


def _split_level(line: str, separator: str, all_have: bool) -> str:
    parts = re.fullmatch(r"(.{0,200}?\S)(?:\s*[:=(]\s*|\s+[-–—]\s+|\s+)(\w+)\)?\s*", line[:300])
    if not parts or not (level_of(parts[2]) or role_of(parts[2]) == "level"):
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
