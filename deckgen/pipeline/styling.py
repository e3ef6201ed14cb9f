"""Settles the theme, and says what is wrong with its palette."""

from collections.abc import Iterator
from dataclasses import replace

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, blame
from deckgen.core.notes import Caution, Note
from deckgen.games.table import BACKS_BY_GAME
from deckgen.palette.completion import complete, with_defaults
from deckgen.palette.load import load_palette
from deckgen.palette.model import Palette, SourcedPalette
from deckgen.palette.native import DEFAULT, built_in, built_in_names
from deckgen.palette.process import on_screen
from deckgen.palette.tones import WHITE
from deckgen.pipeline.record import Record
from deckgen.pipeline.request import Request
from deckgen.pipeline.roles import with_known_roles
from deckgen.theme.theme import Theme
from deckgen.theme.typefaces import bundled_typeface
from deckgen.theme.words import load_words


def choose_palette(request: Request, base: Palette | None = None) -> SourcedPalette:
    """What is asked for, playable or not, and still incomplete. `base` replaces the default."""
    with blame("palette"):
        if request.palette is not None:
            background = on_screen(request.colours.get("background", WHITE))
            sourced = with_known_roles(load_palette(request.palette, background))
        elif request.earlier:
            sourced = SourcedPalette(_in_finish(request.earlier, request.finish))
        else:
            sourced = SourcedPalette(base or built_in(DEFAULT))
    palette = sourced.palette.recoloured(request.colours).renamed(request.colour_names)
    if request.symbols is not None:
        palette = replace(palette, symbols=request.symbols)
    places = {role: place for role, place in sourced.places.items() if role not in request.colours}
    return SourcedPalette(with_defaults(palette), places, sourced.notes)


def _in_finish(record: Record, finish: str) -> Palette:
    """The saved palette. A ground that only came from the saved finish gives way to the new one."""
    colours = dict(record.palette.colours)
    implied = WHITE if record.finish == "light" else colours.get("back-dark")
    if finish != record.finish and colours["back-ground"] == implied:
        del colours["back-ground"]
    return replace(record.palette, colours=colours)


def choose_theme(request: Request, base: Palette | None = None) -> tuple[Theme, list[Note]]:
    """The theme, and notes for the user. A palette that cannot be played is refused."""
    sourced = choose_palette(request, base)
    theme = theme_with(sourced.palette, request)
    notes: list[Note] = list(sourced.notes)
    # The tests vouch for the built-in palettes, which spares most builds a slow import.
    if sourced.palette not in (with_defaults(built_in(name)) for name in built_in_names()):
        with blame("colour" if request.colours else "palette"):
            notes += [*_chosen_names(sourced.palette, theme), *vet(sourced), *_illegible_ink(theme)]
    with blame("colour_name"):
        _require_speakable(theme)
    with blame("title"):
        theme.typeface.require_printable(request.title or "")
    return theme, notes


def theme_with(palette: Palette, request: Request) -> Theme:
    words = load_words(request.language)
    palette = complete(palette, BACKS_BY_GAME, request.finish == "light", words.colour)
    if palette.symbols and palette.monochrome:
        words = words.variant("symbols")
    return Theme(palette, bundled_typeface(), words, request.style, request.finish)


def vet(sourced: SourcedPalette) -> list[Caution]:
    """Warnings about a palette, or an error if it cannot be played."""
    from deckgen.palette.check import check
    from deckgen.palette.verdict import naming_advice

    report = check(sourced.palette, sourced.places)
    if report.faults:
        raise DeckgenError(f"The palette cannot be played: {report.faults[0]}")
    cautions = []
    if report.better_names:
        cautions.append(
            Caution(naming_advice(with_defaults(sourced.palette), report), "colour_name")
        )
    if report.weak:
        first = "Add --symbols to keep the colours, or give" if report.symbols_help else "Give"
        cautions.append(
            Caution(
                f"the palette is weak: {report.weak[0]}. "
                f"{first} the same colours to deckgen palette check for a mend.",
                "colour",
            )
        )
    return cautions


def _chosen_names(given: Palette, theme: Theme) -> Iterator[Note]:
    from deckgen.palette.naming import fits_name

    palette = theme.palette
    chosen = [slot for slot in SLOTS if slot not in given.names]
    if any(palette.names[slot] != slot for slot in chosen):
        names = ", ".join(f"{palette[slot]} {palette.names[slot]}" for slot in SLOTS)
        yield f"The pages call the colours: {names}."
    if not palette.symbols and not all(
        fits_name(palette[slot], palette.names[slot]) for slot in chosen
    ):
        yield "So many colours share a hue that their names are a stretch. --symbols would help."


def _illegible_ink(theme: Theme) -> Iterator[Note]:
    ink = theme.palette["ink"]
    if theme.ink != ink:
        yield Caution(
            f"the ink {ink} would be illegible on the background, so the cards use {theme.ink}. "
            "Choose a lighter or darker one with --colour ink=VALUE.",
            "colour",
        )
    elif theme.page_ink != ink:
        yield f"The ink {ink} would be illegible on white paper, so the rules use {theme.page_ink}."


def _require_speakable(theme: Theme) -> None:
    spoken: dict[str, str] = {}
    for slot, name in theme.palette.names.items():
        word = theme.words.colour(name)
        theme.typeface.require_printable(word)
        if other := spoken.get(word.casefold()):
            raise DeckgenError(
                f"In {theme.words('name')}, {other} and {slot} would both be called {word!r}. "
                "Rename one with --colour-name."
            )
        spoken[word.casefold()] = slot
