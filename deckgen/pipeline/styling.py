"""Settles the palette, and says what is wrong with it."""

from dataclasses import replace

from deckgen.core.errors import DeckgenError, blame
from deckgen.core.shell import command_line
from deckgen.draw.fonts import require_printable
from deckgen.palette.load import load_palette
from deckgen.palette.model import Palette, SourcedPalette
from deckgen.palette.native import DEFAULT, built_in, built_in_names
from deckgen.pipeline.options import Options
from deckgen.theme.theme import Look


def choose_palette(options: Options, saved: Look | None = None) -> SourcedPalette:
    """The palette that the options describe, playable or not."""
    with blame("palette"):
        if options.palette is None:
            loaded = SourcedPalette(saved.palette if saved else built_in(DEFAULT))
        else:
            loaded = load_palette(str(options.palette))
    colours = dict(item.split("=", 1) for item in options.colour)
    names = dict(item.split("=", 1) for item in options.colour_name)
    palette = loaded.palette.recoloured(colours).renamed(names)
    if options.symbols is not None:
        palette = replace(palette, symbols=options.symbols)
    places = {role: place for role, place in loaded.places.items() if role not in colours}
    return SourcedPalette(palette, places, loaded.note)


def choose_look(options: Options, saved: Look | None = None) -> tuple[Look, list[str]]:
    """The look, and notes for the user. A palette that cannot be played is refused."""
    loaded = choose_palette(options, saved)
    look = styled(loaded.palette, options.style or (saved.style if saved else None))
    for name in look.palette.names.values():
        with blame("colour_name"):
            require_printable(name)
    notes = [loaded.note] if loaded.note else []
    # The tests vouch for the built-in palettes, which spares most builds a slow import.
    if not any(look.palette == built_in(name) for name in built_in_names()):
        with blame("colour" if options.colour else "palette"):
            notes += vet(loaded)
    return look, notes


def styled(palette: Palette, style: str | None) -> Look:
    return Look(palette, style) if style else Look(palette)


def vet(loaded: SourcedPalette) -> list[str]:
    """Warnings about a palette, or an error if it cannot be played."""
    from deckgen.palette.check import check

    palette = loaded.palette
    report = check(palette, loaded.places)
    if report.faults:
        raise DeckgenError(f"The palette cannot be played: {report.faults[0]}")
    notes = [
        f"Warning: {slot} ({palette[slot]}) looks {name}, not {palette.names[slot]}. "
        f"Rename it in its file, or with --colour-name {command_line([f'{slot}={name}'])}."
        for slot, name in report.better_names.items()
    ]
    if report.weak:
        notes.append(
            f"Warning: the palette is weak: {report.weak[0]}. "
            "Give the same colours to deckgen palette check for a mend."
        )
    return notes
