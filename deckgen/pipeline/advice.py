"""Tells the user what to know about a deck, and how to print it."""

from collections.abc import Iterator, Sequence
from typing import Any

from deckgen.core.english import plural
from deckgen.core.errors import quote
from deckgen.core.fixes import Fix, Run
from deckgen.core.lengths import offset_in_words
from deckgen.core.notes import Caution, Note, Remark
from deckgen.core.shapes import paper_title
from deckgen.draw.fonts import Typeface, describe
from deckgen.games.deal import looks_like_a_code
from deckgen.games.game import Pack
from deckgen.pipeline.booklet import Booklet
from deckgen.pipeline.request import Request
from deckgen.press.banner import LOGO_ROOM
from deckgen.press.captions import LONG_SEED, shown_seed
from deckgen.press.imposition import PageSetup
from deckgen.theme.theme import logo_room_on

_SHARP_ENOUGH = 200  # Dots per inch.


def printing_advice(booklet: Booklet, both_files: bool = False) -> Iterator[Note]:
    """With `both_files`, a user who feeds the paper by hand has the backs at hand already."""
    request, setup = booklet.request, booklet.request.setup
    scale = _scale(setup)
    yield (
        "; ".join(f"{part.capitalize()}: {_span(pages)}" for part, pages in booklet.parts.items())
        + "."
    )
    if setup.layout == "fronts" and both_files:
        yield (
            f"Try one sheet of plain paper. Print page {booklet.parts['cards'].start} of the "
            f"fronts, turn it over its {setup.flip} edge, load it again, and print page 1 of the "
            "backs. Both sides must say sheet 1, the same way up."
        )
        yield _lining_up(setup)
    if first := booklet.plain_from:
        card, plain = _span(range(1, first)), _span(range(first, len(booklet.pages) + 1))
        yield f"Use card stock for {card}, and plain paper for {plain}."
    match setup.layout:
        case "duplex":
            yield f"Print on both sides, flip on {setup.flip} edge, {scale}. Then cut."
            yield _lining_up(setup)
        case "fold":
            yield f"Print on one side {scale}. Fold along the dashed line, glue, then cut."
        case "fronts":
            yield f"Print the fronts on one side {scale}, and keep the card sheets in order."
            if both_files:
                yield from _second_pass(setup)
            else:
                chosen = request.seed != request.deal.seed and not request.record
                seed = (Fix("seed", request.deal.seed),) if chosen else ()
                yield Remark("Then keep all else the same, and", Fix("layout", "backs", also=seed))
        case _:
            yield "Try one sheet first: the sheet numbers on its two sides must match."
            yield _lining_up(setup)
            yield from _second_pass(setup)
    if "box" in booklet.parts:
        thickness = request.thickness
        yield Remark(
            f"The box assumes cards {thickness:g} mm thick. If yours are not,",
            Fix("thickness", kind="another"),
        )


def _lining_up(setup: PageSetup) -> Note:
    if setup.back_offset == (0, 0):
        return Remark("If the backs miss the fronts,", Run("calibrate"))
    return offset_in_words(setup.back_offset)


def _second_pass(setup: PageSetup) -> Iterator[str]:
    yield (
        f"Turn the card sheets over their {setup.flip} edge, and load them so that sheet 1 "
        "feeds first."
    )
    yield f"Print the backs on one side {_scale(setup)}. Then cut."


def _scale(setup: PageSetup) -> str:
    return f'on {paper_title(setup.paper)} paper at 100 % ("actual size")'


def _span(pages: range) -> str:
    return f"page {pages[0]}" if len(pages) == 1 else f"pages {pages[0]}-{pages[-1]}"


def deck_notes(request: Request, packs: Sequence[Pack[Any]]) -> Iterator[Note]:
    """What there is to say about the seed, the number of cards and the pictures."""
    yield from _seed_notes(request, packs[0].theme.typeface)
    for game, pack in {pack.game: pack for pack in packs}.items():
        if len(pack.cards) < game.fewest_cards and not (request.record or request.only):
            yield Caution(
                f"{game.title} cannot be played with {plural(len(pack.cards), 'card')}. "
                f"It needs at least {game.fewest_cards}.",
                Fix("count", kind="a higher"),
            )
    yield from _resolution_notes(request, packs)


def _seed_notes(request: Request, typeface: Typeface) -> Iterator[Note]:
    seed = request.deal.seed
    if request.code and not request.record and looks_like_a_code(seed):
        yield Caution(
            f"the seed {quote(seed)} looks like the code on a card. A code is no seed, and "
            "deals other cards with the same ids. Each sheet has the seed. To replace cards,",
            Fix("from_file", kind="their PDF as"),
        )
    if missing := typeface.unprintable(seed):
        yield f"The font lacks {describe(missing)}, so the sheets show the seed in codes."
    if len(shown_seed(seed, typeface)) > LONG_SEED:
        yield "So long a seed may be cut short on the sheets. The record holds all of it."


def _resolution_notes(request: Request, packs: Sequence[Pack[Any]]) -> Iterator[Note]:
    theme, shapes, dpis = packs[0].theme, [pack.shape for pack in packs], {}
    if (logo := theme.logo) and not logo.bitmap.is_reduced:
        rooms = [*map(logo_room_on, shapes), *[LOGO_ROOM] * request.rules]
        dpis["logo"] = min(map(logo.dpi_within, rooms))
    if (picture := theme.back_picture) and not picture.bitmap.is_reduced:
        dpis["back_picture"] = min(map(picture.dpi_on, shapes))
    for option, dpi in dpis.items():
        if dpi < _SHARP_ENOUGH:
            yield Caution(
                f"the {option.replace('_', ' ')} will print at {dpi:.0f} dpi, "
                f"and looks coarse below {_SHARP_ENOUGH}.",
                Fix(option, kind="a larger picture as"),
            )
