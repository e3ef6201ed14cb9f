"""The files that make an edition one's own, and finding them again for a reprint."""

import os
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

from deckgen.core.errors import DeckgenError, blame, quote
from deckgen.core.fixes import Fix
from deckgen.core.reading import MEGABYTE
from deckgen.core.supplied import Supplied, read_supplied
from deckgen.options.table import Options
from deckgen.record.model import Mention, Record

LIMITS = {"font": 64 * MEGABYTE, "logo": 20 * MEGABYTE, "text": MEGABYTE}
MOST_FONTS = 20

Files = Mapping[str, Sequence[Supplied]]  # By option.


def supplied_files(options: Options, earlier: Record | None, source: Path | None) -> Files:
    """Those that the options name, and else those that the record does."""
    files = {}
    for option, limit in LIMITS.items():
        value = getattr(options, option)
        paths = value if isinstance(value, tuple) else [value] if value else []
        with blame(option):
            if len(paths) > MOST_FONTS:
                raise DeckgenError(f"Give at most {MOST_FONTS} fonts. Three weights are used.")
            files[option] = tuple(read_supplied(Path(path), limit) for path in paths)
            if not paths and earlier:
                files[option] = tuple(
                    _find(option, each, source) for each in earlier.files.get(option, ())
                )
    return files


def mentions(files: Files) -> dict[str, list[Mention]]:
    return {
        option: [Mention(each.name, each.checksum) for each in supplied]
        for option, supplied in files.items()
        if supplied
    }


def _find(option: str, wanted: Mention, source: Path | None) -> Supplied:
    """In the working folder, beside the record, or up to two folders above it."""
    folders = [Path(), *source.expanduser().absolute().parents[:3]] if source else []
    problem = "cannot be found"
    for folder, name in product(folders, (wanted.name, Path(wanted.name).name)):
        if os.path.isfile(folder / name):  # noqa: PTH113  Path's own raises on a long name.
            found = read_supplied(folder / name, LIMITS[option])
            if found.checksum == wanted.sha256:
                return Supplied(wanted.name, found.data)
            problem = "has changed since"
    raise DeckgenError(
        f"These cards were printed with the {option} file {quote(wanted.name)}, which {problem}.",
        fixes=[Fix(option, kind="that file, or another, as")],
    )
