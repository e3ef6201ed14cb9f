"""One PNG or SVG for each side of each card."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

from PIL.Image import Image

from deckgen.core.errors import DeckgenError, choose, error_context
from deckgen.core.i18n import N_, _
from deckgen.core.iteration import batches, with_progress
from deckgen.core.notes import Fix, Note, Notice, WarningNote
from deckgen.core.sizes import CARDS, INCH, Shape
from deckgen.draw.pdf import write_pdf
from deckgen.draw.pen import Drawing, Side, draw_side, side_page
from deckgen.draw.raster import png_bytes, rasterise
from deckgen.draw.svg_pen import SvgPen
from deckgen.export.shop_box import ShopBox
from deckgen.export.writer import Export, Writer, unused_bleed
from deckgen.games.game import Pack
from deckgen.options.fields import integer
from deckgen.pipeline.request import Request
from deckgen.text.fonts import REGULAR

MAX_PIXELS = 50_000_000

_BATCH = 64  # Sides in each temporary PDF: enough to share fonts, few enough to keep memory flat.

DPI = 300
DPI_RANGE = (36, 1200)


class CardStock(NamedTuple):
    name: str
    max_cards: int | None = None


class Shop(NamedTuple):
    """A print shop. `bleed` is in pixels at 300 dpi. Both shops' safe lines lie outside ours."""

    title: str
    bleed: float
    products: Mapping[str, CardStock]
    front: str
    back: str
    advice: str


# These are second-hand, from other projects' files.
SHOPS = {
    "makeplayingcards": Shop(
        "MakePlayingCards",
        36,
        {
            "poker": CardStock("Blank Poker Cards", 612),
            "bridge": CardStock("Blank Bridge Cards", 612),
            "square": CardStock(N_("the 2.5 in square cards"), 240),
            "round": CardStock(N_("the 3.5 in round cards")),
            "tarot": CardStock(N_("the 2.75 x 4.75 in tarot cards")),
            "mini": CardStock(N_("the 1.75 x 2.5 in mini cards")),
        },
        "front-{number}-{id}.png",
        "back-{number}-{id}.png",
        N_("Choose a different image for each back, and place fronts and backs in number order."),
    ),
    "thegamecrafter": Shop(
        "The Game Crafter",
        37.5,
        {
            "poker": CardStock(N_("the Poker Deck")),
            "bridge": CardStock(N_("the Bridge Deck")),
            "square": CardStock(N_("the Small Square Deck (not the Square Deck)")),
            "round": CardStock(N_("the Circle Deck")),
            "tarot": CardStock(N_("the Tarot Deck")),
            "mini": CardStock(N_("the Mini Deck")),
        },
        "{id}[face].png",
        "{id}[back].png",
        N_("Upload them together; [face] and [back] pair them up."),
    ),
}


class ImageWriter(Writer):
    choices = ("shop", "dpi", "format")

    def __init__(self, shop: str | None = None, dpi: object = None, format: str = "png") -> None:
        self._is_svg = choose(N_("format"), format, ("png", "svg")) == "svg"
        if self._is_svg and (shop or dpi):
            fixes = [Fix("format", "png")]
            raise DeckgenError(_("A shop's sizes and a resolution are for PNGs."), fixes=fixes)
        self.name = "svg" if self._is_svg else "images"
        if shop is not None:
            self.name = choose(N_("shop"), shop, SHOPS)
        self._shop, self._dpi = SHOPS.get(self.name), DPI if dpi is None else _read_dpi(dpi)
        if self._shop and self._dpi != DPI:
            cause = f"{self._shop.title}'s pixel sizes are for {DPI} dpi, not {self._dpi}."
            raise DeckgenError(cause, fixes=[Fix("dpi")])

    def write(self, export: Export) -> list[Note]:
        return _write_svgs(export) if self._is_svg else _write_pngs(self._shop, self._dpi, export)


def _read_dpi(dpi: object) -> int:
    with error_context("dpi"):
        return int(integer(N_("dpi"), *DPI_RANGE)(dpi))


def side_svg(side: Side, shape: Shape, bleed: float, title: str) -> bytes:
    size = Shape(shape.width + 2 * bleed, shape.height + 2 * bleed)
    pen = SvgPen(size, title)
    draw_side(pen, side, shape, bleed)
    return pen.to_bytes()


def side_png(side: Side, shape: Shape, bleed: float, dpi: int) -> bytes:
    dpi = _read_dpi(dpi)
    _validate_size(shape, None, bleed, dpi)
    (image,) = pictures([side], shape, bleed, dpi)
    return png_bytes(image, dpi)


def _write_svgs(export: Export) -> list[Note]:
    bleed = export.run.request.setup.bleed
    pieces = [piece for pack in export.run.packs for piece in pack.pieces()]
    for piece in with_progress(pieces, "Drawing", len(pieces), export.run.progress):
        for name, side in ((f"{piece.id}-front", piece.front), (f"{piece.id}-back", piece.back)):
            (export.scratch / f"{name}.svg").write_bytes(side_svg(side, piece.shape, bleed, name))
    boxes = export.run.packs if export.run.request.options.box else []
    for pack in boxes:
        (export.scratch / f"{pack.name}-box.svg").write_bytes(_box_svg(pack, export.run.request))
    family = export.run.theme.typeface.fonts(REGULAR)[0].face.family
    return [
        _("{count} SVGs at true size, with {mm:.3g} mm of bleed.", count=2 * len(pieces), mm=bleed),
        *(
            _("{name}-box.svg has the box, with layers for its cuts and creases.", name=pack.name)
            for pack in boxes
        ),
        _(
            "Their text can be edited. To see it as it prints, install the font {font}.",
            font=family,
        ),
    ]


