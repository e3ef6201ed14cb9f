"""Reading users' files, however their editor saved them."""

import codecs
import json
import math
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from deckgen.core.errors import DeckgenError, quote
from deckgen.core.notes import Caution, Notes

MEGABYTE = 1_000_000


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise DeckgenError(f"Cannot read the file ({reason}). Check its name and folder.") from None
    return within_limit(data, limit)


def within_limit(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        raise DeckgenError(
            f"The file is over the limit of {limit // MEGABYTE} MB. Use a smaller one."
        )
    return data


def decode(data: bytes, name: str, notes: Notes) -> str:
    """A user's file as text with plain line ends. One that is not Unicode gets a warning."""
    from charset_normalizer import from_bytes  # Slow to import, and a plain build reads no file.

    data = data.removeprefix(codecs.BOM_UTF8)
    # Given a free choice, the library reads a short list of Western names as Arabic or Chinese.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    # Its own ranking would prefer Windows-1252 to valid UTF-8 that has many soft hyphens or signs.
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None:
        raise DeckgenError(
            "The file is neither Unicode nor Windows-1252 text, or it is cut off. "
            "Save it again as UTF-8."
        )
    if match.encoding == "cp1252":
        notes.add(
            Caution(
                f"{name} is not UTF-8 throughout, so all of it was read as Windows-1252. "
                "If any accent comes out wrong, type it again and save the file as UTF-8."
            )
        )
    return str(match).lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def composed(text: str) -> str:
    """Accents as single characters. macOS writes them apart, which the font would misplace."""
    return unicodedata.normalize("NFC", text)


def parse_toml(text: str) -> dict[str, Any]:
    try:
        # Text pasted from a web page brings no-break spaces, which TOML does not count as blanks.
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
    except ValueError as error:
        raise DeckgenError(
            f'Not valid TOML: {error}. Write each line as key = "value", with straight quotes.'
        ) from None
    except RecursionError:
        raise DeckgenError("The file is nested too deeply. Use plain key = value lines.") from None


def plain_key(key: str) -> str:
    """A key in its one spelling: `Back_Offset` is `back-offset`, and `color` is `colour`."""
    return re.sub(r"[_\s]", "-", key.strip().lower()).replace("color", "colour")


def plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in table.items():
        if plain_key(key) in result:
            raise DeckgenError(f"The key {quote(key)} is given twice. Remove one.")
        result[plain_key(key)] = value
    return result


def line_of(text: str, *keys: str) -> str:
    """Where a TOML key stands, as `line 4`. Each key is sought from the one before it on."""
    lines = [line.lower().replace("_", "-").replace("color", "colour") for line in text.split("\n")]
    found = 0
    for key in keys:
        pattern = re.compile(rf"(?:^|[\[{{,.])[\s\"']*{re.escape(key)}[\s\"']*[=\].]")
        hits = (
            number
            for number in range(found, len(lines))
            if not lines[number].lstrip().startswith("#") and pattern.search(lines[number])
        )
        found = next(hits, found)
    return f"line {found + 1}"


def check_format(version: object, newest: int) -> None:
    """Refuse a file from a later release, which might lose something if it were read."""
    spelled = re.fullmatch(r"([1-9]\d{0,8})(\.0)?", str(version))
    if not spelled:
        raise DeckgenError(f"The format {quote(version)} is not a version. Set format to {newest}.")
    if int(spelled[1]) > newest:
        raise DeckgenError(
            f"The file has format {version}, and this deckgen reads up to {newest}. "
            "Upgrade deckgen."
        )
