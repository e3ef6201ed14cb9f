"""Merges the sources of options. Flags override settings, then a record, then the defaults."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path

from deckgen.games.deal import Deal
from deckgen.games.table import DEFAULT_DECK, normalise
from deckgen.options.fields import BUILD
from deckgen.options.table import OPTIONS, Options, given_in, stored_in, subset

NO_OPTIONS = Options()

# Settings that would work against a flag, and so give way to it.
_OVERRIDDEN_BY = {
    "from_file": ("deck", *stored_in("deal", "look", "files")),  # A reprint must match its deck.
    **dict.fromkeys(stored_in("deal"), ("from_file",)),
    "only": ("box", "sleeves", "tokens"),  # A few replacement cards need none of their own.
    "palette": ("colour", "colour_name"),
    "figure": ("facing",),
}
# Each value changes one slot or place, so the others still count.
_CUMULATIVE = ("colour", "colour_name", "picture", "fit")


def given_options(command: str, flags: Options, settings: Options) -> Options:
    """Override the settings with the flags, and keep the options that the command uses."""
    if command == "worksheet":
        settings = replace(settings, answers=None)  # There, it is about the cards.
    if command != "build" and settings.output and settings.output.lower().endswith(".pdf"):
        # That PDF is the build's, so other commands write beside it.
        settings = replace(settings, output=Path(settings.output).parent)
    used = [name for name, each in OPTIONS.items() if command in each.commands + each.settings_only]
    return subset(override(settings, flags), used)


def resolve(command: str, given: Options, recorded: Options = NO_OPTIONS) -> Options:
    """Return every option: as given, or else as recorded, or else the command's default."""
    # A worksheet enlarges its own puzzles, which then stay the same as in ordinary print.
    if given.large_print and not recorded.large_print and command in BUILD:
        recorded = replace(recorded, card="90x90", symbols=True)
    if recorded.layout == "backs":  # A reprint starts with the first pass through the printer.
        recorded = replace(recorded, layout="fronts")
    return overlay(defaults_of(command), overlay(recorded, given))


def override(settings: Options, flags: Options) -> Options:
    """Return the flags, and the settings that do not work against them."""
    overridden = {name for flag in given_in(flags) for name in _OVERRIDDEN_BY.get(flag, ())}
    kept = subset(settings, OPTIONS.keys() - overridden)
    if flags.back_picture and kept.picture:
        others = [each for each in kept.picture if not each.startswith("back=")]
        kept = replace(kept, picture=others)
    return overlay(kept, flags)


def overlay(lower: Options, upper: Options, cumulative: Collection[str] = _CUMULATIVE) -> Options:
    """Override `lower` with `upper`. A `cumulative` option keeps the values of both."""
    values = given_in(upper)
    for name in values.keys() & cumulative:
        values[name] = (*(getattr(lower, name) or ()), *values[name])
    return replace(lower, **values)


@cache
def defaults_of(command: str) -> Options:
    return Options(**{name: option.default_for(command) for name, option in OPTIONS.items()})


def deal_from(options: Options, seed: str) -> Deal:
    """Return the deal that resolved options describe, with a seed that is no longer `random`."""
    deal = Deal(
        seed=seed,
        difficulty=options.difficulty,
        arrangement=options.arrangement,
        shape=options.card,
        decks=tuple(dict.fromkeys(options.deck)) or (DEFAULT_DECK,),
        count=options.count,
        sets=options.set,
    )
    return normalise(deal)
