"""Where a build's files go."""

import os
import re
from pathlib import Path

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix, Run
from deckgen.core.notes import Caution, Note
from deckgen.core.writing import expanded
from deckgen.pipeline.print_run import PrintRun

_LIKE_A_FILE = re.compile(
    r"\.(ai|bmp|csv|docx?|dxf|eps|gif|html?|jpe?g|odt|png|ps|svg|tiff?|toml|txt|webp|zip)", re.I
)


def file_stem(run: PrintRun) -> str:
    """Other cards get another name, so that decks seldom take each other's place."""
    request = run.request
    parts = (
        [request.source.stem]
        if request.source
        else [run.name, *request.deal.name_parts(len(run.cards))]
    )
    if request.source or request.options.only:
        parts.append("reprint")
    if request.setup.by_hand:
        parts.append(request.setup.backing)
    return "-".join(parts)


def pdf_path(output: str | os.PathLike[str], stem: str) -> tuple[Path, list[Note]]:
    path = expanded(output)
    if path.suffix.lower() == ".pdf":
        return path, []
    if path.suffix.lower() == ".json":
        raise DeckgenError(
            "The output is the PDF, not the deck file.",
            "output",
            [Fix("output", str(path.with_suffix(".pdf")))],
        )
    return path / f"{stem}.pdf", _only_a_folder(output, Run("export images", "to get pictures"))


def export_path(output: str | os.PathLike[str]) -> tuple[Path, list[Note]]:
    path = expanded(output)
    if path.suffix.lower() in (".pdf", ".png", ".svg", ".json") and not _is_meant(output):
        raise DeckgenError(
            f"An export is a folder, and no {path.suffix} file.",
            "output",
            [Fix("output", str(path.with_suffix("")))],
        )
    return path, _only_a_folder(output)


def _only_a_folder(output: str | os.PathLike[str], *instead: Run) -> list[Note]:
    """A warning for a folder whose name looks like a file's."""
    path = expanded(output)
    if _is_meant(output) or not _LIKE_A_FILE.fullmatch(path.suffix):
        return []
    return [
        Caution(f"{path} is a folder, since deckgen writes no {path.suffix} file here.", *instead)
    ]


def _is_meant(folder: str | os.PathLike[str]) -> bool:
    return os.path.isdir(expanded(folder)) or str(folder).endswith(("/", os.sep))  # noqa: PTH112  Path's own raises on a long name.
