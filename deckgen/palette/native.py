"""deckgen's own palette file, and the built-in palettes, which are written in it."""

import json
from dataclasses import replace
from functools import cache
from typing import Any

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, blame, quote, unknown
from deckgen.core.reading import check_format, decode, line_of, parse_toml, plain_keys
from deckgen.core.templates import template_bytes, template_names
from deckgen.palette.model import Palette, SourcedPalette, read_name
from deckgen.palette.values import read_colour

FORMAT = 1
DEFAULT = "default"

_KEYS = (*SLOTS, "background", "ink", "backs", "symbols", "format")


def built_in_names() -> list[str]:
    return sorted(template_names("palettes"), key=lambda name: name != DEFAULT)


@cache
def built_in(name: str) -> Palette:
    base = Palette() if name == DEFAULT else built_in(DEFAULT)
    with blame("palette", f"{name}.toml"):
        return read_toml(_template(name), base).palette


def summary(name: str) -> str:
    """A built-in palette's opening comment."""
    return _template(name).partition("\n")[0].lstrip("# ")


def _template(name: str) -> str:
    return decode(template_bytes("palettes", name))


def read_toml(text: str, base: Palette) -> SourcedPalette:
    return read_table(parse_toml(text), base, text)


def read_table(table: dict[str, Any], base: Palette, text: str = "") -> SourcedPalette:
    """Lay a parsed palette over `base`. Its `text`, if any, lets errors name their line."""

    def place(*keys: str) -> str:
        return line_of(text, *keys) if text else ""

    table = plain_keys(table)
    check_format(table.pop("format", FORMAT), FORMAT)
    palette, places = base, {}
    for key, value in table.items():
        if key == "backs" and isinstance(value, dict):
            for back, colour in plain_keys(value).items():
                places[f"back-{back}"] = place(key, back)
                with blame(place=place(key, back)):
                    palette = palette.recoloured({f"back-{back}": read_colour(colour)})
        elif key in SLOTS and isinstance(value, dict):
            for part, given in plain_keys(value).items():
                with blame(place=place(key, part)):
                    palette = _with_part(palette, key, part, given)
            places[key] = place(key, "value")
        else:
            places[key] = place(key)
            with blame(place=places[key]):
                palette = _with_setting(palette, key, value)
    return SourcedPalette(palette, places)


def _with_part(palette: Palette, slot: str, part: str, value: object) -> Palette:
    if part == "value":
        return palette.recoloured({slot: read_colour(value)})
    if part == "name":
        return palette.renamed({slot: read_name(value)})
    raise unknown(f"key under {slot}", part, ("value", "name"))


def _with_setting(palette: Palette, key: str, value: object) -> Palette:
    if key not in _KEYS:
        raise unknown("slot", key, _KEYS)
    if key == "backs":
        raise DeckgenError("backs is a table. Write [backs], with its colours on the lines below.")
    if key != "symbols":
        return palette.recoloured({key: read_colour(value)})
    if not isinstance(value, bool):
        raise DeckgenError(f"symbols is {quote(value)}. Write true or false, without quotes.")
    return replace(palette, symbols=value)


def to_table(palette: Palette) -> dict[str, Any]:
    """The palette as `read_table` takes it."""
    return {
        **{key: palette[key] for key in ("background", "ink")},
        **{slot: {"value": palette[slot], "name": palette.names[slot]} for slot in SLOTS},
        "backs": palette.backs,
    }


def to_toml(palette: Palette) -> str:
    names = {slot: json.dumps(palette.names[slot], ensure_ascii=False) for slot in SLOTS}
    slots = (f'{slot} = {{ value = "{palette[slot]}", name = {names[slot]} }}' for slot in SLOTS)
    lines = (
        "# A deckgen palette. Any opaque CSS colour works, and any line may be left out.",
        f"format = {FORMAT}",
        "",
        "# The five colours of the circles. The name is what players call out.",
        *slots,
        "",
        f'background = "{palette["background"]}"  # The faces.',
        f'ink = "{palette["ink"]}"  # Ids, numerals and the rules.',
        f"symbols = {json.dumps(palette.symbols)}  # A small mark for each colour.",
        "",
        "# All backs share the ground. The others colour the emblem of a task or a deck.",
        "[backs]",
        *(f'{back} = "{colour}"' for back, colour in palette.backs.items()),
    )
    return "\n".join(lines) + "\n"
