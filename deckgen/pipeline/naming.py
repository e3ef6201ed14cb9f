"""Where a build's files go."""

import hashlib
import os
import re
from pathlib import Path

from deckgen.core.english import plural
from deckgen.core.errors import DeckgenError
from deckgen.core.writing import expanded
from deckgen.pipeline.options import DEFAULTS, Options
from deckgen.pipeline.print_run import PrintRun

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
    options, parts = run.options, [run.name]
    if (seed := run.record.seed) != DEFAULTS["seed"]:
        safe = re.fullmatch(r"[a-z0-9_-]{1,24}", seed)
        digest = hashlib.sha256(seed.encode(errors="surrogatepass")).hexdigest()[:8]
        parts.append(seed if safe else digest)
    if options.count is not None:
        parts.append(plural(len(run.record.cards), "card").replace(" ", "-"))
    if options.difficulty != DEFAULTS["difficulty"]:
        parts.append(options.difficulty)
    if options.from_file is not None:
        parts = [Path(options.from_file).stem]
    if options.from_file is not None or options.only:
        parts.append("reprint")
    if options.layout in ("fronts", "backs"):
        parts.append(options.layout)
    return "-".join(parts)


def pdf_path(options: Options, stem: str) -> Path:
    output = expanded(options.output)
    if output.suffix.lower() == ".pdf":
        return output
    if output.suffix.lower() == ".json":
        raise DeckgenError(
            f"-o names the PDF, not the deck file. Use {output.with_suffix('.pdf')}.", "output"
        )
    instead = "Give -o a .pdf file or a folder; for pictures, run deckgen export images."
    return folder_path(options.output, instead) / f"{stem}.pdf"


def folder_path(output: str | os.PathLike[str], instead: str) -> Path:
    """A folder to write to. A name like a file's is a mistake, unless it ends in a slash."""
    path = expanded(output)
    meant = os.path.isdir(path) or str(output).endswith(("/", os.sep))  # noqa: PTH112  Path's own raises on a long name.
    if path.suffix.lower() in _FILE_ENDINGS and not meant:
        raise DeckgenError(f"deckgen writes no {path.suffix} file here. {instead}", "output")
    return path
