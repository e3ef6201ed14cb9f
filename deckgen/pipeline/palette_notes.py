"""What is wrong with a palette, or worth knowing about it, in words for the user."""

from collections.abc import Iterator

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix, Run
from deckgen.core.notes import Caution, Note, Remark
from deckgen.palette.model import Palette, SourcedPalette
from deckgen.palette.native import with_defaults
from deckgen.theme.theme import Theme


def vet(sourced: SourcedPalette) -> list[Caution]:
    """Warnings about a palette, or an error if it cannot be played."""
    from deckgen.palette.check import check
    from deckgen.palette.verdict import naming_advice

    report = check(sourced.palette, sourced.places)
    if report.faults:
        raise DeckgenError(f"The palette cannot be played: {report.faults[0]}")
    cautions = []
    if report.better_names:
        cautions.append(Caution(*naming_advice(with_defaults(sourced.palette), report)))
    if report.weak:
        symbols = [Fix("symbols", True)] if report.symbols_help else []
        mend = Run("palette check", "for a mend")
        cautions.append(Caution(f"the palette is weak: {report.weak[0]}.", *symbols, mend))
    return cautions


def chosen_names(given: Palette, theme: Theme) -> Iterator[Note]:
    from deckgen.palette.naming import fits_name

    palette = theme.palette
    chosen = [slot for slot in SLOTS if slot not in given.names]
    if any(palette.names[slot] != slot for slot in chosen):
        names = ", ".join(f"{palette[slot]} {palette.names[slot]}" for slot in SLOTS)
        yield f"The pages call the colours: {names}."
    if not palette.symbols and not all(
        fits_name(palette[slot], palette.names[slot]) for slot in chosen
    ):
        yield Remark(
            "So many colours share a hue that their names are a stretch.", Fix("symbols", True)
        )


def illegible_ink(theme: Theme) -> Iterator[Note]:
    ink = theme.palette["ink"]
    if theme.ink != ink:
        yield Caution(
            f"the ink {ink} would be illegible on the background, so the cards use {theme.ink}. "
            "Choose a lighter or darker one, or",
            Fix("colour", f"ink={theme.ink}"),
        )
    elif theme.page_ink != ink:
        yield f"The cards keep the ink {ink}. Any words on white paper use {theme.page_ink}."


def require_speakable(theme: Theme) -> None:
    spoken: dict[str, str] = {}
    for slot, name in theme.palette.names.items():
        word = theme.words.colour(name)
        theme.typeface.require_printable(word)
        if other := spoken.get(word.casefold()):
            raise DeckgenError(
                f"In {theme.words('name')}, {other} and {theme.palette[slot]} "
                f"would both be called {word!r}.",
                fixes=[Fix("colour_name", kind="another name for one under")],
            )
        spoken[word.casefold()] = theme.palette[slot]
