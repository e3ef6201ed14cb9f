"""The shapes of cards and of paper."""

from typing import NamedTuple

from deckgen.core.errors import DeckgenError, unknown
from deckgen.core.lengths import INCH, read_length, read_size

SAFE_MARGIN = 3.2  # Art keeps this far inside the cut; print shops ask for 1/8 in.
SHOP_BLEED = INCH / 8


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
        """The shape as `--card` takes it."""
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
        return _named_or_sized("card", text, CARDS, ["WxH", "round:D"])
    across = read_length(diameter)
    if across == 0:
        raise DeckgenError("A round card needs a diameter above zero, like round:80.")
    return Shape(across, across, round=True)


def read_paper(text: str) -> Shape:
    """Paper is always upright. Cards turn instead, so one flip edge serves every page."""
    paper = _named_or_sized("paper", text, PAPERS, ["WxH"])
    if paper.long_side < 30:
        raise DeckgenError(f"No paper is as small as {paper} mm. For inches, write {paper}in.")
    return Shape(paper.short_side, max(paper.width, paper.height))


def _named_or_sized(kind: str, text: str, named: dict[str, Shape], forms: list[str]) -> Shape:
    name = text.strip().lower()
    if name in named:
        return named[name]
    if name[:1].isalpha():
        raise unknown(kind, text, [*named, *forms])
    return Shape(*read_size(text))


def card_name(card: Shape) -> str:
    """The card as `--card` takes it."""
    return next((name for name, named in CARDS.items() if named == card), str(card))


def paper_name(paper: Shape) -> str:
    """The paper as `--paper` takes it."""
    return next((name for name, named in PAPERS.items() if named == paper), str(paper))


def paper_title(paper: Shape) -> str:
    """The paper as a print dialog calls it."""
    return paper_name(paper).capitalize() if paper in PAPERS.values() else f"{paper} mm"
