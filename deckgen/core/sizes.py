"""Lengths, and the sizes of cards and paper, as people type them. All are in millimetres."""

import re
from typing import NamedTuple

from deckgen.core.errors import DeckgenError, quote, unknown_name
from deckgen.core.i18n import N_, _

INCH = 25.4
POINT = INCH / 72

_MAX_LENGTH = 5000.0  # About where PDF pages end.
_MAX_CHARS = 80
_UNITS = {"": 1.0, "mm": 1.0, "cm": 10.0, "pt": POINT} | dict.fromkeys(
    ("in", "inch", "inches", '"', "″", "”"), INCH
)
_LENGTH = re.compile(r"([+-]?(?:\d+(?:[.,]\d+)?|\.\d+))\s*(\D*)")

SAFE_MARGIN = 3.2  # Art keeps this far inside the cut; print shops ask for 1/8 in.
SHOP_BLEED = INCH / 8


def _split_unit(text: str) -> tuple[float, str] | None:
    """Return the number and the unit, if `text` is a length."""
    match = _LENGTH.fullmatch(text.strip().lower().replace("−", "-"))
    if not match or match[2] not in _UNITS or len(text) > _MAX_CHARS:
        return None
    return float(match[1].replace(",", ".")), match[2]


def _to_millimetres(number: float, unit: str) -> float:
    length = round(number * _UNITS[unit], 6) + 0.0  # Adding zero turns -0 into 0.
    if abs(length) > _MAX_LENGTH:
        cause = _("{mm:g} mm is too long. Use at most {most:g} mm.", mm=length, most=_MAX_LENGTH)
        raise DeckgenError(cause)
    return length


def read_length(text: str) -> float:
    """Parse a length of zero or more, such as `70mm`, `7 cm`, `2.5"` or `63,5`."""
    parts = _split_unit(text)
    if parts is None:
        cause = _("{text} is not a length. Write it like 3mm, 0.3cm or 0.125in.", text=quote(text))
        raise DeckgenError(cause)
    if parts[0] < 0:
        raise DeckgenError(_("The length {text} is negative. Use zero or more.", text=quote(text)))
    return _to_millimetres(*parts)


def read_size(text: str) -> tuple[float, float]:
    """Parse a width and a height. A unit at the end, as in `2.5x3.5in`, counts for both."""
    sides = [_split_unit(part) for part in re.split("[x×*]", text.lower())]
    match sides:
        case [(width, width_unit), (height, height_unit)] if width > 0 and height > 0:
            return _to_millimetres(width, width_unit or height_unit), _to_millimetres(
                height, height_unit
            )
    cause = N_("{text} is not a size. Give two lengths above zero, like 63.5x88.9 or 2.5x3.5in.")
    raise DeckgenError(_(cause, text=quote(text)))


def read_offset(text: str) -> tuple[float, float]:
    """Parse two signed lengths. A comma may separate them or mark decimals, so both are tried."""
    readings = set()
    for gap in re.finditer(r"[,;\s]", text[:_MAX_CHARS]):
        right, down = _split_unit(text[: gap.start()]), _split_unit(text[gap.end() :])
        if right and down:
            readings.add((_to_millimetres(*right), _to_millimetres(*down)))
    if len(readings) == 1:
        return readings.pop()
    if readings:
        cause = N_("{text} can be read in two ways. Write X,Y with decimal points, like 1.5,-0.5.")
    else:
        cause = N_("{text} is not an offset. Write X,Y with decimal points, like 1.5,-0.5.")
    raise DeckgenError(_(cause, text=quote(text)))


def offset_in_words(offset: tuple[float, float]) -> str:
    right, down = offset
    sentences = {
        (True, True): N_("The backs are moved {x:g} mm right and {y:g} mm down."),
        (True, False): N_("The backs are moved {x:g} mm right and {y:g} mm up."),
        (False, True): N_("The backs are moved {x:g} mm left and {y:g} mm down."),
        (False, False): N_("The backs are moved {x:g} mm left and {y:g} mm up."),
    }
    return _(sentences[right >= 0, down >= 0], x=abs(right), y=abs(down))


class Shape(NamedTuple):
    """A trimmed card or a sheet, in millimetres."""

    width: float
    height: float
    round: bool = False

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def long_side(self) -> float:
        return max(self.width, self.height)

    @property
    def short_side(self) -> float:
        return min(self.width, self.height)

    def inset(self, rim: float) -> "Shape":
        return self._replace(width=self.width - 2 * rim, height=self.height - 2 * rim)

    def scale_to_fit(self, room: "Shape") -> float:
        return min(room.width / self.width, room.height / self.height)

    def __str__(self) -> str:
        """Format the shape as `--card` takes it."""
        width, height = f"{self.width:.10g}", f"{self.height:.10g}"
        return f"round:{width}" if self.round else f"{width}x{height}"


SQUARE = Shape(63.5, 63.5)
POKER = Shape(63.5, 88.9)
ROUND = Shape(88.9, 88.9, round=True)
CARDS = {
    "square": SQUARE,
    "round": ROUND,
    "poker": POKER,
    "bridge": Shape(57.15, 88.9),
    "tarot": Shape(69.85, 120.65),
    "mini": Shape(44.45, 63.5),
}
PAPERS = {
    "a4": Shape(210, 297),
    "letter": Shape(215.9, 279.4),
    "legal": Shape(215.9, 355.6),
    "tabloid": Shape(279.4, 431.8),
    "a3": Shape(297, 420),
    "a5": Shape(148, 210),
}


def read_card(text: str) -> Shape:
    kind, colon, diameter = text.partition(":")
    if not (colon and kind.strip().lower() == "round"):
        return _read_shape(N_("card"), text, CARDS, ["WxH", "round:D"])
    across = read_length(diameter)
    if across == 0:
        raise DeckgenError(_("A round card needs a diameter above zero, like round:80."))
    return Shape(across, across, round=True)


def read_paper(text: str) -> Shape:
    """Parse a paper size, always upright. Cards turn instead, so one flip edge serves all pages."""
    paper = _read_shape(N_("paper"), text, PAPERS, ["WxH"])
    if paper.long_side < 30:
        cause = _("No paper is as small as {size} mm. For inches, write {size}in.", size=paper)
        raise DeckgenError(cause)
    return Shape(paper.short_side, paper.long_side)


def _read_shape(kind: str, text: str, named: dict[str, Shape], forms: list[str]) -> Shape:
    name = text.strip().lower()
    if name in named:
        return named[name]
    if name[:1].isalpha():
        raise unknown_name(kind, text, [*named, *forms])
    return Shape(*read_size(text))


def card_name(card: Shape) -> str:
    """Name the card as `--card` takes it."""
    return next((name for name, named in CARDS.items() if named == card), str(card))


def paper_name(paper: Shape) -> str:
    """Name the paper as `--paper` takes it."""
    return next((name for name, named in PAPERS.items() if named == paper), str(paper))


def paper_title(paper: Shape) -> str:
    """Name the paper as a print dialog calls it."""
    return paper_name(paper).capitalize() if paper in PAPERS.values() else f"{paper} mm"
