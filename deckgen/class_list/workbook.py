"""Reads an Excel workbook as the teacher sees it, within limits."""

import warnings
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from deckgen.class_list.table import (
    MOST_CELLS,
    MOST_ROWS,
    UNSAVED,
    Row,
    clean_rows,
    too_large,
    wrong_format,
)
from deckgen.core.errors import DeckgenError, abridge, quote
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Notes
from deckgen.core.reading import MEGABYTE

LARGEST_UNPACKED = 10 * MEGABYTE  # Of its XML. Pictures are never unpacked.

_MOST_TAGS = (
    4 * MOST_CELLS
)  # In any one part. A filled cell has four to six, and an empty one has one.
_OTHER_ZIPS = {  # By a file that each holds.
    "content.xml": N_("an OpenDocument file, such as .ods"),
    "Index/Document.iwa": N_("a Numbers or Pages file"),
    "xl/workbook.bin": N_("a binary Excel workbook (.xlsb)"),
    "word/document.xml": N_("a Word document"),
}


class _SheetParser(WorkSheetParser):
    """openpyxl's public readers either omit what is hidden or merged, or build every cell."""

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        has_formula = element.find(FORMULA_TAG) is not None
        if cell["data_type"] == "e":
            cell["value"] = None
        elif has_formula and cell["value"] is None and cell["data_type"] != "str":
            cell["value"] = UNSAVED
        return cell


def read_workbook(data: bytes, notes: Notes) -> list[Row]:
    """Return the rows of the sheet that was last shown, or else of the first that has any."""
    try:
        _check_archive(ZipFile(BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):  # Of styles and the like, which are unused.
            book = load_workbook(BytesIO(data), read_only=True, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sorted(sheets, key=lambda sheet: sheet is not book.active):
                if rows := clean_rows(_visible_rows(sheet)):
                    notes.add(_("The sheet {name} is read.", name=quote(sheet.title)))
                    if others := [quote(each.title) for each in sheets if each is not sheet]:
                        text = N_("For {sheets}, save the workbook with that sheet showing.")
                        notes.add(_(text, sheets=abridge(others, 10)))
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
        kinds = (kind for name, kind in _OTHER_ZIPS.items() if name in names)
        kind = next(kinds, N_("a zip archive"))
        raise wrong_format(_(kind))
    parts = [each for each in archive.infolist() if not each.filename.startswith("xl/media/")]
    if sum(each.file_size for each in parts) > LARGEST_UNPACKED:
        cause = N_("The workbook unpacks to over {most} MB. Copy the names into a new one.")
        raise DeckgenError(_(cause, most=LARGEST_UNPACKED // MEGABYTE))
    if any(archive.read(each).count(b"<") > _MOST_TAGS for each in parts):
        raise too_large()
    if b"purl.oclc.org/ooxml" in archive.read("xl/workbook.xml"):
        raise wrong_format(_("a Strict Open XML workbook"))


def _visible_rows(sheet: Any) -> Iterator[Row]:
    parser: Any = _SheetParser(sheet._get_source(), sheet._shared_strings, data_only=True)
    rows: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for number, cells in parser.parse():
        for cell in cells:
            if cell["value"] is not None:
                rows[number][cell["column"]] = unescape(str(cell["value"]))
    last = max(rows, default=0)
    merged = [each for each in getattr(parser.merged_cells, "mergeCell", ()) if each.min_row < last]
    if last > MOST_ROWS or sum(min(each.size["rows"], last) for each in merged) > MOST_CELLS:
        raise too_large()
    for each in merged:  # Only downwards, since across a row it is still one value.
        for number in range(each.min_row, min(each.max_row, last)):
            rows[number + 1][each.min_col] = rows[each.min_row].get(each.min_col, "")
    hidden = [each for each in parser.column_dimensions.values() if _is_hidden(each)]
    unseen = {column for each in hidden for column in range(int(each["min"]), int(each["max"]) + 1)}
    for number, row in sorted(rows.items()):
        if row and not _is_hidden(parser.row_dimensions.get(str(number), {})):
            seen = ["" if each in unseen else row.get(each, "") for each in range(1, max(row) + 1)]
            yield Row(number, seen, number)


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("hidden") in ("1", "true")
