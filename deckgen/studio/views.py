"""A preview's pictures: the real PDF's pages and card sides, rasterised."""

import math
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import chain, groupby
from typing import Any, NamedTuple

from PIL.Image import Image

from deckgen.core.file_types import data_uri
from deckgen.core.i18n import (
    _,
)
from deckgen.core.iteration import batches
from deckgen.core.sizes import INCH, Shape
from deckgen.draw.pdf import write_pdf
from deckgen.draw.pen import Page, Pen, Side, side_page
from deckgen.draw.raster import png_bytes, rasterise
from deckgen.games.deal import Sets
from deckgen.games.table import Card
from deckgen.options.table import Options
from deckgen.palette.vision import simulate
from deckgen.pipeline.booklet import Booklet
from deckgen.pipeline.box import box_picture
from deckgen.pipeline.build import PrintRun, build
from deckgen.pipeline.cards import assign_set, audit_cards, deal_cards, decks_among
from deckgen.pipeline.handout import Handout
from deckgen.pipeline.request import Request, read_request
from deckgen.studio.wording import wording
from deckgen.text.typeface import BOLD

_FACES = 8
_CARD_PIXELS, _PUZZLE_PIXELS, _PAGE_PIXELS = 380, 800, 1500
_CACHE_SIZE = 8


class PreviewPage(NamedTuple):
    label: str
    page: Page
    round: bool = False


class NumberedPage(NamedTuple):
    """A page with its number. It is `in_backs` if that is a file of its own."""

    number: int
    page: Page
    in_backs: bool = False

    @property
    def name(self) -> str:
        """Its part, set and game. A sheet of cards may hold several games."""
        headings = dict.fromkeys(chain(*self.page.bookmarks))
        return " · ".join(filter(None, (*headings, self.page.label))).replace(BOLD, "")

    @property
    def label(self) -> str:
        if self.in_backs:
            return _("{name} (page {number} of the backs)", name=self.name, number=self.number)
        return _("{name} (page {number})", name=self.name, number=self.number)


class _CacheEntry:
    """A cached deal. Each has its own lock, so that a long deal holds up no other."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.cards: Sequence[Card] = ()


_deal_cache: dict[object, _CacheEntry] = {}
_cache_lock = threading.Lock()


def _audited_cards(request: Request) -> Sequence[Card]:
    cards = deal_cards(request)
    audit_cards(cards, request)
    return cards


def cached_cards(request: Request) -> Sequence[Card]:
    if request.record:
        return _audited_cards(request)
    key = (request.deal, request.options.card, request.options.only)
    with _cache_lock:
        _deal_cache[key] = entry = _deal_cache.pop(key, None) or _CacheEntry()
        if len(_deal_cache) > _CACHE_SIZE:
            del _deal_cache[next(iter(_deal_cache))]
    with entry.lock:
        entry.cards = entry.cards or _audited_cards(request)
    return entry.cards


def first_set(request: Request) -> Sequence[Card]:
    first, last = request.deal.sets
    if first == last or request.record or request.options.only:
        return cached_cards(request)
    cards = cached_cards(replace(request, deal=replace(request.deal, sets=Sets(first, first))))
    # Alone, set A has no letter.
    return [assign_set(card, first) for card in cards] if first == "A" else cards


def pages_in(booklet: Booklet, parts: Sequence[str]) -> list[NumberedPage]:
    """Return the pages of those parts, less the blank ones, which have no bookmark."""
    numbers = (number for part in parts for number in booklet.parts.get(part, ()))
    pages = (NumberedPage(number, booklet.pages[number - 1]) for number in numbers)
    return [each for each in pages if each.page.bookmarks]


def preview_pages(pages: Sequence[NumberedPage], step: int, vision: str) -> dict[str, Any]:
    """Show the spread that `step` picks: two pages, and never of two sections."""
    sections = (
        list(group) for _headings, group in groupby(pages, lambda each: each.page.bookmarks)
    )
    spreads = [spread for section in sections for spread in batches(section, 2)] or [[]]
    step %= len(spreads)
    shown = [PreviewPage(each.label, each.page) for each in spreads[step]]
    return {
        "pictures": _pictures(shown, vision, _PAGE_PIXELS),
        "step": step,
        "steps": len(spreads),
        "jumps": [spread[0].label for spread in spreads if spread],
    }


def preview_handout(handout: Handout, step: int, vision: str) -> dict[str, Any]:
    return preview_pages(
        [NumberedPage(*each) for each in enumerate(handout.content.pages, 1)], step, vision
    )


def whole_deck(request: Request) -> PrintRun:
    return build(request, cards=cached_cards(request))


def preview_request(
    request: Request, view: str, step: int, vision: str, width: int = 0
) -> dict[str, Any]:
    """Return a view's pictures. `width` is the most pixels that the page can show across a card."""
    if view == "rules":
        return preview_pages(pages_in(whole_deck(request).booklet(), ["rules"]), step, vision)
    if view == "sheets":
        return preview_pages(_sheets(whole_deck(request)), step, vision)
    if view == "box":
        return _box(step, vision, whole_deck(request))
    # The other views show only one set, so they need not wait for the rest to be dealt.
    deck = build(request, cards=first_set(request))
    if view == "try":
        return _puzzle(step, vision, deck)
    shown = _faces(deck) if view == "faces" else _backs(deck)
    longest = max(each.page.size.long_side for each in shown)
    needed = math.ceil(width * longest / min(each.page.size.width for each in shown))
    pictures = _pictures(shown, vision, min(needed, _CARD_PIXELS) or _CARD_PIXELS)
    unique = {picture["source"]: picture for picture in pictures}
    return {"pictures": list(unique.values()), "step": 0, "steps": 1}


