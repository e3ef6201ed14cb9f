"""Chooses an export's format from its name and its own few choices."""

import inspect
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from deckgen.core.errors import DeckgenError, blame, choose, unknown
from deckgen.core.fixes import Fix
from deckgen.core.lengths import read_length
from deckgen.export.format import Format
from deckgen.export.image_shops import DPI, DPI_RANGE, SHOPS
from deckgen.options.fields import whole


def format_of(kind: str, choices: dict[str, Any]) -> Format:
    """A choice that is None counts as left out."""
    make = _FORMATS[choose("export", kind, _FORMATS)]
    given = {name: value for name, value in choices.items() if value is not None}
    valid = inspect.signature(make).parameters
    if strange := given.keys() - valid.keys():
        raise unknown("choice for this export", min(strange), valid)
    return make(**given)


def read_dpi(dpi: object) -> int:
    with blame("dpi"):
        return int(whole("dpi", *DPI_RANGE)(dpi))


def _images(shop: str | None = None, dpi: object = None, format: str = "png") -> Format:
    from deckgen.export.images import drawings, images

    if choose("format", format, ("png", "svg")) == "png":
        name = None if shop is None else choose("shop", shop, SHOPS)
        return images(name, DPI if dpi is None else read_dpi(dpi))
    if shop or dpi:
        fixes = [Fix("format", "png")]
        raise DeckgenError("A shop's sizes and a resolution are for PNGs.", fixes=fixes)
    return drawings()


def _shop(icc: str | PathLike[str] | None = None) -> Format:
    from deckgen.export.pdfx import shop

    return shop(None if icc is None else Path(icc))


def _tts(base_url: str | None = None) -> Format:
    from deckgen.export.tabletop import tabletop

    return tabletop(base_url)


def _cut(corner_radius: str | float = 0, format: str = "svg") -> Format:
    from deckgen.export.cut import cut

    return cut(read_length(str(corner_radius)), choose("format", format, ("svg", "dxf")))


_FORMATS: dict[str, Callable[..., Format]] = {
    "images": _images,
    "shop": _shop,
    "tts": _tts,
    "cut": _cut,
}
