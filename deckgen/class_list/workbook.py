"""Reads the rows of an Excel workbook, within limits."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Notes
from deckgen.core.reading import MEGABYTE

MOST_COLUMNS = 500
LARGEST_UNPACKED = 10 * MEGABYTE  # Of its XML. Pictures are never unpacked.

_LAST_ROW = 1_048_576  # Excel's own.
_MOST_CELLS = 5_000_000  # Formatted cells count, even if they are empty.
_OTHER_ZIPS = {  # By a file that each holds.
    "content.xml": N_("an OpenDocument file, such as .ods"),
    "Index/Document.iwa": N_("a Numbers or Pages file"),
    "xl/workbook.bin": N_("a binary Excel workbook (.xlsb)"),
    "word/document.xml": N_("a Word document"),
}


def read_workbook(data: bytes, most_rows: int, notes: Notes) -> list[tuple[int, list[str]]]:
    """Return the numbered rows of the sheet that was last shown, or else of the first with any."""
    try:
        _check_archive(ZipFile(BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):  # Of styles and the like, which are unused.
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sorted(sheets, key=lambda sheet: sheet is not book.active):
                if rows := list(_rows_of(sheet, most_rows)):
                    note = _("The sheet {name} is read.", name=quote(sheet.title))
                    hint = _("For another, save the workbook with that one showing.")
                    notes.add(f"{note} {hint}" if len(sheets) > 1 else note)
                    return rows
    except DeckgenError:
        raise
    except Exception:  # A damaged file raises errors of a dozen kinds, in zipfile and openpyxl.
        raise DeckgenError(
            _("The workbook is cut off or damaged. Save it again, as .xlsx or as CSV.")
        ) from None
    return []


def _check_archive(archive: ZipFile) -> None:
    names = archive.namelist()
    if "xl/workbook.xml" not in names:
        kind = next(
            (kind for name, kind in _OTHER_ZIPS.items() if name in names), N_("a zip archive")
        )
        raise DeckgenError(
            _("This is {kind}. Save the list as .xlsx, as CSV or as plain text.", kind=_(kind))
        )
    parts = (each for each in archive.infolist() if not each.filename.startswith("xl/media/"))
    if sum(each.file_size for each in parts) > LARGEST_UNPACKED:
        cause = N_("The workbook unpacks to over {most} MB. Copy the names into a new one.")
        raise DeckgenError(_(cause, most=LARGEST_UNPACKED // MEGABYTE))


def _rows_of(sheet: Any, most_rows: int) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    cells = 0
    for number, values in enumerate(sheet.iter_rows(max_row=_LAST_ROW, values_only=True), 1):
        cells += len(values)
        if cells > _MOST_CELLS or any(values[MOST_COLUMNS:]):
            cause = N_("The workbook has over {most} columns. Copy the names into a new one.")
            raise DeckgenError(_(cause, most=MOST_COLUMNS))
        if any(values):
            if number > most_rows:
                cause = N_("The workbook has over {most} rows. Copy the names into a new one.")
                raise DeckgenError(_(cause, most=most_rows))
            yield number, ["" if each is None else str(each) for each in values[:MOST_COLUMNS]]
