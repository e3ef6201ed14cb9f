"""A pack's box, and the leaflet that goes into it."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

from deckgen.core.colours import BLACK, SLOTS, WHITE, mix, to_rgb
from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.core.notes import Fix, Note, Notes, Notice, WarningNote
from deckgen.draw.pen import Page
from deckgen.games.game import Pack
from deckgen.games.table import BACKS
from deckgen.palette.model import Palette
from deckgen.pipeline.deal_command import deal_command
from deckgen.pipeline.request import Request
from deckgen.press.blocks import Block, Command
from deckgen.press.box import BoxContents, box_page, box_pages
from deckgen.press.content import Cover
from deckgen.press.marks import Captions
from deckgen.press.pocket import PocketLeaflet, pocket_leaflet

_MIN_DISTANCE = 0.25  # In sRGB. Nearer colours would not tell two boxes apart.
_LOOSE_FILL_FACTOR = 2  # Tokens that are tipped in take this many times the room of neat layers.
_SLEEVE_THICKNESS = 0.2  # Millimetres that a thick sleeve adds to a card.


def box_and_leaflet_pages(
    pack: Pack[Any], request: Request, captions: Captions, with_rules: bool, notes: Notes
) -> tuple[list[Page], list[list[Page]]]:
    """Return the boxes, and the pages of each sheet of the leaflet."""
    contents, leaflet = _fit_contents(pack, request, with_rules, notes)
    boxes = box_pages(cover_of(pack, request), contents, captions)
    if len(boxes) > 1:
        notes.add(
            _(
                "One box for {game} would not fit on this paper, "
                "so its cards go into {count} boxes.",
                game=pack.game.title,
                count=len(boxes),
            )
        )
    return boxes, leaflet.sheets(captions) if leaflet else []


def box_picture(pack: Pack[Any], request: Request) -> Page:
    contents, _leaflet = _fit_contents(pack, request, request.options.rules, Notes())
    return box_page(cover_of(pack, request), contents, request.setup, pack.theme)


def _fit_contents(
    pack: Pack[Any], request: Request, with_rules: bool, notes: Notes
) -> tuple[BoxContents, PocketLeaflet | None]:
    """Return what goes into the box, as far as the paper has room for it."""
    name = pack.game.title
    blocks = leaflet_blocks(pack, request) if with_rules else []
    leaflet = pocket_leaflet(blocks, pack.shape, request.setup, pack.theme) if blocks else None
    if leaflet and not box_contents(pack, request, leaflet).fits(request.setup):
        leaflet = None  # It would make the box too thick for the paper.
    if not with_rules:
        notes.add(no_leaflet_note(request))
    elif not leaflet:
        cause = _(
            "the leaflet for {game}'s box does not fit these cards and this paper, "
            "so it is left out. The full rules are still there.",
            game=name,
        )
        notes.add(WarningNote(cause, Fix("card", kind="a larger"), Fix("paper", kind="a larger")))
    contents = box_contents(pack, request, leaflet)
    if not contents.fits(request.setup) and _tokens_depth(pack, request):
        contents = contents._replace(extra=0)
        notes.add(_("On this paper, {game}'s box has no room for the tokens.", game=name))
    return contents, leaflet


def no_leaflet_note(request: Request) -> Note:
    fix = Fix("only") if request.options.rules else Fix("rules", True)
    return Notice(_("The rules are left out, so the box has no leaflet."), fix)


def leaflet_blocks(pack: Pack[Any], request: Request) -> list[Block]:
    others = pack.game.other_rules(pack, brief=True).values()
    command = Command(deal_command(request, pack.theme, pack.cards[0].set))
    return [*pack.game.rules(pack, brief=True), *chain(*others), command]


def cover_of(pack: Pack[Any], request: Request) -> Cover:
    # The box has the logo itself, so the cards that it shows do without.
    cover = pack.game.cover(replace(pack, theme=replace(pack.theme, logo=None)))
    command = deal_command(request, pack.theme, pack.cards[0].set)
    cover = cover._replace(command=command, back_place=f"back-{pack.game.name}")
    if letter := pack.cards[0].set:
        return cover._replace(letter=letter, colour=_colour_of_set(letter, pack.theme.palette))
    return cover


def _colour_of_set(letter: str, palette: Palette) -> str:
    """Pick a set's colour: the five, then the palette's others, then shades and tints of all."""
    roles = (*SLOTS, *(f"back-{name}" for name in BACKS), "back-dark")
    colours = _distinct_colours(palette[role] for role in roles)
    if not colours:  # All are nearly white, so they are taken four times as strong.
        colours = _distinct_colours(mix(WHITE, palette[role], 4) for role in roles)
    turn, place = divmod(ord(letter) - ord("A"), len(colours))
    return mix(colours[place], WHITE if turn % 2 else BLACK, 1 - 0.55 ** math.ceil(turn / 2))


def _distinct_colours(candidates: Iterable[str]) -> list[str]:
    """Return the colours that differ plainly from white and from the ones before them."""
    colours = [WHITE]
    for colour in candidates:
        if all(math.dist(to_rgb(colour), to_rgb(other)) > _MIN_DISTANCE for other in colours):
            colours.append(colour)
    return colours[1:]


def _tokens_depth(pack: Pack[Any], request: Request) -> float:
    if not (tokens := pack.game.tokens(pack.theme)):
        return 0
    count = tokens.wanted if request.options.tokens is None else request.options.tokens
    token, card = tokens.piece.shape, pack.shape
    per_layer = max(1, (card.width // token.width) * (card.height // token.height))
    return _LOOSE_FILL_FACTOR * math.ceil(count / per_layer) * request.options.thickness


def box_contents(pack: Pack[Any], request: Request, leaflet: PocketLeaflet | None) -> BoxContents:
    card, thickness = pack.shape, request.options.thickness
    if sleeve := request.options.sleeves:
        if sleeve.short_side < card.short_side or sleeve.long_side < card.long_side:
            raise DeckgenError(
                _("A {card} mm card does not fit a {sleeve} mm sleeve.", card=card, sleeve=sleeve),
                "sleeves",
                [Fix("sleeves", f"{card.width + 2:g}x{card.height + 2:g}", "a larger")],
            )
        card, thickness = sleeve, round(thickness + _SLEEVE_THICKNESS, 3)
    folded = leaflet.fold.layers * request.options.thickness if leaflet else 0
    return BoxContents(card, len(pack.cards), thickness, folded + _tokens_depth(pack, request))
