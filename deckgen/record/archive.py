"""Writing that loses nothing: earlier records are kept, and other people's files stay."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Notes
from deckgen.core.reading import read_bytes
from deckgen.core.writing import in_the_way, staged
from deckgen.games.table import DECKS
from deckgen.record.model import LARGEST_FILE
from deckgen.record.read import parse_record

EARLIER = "earlier-records"


def write_output(
    folder: Path, files: Mapping[str, bytes], notes: Notes, record: bytes = b""
) -> list[Path]:
    """Write the files, and return those that had other content before.

    `record` is their record. The notes say where earlier ones were kept.
    """
    with staged(folder) as scratch:
        replaced = [folder / name for name, data in files.items() if _replaces(folder / name, data)]
        for path in replaced:
            if not _is_ours(path):
                raise in_the_way(path, "is not a file that deckgen can read as its own")
        keep_records(replaced, record, scratch, notes)
        for name, data in files.items():
            (scratch / name).write_bytes(data)
    return replaced


def keep_records(replaced: Iterable[Path], successor: bytes, scratch: Path, notes: Notes) -> None:
    """Stage a copy of each record in those files that differs from its successor."""
    successor_digest = cache(partial(_fingerprint, successor))
    kept: dict[str, Path] = {}

    # A deck file comes before its PDF, so that the copy keeps any spacing done by hand.
    for path in sorted(replaced, key=lambda path: path.suffix != ".json"):
        record = _record_in(path)
        digest = "" if record == successor else _fingerprint(record)
        if digest and digest not in kept and digest != successor_digest():
            kept[digest] = _archive_record(record, digest, path, scratch)
        del record  # So that two large records are never in memory at once.
    if kept:
        notes.add(f"Kept the earlier record as {' and '.join(map(str, kept.values()))}.")


def is_record(path: Path) -> bool:
    return bool(_fingerprint(_record_in(path)))


def _archive_record(record: bytes, digest: str, source: Path, scratch: Path) -> Path:
    archive = source.parent / EARLIER
    for path in sorted(archive.glob("*.json")):
        # Earlier releases made other fingerprints, so the same bytes count under any name.
        if _contains(path, record) or (
            digest in path.name and _fingerprint(_record_in(path)) == digest
        ):
            return path
    # A kept file that has since been edited is a record of its own.
    names = (f"{source.stem[:100]}-{digest}{f'-{copy}' if copy else ''}.json" for copy in count())
    name = next(name for name in names if not os.path.lexists(archive / name))
    (scratch / EARLIER).mkdir(exist_ok=True)
    (scratch / EARLIER / name).write_bytes(record)
    return archive / name


def _replaces(path: Path, data: bytes) -> bool:
    """Return whether writing the data would replace a non-empty file with other content."""
    return path.is_file() and path.stat().st_size > 0 and not _contains(path, data)


def _contains(path: Path, data: bytes) -> bool:
    """Compare a file with the data by checksum, so that a large one is never in memory twice."""
    if not path.is_file() or path.stat().st_size != len(data):
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest() == hashlib.sha256(data).digest()


def _is_ours(path: Path) -> bool:
    if path.suffix.lower() == ".json":
        return is_record(path)
    from deckgen.record.provenance import examine_pdf, is_our_picture

    return is_our_picture(path) if path.suffix.lower() == ".png" else examine_pdf(path, 0).ours


def _record_in(path: Path) -> bytes:
    if path.suffix.lower() == ".pdf":
        from deckgen.record.provenance import examine_pdf

        return examine_pdf(path, LARGEST_FILE).record
    try:
        return read_bytes(path, LARGEST_FILE) if path.suffix.lower() == ".json" else b""
    except DeckgenError:
        return b""


def _fingerprint(record: bytes) -> str:
    """Hash a record's content, however it is spaced. Return "" for what is no record.

    A record with a mistake in it is still a record, so one card that deckgen knows is enough.
    """
    try:
        document = parse_record(record, _digest_entry)
    except DeckgenError:
        return ""
    cards = document.get("cards")
    if not isinstance(cards, list) or not any(isinstance(card, _CardDigest) for card in cards):
        return ""
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()[:12]


def _digest_entry(table: dict[str, Any]) -> object:
    """Replace a card or a placement with its checksum. As dicts, a large deck's take 70 MiB."""
    if "cards" in table or not table.keys() & {"id", "side"}:
        return table
    digest = hashlib.sha256(json.dumps(table, sort_keys=True).encode()).hexdigest()
    is_card = "id" in table and str(table.get("deck")).lower() in DECKS
    return _CardDigest(digest) if is_card else digest


class _CardDigest(str):
    """The checksum of a card that deckgen knows."""
