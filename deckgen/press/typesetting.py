"""Sets paragraphs, and fits words into a room: first by wrapping, then by shrinking a little."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.core.lengths import POINT
from deckgen.core.shapes import Shape
from deckgen.draw.fonts import ASCENT, BOLD, DESCENT, DISPLAY, SMALLEST, Type
from deckgen.draw.pen import ALIGNED, Align, Pen
from deckgen.press.line_breaks import breaks_a_word, wrap

# The air above and below a line's letters, as shares of the size. Titles are set tighter.
_AIR, _TIGHT_AIR = (0.216, 0.144), (0.07, 0.05)
_SHRINK = 0.95


class Setting(NamedTuple):
    """Lines of text. Each takes `leading` millimetres, with its baseline `rise` below their top."""

    style: Type
    lines: Sequence[str]
    leading: float
    rise: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.leading

    @property
    def width(self) -> float:
        return max(map(self.style.width, self.lines))

    def draw(self, pen: Pen, x: float, top: float, align: Align = "left") -> None:
        for row, line in enumerate(self.lines):
            pen.text(x, top + row * self.leading + self.rise, line, self.style, align)

    def draw_within(self, pen: Pen, left: float, top: float, width: float) -> None:
        """Against the side at which the language's lines start."""
        align = start_of(self.style)
        self.draw(pen, left + ALIGNED[align] * width, top, align)

    def draw_round(self, pen: Pen, x: float = 0, y: float = 0, align: Align = "centre") -> None:
        """With its capitals centred on that height."""
        spare = (len(self.lines) - 1) * self.leading
        self.draw(pen, x, y + (self.style.cap_height - spare) / 2 - self.rise, align)


def start_of(style: Type) -> Align:
    return "right" if style.typeface.backwards else "left"


def set_text(text: str, style: Type, width: float) -> Setting:
    return _setting(style, wrap(text, style, width))


def _setting(style: Type, lines: Sequence[str]) -> Setting:
    em = style.size * POINT
    if style.role == DISPLAY:
        above, below = _TIGHT_AIR
        spans = [style.span(line) for line in lines]
        rise = max(ASCENT * em, *(high for _, high in spans))
        drop = max(DESCENT * em, *(-low for low, _ in spans))
    else:
        above, below = _AIR
        rise, drop = (em * share for share in style.typeface.reach)
        # Tall letters bring air of their own, since few of them meet.
        thinner = (ASCENT + DESCENT) * em / (rise + drop)
        above, below = above * thinner**2, below * thinner**2
    return Setting(style, lines, rise + drop + (above + below) * em, rise + above * em)


def fit(
    text: str, style: Type, room: Shape, smallest: float = SMALLEST, cut: bool = True
) -> Setting:
    """In the largest size, down to `smallest`, that has room for every word unbroken.

    If none has, it is `cut` short, or else runs on below the room.
    """
    smallest = min(smallest, style.size)
    while True:
        setting = set_text(text, style, room.width)
        if setting.height <= room.height and not breaks_a_word(text, style, room.width):
            return _balanced(text, setting, room.width)
        if style.size <= smallest:
            return _cut_short(text, setting, room) if cut else setting
        style = style._replace(size=max(_SHRINK * style.size, smallest))


def _balanced(text: str, setting: Setting, width: float) -> Setting:
    """Lines of much the same length."""
    style, count = setting.style, len(setting.lines)
    while count > 1 and not breaks_a_word(text, style, width := _SHRINK * width):
        lines = wrap(text, style, width)
        if len(lines) > count:
            break
        setting = setting._replace(lines=lines)
    return setting


def _cut_short(text: str, setting: Setting, room: Shape) -> Setting:
    style, count = setting.style, max(1, int(room.height / setting.leading))
    if len(setting.lines) <= count:
        return setting
    *kept, last = setting.lines[:count]
    while last and style.width(f"{last}…") > room.width:
        last = last.rpartition(" ")[0] or last[:-1]
    style.typeface.note_cut_short(text.replace(BOLD, ""))
    return setting._replace(lines=[*kept, f"{last}…"])


def draw_paragraph(
    pen: Pen, corner: tuple[float, float], width: float, text: str, style: Type
) -> float:
    """Set text from its top left corner, and return where it ends."""
    left, top = corner
    setting = set_text(text, style, width)
    setting.draw_within(pen, left, top, width)
    return top + setting.height
