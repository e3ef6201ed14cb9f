"""deckgen's own palette file, and the built-in palettes, which are written in it."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, error_context, quote, unknown_name
from deckgen.core.i18n import N_, _
from deckgen.core.reading import (
    check_format,
    find_line,
    normalise_keys,
    parse_toml,
    template_names,
    template_text,
)
from deckgen.palette.model import Palette, read_colour, read_name

FORMAT = 1
DEFAULT = "default"

_KEYS = (*SLOTS, "background", "ink", "backs", "symbols", "format")


def built_in_names() -> list[str]:
    return sorted(template_names("palettes"), key=lambda name: name != DEFAULT)


@cache
def built_in(name: str) -> Palette:
    with error_context("palette", f"{name}.toml"):
        return read_table(parse_toml(template_text("palettes", name)), Palette())


def with_defaults(palette: Palette) -> Palette:
    """Fill in the five colours and the background, which all else is derived from."""
    return palette.with_fallbacks(
        {role: built_in(DEFAULT)[role] for role in (*SLOTS, "background")}
    )


def summary(name: str) -> str:
    """Return a built-in palette's opening comment, translated."""
    return _(_opening_comment(template_text("palettes", name)))


def extract_messages(file: BinaryIO, *_args: Any, **_options: Any) -> Iterator[tuple[Any, ...]]:
    """Give Babel a built-in palette's name and summary. `pyproject.toml` names this extractor."""
    for text in (Path(file.name).stem.replace("-", " "), _opening_comment(file.read().decode())):
        yield 1, "_", text, []


def _opening_comment(text: str) -> str:
    return text.splitlines()[0].lstrip("# ")


def read_toml(text: str) -> Palette:
    return read_table(parse_toml(text), Palette(), text)


def read_table(table: dict[str, Any], base: Palette, text: str = "") -> Palette:
    """Override `base` with a parsed palette. Its `text`, if any, lets errors name their line."""

    def place(*keys: str) -> str:
        return find_line(text, *keys) if text else ""

    table = normalise_keys(table)
    check_format(table.pop("format", FORMAT), FORMAT)
    palette, places = base, {}
    for key, value in table.items():
        if key == "backs" and isinstance(value, dict):
            for back, colour in normalise_keys(value).items():
                places[f"back-{back}"] = place(key, back)
                with error_context(place=place(key, back)):
                    palette = palette.recoloured({f"back-{back}": read_colour(colour)})
        elif key in SLOTS and isinstance(value, dict):
            for part, given in normalise_keys(value).items():
                with error_context(place=place(key, part)):
                    palette = _with_slot_key(palette, key, part, given)
            places[key] = place(key, "value")
        else:
            places[key] = place(key)
            with error_context(place=places[key]):
                palette = _with_setting(palette, key, value)
    return replace(palette, places=places)


def _with_slot_key(palette: Palette, slot: str, part: str, value: object) -> Palette:
    if part == "value":
        return palette.recoloured({slot: read_colour(value)})
    if part == "name":
        return palette.renamed({slot: read_name(value)})
    raise unknown_name(_("key under {table}", table=slot), part, ("value", "name"))


def _with_setting(palette: Palette, key: str, value: object) -> Palette:
    if key not in _KEYS:
        raise unknown_name(N_("slot"), key, _KEYS)
    if key == "backs":
        cause = _("backs is a table. Write [backs], with its colours on the lines below.")
        raise DeckgenError(cause)
    if key != "symbols":
        return palette.recoloured({key: read_colour(value)})
    if not isinstance(value, bool):
        cause = _("symbols is {value}. Write true or false, without quotes.", value=quote(value))
        raise DeckgenError(cause)
    return replace(palette, symbols=value)


def to_toml(palette: Palette, complete: Palette) -> str:
    """Write the palette, with what deckgen would choose for the rest as comments."""

    def line(key: str, role: str, comment: str = "") -> str:
        start = "" if role in palette.colours else "# "
        return f'{start}{key} = "{complete.colours[role]}"' + (f"  # {comment}" if comment else "")

    def slot_line(slot: str) -> str:
        value, name = complete.colours[slot], json.dumps(complete.names[slot], ensure_ascii=False)
        if slot in palette.names:
            return f'{slot} = {{ value = "{value}", name = {name} }}'
        return f'{slot} = "{value}"' + (f"  # Called {name}." if name != f'"{slot}"' else "")

    lines = (
        "# A deckgen palette. Any opaque CSS colour works, and so does cmyk(100 0 0 0).",
        "# deckgen chooses what is left out. To set a line that begins with #, remove the #.",
        f"format = {FORMAT}",
        "",
        "# The five colours of the cards. To choose what players call one, write it like this:",
        '#   red = { value = "#e8590c", name = "mango" }',
        *map(slot_line, SLOTS),
        "",
        line("background", "background", "The faces."),
        line("ink", "ink", "Ids, numerals and the rules."),
        f"symbols = {json.dumps(palette.symbols)}  # A mark for each colour.",
        "",
        "# All backs share the ground. Dark is for their pattern, the box and the rules' headings.",
        "# The others colour the emblem of a task or a deck, and the majority on the third task's.",
        "[backs]",
        *(line(back, f"back-{back}") for back in sorted(complete.backs)),
    )
    return "\n".join(lines) + "\n"
