"""Draws a user's SVG as a browser would, from nothing but the file itself."""

import base64
import re
from io import BytesIO
from itertools import count
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, tostring

from PIL import Image

from deckgen.core.bitmaps import MOST_PIXELS, open_bitmap, too_large
from deckgen.core.errors import DeckgenError, error_context
from deckgen.core.file_types import data_uri
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Notes, WarningNote
from deckgen.core.reading import decode
from deckgen.core.xml import is_xml, parse_svg, tag_of
from deckgen.text.fonts import FAMILY
from deckgen.text.typeface import bundled_typeface, describe_chars
from deckgen.theme.svg_renderer import render
from deckgen.theme.svg_styles import inline_styles

MAX_ELEMENTS = 20_000
SECONDS = 20.0  # For a first try. A second gets half as long.
# Along the longer side. A filter's cost grows with the area, so fewer pixels make it quick.
_ENLARGED_PIXELS, _FEWER_PIXELS, _FEWEST_PIXELS = 6000, 600, 300
_MANY_FILTERED = 60  # Parts. Past this, even the fewer pixels are slow.
_MAX_DEPTH = 200  # Groups within groups. Far deeper ones would overflow the renderer's stack.
_LENGTH = re.compile(r"\s*(\d*\.?\d+(?:e[+-]?\d{1,2})?)\s*(|px|pt|pc|mm|cm|in)\s*", re.I)
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_EXTERNAL_STYLE = re.compile(r"@import|url\(\s*+[\"']?+\s*+(?!#|data:|[\"']?\))", re.I)


