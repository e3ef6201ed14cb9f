"""The settings file, which keeps build options so that they are typed once."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from deckgen.core.errors import DeckgenError, blame, unknown
from deckgen.core.fixes import key_of
from deckgen.core.notes import Note
from deckgen.core.reading import (
    MEGABYTE,
    check_format,
    decode,
    line_of,
    parse_toml,
    plain_keys,
    read_bytes,
)
from deckgen.options.fields import switch
from deckgen.options.table import SPECS, recorded_as
from deckgen.palette.load import names_a_file

FORMAT = 1
USUAL_FILE = Path("deckgen.toml")

_NAMES = {key_of(name): name for name in SPECS}


def read_settings(path: Path, notes: list[Note]) -> dict[str, Any]:
    """The file's options, by field name. Its paths count from its own folder."""
    with blame(place=str(path)):
        text = decode(read_bytes(path, MEGABYTE), str(path), notes)
        table = plain_keys(parse_toml(text))
        check_format(table.pop("format", FORMAT), FORMAT)
        values = {}
        for key, value in table.items():
            with blame(place=line_of(text, key)):
                name, value = _entry(key, value)
                if name in values:
                    raise DeckgenError(f"{key_of(name)} is set twice. Remove one.")
            values[name] = _located(name, value, path.expanduser().parent)
    return values


def merged(settings: Mapping[str, Any], flags: Mapping[str, Any]) -> dict[str, Any]:
    """Flags win, also over settings that would pull the other way."""
    overruled: list[str] = []
    if "from_file" in flags:
        # A replacement card must match the deck that it joins.
        overruled += ["deck", *recorded_as("deal", "look", "file")]
    if flags.keys() & recorded_as("deal"):
        overruled.append("from_file")
    if "only" in flags:
        overruled += ["box", "sleeves", "tokens"]  # A few replacement cards need none of their own.
    if "palette" in flags:
        overruled += ["colour", "colour_name"]
    values = {name: value for name, value in settings.items() if name not in overruled}
    for name, value in flags.items():
        # --colour changes one slot, so the file's other slots still count.
        adds = name in ("colour", "colour_name")
        values[name] = (*values.get(name, ()), *value) if adds else value
    return values


def _entry(key: str, value: object) -> tuple[str, Any]:
    positive = _NAMES.get(key.removeprefix("no-"))
    if key.startswith("no-") and positive and not SPECS[positive].metavar:
        return positive, not switch(value)
    if key not in _NAMES:
        raise unknown("key", key, _NAMES)
    return _NAMES[key], SPECS[_NAMES[key]].read(value)


def _located(name: str, value: Any, folder: Path) -> Any:
    if isinstance(value, tuple) and SPECS[name].is_path:
        return tuple(_located(name, each, folder) for each in value)
    if not isinstance(value, str) or not value or value.startswith("~"):
        return value
    located = str(folder / value)
    # A palette may also be a name, a list or an address.
    is_palette_file = name == "palette" and not value.startswith("http") and names_a_file(located)
    return located if SPECS[name].is_path or is_palette_file else value
