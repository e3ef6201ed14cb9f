"""An export's folder: replaced as a whole, and never at the cost of a file that is not ours."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deckgen.core.errors import DeckgenError
from deckgen.core.writing import OTHER_OUTPUT, staged
from deckgen.record.archive import is_record

DECK_FILE = "deck.json"
MANIFEST = ".deckgen-export"  # Names and checksums of what the last export wrote here.


@contextmanager
def export_folder(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder whose files take the place of the last export's."""
    listed: dict[str, object] = {}
    with staged(folder, replacing=listed) as scratch:
        listed |= _listed(folder)  # Only now can no other export change it.
        present = {path.name: path for path in folder.iterdir() if path.is_file()}
        for name in sorted(listed.keys() & present.keys()):
            if _checksum(present[name]) != listed[name] and not _is_kept(present[name]):
                raise _in_the_way(present[name], "has changed since deckgen wrote it")
        yield scratch
        fresh = {path.name: _checksum(path) for path in sorted(scratch.iterdir()) if path.is_file()}
        for name in fresh:
            # A file equal to the new one loses nothing by being replaced.
            same = name in present and _checksum(present[name]) == fresh[name]
            if (
                name not in listed
                and not same
                and os.path.lexists(folder / name)
                and not _is_kept(folder / name)
            ):
                raise _in_the_way(folder / name, "is not from an earlier export")
        (scratch / MANIFEST).write_bytes(json.dumps(fresh, indent=0).encode())


def _is_kept(path: Path) -> bool:
    """A record is never in the way, even after an edit: it moves to the earlier records."""
    return path.name == DECK_FILE and is_record(path)


def _in_the_way(path: Path, reason: str) -> DeckgenError:
    return DeckgenError(f"{path} {reason}, so it stays. Move it.", "output", [OTHER_OUTPUT])


def _listed(folder: Path) -> dict[str, object]:
    try:
        listed = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    if not isinstance(listed, dict):
        return {}
    # Only plain names count, so that an edited list cannot reach outside the folder.
    return {name: checksum for name, checksum in listed.items() if Path(name).name == name}


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
