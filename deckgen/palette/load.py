"""Turns whatever a user gives as a palette into one."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, blame, quote, unknown
from deckgen.core.reading import MEGABYTE, decode, read_bytes, within_limit
from deckgen.palette import formats
from deckgen.palette.model import SourcedPalette, Swatch
from deckgen.palette.native import DEFAULT, built_in, built_in_names, read_toml

LARGEST_FILE = MEGABYTE
MOST_COLOURS = 1024

_SUFFIXES = (".toml", ".gpl", ".ase", ".hex", ".txt", ".css")
_TOML_LINE = re.compile(r"""^[ \t]*(\[\w+\][ \t]*$|[\w.]+[ \t]*=[ \t]*["'{])""", re.M)


def load_palette(source: str) -> SourcedPalette:
    """A built-in name, a file, a typed list or a coolors.co address."""
    source = source.strip()
    if source.lower() in built_in_names():
        return SourcedPalette(built_in(source.lower()))
    if names_a_file(source):
        with blame(place=source):
            data = read_bytes(Path(source), LARGEST_FILE)
        return read_palette(data, source)
    if not re.search(r"[\s,;#/]", source):
        if os.path.isfile(f"{source}.toml"):  # noqa: PTH113  Path's own raises on a long name.
            return load_palette(f"{source}.toml")
        raise unknown("palette", source, [*built_in_names(), "a file", "a list of five colours"])
    return read_palette(source.encode(errors="replace"))


def names_a_file(source: str) -> bool:
    if formats.COOLORS.fullmatch(source):
        return False
    try:
        return source.lower().endswith(_SUFFIXES) or Path(source).expanduser().is_file()
    except (OSError, RuntimeError):  # A typed list can be too long to be a file's name.
        return False


def read_palette(data: bytes, name: str = "") -> SourcedPalette:
    """A palette from a file's content. `name` is a hint and a label; nothing is opened."""
    base, suffix = built_in(DEFAULT), Path(name).suffix.lower()
    with blame(place=name):
        within_limit(data, LARGEST_FILE)
        text = "" if data.startswith(b"ASEF") else decode(data)
        if not (data.strip() and (text.strip() or data.startswith(b"ASEF"))):
            raise DeckgenError("The palette is empty. Give it five colours.")
        if suffix == ".toml" or (suffix not in _SUFFIXES and _TOML_LINE.search(text)):
            sourced = read_toml(text, base)
        else:
            sourced = _from_swatches(list(islice(_swatches(data, text, suffix), MOST_COLOURS + 1)))
    places = {role: f"{name} {place}".strip() for role, place in sourced.places.items()}
    return sourced._replace(places=places)


def _swatches(data: bytes, text: str, suffix: str) -> Iterator[Swatch]:
    if data.startswith(b"ASEF"):
        from deckgen.palette.ase import read_ase

        return read_ase(data)
    if suffix == ".ase" or "\0" in text:
        raise DeckgenError(
            f"This is not a palette that deckgen reads. Export one of: {', '.join(_SUFFIXES)}."
        )
    if suffix == ".gpl" or text.lstrip().lower().startswith("gimp palette"):
        return formats.read_gimp(text)
    if suffix == ".css" or re.search(r"(?<![\w-])--\w[\w-]*[ \t]*:", text):
        return formats.read_css(text)
    if formats.COOLORS.fullmatch(text.strip()):
        return formats.read_coolors(text)
    if re.match(r"\s*https?:", text):
        raise DeckgenError(
            f"{quote(text.strip())} holds no colours, and deckgen fetches nothing. "
            "Give a coolors.co address, or download the file."
        )
    return formats.read_list(text, alpha_first=suffix != ".hex" and "\n" in text.strip())


def _from_swatches(swatches: list[Swatch]) -> SourcedPalette:
    from deckgen.palette.assign import assign
    from deckgen.palette.naming import PLAIN_NAMES

    if len(swatches) > MOST_COLOURS:
        raise DeckgenError(f"It has over {MOST_COLOURS} colours. Keep those that you want to use.")
    grounds = {
        each.name.lower(): each for each in swatches if each.name.lower() in ("background", "ink")
    }
    base = built_in(DEFAULT).recoloured({role: each.value for role, each in grounds.items()})
    chosen = assign([each for each in swatches if each not in grounds.values()], base["background"])
    # A swatch called "orange" keeps its name in whichever slot it lands; "nord11" does not.
    names = {slot: swatch.name.strip().lower() for slot, swatch in chosen.items()}
    kept = {
        slot: name
        for slot, name in names.items()
        if name in PLAIN_NAMES and name not in SLOTS and list(names.values()).count(name) == 1
    }
    palette = base.recoloured({slot: swatch.value for slot, swatch in chosen.items()}).renamed(kept)
    chosen |= grounds
    picks = ", ".join(
        f"{slot} {swatch.value}"
        + (f" {quote(swatch.name)}" if swatch.name.lower() not in ("", slot) else "")
        for slot, swatch in chosen.items()
    )
    places = {slot: swatch.place for slot, swatch in chosen.items()}
    return SourcedPalette(palette, places, f"From {len(swatches)} colours, chose {picks}.")
