"""An export's folder: replaced as a whole, and never at the cost of a file that is not ours."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deckgen.core.writing import in_the_way, staged
from deckgen.record.archive import is_record

DECK_FILE = "deck.json"
MANIFEST = ".deckgen-export"  # Names and checksums of what the last export wrote here.


@contextmanager
def export_folder(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder whose files take the place of the last export's.

    The old files go before the manifest changes, and the new ones come after. So wherever an export
    is killed, the manifest covers what is there. The record is only ever renamed over, not deleted.
    """
    stale: list[str] = []
    with staged(folder, replacing=stale, first=[DECK_FILE]) as scratch:
        manifest = _read_manifest(folder)  # Only now can no other export change it.
        stale += manifest.keys() - {DECK_FILE}
        present = {path.name: path for path in folder.iterdir() if path.is_file()}
        for name in sorted(manifest.keys() & present.keys()):
            if _checksum(present[name]) != manifest[name] and not _is_archivable(present[name]):
                raise in_the_way(present[name], "has changed since deckgen wrote it")
        yield scratch
        checksums = {
            path.name: _checksum(path) for path in sorted(scratch.iterdir()) if path.is_file()
        }
        for name in checksums:
            # A file equal to the new one loses nothing by being replaced.
            same = name in present and _checksum(present[name]) == checksums[name]
            if name in manifest or same:
                continue
            if os.path.lexists(folder / name) and not _is_archivable(folder / name):
                raise in_the_way(folder / name, "is not from an earlier export")
        (scratch / MANIFEST).write_bytes(json.dumps(checksums, indent=0).encode())


def _is_archivable(path: Path) -> bool:
    """Return whether it is a record, which moves to the earlier records even after an edit."""
    return path.name == DECK_FILE and is_record(path)


def _read_manifest(folder: Path) -> dict[str, object]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    if not isinstance(manifest, dict):
        return {}
    # Only plain names count, so that an edited list cannot reach outside the folder.
    return {name: checksum for name, checksum in manifest.items() if Path(name).name == name}


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
