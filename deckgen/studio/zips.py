"""An edition or an export as one file, for a front end that hands it over."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from deckgen.commands.deck import Deck
from deckgen.core.errors import DeckgenError, quote
from deckgen.core.fixes import Fix, key_of
from deckgen.core.notes import Note
from deckgen.games.roles import palette_file
from deckgen.options.settings import FORMAT, USUAL_FILE
from deckgen.options.table import SPECS, non_default, stored_in, texts_of
from deckgen.pipeline.request import Request

PALETTE_FILE = "palette.toml"
_ADVICE_FILE = "what-next.txt"
_ABOUT = "# Run deckgen build in this folder to print the edition, or deckgen studio to change it."


def edition_zip(request: Request) -> bytes:
    """A folder in which `deckgen build` writes the same bytes as the request gives."""
    texts = texts_of(request.given) | {"colour": (), "colour_name": (), "palette": PALETTE_FILE}
    settings = {"format": FORMAT, **non_default(texts, "build")}
    files = {PALETTE_FILE: palette_file(request.palette)}
    for option in stored_in("files"):
        # Under the names that the record has, since the record is part of the PDF.
        for name, data in request.files[option]:
            if files.setdefault(name, data) != data:
                fix = Fix(option, kind="a file of another name as")
                raise DeckgenError(f"Two different files are called {quote(name)}.", option, [fix])
        if names := [each.name for each in request.files[option]]:
            settings[option] = names if SPECS[option].repeats else names[0]
    lines = (f"{key_of(name)} = {_in_toml(value)}" for name, value in settings.items())
    return _zipped("edition", {USUAL_FILE.name: "\n".join((_ABOUT, *lines, "")).encode(), **files})


def export_zip(
    deck: Deck, kind: str, choices: Mapping[str, Any], word: Callable[[Note], str]
) -> tuple[str, bytes]:
    """The folder's name, and the zip. What the export says goes into it too, put in `word`s."""
    with TemporaryDirectory() as scratch:
        done = Deck(replace(deck._request, output=scratch), deck.cards).export(kind, **choices)
        files = {path.name: path.read_bytes() for path in done.files}
    said = (
        word(note).replace(str(done.folder), "this folder") for note in (*done.notes, *done.advice)
    )
    files[_ADVICE_FILE] = "".join(f"{line}\n" for line in said).encode()
    return done.folder.name, _zipped(done.folder.name, files)


def _in_toml(value: object) -> str:
    """TOML reads JSON's values. What cannot be seen is escaped, so that it is read back intact."""
    spelled = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in spelled)


def _zipped(folder: str, files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same files give the same zip."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(f"{folder}/{name}")
            entry.create_system = 3  # Unix, whose file modes these are. Windows would write 0.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return buffer.getvalue()
