"""Makes the theme of a request: its colours, words, typeface and pictures."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, error_context
from deckgen.core.i18n import _, colour_word
from deckgen.core.notes import Alternative, Fix, Note, Notes, WarningNote
from deckgen.core.reading import UserFile, template_text
from deckgen.games.table import CREDITS, GAMES, complete_palette
from deckgen.options.files import OPTION_OF, PLACE_OF, by_place
from deckgen.options.parsers import FIGURES
from deckgen.palette.model import Palette
from deckgen.palette.native import built_in, built_in_names, with_defaults
from deckgen.pipeline.palette import validate_palette
from deckgen.pipeline.request import Request
from deckgen.text.typeface import Typeface, bundled_typeface
from deckgen.text.user_words import load_user_words
from deckgen.text.words import Words, leaves, load_words
from deckgen.theme.theme import Theme

if TYPE_CHECKING:
    from deckgen.theme.figure import Figure

_PICTURE_KINDS = ("logo", *PLACE_OF)


def make_theme(request: Request, notes: Notes) -> Theme:
    """Make the theme, whether or not its palette can be played."""
    words = load_words(request.options.lang)
    if text := request.file("text"):
        words = load_user_words(text, words, CREDITS, notes)
    palette = complete_palette(request.palette, request.options.finish == "light", words.colour)
    typeface = _make_typeface(request, words, palette, notes)
    figure = _load_figure(request, notes)
    calls_symbols = palette.symbols and palette.monochrome
    variants = {
        "symbols": calls_symbols,
        "figure": figure,
        "figure-symbols": figure and calls_symbols,
    }
    for name in filter(variants.get, variants):
        words = words.variant(name)
    theme = Theme(
        palette,
        typeface,
        words,
        request.options.style,
        request.options.finish,
        ids=request.options.ids,
        large_print=request.options.large_print,
        figure=figure,
    )
    has_pictures = any(request.files[kind] for kind in _PICTURE_KINDS)
    return _with_pictures(theme, request, notes) if has_pictures else theme


def _load_figure(request: Request, notes: Notes) -> "Figure | None":
    file, facing, name = request.file("figure"), request.options.facing, request.options.figure
    if not file and name in FIGURES[1:]:
        file, facing = UserFile(name, template_text("figures", name, "svg").encode()), "right"
    elif not file:
        return None
    from deckgen.theme.figure import load_figure

    with error_context("figure"):
        return load_figure(file, facing, notes)


def _with_pictures(theme: Theme, request: Request, notes: Notes) -> Theme:
    from deckgen.theme.pictures import load_artwork, load_logo

    palette, fits = theme.palette, by_place(request.options.fit)
    logos, pictures = {}, {}
    for kind in _PICTURE_KINDS:
        if not (file := request.file(kind)):
            continue
        place = PLACE_OF.get(kind, kind)
        with error_context(OPTION_OF[kind]):
            if place in ("logo", "title"):
                logos[place] = load_logo(file, palette["back-dark"], notes)
            else:
                ground = palette["background" if place == "token" else "back-ground"]
                fit = fits.get(place) or fits.get("", "cover")
                pictures[place] = load_artwork(file, fit, ground, notes)
    return replace(
        theme, logo=logos.get("logo"), title_picture=logos.get("title"), pictures=pictures
    )


def playable_theme(request: Request, notes: Notes) -> Theme:
    """Make the theme, and refuse colours that cannot be played and a title that cannot be set."""
    theme = make_theme(request, notes)
    # The tests vouch for the built-in palettes, which spares most builds a slow import.
    if not _is_built_in(request.palette):
        notes.add(*_name_notes(request.palette, theme))
        with error_context("colour" if request.options.colour else "palette"):
            validate_palette(request.palette, notes)
        notes.add(*_ink_notes(theme))
        notes.add(*(note for game in GAMES for note in game.theme_notes(theme)))
    with error_context("colour_name"):
        _require_distinct_names(theme)
    with error_context("title"):
        theme.typeface.require_printable(request.options.title or "")
    return replace(theme, words=theme.words.with_notes(notes))


def _is_built_in(palette: Palette) -> bool:
    """Return whether it is built in. Added symbols only make its colours easier to tell apart."""
    palettes = (with_defaults(built_in(name)) for name in built_in_names())
    return any(palette in (each, replace(each, symbols=True)) for each in palettes)


def _make_typeface(request: Request, words: Words, palette: Palette, notes: Notes) -> Typeface:
    fonts, heading_fonts = request.files["font"], request.files["heading_font"]
    if not (fonts or heading_fonts or request.files["text"]):
        return bundled_typeface(words.code, notes, request.options.title)
    from deckgen.text.user_fonts import load_typeface

    texts = [
        " ".join(value) if isinstance(value, list) else value
        for _keys, value in leaves(words.texts)
    ]
    all_text = " ".join((*texts, request.options.title or "", *palette.names.values()))
    typeface = load_typeface(fonts, heading_fonts, words, all_text, notes, request.options.title)
    with error_context("text"):
        for text in texts:
            typeface.require_printable(text)
    return typeface


def _name_notes(given: Palette, theme: Theme) -> Iterator[Note]:
    palette = theme.palette
    chosen = [slot for slot in SLOTS if slot not in given.names]
    if any(palette.names[slot] != slot for slot in chosen):
        names = ", ".join(f"{palette[slot]} {colour_word(palette.names[slot])}" for slot in SLOTS)
        yield _("The pages call the colours: {names}.", names=names)


def _ink_notes(theme: Theme) -> Iterator[Note]:
    ink = theme.palette["ink"]
    if theme.ink != ink:
        cause = _(
            "the ink {ink} would be illegible on the background, so the cards use {other}. "
            "Choose a lighter or darker one.",
            ink=ink,
            other=theme.ink,
        )
        yield WarningNote(cause, Alternative("colour", f"ink={theme.ink}"))
    elif theme.page_ink != ink:
        yield _(
            "The cards keep the ink {ink}. Any words on white paper use {other}.",
            ink=ink,
            other=theme.page_ink,
        )


def _require_distinct_names(theme: Theme) -> None:
    colour_by_word: dict[str, str] = {}
    for slot, name in theme.palette.names.items():
        word = theme.words.colour(name)
        theme.typeface.require_printable(word)
        if other := colour_by_word.get(word.casefold()):
            cause = _(
                "In {language}, {first} and {second} would both be called {name}. "
                "One needs another name.",
                language=theme.words("name"),
                first=other,
                second=theme.palette[slot],
                name=repr(word),
            )
            raise DeckgenError(cause, fixes=[Fix("colour_name", kind="another")])
        colour_by_word[word.casefold()] = theme.palette[slot]
