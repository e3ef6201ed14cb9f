"""Reads a class list as a table: from a workbook, or from text with any separator."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.class_list.words import is_empty, is_title, level_of, meaning_of
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.reading import find_delimiter, to_nfc

MOST_ROWS = 5000
MOST_COLUMNS = 500
MOST_CELLS = 100_000
UNSAVED = "=…"  # Stands for a formula that has no saved value.

_SEPARATORS = "\t;|,"  # Of equally good ones, the first is the least likely to be in a name.
_JOINERS = "\u200c\u200d"  # They cannot be seen, but Persian and Indic names are spelt with them.
_LONGEST_CELL = 100  # More is no name and no heading, and is slow to examine.


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: Sequence[str]
    line: int = 0  # Where it starts in a text, whose cells may have several lines.

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def clean_rows(raw: Iterator[Row]) -> list[Row]:
    rows, count = [], 0
    for row in raw:
        count += len(row.cells)
        if count > MOST_CELLS or len(row.cells) > MOST_COLUMNS:
            raise too_large()
        rows.append(row._replace(cells=[_clean_cell(cell) for cell in row.cells]))
    return [row for row in rows if row.filled and not row.cells[0].startswith(("# ", "```"))]


def wrong_format(kind: str) -> DeckgenError:
    return DeckgenError(
        _("This is {kind}. Save the list as .xlsx, as CSV or as plain text.", kind=kind)
    )


def too_large() -> DeckgenError:
    cause = _(
        "The list has over {rows} rows, {columns} columns or {cells} cells. "
        "Copy the names into a new file.",
        rows=MOST_ROWS,
        columns=MOST_COLUMNS,
        cells=MOST_CELLS,
    )
    return DeckgenError(cause)


def split_text(text: str) -> Iterator[Row]:
    """Split the text into numbered rows, at the separator that most lines have."""
    if re.match(r"\s*<(\?xml|html|table|!doctype)", text, re.I):  # Some .xls files are really so.
        raise DeckgenError(_("This is a web page or XML. Open it, and save it as .xlsx or as CSV."))
    blank = f" \n{_SEPARATORS}"
    lines = [line.rstrip(blank) for line in text.rstrip(blank).split("\n", MOST_ROWS)]
    if len(lines) > MOST_ROWS:
        raise too_large()
    if text[:5].lower().lstrip('"').startswith("sep="):  # Excel's way to say it.
        lines[0], separator = "", text.partition("=")[2][:1]
    else:
        separator = find_delimiter(text.split("\n", len(lines))[: len(lines)], _SEPARATORS)
    if _is_plain_list(lines, separator):
        last_words = [line.split()[-1] for line in lines if line.split() and not is_title(line)]
        all_have = len(last_words) > 1 and all(map(level_of, last_words))
        lines = [
            line if separator in line else _split_remark(line, separator, all_have)
            for line in lines
        ]
    start = 0
    try:
        reader = csv.reader(
            (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True
        )
        for number, cells in enumerate(reader, 1):
            # An open quotation mark would swallow the lines that follow.
            if sum(each.count('"') for each in lines[start : reader.line_num]) % 2:
                raise csv.Error
            yield Row(number, cells, start + 1)
            start = reader.line_num
    except (csv.Error, ValueError, TypeError):
        cause = _(
            "Line {number} cannot be read. Close or remove its quotation mark, or shorten it.",
            number=start + 1,
        )
        raise DeckgenError(cause) from None


def _is_level(text: str) -> bool:
    return bool(level_of(text)) or meaning_of(text).part == "level"


def _is_plain_list(lines: Sequence[str], separator: str) -> bool:
    """Return whether it is no table: the separator stands, if at all, only before a level."""
    ends = (line.partition(separator)[2] for line in lines if separator in line)
    return all(_is_level(end[:_LONGEST_CELL]) for end in ends)


def _split_remark(line: str, separator: str, all_have_levels: bool) -> str:
    """Give a column of its own to what follows a typed name: a level, or any remark."""
    line = line[: 2 * _LONGEST_CELL]
    parts = re.fullmatch(r"(.*?\S)(\s*[:=,;]\s*|\s+[-–—]\s+|\s+)(\w+)", line)
    # After one space, a capital starts a surname, such as Hard, unless all lines end so.
    if parts and _is_level(parts[3]) and (all_have_levels or parts[3].islower() or parts[2] != " "):
        return f"{parts[1]}{separator}{parts[3]}"
    parts = re.fullmatch(r'([^"]*?[^\W\d]\.?)\s*(\(.*\)|\s[-–—]\s.*)', line)
    is_heading = meaning_of(line).part or is_title(line)
    return f"{parts[1]}{separator}{parts[2]}" if parts and not is_heading else line


def _clean_cell(cell: str) -> str:
    text = " ".join(cell.strip()[: 2 * _LONGEST_CELL].split())
    if not text.isprintable():
        text = "".join(
            each for each in text if each in _JOINERS or unicodedata.category(each)[0] != "C"
        )
    text = to_nfc(text).strip()[:_LONGEST_CELL]
    return "" if text != UNSAVED and is_empty(text) else text
