"""The colours of a picture: a swatch sheet, drawn as SVG or PNG, or a photograph."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2
from PIL import Image, ImageChops

from deckgen.core.bitmaps import open_bitmap
from deckgen.core.i18n import _
from deckgen.core.xml import parse_svg, tag_of
from deckgen.palette.model import Swatch
from deckgen.palette.readers.photographs import SAMPLE_PIXELS, playable_colours

SVG = r"\A\s*+(?=<)(?!(?i:<!doctype html|<html))(?s:.{0,4000}?)<svg\b"

_SHAPES = ("rect", "circle", "ellipse", "path", "polygon")
_SMALLEST_SHARE = 0.002  # Of the picture. Less is lettering, or the soft edge of a swatch.


def read_svg(text: str) -> Iterator[Swatch]:
    root = parse_svg(text)
    classes: defaultdict[str, dict[str, str]] = defaultdict(dict)
    sheets = (element.text or "" for element in root.iter() if tag_of(element) == "style")
    for rule in tinycss2.parse_stylesheet("\n".join(sheets)):
        if rule.type == "qualified-rule":
            for selector in tinycss2.serialize(rule.prelude).split(","):
                classes[selector.strip()] |= _declarations(tinycss2.serialize(rule.content))

    def walk_fills(element: Element, fill: str, opaque: bool) -> Iterator[Swatch]:
        style = dict(element.attrib)
        for name in element.get("class", "").split():
            style |= classes[f".{name}"]
        style |= _declarations(element.get("style", ""))
        fill = style.get("fill", fill).strip()
        opaque &= all(
            style.get(key, "1") in ("1", "1.0", "100%") for key in ("opacity", "fill-opacity")
        )
        if tag_of(element) in _SHAPES and opaque and fill not in ("", "none"):
            yield Swatch(fill, element.get("id", ""), _("a {tag}", tag=tag_of(element)))
        if tag_of(element) not in ("clipPath", "mask"):
            for child in element:
                yield from walk_fills(child, fill, opaque)

    unique: dict[str, Swatch] = {}
    for swatch in walk_fills(root, "", opaque=True):
        unique.setdefault(swatch.value.lower(), swatch)
    return iter(unique.values())


def _declarations(text: str) -> dict[str, str]:
    return {
        each.lower_name: tinycss2.serialize(each.value).strip()
        for each in tinycss2.parse_blocks_contents(text)
        if each.type == "declaration"
    }


def read_bitmap(data: bytes, background: str) -> Iterator[Swatch | str]:
    """Read a sheet of flat swatches exactly, and anything else as a photograph."""
    is_png = data.startswith(b"\x89PNG")
    picture = open_bitmap(data, SAMPLE_PIXELS)
    pixels = picture.width * picture.height
    counts: Any = picture.getcolors(2**16) or []
    flat = [(count, levels) for count, levels in counts if count >= _SMALLEST_SHARE * pixels]
    flat_share = sum(count for count, _levels in flat) / pixels
    # One or two flat colours beside much else are the plain ground of a photograph.
    if is_png and flat_share >= (0.5 if len(flat) > 2 else 0.95) and _is_smooth(picture):
        shown = (levels for _count, levels in sorted(flat, reverse=True) if levels[3])
        return (Swatch(f"#{bytes(levels).hex()}") for levels in shown)
    return playable_colours(picture, background)


def _is_smooth(picture: Image.Image) -> bool:
    """Tell swatches from a photograph in few colours, whose neighbouring pixels differ."""
    moved = ImageChops.difference(picture, ImageChops.offset(picture, 1, 0)).convert("L")
    pixels = picture.width * picture.height
    return picture.width < SAMPLE_PIXELS or moved.histogram()[0] >= 0.7 * pixels
