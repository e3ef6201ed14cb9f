"""Where a build's files go."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import CommandFix, Fix, Notes, WarningNote
from deckgen.core.writing import output_path
from deckgen.games.table import Card
from deckgen.pipeline.cards import name_of
from deckgen.pipeline.request import Request

_FILE_SUFFIX = re.compile(
    r"\.(ai|bmp|csv|docx?|dxf|eps|gif|html?|jpe?g|odt|png|ps|svg|tiff?|toml|txt|webp|zip)", re.I
)


def file_stem(request: Request, cards: Sequence[Card]) -> str:
    """Name a build's files. Other cards get another name, so that few replace each other."""
    if request.options.from_file is None:
        parts = [name_of(cards), *request.deal.name_parts(len(cards))]
    else:
        parts = [Path(request.options.from_file).stem]
    if request.options.from_file or request.options.only:
        parts.append("reprint")
    if request.setup.by_hand:
        parts.append(request.setup.layout)
    return "-".join(parts)


def pdf_path(output: str | os.PathLike[str], stem: str, notes: Notes) -> Path:
    path = output_path(output)
    if path.suffix.lower() == ".pdf":
        return path
    if path.suffix.lower() == ".json":
        raise DeckgenError(
            "The output is the PDF, not the deck file.",
            "output",
            [Fix("output", str(path.with_suffix(".pdf")))],
        )
    _warn_if_named_like_a_file(output, notes, CommandFix("export images", "to get pictures"))
    return path / f"{stem}.pdf"


def export_path(output: str | os.PathLike[str], notes: Notes) -> Path:
    path = output_path(output)
    if path.suffix.lower() in (".pdf", ".png", ".svg", ".json") and not _is_explicit_folder(output):
        raise DeckgenError(
            f"An export is a folder, and no {path.suffix} file.",
            "output",
            [Fix("output", str(path.with_suffix("")))],
        )
    _warn_if_named_like_a_file(output, notes)
    return path


def _warn_if_named_like_a_file(
    output: str | os.PathLike[str], notes: Notes, *fixes: CommandFix
) -> None:
    path = output_path(output)
    if _FILE_SUFFIX.fullmatch(path.suffix) and not _is_explicit_folder(output):
        cause = f"{path} is a folder, since deckgen writes no {path.suffix} file here."
        notes.add(WarningNote(cause, *fixes))


def _is_explicit_folder(folder: str | os.PathLike[str]) -> bool:
    return os.path.isdir(output_path(folder)) or str(folder).endswith(("/", os.sep))  # noqa: PTH112  Path's own raises on a long name.
