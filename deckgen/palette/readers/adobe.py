"""Adobe's swatch files: Swatch Exchange, and Photoshop's swatches and colour tables."""

import colorsys
import math
import struct
from collections.abc import Iterator, Sequence

from deckgen.core.colours import cmyk_text, from_rgb
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.palette.model import Swatch

_COLOUR_BLOCK = 1
_CHANNELS = {"rgb": 3, "cmyk": 4, "lab": 3, "gray": 1}
_TABLE_BYTES = 3 * 256


def read_ase(data: bytes) -> Iterator[Swatch]:
    found = 0
    try:
        (blocks,) = struct.unpack_from(">I", data, 8)
        position = 12
        for _block in range(blocks):
            kind, length = struct.unpack_from(">HI", data, position)
            (body,) = struct.unpack_from(f"{length}s", data, position + 6)
            position += 6 + length
            if kind == _COLOUR_BLOCK:
                yield _ase_swatch(body, _("swatch {number}", number=found + 1))
                found += 1
    except struct.error:
        cause = _("The file is cut off at swatch {number}. Export it again.", number=found + 1)
        raise DeckgenError(cause) from None


def _ase_swatch(body: bytes, place: str) -> Swatch:
    (name_length,) = struct.unpack_from(">H", body)
    name, model = struct.unpack_from(f"{2 * name_length}s4s", body, 2)
    model = model.decode("latin-1").strip().lower()
    values = struct.unpack_from(f">{_CHANNELS.get(model, 0)}f", body, 6 + 2 * name_length)
    return Swatch(_format_colour(model, values), _decode_name(name), place)


def read_aco(data: bytes) -> Iterator[Swatch]:
    """Read Photoshop's swatches. A section without names may be followed by one with names."""
    position = 0
    swatches: list[Swatch] = []
    try:
        while position < len(data):
            version, count = struct.unpack_from(">HH", data, position)
            if version not in (1, 2):
                raise struct.error
            position, swatches = position + 4, []
            for number in range(1, count + 1):
                space, *values = struct.unpack_from(">5H", data, position)
                position, name = position + 10, b""
                if version == 2:
                    (name_length,) = struct.unpack_from(">I", data, position)
                    (name,) = struct.unpack_from(f"{2 * name_length}s", data, position + 4)
                    position += 4 + 2 * name_length
                place = _("swatch {number}", number=number)
                swatches.append(Swatch(_aco_colour(space, values), _decode_name(name), place))
            if version == 2:
                break  # Photoshop's own notes on groups may follow.
    except struct.error:
        raise DeckgenError(_("This is no .aco file, or it is cut off. Export it again.")) from None
    return iter(swatches)


def _aco_colour(space: int, values: Sequence[int]) -> str:
    shares = [value / 65535 for value in values]
    match space:
        case 0:
            return _format_colour("rgb", shares[:3])
        case 1:
            return _format_colour("rgb", colorsys.hsv_to_rgb(*shares[:3]))
        case 2:
            return _format_colour("cmyk", [1 - share for share in shares])
        case 7:
            signed = [(value - 65536 if value > 32767 else value) / 100 for value in values[1:3]]
            return _format_colour("lab", [values[0] / 10_000, *signed])
        case 8:
            return _format_colour("gray", [1 - values[0] / 10_000])
    return _("colour space {number}", number=space)


def read_act(data: bytes) -> Iterator[Swatch]:
    if len(data) not in (_TABLE_BYTES, _TABLE_BYTES + 4):
        raise DeckgenError(_("This is no colour table, or it is cut off. Export it again."))
    colours = [f"#{data[start : start + 3].hex()}" for start in range(0, _TABLE_BYTES, 3)]
    count, transparent = (
        struct.unpack(">HH", data[_TABLE_BYTES:]) if data[_TABLE_BYTES:] else (0, -1)
    )
    if not count:  # Then the table is filled up with its last entry, which is no colour.
        count = 1 + max((index for index in range(256) if colours[index] != colours[-1]), default=0)
        count = 256 if count == 255 else count
    for index, colour in enumerate(colours[:count]):
        if index != transparent:
            yield Swatch(colour, "", _("swatch {number}", number=index + 1))


def _decode_name(encoded: bytes) -> str:
    return encoded.decode("utf-16-be", "replace").rstrip("\0")


def _format_colour(model: str, values: Sequence[float]) -> str:
    low, high = (-200, 200) if model == "lab" else (-0.001, 1.001)
    if not all(math.isfinite(value) and low <= value <= high for value in values):
        return _("{model} out of range", model=model)
    match model, values:
        case "lab", (lightness, green_red, blue_yellow):
            return f"lab({100 * lightness:f} {green_red:f} {blue_yellow:f})"
        case "cmyk", inks:
            return cmyk_text(100 * min(max(ink, 0), 1) for ink in inks)
        case "gray", (level,):
            return from_rgb(level, level, level)
        case "rgb", levels:
            return from_rgb(*levels)
    return _("colour model {model}", model=model)
