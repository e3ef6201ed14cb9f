"""Warns of what is likely to print badly: tight sheets, blurred pictures and an unclear seed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from deckgen.core.colours import WHITE
from deckgen.core.errors import DeckgenError, quote
from deckgen.core.i18n import _, ngettext
from deckgen.core.notes import Alternative, Fix, Note, Notice, WarningNote
from deckgen.core.sizes import Shape
from deckgen.games.deal import is_deal_code
from deckgen.games.figures import LOGO_ROOM
from deckgen.games.game import Pack
from deckgen.options.files import OPTION_OF, by_place, kind_at, kind_word, place_word
from deckgen.pipeline.request import Request
from deckgen.press.imposition import PageSetup, plan_grid
from deckgen.press.marks import LONG_SEED, can_be_typed, plan_margins
from deckgen.press.sheets import Sheet
from deckgen.text.typeface import Typeface
from deckgen.theme.theme import logo_room_on

# Many printers reach no nearer to the top and bottom when they print both sides.
DUPLEX_MARGIN = 10.0
ENOUGH_BLEED = 2.0

_ART_INSET = 3.7  # On a white ground, no colour comes nearer to the cut.
_MIN_DPI = 200
_TILE_DPI = 72  # A picture that would print below this is probably a pattern.


def preflight(sheets: Sequence[Sheet], setup: PageSetup) -> Iterator[Notice]:
    kinds = list({sheet.shape: sheet for sheet in sheets if not sheet.grid.fills_page}.values())
    if not kinds:
        return
    edge, is_pushed = _edge_distance(kinds, setup), _offset_enters_margin(kinds, setup)
    is_near_edge = edge < DUPLEX_MARGIN - 0.01
    # One margin answers all three warnings, so that none leads to the next.
    margin_fix = _margin_fix(kinds, setup) if is_near_edge or is_pushed else None
    if is_near_edge and margin_fix:
        cause = _(
            "colour comes within {mm:.1f} mm of the paper's top and bottom edges, "
            "which many printers cannot reach. Check that yours can.",
            mm=edge,
        )
        yield WarningNote(cause, Alternative(*margin_fix))
    bleed = _outer_bleed(kinds, setup)
    if bleed < ENOUGH_BLEED - 0.01:
        cause = _(
            "the outermost cards keep only {mm:.1f} mm of bleed, so a slip shows as a white edge.",
            mm=bleed,
        )
        yield WarningNote(cause, margin_fix or Fix("bleed", f"{ENOUGH_BLEED:g}mm"))
    elif not setup.bleed and any(_has_picture(sheet) and not sheet.shape.round for sheet in kinds):
        yield Notice(
            _("The backs share their edges, so a slip shows a sliver of the next picture."),
            Fix("bleed", f"{ENOUGH_BLEED:g}mm"),
        )
    if is_pushed and margin_fix:
        yield WarningNote(_("the back offset pushes art into the margin."), margin_fix)


def _is_coloured(sheet: Sheet) -> bool:
    return _has_picture(sheet) or any(sheet.ground(side) != WHITE for side in ("front", "back"))


def _has_picture(sheet: Sheet) -> bool:
    return any(each.piece.back.cover for each in sheet.placed)


def _clearance(sheets: Sequence[Sheet], setup: PageSetup) -> tuple[float, float]:
    """Return how far inside the margin all colour stays: horizontally, and vertically."""
    beside: list[float] = []
    above: list[float] = []
    for sheet in sheets:
        margins = plan_margins(sheet.grid, setup)
        inset = min(_ART_INSET, sheet.shape.short_side / 8)
        for found, band in ((beside, margins.beside), (above, margins.above)):
            found.append(band.room + (-band.bleed if _is_coloured(sheet) else inset))
    return min(beside), min(above)


def _edge_distance(sheets: Sequence[Sheet], setup: PageSetup) -> float:
    return setup.margin + _clearance(sheets, setup)[1]


def _outer_bleed(sheets: Sequence[Sheet], setup: PageSetup) -> float:
    all_margins = [plan_margins(sheet.grid, setup) for sheet in sheets if _is_coloured(sheet)]
    bleeds = [band.bleed for margins in all_margins for band in (margins.beside, margins.above)]
    return min(bleeds, default=ENOUGH_BLEED)


def _offset_enters_margin(sheets: Sequence[Sheet], setup: PageSetup) -> bool:
    shifts = zip(setup.back_offset, _clearance(sheets, setup), strict=True)
    return setup.layout != "fold" and any(abs(shift) > room + 0.01 for shift, room in shifts)


def _margin_fix(sheets: Sequence[Sheet], setup: PageSetup) -> Fix:
    """Suggest the narrowest margin that leaves no warning, even if it costs a row or a column."""
    for margin in range(int(setup.margin) + 1, 26):
        wider = setup._replace(margin=margin)
        with suppress(DeckgenError):
            replanned = [sheet._replace(grid=plan_grid(sheet.shape, wider)) for sheet in sheets]
            if (
                _edge_distance(replanned, wider) >= DUPLEX_MARGIN - 0.01
                and _outer_bleed(replanned, wider) >= ENOUGH_BLEED - 0.01
                and not _offset_enters_margin(replanned, wider)
            ):
                return Fix("margin", f"{margin}mm")
    return Fix("layout", "fold")


def deck_notes(request: Request, packs: Sequence[Pack[Any]]) -> Iterator[Note]:
    """Yield notes on the seed, the number of cards and the pictures."""
    yield from _seed_notes(request, packs[0].theme.typeface)
    for game, pack in {pack.game: pack for pack in packs}.items():
        if len(pack.cards) < game.fewest_cards and not (request.record or request.options.only):
            cause = ngettext(
                "{game} cannot be played with {count} card. It needs at least {fewest}.",
                "{game} cannot be played with {count} cards. It needs at least {fewest}.",
                len(pack.cards),
                game=game.title,
                fewest=game.fewest_cards,
            )
            yield WarningNote(cause, Fix("count", kind="a higher"))
    yield from _picture_notes(request, packs)


def _seed_notes(request: Request, typeface: Typeface) -> Iterator[Note]:
    seed = request.deal.seed
    if request.code and not request.record and is_deal_code(seed):
        cause = _(
            "the seed {seed} looks like the code on a card. "
            "A code is no seed, and deals other cards with the same ids. "
            "The box and the rules have the seed. Lost cards are reprinted from their PDF.",
            seed=quote(seed),
        )
        yield WarningNote(cause, Fix("from_file", kind="a matching"))
    if re.search(r"<U\+[0-9A-F]{4,6}>", seed) and not request.record:
        cause = _(
            "where a seed is printed, <U+0020> and the like stand for characters. "
            "To deal those cards again, type the characters themselves."
        )
        yield WarningNote(cause)
    if len(seed) > LONG_SEED or not can_be_typed(seed, typeface):
        yield _("This seed cannot be typed again from print, so keep the PDF for spare cards.")


def _picture_notes(request: Request, packs: Sequence[Pack[Any]]) -> Iterator[Note]:
    theme, shapes = packs[0].theme, _shapes_by_place(request, packs)
    if (logo := theme.logo) and not logo.bitmap.is_reduced:
        rooms = [
            *(logo_room_on(pack.shape) for pack in packs),
            *[LOGO_ROOM] * request.options.rules,
        ]
        yield from _resolution_notes("logo", min(map(logo.dpi_within, rooms)))
    if (title := theme.title_picture) and not title.bitmap.is_reduced:
        yield from _resolution_notes(kind_at("title"), title.dpi_within(Shape(60, 24)))
    fits = by_place(request.options.fit)
    for place in sorted(fits.keys() - {"", *theme.pictures}):
        yield Notice(
            _("The place {place} has no picture to fit.", place=place_word(place)), Fix("fit")
        )
    for place, art in theme.pictures.items():
        if not shapes[place]:
            yield _(
                "Nothing that is printed here shows the picture for {place}.",
                place=place_word(place),
            )
            continue
        dpi = _MIN_DPI if art.bitmap.is_reduced else min(map(art.dpi_on, shapes[place]))
        tile = [Fix("fit", f"{place}=tile")] if art.fit == "cover" and dpi < _TILE_DPI else []
        yield from _resolution_notes(kind_at(place), dpi, *tile)
        is_chosen = fits.keys() & {"", place}
        if not (tile or is_chosen) and any(map(art.has_proportions_of, shapes[place])):
            cause = _(
                "The picture for {place} has just the shape of its place, so its rim is cut off.",
                place=place_word(place),
            )
            yield Notice(cause, Fix("fit", f"{place}=card"))
        if art.fit == "card" and not all(art.has_proportions_of(on, 0.2) for on in shapes[place]):
            cause = _(
                "The picture for {place} has another shape than its place, so it does not fill it.",
                place=place_word(place),
            )
            yield Notice(cause, Fix("card", kind="a matching"), Fix("fit"))


def _shapes_by_place(request: Request, packs: Sequence[Pack[Any]]) -> dict[str, list[Shape]]:
    """Return the shapes on which each place is printed. A box's panel is about a card's size."""
    shapes: defaultdict[str, list[Shape]] = defaultdict(list)
    for pack in packs:
        backs = (f"back-{name}" for name in pack.game.backs)
        for place in ("back", *backs, *("box-front", "box-back") * request.options.box):
            shapes[place].append(pack.shape)
        if request.options.tokens != 0 and (tokens := pack.game.tokens(pack.theme)):
            shapes["token"].append(tokens.piece.shape)
    return shapes


def _resolution_notes(kind: str, dpi: float, *other_fixes: Fix) -> Iterator[Note]:
    if dpi < _MIN_DPI:
        cause = _(
            "the {picture} will print at {dpi:.0f} dpi, and looks coarse below {least}.",
            picture=kind_word(kind),
            dpi=dpi,
            least=_MIN_DPI,
        )
        yield WarningNote(cause, Fix(OPTION_OF[kind], kind="a larger"), *other_fixes)
