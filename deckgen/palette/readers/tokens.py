"""Colours in JSON: design tokens, Sketch, Procreate, and any nesting of named colours."""

import colorsys
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import takewhile
from typing import Any
from urllib.parse import unquote

from deckgen.core.colours import from_rgb
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.notes import Notes
from deckgen.core.reading import MEGABYTE, check_size, decode
from deckgen.palette.model import Swatch, is_colour_word

Keys = tuple[str, ...]

_VALUE_KEYS = ("$value", "value", "hex", "color", "colour")
_PROSE_KEYS = ("name", "title", "label", "description", "id", "$description")
_COLOUR = re.compile(r"#\w+$|[a-f\d]{6}$|(rgba?|hsla?|hwb|(ok)?l(ab|ch)|color|cmyk)\(", re.I)
_CSS_FUNCTIONS = ("hsl", "hwb", "lab", "lch", "oklab", "oklch")


def read_json(text: str) -> Iterator[Swatch | str]:
    try:
        document = json.loads(text)
    except ValueError as error:
        cause = _("The file is cut off, or is not JSON ({error}). Fix it.", error=error)
        raise DeckgenError(cause) from None
    found = dict(_walk(_resolve_numbers(document, document), ()))
    by_alias = {_alias(keys): value for keys, value in found.items()}
    colours = {}
    for keys, value in found.items():
        for _hop in range(20):  # An alias may lead to another, or round in a circle.
            value = by_alias.get(value.lower(), value)
        if _COLOUR.match(value) or is_colour_word(value):
            colours[keys] = value
    for keys, value in colours.items():
        named = [key for key in keys if not key.startswith("[")]
        name = ".".join(key for key in named if key not in ("colors", "colours", "swatches"))
        yield Swatch(value, name, ".".join(keys).replace(".[", "[")[:60])


def read_procreate(data: bytes) -> Iterator[Swatch | str]:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive, archive.open("Swatches.json") as file:
            content = file.read(MEGABYTE + 1)
    except (KeyError, ValueError, RuntimeError, OSError, EOFError, zipfile.BadZipFile, zlib.error):
        cause = _(
            "This seems to be a zip archive or an Office document, and no Procreate palette. "
            "Unpack it, or save the colours as .csv, .json, .css, .gpl or .ase."
        )
        raise DeckgenError(cause) from None
    return read_json(decode(check_size(content, MEGABYTE), "Swatches.json", Notes()))


def _resolve_numbers(node: Any, document: Any) -> Any:
    """Replace each pointer to a number, such as one component, with that number."""
    if isinstance(node, list):
        return [_resolve_numbers(item, document) for item in node]
    if not isinstance(node, dict):
        return node
    if isinstance(pointer := node.get("$ref"), str):
        with suppress(LookupError, TypeError, ValueError):
            target = document
            for key in _pointer_keys(pointer):
                target = target[int(key) if isinstance(target, list) else key]
            if _are_numbers(target):
                return target
    return {key: _resolve_numbers(item, document) for key, item in node.items()}


def _walk(node: Any, keys: Keys) -> Iterator[tuple[Keys, str]]:
    """Yield each text that may be a colour or an alias, with the keys that lead to it."""
    if isinstance(node, str):
        yield keys, node.strip()
    elif isinstance(node, list):
        for index, item in enumerate(node):
            yield from _walk(item, (*keys, f"[{index}]"))
    elif isinstance(node, dict):
        if value := _colour_of(node):
            listed = keys and keys[-1].startswith("[") and isinstance(node.get("name"), str)
            yield (*keys, node["name"]) if listed else keys, value
            return
        for key, item in node.items():
            # A token may be called "title" too, but then it is an object and no sentence.
            if key != "$extensions" and not (key.lower() in _PROSE_KEYS and isinstance(item, str)):
                yield from _walk(item, (*keys, key))


def _colour_of(node: dict[str, Any]) -> str:
    """Return the colour that an object stands for as a whole, if it does."""
    alpha = node.get("alpha", node.get("a", 1))
    suffix = "80" if _are_numbers(alpha) and alpha < 1 else ""  # Any translucent entry is skipped.
    for key in _VALUE_KEYS:
        if isinstance(value := node.get(key), str):
            return value.strip() + suffix
    match node:
        case {"$ref": str(pointer)} if pointer.startswith("#/"):
            return _alias(takewhile(lambda key: key != "$value", _pointer_keys(pointer)))
        case {"$value": dict(inner)}:
            return _colour_of(inner)
        case {"colorSpace": str(space), "components": [first, second, third]}:
            start = f"{space}(" if space in _CSS_FUNCTIONS else f"color({space} "
            return f"{start}{first} {second} {third}{' / 0.5' if suffix else ''})"
        case {"hue": hue, "saturation": saturation, "brightness": brightness} if _are_numbers(
            hue, saturation, brightness
        ):
            return from_rgb(*colorsys.hsv_to_rgb(hue, saturation, brightness)) + suffix
        case {"red": red, "green": green, "blue": blue} | {"r": red, "g": green, "b": blue} if (
            _are_numbers(red, green, blue)
        ):
            scale = 255 if max(red, green, blue) > 1 else 1
            return from_rgb(red / scale, green / scale, blue / scale) + suffix
    return ""


def _alias(keys: Iterable[str]) -> str:
    return f"{{{'.'.join(keys)}}}".lower()


def _pointer_keys(pointer: str) -> list[str]:
    """Split a JSON Pointer into its keys."""
    return [unquote(key).replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]


def _are_numbers(*values: object) -> bool:
    return all(isinstance(value, int | float) and 0 <= value <= 360 for value in values)
