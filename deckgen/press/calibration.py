"""A two-sided sheet from which a person reads the back offset.

The back has one long line for each axis. The front has a staircase of short ones, each where the
long line would fall if its label were the offset needed. So the user copies a label, sign and all.
"""

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.sizes import Shape
from deckgen.draw import paths
from deckgen.draw.pen import Page, Pen, Stroke
from deckgen.press.imposition import PageSetup, Position, behind, more_room
from deckgen.press.marks import draw_ruler
from deckgen.text.fonts import DISPLAY, HEAVY
from deckgen.text.paragraphs import draw_paragraph
from deckgen.text.typeface import TextStyle
from deckgen.theme.theme import Theme

_STEP = 0.5
_STEPS = 10  # Steps on either side of the offset in use.

_INK = "#000000"
_LINE = Stroke(_INK, 0.3)
_SPOT_RADIUS = 4.0
_PITCH = (5.0, 5.6)  # Between the rungs of the X scale, and of the Y scale.
_AREA = Shape(138, 200)  # A5 inside the default margin.
_EDGE_DISTANCES = (2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16)  # Millimetres from the paper's edge.
_MIN_ZOOM = 0.9


def calibration_pages(setup: PageSetup, theme: Theme) -> list[Page]:
    sheet = _Sheet(setup, theme)
    if sheet.zoom < _MIN_ZOOM:
        fixes = more_room(setup, lambda candidate: _Sheet(candidate, theme).zoom >= _MIN_ZOOM)
        raise DeckgenError(_("The calibration sheet needs about A5."), "paper", fixes)
    if max(map(abs, setup.back_offset)) > 10:
        cause = _("The sheet has no room for that offset. Keep it within 10 mm.")
        raise DeckgenError(cause, "back_offset")
    return [Page(setup.paper, side) for side in (sheet.draw_front, sheet.draw_back)]


