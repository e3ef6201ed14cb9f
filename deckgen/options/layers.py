"""Merges the sources of options. Flags override settings, then a record, then the defaults."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from deckgen.games.deal import Deal
from deckgen.games.table import DEFAULT_DECK, normalise
from deckgen.options.fields import BUILD, Parsed
from deckgen.options.table import DEFAULTS, SPECS, Layer, parse_layer, stored_in

# Settings that would work against a flag, and so give way to it.
_OVERRIDDEN_BY = {
    "from_file": ("deck", *stored_in("deal", "look", "files")),  # A reprint must match its deck.
    **dict.fromkeys(stored_in("deal"), ("from_file",)),
    "only": ("box", "sleeves", "tokens"),  # A few replacement cards need none of their own.
    "palette": ("colour", "colour_name"),
}
_LARGE_PRINT = parse_layer({"card": "90x90", "symbols": True})
# Each value changes one slot or place, so the others still count.
_CUMULATIVE = ("colour", "colour_name", "picture", "fit")


def given_options(command: str, flags: Layer, settings: Layer) -> Layer:
    """Override the settings with the flags, and keep the options that the command uses."""
    settings = dict(settings)
    if command == "worksheet":
        settings.pop("answers", None)  # There, it is about the cards.
    output = settings.get("output")
    if output and command != "build" and output.value.lower().endswith(".pdf"):
        # That PDF is the build's, so other commands write beside it.
        settings["output"] = SPECS["output"].parse(Path(output.value).parent)
    return {
        name: parsed
        for name, parsed in override(settings, flags).items()
        if command in SPECS[name].commands + SPECS[name].settings_only
    }


def merge_layers(command: str, given: Layer, recorded: Layer) -> Layer:
    """Return every option: as given, or else as recorded, or else the command's default."""
    was_large = "large_print" in recorded and recorded["large_print"].value
    is_large = "large_print" in given and given["large_print"].value
    # A worksheet enlarges its own puzzles, which then stay the same as in ordinary print.
    implied = _LARGE_PRINT if is_large and not was_large and command in BUILD else {}
    return defaults_of(command) | overlay(recorded | implied, given)


def override(settings: Layer, flags: Layer) -> Layer:
    """Return the flags, and the settings that do not work against them."""
    overridden = {name for flag in flags for name in _OVERRIDDEN_BY.get(flag, ())}
    kept = {name: settings[name] for name in settings if name not in overridden}
    if "back_picture" in flags and "picture" in kept:
        others = tuple(each for each in kept["picture"].value if not each.startswith("back="))
        kept["picture"] = Parsed(others, others)
    return overlay(kept, flags)


def overlay(lower: Layer, upper: Layer, cumulative: Collection[str] = _CUMULATIVE) -> Layer:
    """Override `lower` with `upper`. A `cumulative` option keeps the values of both."""
    merged = lower | upper
    for name in lower.keys() & upper.keys() & set(cumulative):
        values = (*lower[name].value, *upper[name].value)
        merged[name] = Parsed(values, values)
    return merged


@cache
def defaults_of(command: str) -> Layer:
    layer = {}
    for name, spec in SPECS.items():
        default = spec.defaults.get(command, DEFAULTS[name])
        default = spec.fallback if default is None else default
        layer[name] = Parsed(None, None) if default is None else spec.parse(default)
    return layer


def deal_from(options: Layer, seed: str) -> Deal:
    """Return the deal that merged options describe, with a seed that is no longer `random`."""
    deal = Deal(
        seed=seed,
        difficulty=options["difficulty"].value,
        arrangement=options["arrangement"].value,
        shape=options["card"].value,
        decks=tuple(dict.fromkeys(options["deck"].value)) or (DEFAULT_DECK,),
        count=options["count"].value,
        sets=options["set"].value,
    )
    return normalise(deal)
