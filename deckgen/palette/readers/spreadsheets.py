"""Colours in CSV or TSV, as spreadsheets save them."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import StringIO

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import N_, _
from deckgen.core.reading import find_delimiter
from deckgen.palette.model import Swatch

HEADER = r'(?im)[;,\t] ?"?hex\b[\w ]{0,9}"?([;,\t]|$)|^"?hex"?[;,\t]|\br[;,\t]g[;,\t]b\b'

_VALUE = re.compile(r"#\w+|[0-9a-f]{6}|\w+\(.*\)", re.I)
_CHANNELS = {
    "rgb": (("r", "g", "b"), ("red", "green", "blue")),
    "cmyk": (("c", "m", "y", "k"), ("cyan", "magenta", "yellow", "black")),
}


def read_spreadsheet(text: str) -> Iterator[Swatch]:
    """Read the colours, which may come after titles, empty rows and a header."""
    delimiter = find_delimiter(text.split("\n"), "\t;,")
    rows = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    header: list[str] = []
    try:
        for row in rows:
            cells = [cell.strip().lstrip("'") for cell in row]
            words = [cell.lower() for cell in cells]
            if _value_columns(words) and not any(map(_VALUE.fullmatch, cells)):
                header = words
            elif any(cells):
                yield from _read_row(cells, header, _("line {number}", number=rows.line_num))
    except csv.Error as error:
        cause = N_("line {number}: Not CSV ({error}). Save it again.")
        raise DeckgenError(_(cause, number=rows.line_num, error=error)) from None


def _value_columns(header: Sequence[str]) -> tuple[str, list[int]] | None:
    for column, title in enumerate(header):
        if re.search(r"\bhex", title) and len(title) < 16:
            return "hex", [column]
    for function, spellings in _CHANNELS.items():
        for titles in spellings:
            if set(titles) <= set(header):
                return function, list(map(header.index, titles))
    return None


def _read_row(cells: list[str], header: Sequence[str], place: str) -> Iterator[Swatch]:
    cells += [""] * (len(header) - len(cells))
    function, columns = _value_columns(header) or ("", [])
    columns = columns or [column for column, cell in enumerate(cells) if _VALUE.fullmatch(cell)]
    texts = (cell for column, cell in enumerate(cells) if column not in columns)
    name = next((cell for cell in texts if re.search(r"[^\W\d]", cell)), "")
    name = cells[header.index("name")] if "name" in header else name
    values = [cells[column] for column in columns if cells[column]]
    if function in _CHANNELS and values:
        values = [f"{function}({' '.join(values).replace(',', '.')})"]
    elif function:
        # A spreadsheet takes 001122 for a number, and drops its zeros.
        values = [value.zfill(6) if value.isdecimal() else value for value in values]
    # Beside a name, several values are one colour in several notations.
    for value in values[:1] if name else values:
        yield Swatch(value, name, place)
