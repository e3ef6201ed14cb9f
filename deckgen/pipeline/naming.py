"""Where a build's files go."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from deckgen.core.english import plural
from deckgen.core.errors import DeckgenError
from deckgen.core.writing import expanded
from deckgen.pipeline.options import DEFAULTS
from deckgen.pipeline.print_run import PrintRun
from deckgen.pipeline.request import Request

_FILE_ENDINGS = frozenset(
    [
        ".ai",
        ".bmp",
        ".csv",
        ".doc",
        ".docx",
        ".dxf",
        ".eps",
        ".gif",
        ".htm",
        ".html",
        ".jpeg",
        ".jpg",
        ".json",
        ".odt",
        ".pdf",
        ".png",
        ".ps",
        ".svg",
        ".tif",
        ".tiff",
        ".toml",
        ".txt",
        ".webp",
        ".zip",
    ]
)


def file_stem(run: PrintRun) -> str:
    """Other cards get another name, so that decks seldom take each other's place."""
    request = run.request
    parts = (
        [request.source.stem]
        if request.source
        else [run.name, *deal_parts(request, len(run.cards))]
    )
    if request.source or request.only:
        parts.append("reprint")
    if request.setup.backing in ("fronts", "backs"):
        parts.append(request.setup.backing)
    return "-".join(parts)


def deal_parts(request: Request, cards: int) -> Iterator[str]:
    seed, deal = request.seed, request.deal
    if seed != DEFAULTS["seed"]:
        digest = hashlib.sha256(seed.encode(errors="surrogatepass")).hexdigest()[:8]
        yield seed if re.fullmatch(r"[a-z0-9_-]{1,24}", seed) else digest
    if deal and deal.count is not None:
        yield plural(cards, "card").replace(" ", "-")
    if deal and deal.difficulty != DEFAULTS["difficulty"]:
        yield deal.difficulty
    if deal and deal.arrangement != DEFAULTS["arrangement"]:
        yield deal.arrangement
    if deal and deal.sets != DEFAULTS["set"]:
        yield f"set-{deal.sets.lower()}"


def pdf_path(output: str, stem: str) -> Path:
    path = expanded(output)
    if path.suffix.lower() == ".pdf":
        return path
    if path.suffix.lower() == ".json":
        raise DeckgenError(
            f"-o names the PDF, not the deck file. Use {path.with_suffix('.pdf')}.", "output"
        )
    instead = "Give -o a .pdf file or a folder; for pictures, run deckgen export images."
    return folder_path(output, instead) / f"{stem}.pdf"


def folder_path(output: str | os.PathLike[str], instead: str) -> Path:
    """A folder to write to. A name like a file's is a mistake, unless it ends in a slash."""
    path = expanded(output)
    meant = os.path.isdir(path) or str(output).endswith(("/", os.sep))  # noqa: PTH112  Path's own raises on a long name.
    if path.suffix.lower() in _FILE_ENDINGS and not meant:
        raise DeckgenError(f"deckgen writes no {path.suffix} file here. {instead}", "output")
    return path
