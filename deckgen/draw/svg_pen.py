"""The pen that writes SVG: live text, true circles and arcs, and named groups."""

import math
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, tostring

from deckgen.core.file_types import data_uri
from deckgen.core.sizes import POINT, Shape
from deckgen.draw.paths import Arc, Circle, Figure, Path, Point, Polyline
from deckgen.draw.pen import Bitmap, Pen, Stroke
from deckgen.draw.raster import png_bytes
from deckgen.text.typeface import ALIGNED, Align, TextStyle

_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}


class SvgPen(Pen):
    """A pen whose origin is the middle of the picture."""

    def __init__(self, size: Shape, title: str) -> None:
        width, height = _numbers(size.width), _numbers(size.height)
        self._root = Element(
            "svg",
            {
                "xmlns": "http://www.w3.org/2000/svg",
                "xmlns:xlink": "http://www.w3.org/1999/xlink",
                "xmlns:inkscape": "http://www.inkscape.org/namespaces/inkscape",
                "width": f"{width}mm",
                "height": f"{height}mm",
                "viewBox": _numbers(-size.width / 2, -size.height / 2, size.width, size.height),
            },
        )
        SubElement(self._root, "title").text = title
        self._stack = [self._root]

    def to_bytes(self) -> bytes:
        return bytes(tostring(self._root, "utf-8", xml_declaration=True))

    def layer(self, name: str) -> AbstractContextManager[None]:
        """Begin a top-level group. The origin must not have been moved."""
        names = {"id": name, "inkscape:label": name, "inkscape:groupmode": "layer"}
        return self._enter(SubElement(self._root, "g", names))

    def at(
        self, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1
    ) -> AbstractContextManager[None]:
        transforms = {
            f"translate({_numbers(x, y)})": x or y,
            f"rotate({_numbers(-turn)})": turn,
            f"scale({scale:.6g})": scale != 1,
        }
        transform = " ".join(move for move, needed in transforms.items() if needed)
        return self._enter(self._add("g", {"transform": transform})) if transform else nullcontext()

    def clip(self, path: Path) -> AbstractContextManager[None]:
        name = f"clip-{len(self._root.findall('.//clipPath'))}"
        SubElement(self._add("clipPath", {"id": name}), "path", d=path_data(path))
        return self._enter(self._add("g", {"clip-path": f"url(#{name})"}))

    def paint(self, path: Path, fill: str | None = None, stroke: Stroke | None = None) -> None:
        style = {"fill": self._filter_colour(fill) if fill else "none"}
        if stroke:
            style |= {
                "stroke": self._filter_colour(stroke.colour),
                "stroke-width": _numbers(stroke.width),
                "stroke-linejoin": "round",
            }
            if stroke.round_ends:
                style["stroke-linecap"] = "round"
            if stroke.dashes:
                style["stroke-dasharray"] = _numbers(*stroke.dashes)
        if len(path) == 1:
            self._add_figure(path[0], style)
        elif all(isinstance(figure, Circle) for figure in path) and not stroke:
            with self._enter(self._add("g", style)):
                for figure in path:
                    self._add_figure(figure, {})
        else:
            self._add("path", {"d": path_data(path), **style})

    def text(self, x: float, y: float, text: str, style: TextStyle, align: Align = "left") -> None:
        """Write each run as live text with its own position, so that a viewer reorders nothing."""
        left = x - style.width(text) * ALIGNED[align]
        for run in style.runs(text):
            width, face = run.width * style.size * POINT, run.font.face
            anchor = "centre" if run.rtl else align  # The ends would change sides.
            line = {
                "x": _numbers(left + width * ALIGNED[anchor]),
                "y": _numbers(y),
                "text-anchor": _ANCHORS[anchor],
                "fill": self._filter_colour(style.colour),
                "direction": "rtl" if run.rtl else "ltr",
                "xml:lang": style.typeface.language,
                "xml:space": "preserve",
                "style": "font-variant-numeric:lining-nums",
            }
            family = re.sub(r"['\\]", "", face.family)
            font = {
                "font-family": f"'{family}', sans-serif",
                "font-weight": str(face.weight),
                "font-size": _numbers(style.size * run.font.scale * POINT),
            }
            SubElement(self._add("text", line), "tspan", font).text = run.text
            left += width

    def picture(self, bitmap: Bitmap, width: float, height: float) -> None:
        place = _box_attributes(-width / 2, -height / 2, width, height)
        if vector := bitmap.vector:
            from deckgen.draw.svg_inlay import inlay

            left, top, right, bottom = vector.box
            name = f"picture-{len(self._root.findall('.//svg'))}"
            window = {"id": name, "viewBox": _numbers(left, top, right - left, bottom - top)}
            self._add("svg", place | window).append(inlay(vector, name))
            return
        self._add("image", {**place, "xlink:href": _bitmap_data_uri(bitmap)})

    def _add_figure(self, figure: Figure, style: dict[str, str]) -> None:
        if isinstance(figure, Circle):
            circle = dict(zip(("cx", "cy", "r"), map(_numbers, figure), strict=True))
            self._add("circle", circle | style)
        elif isinstance(figure, Polyline):
            self._add("path", {"d": _format_figure(figure), **style})
        else:
            box = _box_attributes(figure.x, figure.y, figure.width, figure.height)
            self._add("rect", {**box, "rx": _numbers(figure.corner), **style})

    def _add(self, tag: str, attributes: dict[str, str]) -> Element:
        return SubElement(self._stack[-1], tag, attributes)

    @contextmanager
    def _enter(self, group: Element) -> Iterator[None]:
        self._stack.append(group)
        yield
        self._stack.pop()


