"""The settings file, which keeps build options so that they are typed once."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from deckgen.core.errors import DeckgenError, error_context, unknown_name
from deckgen.core.i18n import N_, _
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
from deckgen.options.fields import switch
from deckgen.options.parsers import FIGURES
from deckgen.options.table import OPTIONS, Options, given_in
from deckgen.palette.load import is_palette_path

FORMAT = 1
DEFAULT_FILE = Path("deckgen.toml")

_NAMES = {key_of(name): name for name in OPTIONS}


def read_settings(path: Path, notes: Notes) -> Options:
    """Read a settings file. Its paths count from its own folder."""
    with error_context(place=str(path)):
        settings = parse_settings(decode(read_bytes(path, MEGABYTE), str(path), notes))
    paths = {
        name: _resolve_paths(name, value, path.expanduser().parent)
        for name, value in given_in(settings).items()
        if OPTIONS[name].is_path or name == "palette" or (name == "figure" and value not in FIGURES)
    }
    return replace(settings, **paths)


def parse_settings(text: str) -> Options:
    table = normalise_keys(parse_toml(text))
    check_format(table.pop("format", FORMAT), FORMAT)
    values: dict[str, Any] = {}
    for key, given in table.items():
        with error_context(place=find_line(text, key)):
            name, value = _parse_entry(key, given)
            if name in values:
                raise DeckgenError(_("{key} is set twice. Remove one.", key=key_of(name)))
        values[name] = value
    return Options(**values)


def _parse_entry(key: str, value: object) -> tuple[str, Any]:
    positive = _NAMES.get(key.removeprefix("no-"))
    if key.startswith("no-") and positive and not OPTIONS[positive].metavar:
        return positive, not switch(value)
    if key not in _NAMES:
        raise unknown_name(N_("key"), key, _NAMES)
    return _NAMES[key], OPTIONS[_NAMES[key]].read(value)


def _resolve_paths(name: str, value: Any, folder: Path) -> Any:
    if isinstance(value, tuple):
        return tuple(_resolve_paths(name, each, folder) for each in value)
    if name == "picture":
        place, _equals, path = value.partition("=")
        return f"{place}={_resolve_paths('', path, folder)}"
    if not value or value.startswith("~"):
        return value
    resolved = str(folder / value)
    # A palette may also be a name, a list or a URL.
    is_file = name != "palette" or (not value.startswith("http") and is_palette_path(resolved))
    return resolved if is_file else value
