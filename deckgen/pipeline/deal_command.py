"""The command that deals a build's cards again, which its rules, leaflet and box all print."""

import re
import shlex
from collections.abc import Iterator

from deckgen.core.colours import SLOTS
from deckgen.core.notes import Notes, flags_for
from deckgen.core.sizes import card_name
from deckgen.games.deal import Deal
from deckgen.games.table import GAME_OF, complete_palette, deck_counts, shuffled_game
from deckgen.options.files import RECORDED_KINDS
from deckgen.options.merging import resolve
from deckgen.options.table import Options
from deckgen.palette.load import load_palette
from deckgen.palette.model import Palette
from deckgen.palette.native import DEFAULT, built_in, built_in_names, with_defaults
from deckgen.pipeline.request import Request
from deckgen.press.box import keep_the_pdf
from deckgen.press.marks import LONG_SEED, can_be_typed
from deckgen.theme.theme import Theme

Flags = Iterator[tuple[str, object]]  # Options and their values.


def deal_command(request: Request, theme: Theme, letter: str = "") -> list[str]:
    """Return a label and the command, flag by flag, for one set or for all of them.

    Where no command that can be typed gives these very cards, it says to keep the PDF.
    """
    deal = request.deal
    if request.is_export:  # Its box goes to somebody else.
        return []
    has_own_files = any(request.files[kind] for kind in RECORDED_KINDS)
    is_typable = len(deal.seed) <= LONG_SEED and can_be_typed(deal.seed, theme.typeface)
    if has_own_files or not is_typable or not deal.decks:  # A record of 1.0 names no decks.
        return keep_the_pdf(theme)
    flags = [*_deal_flags(deal, letter), *_look_flags(request, theme)]
    parts = (" ".join(map(_quote, flags_for(*flag))) for flag in flags)
    return [theme.words("sheet.spares"), "deckgen build", *parts]


def _deal_flags(deal: Deal, letter: str) -> Flags:
    yield "deck", ",".join(deal.decks)
    for name in ("seed", "count", "difficulty", "arrangement"):
        if getattr(deal, name) != getattr(Deal, name):
            yield name, getattr(deal, name)
    if deal.sets != Deal.sets:
        # Dealt alone, set A would have no letter on its cards.
        yield "set", str(deal.sets) if letter in ("", "A") else letter


def _look_flags(request: Request, theme: Theme) -> Flags:
    options = request.options
    defaults = resolve("build", Options(large_print=options.large_print))
    if options.large_print:
        yield "large_print", True
    card, game = options.card, shuffled_game(request.deal)
    if game and request.deal.scattered:  # The shape decides these cards, whatever a reprint's is.
        card = request.deal.shape or (game.shape if card else None)
    if card and card != defaults.card:
        yield "card", card_name(card)
    for name in ("finish", "style", "ids"):
        if getattr(options, name) != getattr(defaults, name):
            yield name, getattr(options, name)
    if theme.figure:
        yield "figure", options.figure
    source, base = _nearest_palette(theme.palette)
    if source != DEFAULT:
        yield "palette", source
    yield from _colour_flags(base, request.deal, theme)
    if theme.palette.symbols != (base.symbols or options.large_print):
        yield "symbols", theme.palette.symbols


def _nearest_palette(palette: Palette) -> tuple[str, Palette]:
    """Return a built-in palette that has most of the five colours, or else their list."""
    for name in built_in_names():
        base = with_defaults(built_in(name))
        if sum(base[slot] == palette[slot] for slot in SLOTS) >= 3:
            return name, base
    colours = " ".join(palette[slot].lstrip("#") for slot in SLOTS)
    return colours, with_defaults(load_palette(colours, Notes(), palette["background"]))


def _colour_flags(base: Palette, deal: Deal, theme: Theme) -> Flags:
    """Yield the changes that turn `base` into the theme's palette, on this deal's cards."""
    palette = theme.palette
    given = {role: palette[role] for role in (*SLOTS, "background") if base[role] != palette[role]}
    derived = complete_palette(base.recoloured(given), theme.light)
    backs = (name for deck in deck_counts(deal.decks, deal.count) for name in GAME_OF[deck].backs)
    roles = ("ink", *(f"back-{name}" for name in ("ground", "dark", "majority", *backs)))
    given |= {role: palette[role] for role in roles if derived[role] != palette[role]}
    for role, colour in given.items():
        yield "colour", f"{role}={colour.lstrip('#')}"


def _quote(word: str) -> str:
    """Quote alike on every system. Double quotes suit the most shells, where they are safe."""
    quoted = shlex.quote(word)
    return quoted if quoted == word or re.search(r'["$`\\!%]', word) else f'"{word}"'
