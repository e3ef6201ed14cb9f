"""Chooses the palette that the options ask for, and refuses one that cannot be played."""

from collections.abc import Mapping
from dataclasses import replace

from deckgen.core.colours import SLOTS, WHITE, to_screen_hex
from deckgen.core.errors import DeckgenError, error_context
from deckgen.core.i18n import _
from deckgen.core.notes import CommandFix, Fix, Notes, WarningNote
from deckgen.games.table import validate_roles
from deckgen.options.table import Options
from deckgen.palette.load import load_palette
from deckgen.palette.model import Palette, is_grey
from deckgen.palette.native import DEFAULT, built_in, built_in_names, with_defaults
from deckgen.record.model import Record


def choose_palette(
    options: Options, record: Record | None, fallback: Palette | None, notes: Notes
) -> Palette:
    """Return the palette that merged options ask for, playable or not, with no derived colours."""
    colours = dict(item.split("=", 1) for item in options.colour)
    names = dict(item.split("=", 1) for item in options.colour_name)
    if (source := options.palette) is not None:
        background = to_screen_hex(colours.get("background", WHITE))
        with error_context("palette"):
            palette = validate_roles(load_palette(source, notes, background))
    elif record:
        palette = _palette_for_finish(record, options.finish)
    else:
        palette = fallback or built_in(DEFAULT)
    if palette is built_in(DEFAULT) and colours.keys() >= set(SLOTS):
        palette = Palette()  # With five colours of one's own, the rest follows them.
    palette = _recolour(palette, colours).renamed(names)
    if (symbols := options.symbols) is not None:
        palette = replace(palette, symbols=symbols)
    return with_defaults(palette)


def validate_palette(palette: Palette, notes: Notes) -> None:
    """Refuse a palette that cannot be played, and warn of a weak or misnamed one."""
    from deckgen.palette.check import check
    from deckgen.palette.verdict import naming_advice

    report = check(palette)
    if report.faults:
        raise DeckgenError(_("The palette cannot be played: {fault}", fault=report.faults[0]))
    if report.better_names:
        notes.add(WarningNote(*naming_advice(with_defaults(palette), report)))
    if report.clash:
        notes.add(
            WarningNote(report.clash, Fix("symbols", True), Fix("colour_name", kind="another"))
        )
    if report.weak:
        symbols = [Fix("symbols", True)] if report.symbols_help else []
        suggestion = CommandFix("palette check", "for a fix")
        notes.add(
            WarningNote(
                _("the palette is weak: {pair}.", pair=report.weak[0]), *symbols, suggestion
            )
        )


def _recolour(palette: Palette, colours: Mapping[str, str]) -> Palette:
    """Change colours. Greys are named for their symbols, so a colour does not keep such a name."""
    if with_defaults(palette).monochrome:
        coloured = {role for role, value in colours.items() if not is_grey(value)}
        names = {slot: name for slot, name in palette.names.items() if slot not in coloured}
        palette = replace(palette, names=names)
    if colours.keys() & set(SLOTS) and any(palette is built_in(name) for name in built_in_names()):
        # It was chosen to differ from the five that were there.
        kept = {role: value for role, value in palette.colours.items() if role != "back-majority"}
        palette = replace(palette, colours=kept)
    return palette.recoloured(colours)


def _palette_for_finish(record: Record, finish: str) -> Palette:
    """Return the saved palette, less a ground that only came from another, saved finish."""
    colours = dict(record.palette.colours)
    saved = record.options.finish
    implied = WHITE if saved == "light" else colours.get("back-dark")
    if finish != saved and colours["back-ground"] == implied:
        del colours["back-ground"]
    return replace(record.palette, colours=colours)
