"""The settings file, which keeps build options so that they are typed once."""

from pathlib import Path
from typing import Any

from deckgen.core.errors import DeckgenError, error_context, unknown_name
from deckgen.core.notes import Notes, key_of
from deckgen.core.reading import (
    MEGABYTE,
    check_format,
    decode,
    find_line,
    normalise_keys,
    parse_toml,
    read_bytes,
)
from deckgen.options.fields import Parsed, switch
from deckgen.options.table import SPECS, Layer
from deckgen.palette.load import is_palette_path

FORMAT = 1
DEFAULT_FILE = Path("deckgen.toml")

_NAMES = {key_of(name): name for name in SPECS}


def read_settings(path: Path, notes: Notes) -> Layer:
    """Read a settings file. Its paths count from its own folder."""
    with error_context(place=str(path)):
        layer = parse_settings(decode(read_bytes(path, MEGABYTE), str(path), notes))
    for name, parsed in layer.items():
        if SPECS[name].is_path or name == "palette":
            resolved = _resolve_paths(name, parsed.value, path.expanduser().parent)
            layer[name] = Parsed(resolved, resolved)
    return layer


def parse_settings(text: str) -> Layer:
    table = normalise_keys(parse_toml(text))
    check_format(table.pop("format", FORMAT), FORMAT)
    layer: Layer = {}
    for key, value in table.items():
        with error_context(place=find_line(text, key)):
            name, parsed = _parse_entry(key, value)
            if name in layer:
                raise DeckgenError(f"{key_of(name)} is set twice. Remove one.")
        layer[name] = parsed
    return {name: parsed for name, parsed in layer.items() if parsed.value != ()}


def _parse_entry(key: str, value: object) -> tuple[str, Parsed]:
    positive = _NAMES.get(key.removeprefix("no-"))
    if key.startswith("no-") and positive and not SPECS[positive].metavar:
        return positive, SPECS[positive].parse(not switch(value))
    if key not in _NAMES:
        raise unknown_name("key", key, _NAMES)
    return _NAMES[key], SPECS[_NAMES[key]].parse(value)


def _resolve_paths(name: str, value: Any, folder: Path) -> Any:
    if isinstance(value, tuple):
        return tuple(_resolve_paths(name, each, folder) for each in value)
    if name == "picture":
        place, _, path = value.partition("=")
        return f"{place}={_resolve_paths('', path, folder)}"
    if not value or value.startswith("~"):
        return value
    resolved = str(folder / value)
    # A palette may also be a name, a list or a URL.
    is_file = name != "palette" or (not value.startswith("http") and is_palette_path(resolved))
    return resolved if is_file else value
