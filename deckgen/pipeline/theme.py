"""Settles the theme: its palette, words, typeface and logo."""

from collections.abc import Mapping
from dataclasses import replace

from deckgen.core.colours import SLOTS
from deckgen.core.errors import blame
from deckgen.core.notes import Note
from deckgen.draw.fonts import Typeface
from deckgen.games.roles import with_known_roles
from deckgen.games.table import BACKS_BY_GAME, CREDITS
from deckgen.palette.completion import complete
from deckgen.palette.load import load_palette
from deckgen.palette.model import Palette, SourcedPalette, is_grey
from deckgen.palette.native import DEFAULT, built_in, built_in_names, with_defaults
from deckgen.palette.process import on_screen
from deckgen.palette.tones import WHITE
from deckgen.pipeline.palette_notes import chosen_names, illegible_ink, require_speakable, vet
from deckgen.pipeline.request import Request
from deckgen.record.model import Record
from deckgen.theme.theme import Theme
from deckgen.theme.typefaces import bundled_typeface
from deckgen.theme.words import Words, leaves, load_words


def choose_palette(request: Request) -> SourcedPalette:
    """What is asked for, playable or not, and still incomplete."""
    with blame("palette"):
        if request.options.palette is not None:
            background = on_screen(request.colours.get("background", WHITE))
            sourced = with_known_roles(load_palette(str(request.options.palette), background))
        elif request.earlier:
            sourced = SourcedPalette(_in_finish(request.earlier, request.finish))
        else:
            sourced = SourcedPalette(request.usual_palette or built_in(DEFAULT))
    if sourced.palette is built_in(DEFAULT) and request.colours.keys() >= set(SLOTS):
        # With five colours of one's own, the rest follows them.
        sourced = SourcedPalette(Palette())
    palette = _recoloured(sourced.palette, request.colours).renamed(request.colour_names)
    if request.options.symbols is not None:
        palette = replace(palette, symbols=request.options.symbols)
    places = {role: place for role, place in sourced.places.items() if role not in request.colours}
    return SourcedPalette(with_defaults(palette), places, sourced.notes)


def _recoloured(palette: Palette, colours: Mapping[str, str]) -> Palette:
    """Greys are named for their symbols, and such a name does not pass to a colour."""
    if with_defaults(palette).monochrome:
        coloured = {role for role, value in colours.items() if not is_grey(value)}
        names = {slot: name for slot, name in palette.names.items() if slot not in coloured}
        palette = replace(palette, names=names)
    return palette.recoloured(colours)


def _in_finish(record: Record, finish: str) -> Palette:
    """The saved palette. A ground that only came from the saved finish gives way to the new one."""
    colours = dict(record.palette.colours)
    implied = WHITE if record.finish == "light" else colours.get("back-dark")
    if finish != record.finish and colours["back-ground"] == implied:
        del colours["back-ground"]
    return replace(record.palette, colours=colours)


def choose_theme(request: Request) -> tuple[Theme, list[Note]]:
    """The theme, and notes for the user. A palette that cannot be played is refused."""
    sourced = choose_palette(request)
    notes = list(sourced.notes)
    theme = theme_with(sourced.palette, request, notes)
    # The tests vouch for the built-in palettes, which spares most builds a slow import.
    if not _is_built_in(sourced.palette):
        with blame("colour" if request.colours else "palette"):
            notes += [*chosen_names(sourced.palette, theme), *vet(sourced), *illegible_ink(theme)]
    with blame("colour_name"):
        require_speakable(theme)
    with blame("title"):
        theme.typeface.require_printable(request.options.title or "")
    return replace(theme, words=theme.words.afresh()), notes


def _is_built_in(palette: Palette) -> bool:
    """Also with symbols added, which can only make its colours easier to tell apart."""
    own = (with_defaults(built_in(name)) for name in built_in_names())
    return any(palette in (each, replace(each, symbols=True)) for each in own)


def theme_with(palette: Palette, request: Request, notes: list[Note]) -> Theme:
    words, about_words = _words(request)
    words = words.afresh()
    notes += about_words
    palette = complete(palette, BACKS_BY_GAME, request.finish == "light", words.colour)
    typeface, logo, picture = _typeface(request, words, palette), None, None
    if request.logo or request.back_picture:
        from deckgen.theme.own_pictures import own_back_picture, own_logo

        if request.logo:
            logo = own_logo(request.logo, palette["back-dark"])
        if request.back_picture:
            picture = own_back_picture(request.back_picture, palette["back-ground"])
    notes += [note for each in (logo, picture) if each for note in each.notes]
    if palette.symbols and palette.monochrome:
        words = words.variant("symbols")
    return Theme(
        palette, typeface, words, request.style, request.finish, logo, picture, request.ids
    )


def _words(request: Request) -> tuple[Words, list[Note]]:
    words = load_words(request.options.lang)
    if not request.text:
        return words, []
    from deckgen.theme.own_words import own_words

    return own_words(request.text, words, CREDITS)


def _typeface(request: Request, words: Words, palette: Palette) -> Typeface:
    if not (request.fonts or request.heading_fonts or request.text):
        return bundled_typeface(words.code)
    from deckgen.theme.own_fonts import own_typeface

    texts = [
        " ".join(value) if isinstance(value, list) else value for _, value in leaves(words.texts)
    ]
    every = " ".join((*texts, request.options.title or "", *palette.names.values()))
    typeface = own_typeface(
        request.fonts, request.heading_fonts, words.code, words.backwards, every
    )
    with blame("text"):
        for text in texts:
            typeface.require_printable(text)
    return typeface