class Svg:
    """A sanitised SVG, less the element `skip_id`. It warns where a browser would differ."""

    def __init__(self, data: bytes, name: str, notes: Notes, skip_id: str) -> None:
        self._name, self._notes, self._skip_id = name, notes, skip_id
        self._elements = self._filtered = self._pixels = 0
        self._rewrites = count()
        self.root = self._sanitise(data, depth=0)
        self.size = _normalise_size(self.root)

    def draw(self, max_filtered: int, wanted: int) -> tuple[Image.Image, bool]:
        """Draw it within the time limits, and say whether that cost it some of its resolution."""
        pixels = wanted
        if self._filtered > max_filtered:
            pixels = min(
                pixels, _FEWER_PIXELS if self._filtered <= _MANY_FILTERED else _FEWEST_PIXELS
            )
        cause = N_(
            "it has over {parts} parts with a filter, so it is drawn only {pixels} pixels across, "
            "and may look coarse. Simplify it, or save it as a PNG."
        )
        if not (image := self._render(pixels, SECONDS)):
            cause = N_(
                "it takes over {seconds:g} seconds to draw, so it is drawn only {pixels} pixels "
                "across, and may look coarse. Simplify it, or save it as a PNG."
            )
            image = self._render(pixels := _FEWEST_PIXELS, SECONDS / 2)
        if not image:
            cause = _("The SVG takes too long to draw. Simplify it, or save it as a PNG.")
            raise DeckgenError(cause)
        if pixels < wanted:
            self._warn(_(cause, parts=max_filtered, seconds=SECONDS, pixels=pixels))
            return image, True
        left, top, right, bottom = image.getchannel("A").getbbox() or (0, 0, *image.size)
        if max(right - left, bottom - top) < wanted / 4:  # A small mark on a whole page.
            image = self._render(_ENLARGED_PIXELS, SECONDS / 2) or image
        return image, False

    def _render(self, pixels: int, seconds: float) -> Image.Image | None:
        if self.size:
            # resvg rounds the size that a file states, which would stretch a small drawing.
            for name, side in zip(("width", "height"), self.size, strict=True):
                self.root.set(name, str(max(1, round(pixels * side / max(self.size)))))
        return render(tostring(self.root, "unicode"), pixels, seconds)

    def _warn(self, cause: str) -> None:
        self._notes.add(WarningNote(f"{self._name}: {cause}"))

    def _sanitise(self, data: bytes, depth: int) -> Element:
        root = parse_svg(decode(data, self._name, self._notes))
        self._count_elements(root, depth)
        for element in root.iter():
            element[:] = [part for part in element if part.get("id") != self._skip_id]
        inline_styles(root, self._rewrites)
        ids = {f"#{element.get('id')}" for element in root.iter()}
        for element in root.iter():
            styles = [*element.attrib.values(), _style_sheet(element)]
            if any(map(_EXTERNAL_STYLE.search, styles)):
                raise _external_file_error()
            for key, link in _links(element).items():
                if not link.startswith("#"):
                    element.set(key, self._reencode(link, depth))
                elif link not in ids or tag_of(element) == "image":
                    del element.attrib[key]  # resvg would take it for the name of a file.
        for difference in _browser_differences(root):
            self._warn(difference)
        return root

    def _count_elements(self, root: Element, depth: int) -> None:
        """Enforce the limits. Each reuse counts, or a few lines could draw without end."""
        by_id = {f"#{element.get('id')}": element for element in root.iter()}
        sheets = "".join(map(_style_sheet, root.iter())).split("}")
        selectors = " ".join(rule.rpartition("{")[0] for rule in sheets if "filter" in rule)
        filtered_classes = set(re.findall(r"\.([\w-]+)", selectors))
        stack = [(root, depth)]
        while stack:
            element, depth = stack.pop()
            used = [by_id[link] for link in _links(element).values() if link in by_id]
            stack += [(part, depth + 1) for part in element]
            stack += [(part, 0) for part in used]
            self._elements += 1
            by_class = not filtered_classes.isdisjoint(element.get("class", "").split())
            self._filtered += by_class or _has_filter(element)
            if self._elements > MAX_ELEMENTS or depth > _MAX_DEPTH:
                cause = N_(
                    "The SVG has over {parts} parts, or over {depth} within each other. "
                    "Simplify it, or save it as a PNG."
                )
                raise DeckgenError(_(cause, parts=MAX_ELEMENTS, depth=_MAX_DEPTH))

    def _reencode(self, link: str, depth: int) -> str:
        """Re-encode an embedded picture: resvg ignores profiles, and drops what it cannot read."""
        header, comma, body = link.partition(",")
        if not (comma and header.lower().startswith("data:")):
            raise _external_file_error()  # resvg would open a file of that name.
        with error_context(place=_("a picture inside it")):
            data = unquote_to_bytes(body)
            if header.lower().endswith("base64"):
                data = _from_base64(data)
            if is_xml(data):
                inner = self._sanitise(data, depth + _MAX_DEPTH // 4)
                return data_uri("svg+xml", tostring(inner))
            image = open_bitmap(data)
            self._pixels += image.width * image.height
            if self._pixels > MOST_PIXELS:
                raise too_large()
        png = BytesIO()
        image.save(png, "PNG", compress_level=1, icc_profile=None)
        return data_uri("png", png.getvalue())


def _links(element: Element) -> dict[str, str]:
    """Return the hrefs that the element draws from. A hyperlink or a script draws nothing."""
    if tag_of(element) in ("a", "script"):
        return {}
    links = {key: value.strip() for key, value in element.items() if key.split("}")[-1] == "href"}
    return {key: link for key, link in links.items() if link}


def _has_filter(element: Element) -> bool:
    styles = f"filter:{element.get('filter', '')};{element.get('style', '')}"
    return bool(re.search(r"filter\s*+:\s*+[\w-]++\(", styles))


def _style_sheet(element: Element) -> str:
    return "".join(element.itertext()) if tag_of(element) == "style" else ""


def _external_file_error() -> DeckgenError:
    return DeckgenError(_("The SVG refers to another file, which deckgen does not load. Embed it."))


def _from_base64(text: bytes) -> bytes:
    try:
        return base64.b64decode(text + b"==")  # Browsers do without the padding.
    except ValueError:
        return b""


def _normalise_size(root: Element) -> tuple[float, float] | None:
    """Return the drawing's proportions, if it states any. Add a view box, so that it scales."""
    width, height = (_length(root.get(name, "")) for name in ("width", "height"))
    box = [_length(part) for part in re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]]
    has_box = len(box) == 2 and all(box)
    if not (width and height):
        return (box[0], box[1]) if has_box else None
    if not has_box:
        root.set("viewBox", f"0 0 {width} {height}")
    return width, height


def _length(text: str) -> float:
    """Parse a length as CSS pixels. One that depends on where the drawing is shown is zero."""
    match = _LENGTH.fullmatch(text[:40])
    return float(match[1]) * _PIXELS_IN[match[2].lower()] if match else 0


def _browser_differences(root: Element) -> list[str]:
    found = []
    texts = ["".join(each.itertext()) for each in root.iter() if tag_of(each) == "text"]
    if words := " ".join(" ".join(texts).split()):
        text = N_("its text is set in another font, {font}.")
        if missing := bundled_typeface().unprintable(words):
            text = N_("its text is set in another font, {font}, which lacks {letters}.")
        cause = _(text, font=FAMILY, letters=describe_chars(missing))
        found.append(cause + " " + _("Turn the text into outlines in your drawing program."))
    # In a switch, the drawing has something else to show in its place.
    parents = (each for each in root.iter() if tag_of(each) != "switch")
    if any(tag_of(part) == "foreignObject" and len(part) for each in parents for part in each):
        found.append(_("a part of it is a web page, which is left out. Save it as a PNG."))
    return found