def _box_svg(pack: Pack[Any], request: Request) -> bytes:
    box, bleed = ShopBox(pack, request), request.setup.bleed
    size = box.net.size
    pen = SvgPen(size.inset(-max(bleed, 1)), f"{pack.name}-box")
    layers: dict[str, Drawing] = {
        "art": partial(box.draw_art, bleed=bleed),
        "cuts": box.draw_cuts,
        "creases": box.draw_creases,
    }
    for name, draw in layers.items():
        with pen.layer(name), pen.at(-size.width / 2, -size.height / 2):
            draw(pen)
    return pen.to_bytes()


def pictures(sides: Sequence[Side], shape: Shape, bleed: float, dpi: float) -> Iterator[Image]:
    for batch in batches(sides, _BATCH):
        yield from rasterise(write_pdf(side_page(side, shape, bleed) for side in batch), dpi)


def _write_pngs(shop: Shop | None, dpi: int, export: Export) -> list[Note]:
    bleed = shop.bleed / DPI * INCH if shop else export.run.request.setup.bleed
    patterns = (shop.front, shop.back) if shop else ("{id}-front.png", "{id}-back.png")
    for pack in export.run.packs:
        _validate_size(pack.shape, shop, bleed, dpi)
    numbers = {card.id: number for number, card in enumerate(export.run.cards, 1)}
    digits = max(3, len(str(len(numbers))))
    notes: list[Note] = []
    for pack in export.run.packs:
        pieces = pack.pieces()
        names: defaultdict[Side, list[str]] = defaultdict(list)  # Many cards have the same back.
        for piece in pieces:
            for side, pattern in zip((piece.front, piece.back), patterns, strict=True):
                number = f"{numbers[piece.id]:0{digits}}"
                names[side].append(pattern.format(id=piece.id, number=number))
        encoded = _encode_pngs(pictures(list(names), pack.shape, bleed, dpi), dpi)
        tracked = with_progress(encoded, "Drawing", len(names), export.run.progress)
        for data, file_names in zip(tracked, names.values(), strict=True):
            for name in file_names:
                (export.scratch / name).write_bytes(data)
        width, height = (round((side + 2 * bleed) / INCH * dpi) for side in pack.shape.size)
        notes.append(
            _(
                "{name}: {count} PNGs of {width} x {height} px at {dpi} dpi, "
                "with {mm:.3g} mm of bleed.",
                name=pack.name,
                count=2 * len(pieces),
                width=width,
                height=height,
                dpi=dpi,
                mm=bleed,
            )
        )
        if shop:
            notes += _order_advice(shop, pack)
    if shop:
        return [*notes, *unused_bleed(export), _(shop.advice)]
    cause = _("Each card's id pairs its front with its back. A print shop needs its own sizes.")
    return [*notes, Notice(cause, *(Fix("for", name) for name in SHOPS))]


def _encode_pngs(images: Iterator[Image], dpi: int) -> Iterator[bytes]:
    """Compress each image on another core while the next is rasterised."""
    with ThreadPoolExecutor(1) as pool:
        pending = pool.submit(png_bytes, next(images), dpi)
        for image in images:
            yield pending.result()
            pending = pool.submit(png_bytes, image, dpi)
        yield pending.result()


def _order_advice(shop: Shop, pack: Pack[Any]) -> Iterator[Note]:
    name, most = next(shop.products[card] for card in shop.products if CARDS[card] == pack.shape)
    text = N_("At {shop}, order {product}.")
    if most:
        text = N_("At {shop}, order {product}, which take up to {most} cards.")
    yield _(text, shop=shop.title, product=_(name), most=most)
    if most and len(pack.cards) > most:
        cause = _(
            "{count} cards are more than that. Order them as several decks.", count=len(pack.cards)
        )
        yield WarningNote(cause)


def _validate_size(shape: Shape, shop: Shop | None, bleed: float, dpi: int) -> None:
    if shop and shape not in [CARDS[name] for name in shop.products]:
        cause = _(
            "deckgen knows no {card} card at {shop}. It knows {known}.",
            card=shape,
            shop=shop.title,
            known=", ".join(shop.products),
        )
        raise DeckgenError(cause, "card", [Fix("card", next(iter(shop.products)), "another")])
    if (shape.width + 2 * bleed) * (shape.height + 2 * bleed) * (dpi / INCH) ** 2 > MAX_PIXELS:
        cause = _(
            "At {dpi} dpi, this card is over {most} megapixels.", dpi=dpi, most=MAX_PIXELS // 10**6
        )
        raise DeckgenError(cause, fixes=[Fix("dpi", kind="a lower")])
