"""Settles the theme, and says what is wrong with its palette."""

from dataclasses import replace

from deckgen.core.errors import DeckgenError, blame
from deckgen.core.notes import Caution, Note
from deckgen.core.shell import command_line
from deckgen.palette.load import load_palette
from deckgen.palette.model import Palette, SourcedPalette
from deckgen.palette.native import DEFAULT, built_in, built_in_names
from deckgen.pipeline.request import Request
from deckgen.pipeline.roles import completed
from deckgen.theme.theme import Theme
from deckgen.theme.typefaces import bundled_typeface
from deckgen.theme.words import load_words


def choose_palette(request: Request, base: Palette | None = None) -> SourcedPalette:
    """The palette that is asked for, playable or not. `base` stands in for the default."""
    with blame("palette"):
        if request.palette is not None:
            sourced = completed(load_palette(request.palette))
        else:
            palette = request.earlier.palette if request.earlier else base or built_in(DEFAULT)
            sourced = completed(SourcedPalette(palette))
    palette = sourced.palette.recoloured(request.colours).renamed(request.colour_names)
    if request.symbols is not None:
        palette = replace(palette, symbols=request.symbols)
    places = {role: place for role, place in sourced.places.items() if role not in request.colours}
    return SourcedPalette(palette, places, sourced.note)


def choose_theme(request: Request, base: Palette | None = None) -> tuple[Theme, list[Note]]:
    """The theme, and notes for the user. A palette that cannot be played is refused."""
    sourced = choose_palette(request, base)
    theme = theme_with(sourced.palette, request)
    for name in theme.palette.names.values():
        with blame("colour_name"):
            theme.typeface.require_printable(name)
    with blame("title"):
        theme.typeface.require_printable(request.title or "")
    notes: list[Note] = [sourced.note] if sourced.note else []
    # The tests vouch for the built-in palettes, which spares most builds a slow import.
    built_ins = (completed(SourcedPalette(built_in(name))).palette for name in built_in_names())
    if theme.palette not in built_ins:
        with blame("colour" if request.colours else "palette"):
            notes += vet(sourced)
    return theme, notes


def theme_with(palette: Palette, request: Request) -> Theme:
    return Theme(palette, bundled_typeface(), load_words(request.language), request.style)


def vet(sourced: SourcedPalette) -> list[Caution]:
    """Warnings about a palette, or an error if it cannot be played."""
    from deckgen.palette.check import check

    palette = sourced.palette
    report = check(palette, sourced.places)
    if report.faults:
        raise DeckgenError(f"The palette cannot be played: {report.faults[0]}")
    notes = [
        Caution(
            f"{slot} ({palette[slot]}) looks {name}, not {palette.names[slot]}. "
            f"Rename it in its file, or with --colour-name {command_line([f'{slot}={name}'])}."
        )
        for slot, name in report.better_names.items()
    ]
    if report.weak:
        notes.append(
            Caution(
                f"the palette is weak: {report.weak[0]}. "
                "Give the same colours to deckgen palette check for a mend."
            )
        )
    return notes