def thumbnails(deck: PrintRun, ids: Sequence[str]) -> list[dict[str, Any]]:
    cards = [(pack, card) for pack in deck.packs for card in pack.cards if card.id in ids]
    pieces = [pack.piece(card) for pack, card in cards]
    faces = _pictures([_side(each.id, each.front, each.shape) for each in pieces], "normal", 240)
    backs = _pictures([_side(each.id, each.back, each.shape) for each in pieces], "normal", 240)
    return [
        {**face, "back": back, "about": pack.game.describe(card, pack.theme)}
        for (pack, card), face, back in zip(cards, faces, backs, strict=True)
    ]


@cache
def game_picture(game: str) -> bytes:
    """Draw what the game's box shows, in the default look."""
    pack = build(read_request("build", Options(deck=game, count=8))).packs[0]
    width, height, draw = pack.game.cover(pack).front[:3]

    def centred(pen: Pen) -> None:
        with pen.at(size.width / 2, size.height / 2):
            draw(pen)

    size = Shape(max(width, 1.5 * height) + 8, (max(width, 1.5 * height) + 8) / 1.5)
    (image,) = rasterise(write_pdf([Page(size, centred)]), 240 / size.width * INCH)
    return png_bytes(image)


def _side(label: str, side: Side, shape: Shape) -> PreviewPage:
    return PreviewPage(label, side_page(side, shape, 0), shape.round)


def _faces(deck: PrintRun) -> list[PreviewPage]:
    """Return a few cards from all through each deck."""
    decks, chosen = decks_among(deck.cards), []
    for pack in deck.packs:
        for name in pack.counts:
            cards = [card for card in pack.cards if card.deck == name]
            wanted = min(len(cards), math.ceil(_FACES / len(decks)))
            for index in range(wanted):
                chosen.append(pack.piece(cards[(2 * index + 1) * len(cards) // (2 * wanted)]))
    return [_side(_("Face of card {id}", id=each.id), each.front, each.shape) for each in chosen]


def _backs(deck: PrintRun) -> list[PreviewPage]:
    firsts = [pack.piece(card) for pack in deck.packs for card in pack.cards[:3]]
    return [_side(_("Back of card {id}", id=each.id), each.back, each.shape) for each in firsts]


def _box(step: int, vision: str, deck: PrintRun) -> dict[str, Any]:
    names = [" · ".join((_("Box"), *pack.headings)).replace(BOLD, "") for pack in deck.packs]
    step %= len(names)
    shown = PreviewPage(names[step], box_picture(deck.packs[step], deck.request))
    pictures = _pictures([shown], vision, _PAGE_PIXELS)
    paging = {"step": step, "steps": len(names), "jumps": names}
    return {"pictures": pictures, **paging, "printed": deck.request.options.box}


def _puzzle(step: int, vision: str, deck: PrintRun) -> dict[str, Any]:
    for pack in deck.packs:
        index = step % len(pack.cards)
        if trial := pack.game.quiz(pack, index):
            task = wording("task").choices[trial.task]
            shown = [
                _side(_("The task: {task}", task=task), trial.back, pack.shape),
                _side(_("Face of card {id}", id=pack.cards[index].id), trial.face, pack.shape),
            ]
            circles = [{**spot._asdict(), "pointsAt": spot.points_at} for spot in trial.spots]
            return {
                "pictures": _pictures(shown, vision, _PUZZLE_PIXELS),
                "step": index,
                "steps": len(pack.cards),
                "jumps": [card.id for card in pack.cards],
                "prompt": trial.prompt,
                "puzzle": {"task": trial.task, "circles": circles},
            }
    return {"pictures": [], "step": 0, "steps": 1}


def _recolour(page: Page, change: Callable[[str], str]) -> Page:
    return page._replace(draw=lambda pen: page.draw(pen.recoloured(change)))


def _pictures(shown: Sequence[PreviewPage], vision: str, pixels: int) -> list[dict[str, Any]]:
    if not shown:
        return []
    change = partial(simulate, view=vision)
    pdf = write_pdf(
        each.page if vision == "normal" else _recolour(each.page, change) for each in shown
    )
    longest = max(each.page.size.long_side for each in shown)
    # zlib lets go of the GIL, so one image is compressed while the next is rendered.
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(_picture, shown, rasterise(pdf, pixels / longest * INCH)))


def _picture(shown: PreviewPage, image: Image) -> dict[str, Any]:
    return {
        "label": shown.label,
        "round": shown.round,
        "width": image.width,
        "height": image.height,
        "source": data_uri("png", png_bytes(image, effort=1)),
    }


def _sheets(deck: PrintRun) -> list[NumberedPage]:
    """Return the pages to cut. If the backs are a file of their own, each follows its front."""
    request, cards = deck.request, pages_in(deck.booklet(), ["cards"])
    if request.setup.layout == "fronts":
        other = build(request.with_options(layout="backs"), cards=deck.cards)
        backs = (page._replace(in_backs=True) for page in pages_in(other.booklet(), ["cards"]))
        cards = [side for sheet in zip(cards, backs, strict=True) for side in sheet]
    return [*cards, *pages_in(deck.booklet(), ("box", "answers", "leaflet"))]