@lru_cache(maxsize=2)
def _bitmap_data_uri(bitmap: Bitmap) -> str:
    if not bitmap.is_photograph:
        return data_uri("png", png_bytes(bitmap.image))
    jpeg = BytesIO()
    bitmap.image.save(jpeg, "JPEG", quality=92)
    return data_uri("jpeg", jpeg.getvalue())


def _box_attributes(*measures: float) -> dict[str, str]:
    return dict(zip(("x", "y", "width", "height"), map(_numbers, measures), strict=True))


def path_data(path: Path) -> str:
    return " ".join(map(_format_figure, path))


def _format_figure(figure: Figure) -> str:
    if isinstance(figure, Circle):
        figure = Polyline((Arc(figure.radius, 0, 360, figure.x, figure.y),), closed=True)
    if isinstance(figure, Polyline):
        steps = [
            _format_step(step, "L" if index else "M") for index, step in enumerate(figure.steps)
        ]
        return " ".join([*steps, "Z"] if figure.closed else steps)
    x, y, width, height, corner = figure
    left, top, right, bottom = x + corner, y + corner, x + width - corner, y + height - corner
    centres = ((right, bottom), (left, bottom), (left, top), (right, top))
    arcs = tuple(
        Arc(corner, 90 * index, 90 * index + 90, *centre) for index, centre in enumerate(centres)
    )
    return _format_figure(Polyline(arcs if corner else centres, closed=True))


def _format_step(step: Point | Arc, command: str) -> str:
    if not isinstance(step, Arc):
        return f"{command} {_numbers(*step)}"
    # In parts of at most a quarter turn, so that no arc is ambiguous or ill-conditioned.
    parts = math.ceil(abs(step.end - step.start) / 90)
    arc = f"A {_numbers(step.radius, step.radius)} 0 0 {int(step.end > step.start)}"
    commands = [_format_step(step.point(step.start), command)]
    for part in range(1, parts + 1):
        end = step.point(step.start + (step.end - step.start) * part / parts)
        commands.append(f"{arc} {_numbers(*end)}")
    return " ".join(commands)


def _numbers(*values: float) -> str:
    return " ".join(f"{round(value, 4) + 0.0:.10g}" for value in values)
