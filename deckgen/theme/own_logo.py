"""Reads a logo from a PNG, a JPEG or an SVG."""

import logging
import re
import warnings
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import Any
from xml.etree import ElementTree

from PIL import Image, ImageCms, ImageOps, ImageStat

from deckgen.core.errors import DeckgenError, blame
from deckgen.core.supplied import Supplied
from deckgen.core.xml import parse_svg, tag_of
from deckgen.draw.raster import PDFIUM
from deckgen.palette.tones import WHITE, legible
from deckgen.theme.logo import Logo

MOST_PIXELS = 40_000_000
MOST_ELEMENTS = 20_000

_KEPT = 1200  # Pixels along the longer side: over 500 dpi at the largest that a logo is printed.


@lru_cache(maxsize=4)
def own_logo(file: Supplied, dark: str) -> Logo:
    """A pale logo with no ground of its own gets the `dark` one."""
    with blame("logo", file.name):
        drawn = file.data.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<")
        image = _drawn(file.data) if drawn else _opened(file.data)
        if not (box := image.getchannel("A").getbbox()):
            raise DeckgenError("The picture is empty. Give one with something in it.")
    corner: Any = image.getpixel((0, 0))
    image = image.crop(box)
    pixels = None if drawn else image.width
    image.thumbnail((_KEPT, _KEPT))
    alpha = image.getchannel("A")
    if corner[3] == 255:
        ground = f"#{bytes(corner[:3]).hex()}"
    else:
        (lightness,) = ImageStat.Stat(image.convert("L"), alpha).mean
        ground = legible(WHITE, dark) if lightness > 215 else WHITE
    flat = Image.new("RGB", image.size, ground)
    flat.paste(image, mask=alpha)
    return Logo(flat, ground, pixels)


def _opened(data: bytes) -> Image.Image:
    too_large = DeckgenError(
        f"The picture is over {MOST_PIXELS // 10**6} megapixels. Make it smaller."
    )
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=["PNG", "JPEG"]) as opened,
        ):
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # Sixteen bits of grey, which Pillow would clip.
                image = image.point(lambda level: level / 257).convert("L")
            if (profile := opened.info.get("icc_profile")) and image.mode in (
                "RGB",
                "RGBA",
                "CMYK",
            ):
                mode = image.mode.replace("CMYK", "RGB")
                with suppress(ImageCms.PyCMSError):
                    image = (
                        ImageCms.profileToProfile(
                            image, BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode
                        )
                        or image
                    )
            return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise DeckgenError(
            "This is not a PNG, JPEG or SVG, or it is damaged. Save it as one of those."
        ) from None


def _drawn(data: bytes) -> Image.Image:
    import pypdfium2
    from reportlab.graphics import renderPDF
    from svglib.svglib import svg2rlg

    root = parse_svg(data)
    _require_self_contained(root)
    logging.getLogger("svglib").addHandler(logging.NullHandler())
    try:
        drawing = svg2rlg(BytesIO(ElementTree.tostring(root)))
        assert drawing
        with PDFIUM, pypdfium2.PdfDocument(renderPDF.drawToString(drawing)) as document:
            page = document[0]
            bitmap = page.render(scale=2 * _KEPT / max(page.get_size()), fill_color=(0, 0, 0, 0))
            image: Image.Image = bitmap.to_pil().convert("RGBA")
    except Exception:  # svglib meets what it does not know with errors of every kind.
        raise DeckgenError("The SVG cannot be drawn. Save it as plain SVG, or as a PNG.") from None
    return image


def _require_self_contained(root: ElementTree.Element) -> None:
    by_id = {f"#{element.get('id')}": element for element in root.iter()}
    waiting, count = [root], 0
    while waiting:
        element = waiting.pop()
        links = [
            value.strip()
            for key, value in element.items()
            if key.rpartition("}")[2] == "href" and tag_of(element) != "a"
        ]
        styles = " ".join(
            (element.text or "" if tag_of(element) == "style" else "", *element.attrib.values())
        )
        outside = [
            link for link in links if not link.startswith(("#", "data:image/png", "data:image/jp"))
        ]
        if outside or re.search(r"@import|url\(\s*+[\"']?+\s*+(?!#|data:)", styles, re.I):
            raise DeckgenError(
                "The SVG refers to another file, which deckgen does not load. Embed it."
            )
        # What is used again counts again, since a few lines could otherwise draw without end.
        waiting += [*element, *(by_id[link] for link in links if link in by_id)]
        if (count := count + 1) > MOST_ELEMENTS:
            raise DeckgenError(
                f"The SVG has over {MOST_ELEMENTS} parts. Simplify it, or save it as a PNG."
            )