class _Sheet:
    """The sheet, laid out for A5 round the centre. On larger paper, all but the steps grow."""

    def __init__(self, setup: PageSetup, theme: Theme) -> None:
        self.setup, self.theme, self.words = setup, theme, theme.words
        self.body = theme.text_style(9, _INK)
        self.zoom = _AREA.scale_to_fit(setup.paper.inset(setup.margin))
        self.scales = (self._point(-4, 5), self._point(0, 75))
        self.spot = self._point(44, -6)

    def draw_front(self, pen: Pen) -> None:
        words, flip = self.words, self.setup.flip
        with pen.at(*self._point(0, 97)):
            draw_ruler(pen, 126 * self.zoom, self.body, words)
        other = "short" if flip == "long" else "long"
        with pen.at(*self._point(-65, -97), scale=self.zoom):
            pen.text(0, 5, words("calibrate.title"), self.theme.text_style(16, _INK, DISPLAY))
            top = 7.0
            steps = words.each("calibrate.steps", flip=words(f"sheet.flip-{flip}"))
            if self.setup.by_hand:
                steps[0] = words("calibrate.by-hand", flip=words(f"sheet.flip-{flip}"))
            for number, step in enumerate(steps, 1):
                pen.text(0, top + 3, str(number), self.body._replace(role=HEAVY))
                top = draw_paragraph(pen, (4, top), 126, step, self.body._replace(size=8.5)) + 0.4
        for axis in (0, 1):
            self._draw_scale(pen, axis)
        # Turned over the other edge, the back lands half a turn round the page's centre.
        paper = self.setup.paper
        wrong_spot = (paper.width - self.spot[0], paper.height - self.spot[1])
        for (x, y), text in (
            (self.spot, words("calibrate.right-edge")),
            (wrong_spot, words("calibrate.wrong-edge", flip=other)),
        ):
            pen.paint(paths.circle(x, y, _SPOT_RADIUS + 5), stroke=_LINE._replace(dashes=(1, 1)))
            with pen.at(x, y + _SPOT_RADIUS + 6, scale=self.zoom):
                draw_paragraph(pen, (-17, 0), 36, text, self.body)

    def draw_back(self, pen: Pen) -> None:
        with pen.at(*self.setup.back_offset):
            for axis, (x, y) in enumerate(self.scales):
                half = (_STEPS + 1) * _PITCH[axis] * self.zoom
                ends = [(x - half, y), (x + half, y)] if axis else [(x, y - half), (x, y + half)]
                pen.paint(paths.line(*map(self._behind, ends)), stroke=_LINE)
            pen.paint(paths.circle(*self._behind(self.spot), _SPOT_RADIUS), _INK)
        with pen.at(*self._point(-52, -80), scale=self.zoom):
            top, style = 0.0, self.body._replace(size=8)
            for key in ("back", "example", "reach"):
                top = draw_paragraph(pen, (0, top), 104, self.words(f"calibrate.{key}"), style)
                top += 1.5
        paper = self.setup.paper
        for turn in (0, 90, 180, 270):
            depth = paper.width if turn % 180 else paper.height
            with pen.at(paper.width / 2, paper.height / 2, turn), pen.at(0, -depth / 2):
                self._draw_edge_scale(pen)

    def _draw_edge_scale(self, pen: Pen) -> None:
        """Draw steps in from the paper's edge. The printer omits those that it cannot reach."""
        label = self.theme.text_style(6, _INK, HEAVY)
        for step, distance in enumerate(_EDGE_DISTANCES):
            left = 4 * (step - len(_EDGE_DISTANCES) / 2)
            pen.paint(paths.rectangle(left, distance, 3.4, 0.4), _INK)
            pen.text(left + 1.7, distance + 1 + label.cap_height, str(distance), label, "centre")

    def _draw_scale(self, pen: Pen, axis: int) -> None:
        origin, pitch = self.scales[axis], _PITCH[axis] * self.zoom
        label = self.theme.text_style(8 * self.zoom, _INK, HEAVY)
        for step in range(-_STEPS, _STEPS + 1):
            # A printer that needs `step` more moves the line by as much the other way.
            landed = list(self._behind(origin))
            landed[axis] -= step * _STEP
            across = self._behind((landed[0], landed[1]))[axis] - origin[axis]
            text = f"{round(self.setup.back_offset[axis] + step * _STEP, 2) + 0.0:g}"
            with pen.at(*origin):
                self._draw_rung(pen, axis, (across, step * pitch), text, label)
        heading = self.theme.text_style(14 * self.zoom, _INK, DISPLAY)
        x, y = origin
        if axis:
            pen.text(x - (_STEPS + 0.4) * pitch, y - 8, "Y", heading)
        else:
            pen.text(x - 9 - 9 * self.zoom, y - (_STEPS - 0.3) * pitch, "X", heading)

    def _draw_rung(
        self, pen: Pen, axis: int, place: paths.Point, text: str, label: TextStyle
    ) -> None:
        across, along = place
        half = 0.42 * _PITCH[axis] * self.zoom
        rung = [(across, along - half), (across, along + half)]
        # Side by side, labels alternate between two rows, so that long ones keep apart.
        second_row = axis and round(along / _PITCH[axis] / self.zoom) % 2
        reach = 7.5 + (1.7 * label.cap_height if second_row else 0)
        leader = [(across + 1.2, along), (reach, along)]
        if axis:
            rung, leader = ([(y, x) for x, y in line] for line in (rung, leader))
            pen.text(along, reach + 0.7 + label.cap_height, text, label, "centre")
        else:
            pen.text(reach + 1, along + label.cap_height / 2, text, label)
        pen.paint(paths.line(*rung), stroke=_LINE)
        pen.paint(paths.line(*leader), stroke=Stroke("#b0b0b0", 0.15, (0.3, 0.5)))

    def _point(self, x: float, y: float) -> paths.Point:
        paper = self.setup.paper
        return paper.width / 2 + x * self.zoom, paper.height / 2 + y * self.zoom

    def _behind(self, point: paths.Point) -> paths.Point:
        return behind(Position(*point, 0, 0), self.setup.paper, self.setup.flip == "long").centre
