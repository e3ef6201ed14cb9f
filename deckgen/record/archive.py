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
from deckgen.core.reading import decode, read_bytes
from deckgen.core.writing import OTHER_OUTPUT, staged
from deckgen.games.table import DECKS
from deckgen.record.model import LARGEST_FILE
from deckgen.record.read import parse_record

EARLIER = "earlier-records"


def write_output(
    folder: Path, files: Mapping[str, bytes], notes: Notes, record: bytes = b""
) -> None:
    """Write the files, of which `record` is the record, and say where earlier ones were kept."""
    with staged(folder) as scratch:
        changing = [folder / name for name, data in files.items() if _changes(folder / name, data)]
        for path in changing:
            if not _is_ours(path):
                raise DeckgenError(
                    f"{path} is not a file that deckgen can read as its own, so it stays. Move it.",
                    "output",
                    [OTHER_OUTPUT],
                )
        keep_records(changing, record, scratch, notes)
        for name, data in files.items():
            (scratch / name).write_bytes(data)


def keep_records(going: Iterable[Path], successor: bytes, scratch: Path, notes: Notes) -> None:
    """Stage a copy of each record in those files that differs from its successor."""
    next_mark = cache(partial(_fingerprint, successor))
    kept: dict[str, Path] = {}

    def keep_if_new(path: Path) -> None:
        record = _record_in(path)
        mark = "" if record == successor else _fingerprint(record)
        if mark and mark not in kept and mark != next_mark():
            kept[mark] = _keep(record, mark, path, scratch)

    # A deck file comes before its PDF, so that the copy keeps any spacing done by hand.
    for path in sorted(going, key=lambda path: path.suffix != ".json"):
        keep_if_new(path)
    if kept:
        notes.add(f"Kept the earlier record as {' and '.join(map(str, kept.values()))}.")


def is_record(path: Path) -> bool:
    return bool(_fingerprint(_record_in(path)))


def _keep(record: bytes, mark: str, source: Path, scratch: Path) -> Path:
    shelf = source.parent / EARLIER
    for path in sorted(shelf.glob("*.json")):
        # Earlier releases made other marks, so the same bytes count under any name.
        if _has(path, record) or (mark in path.name and _fingerprint(_record_in(path)) == mark):
            return path
    # A kept file that has since been edited is a record of its own.
    names = (f"{source.stem[:100]}-{mark}{f'-{copy}' if copy else ''}.json" for copy in count())
    name = next(name for name in names if not os.path.lexists(shelf / name))
    (scratch / EARLIER).mkdir(exist_ok=True)
    (scratch / EARLIER / name).write_bytes(record)
    return shelf / name


def _changes(path: Path, data: bytes) -> bool:
    """Whether a file with something in it is there, and is about to become another."""
    return path.is_file() and path.stat().st_size > 0 and not _has(path, data)


def _has(path: Path, data: bytes) -> bool:
    """By checksum, so that a large file is never in memory twice."""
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
    """The same for the same content, however it is spaced. Empty for what is no record.

    A record with a mistake in it is still a record, so one card that deckgen knows is enough.
    """
    try:
        document = parse_record(decode(record, "", Notes()), _in_brief)
    except DeckgenError:
        return ""
    cards = document.get("cards")
    if not isinstance(cards, list) or not any(isinstance(card, _Card) for card in cards):
        return ""
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()[:12]


def _in_brief(table: dict[str, Any]) -> object:
    """A card or a placement as its checksum. As tables, a large deck's take 70 MiB."""
    if "cards" in table or not table.keys() & {"id", "side"}:
        return table
    digest = hashlib.sha256(json.dumps(table, sort_keys=True).encode()).hexdigest()
    return _Card(digest) if _is_card(table) else digest


class _Card(str):
    """What stands for a card that deckgen knows."""


def _is_card(card: dict[str, Any]) -> bool:
    return "id" in card and str(card.get("deck")).lower() in DECKS
