"""The options as typed values, settled against any record that they name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.lengths import read_length, read_offset, read_size
from deckgen.core.notes import Note, Remark
from deckgen.core.shapes import Shape, paper_name, read_card, read_paper
from deckgen.games.deal import Deal
from deckgen.games.table import DEFAULT_DECK
from deckgen.options.fields import Usual
from deckgen.options.table import DEALING, DEFAULTS, USUAL_STYLE, Options
from deckgen.pipeline.user_files import Files, supplied_files
from deckgen.press.imposition import PageSetup
from deckgen.record.model import Record
from deckgen.record.read import read_record


class Request(NamedTuple):
    """Each field is as in `Options`. A reprint also has the `earlier` record, from `source`."""

    decks: Sequence[str]
    deal: Deal
    only: Sequence[str]
    source: Path | None
    earlier: Record | None

    card: Shape | None
    palette: str | None
    colours: Mapping[str, str]
    colour_names: Mapping[str, str]
    style: str
    finish: str
    symbols: bool | None
    language: str
    title: str | None
    files: Files

    setup: PageSetup
    rules: bool
    answers: bool
    box: bool
    thickness: float
    sleeves: Shape | None
    tokens: int | None
    copies: int
    output: str

    seed_was_chosen: bool
    notes: Sequence[Note]


def request_of(options: Options, finish: str = "light", record: Record | None = None) -> Request:
    """`finish` serves if neither the options nor a record name one. `record` stands for a file."""
    source = None if options.from_file is None else Path(options.from_file)
    earlier, notes = _earlier(source, options) if source else (record, [])
    if earlier:
        options = _with_recorded(options, earlier, notes)
    seed = earlier.deal.seed if earlier else options.seed
    seed_was_chosen = not earlier and seed.lower() == "random"
    if seed_was_chosen:
        seed = random_seed()
        notes.append(Remark(f"Chose the seed {seed}. To get these cards again,", Fix("seed", seed)))
    decks = tuple(dict.fromkeys(options.deck))
    card = read_card(options.card) if options.card else None
    deal = Deal(
        seed,
        decks or (DEFAULT_DECK,),
        options.count,
        options.difficulty,
        options.arrangement,
        options.set,
        card,
    )
    if deal.arrangement != options.arrangement:
        notes.append("These decks have no circles, so the arrangement changes nothing.")
    return Request(
        decks=decks,
        deal=earlier.deal if earlier else deal,
        only=options.only,
        source=source,
        earlier=earlier,
        card=card or (earlier.card if earlier else None),
        palette=None if options.palette is None else str(options.palette),
        colours=dict(item.split("=", 1) for item in options.colour),
        colour_names=dict(item.split("=", 1) for item in options.colour_name),
        style=options.style or (earlier.style if earlier else USUAL_STYLE),
        finish=options.finish or (earlier.finish if earlier else finish),
        symbols=options.symbols,
        language=options.lang,
        title=options.title,
        files=supplied_files(options, earlier, source),
        setup=_setup(options),
        rules=options.rules,
        answers=options.answers,
        box=options.box,
        thickness=read_length(str(options.thickness)),
        sleeves=Shape(*read_size(options.sleeves)) if options.sleeves else None,
        tokens=options.tokens,
        copies=options.copies,
        output=str(options.output),
        seed_was_chosen=seed_was_chosen,
        notes=notes,
    )


def random_seed() -> str:
    """Short enough to copy from a sheet, and with no characters that look alike."""
    return "".join(SystemRandom().choices("23456789abcdefghjkmnpqrstuvwxyz", k=8))


def printing_of(setup: PageSetup, language: str) -> dict[str, str]:
    """What a record keeps of the paper and the language, as the options take it."""
    return {
        "paper": paper_name(setup.paper),
        "layout": setup.backing,
        "flip": setup.flip,
        "back_offset": "{:g},{:g}".format(*setup.back_offset),
        "bleed": f"{setup.bleed:g}mm",
        "margin": f"{setup.margin:g}mm",
        "marks": setup.marks,
        "lang": language,
    }


def _setup(options: Options) -> PageSetup:
    return PageSetup(
        read_paper(options.paper),
        options.layout,
        options.flip,
        read_length(str(options.bleed)),
        read_length(str(options.margin)),
        read_offset(str(options.back_offset)),
        options.marks,
    )


def _earlier(source: Path, options: Options) -> tuple[Record, list[Note]]:
    for name in DEALING:
        if getattr(options, name) != DEFAULTS[name]:
            raise DeckgenError(
                f"Saved cards are printed as they are, so the {name} cannot change them.",
                name,
                [Fix(name), Fix("from_file")],
            )
    return read_record(source)


def _with_recorded(options: Options, earlier: Record, notes: list[Note]) -> Options:
    """What the user left unsaid about paper and language is as it was for the first print."""
    recorded = {
        name: value
        for name, value in earlier.printing.items()
        if isinstance(getattr(options, name), Usual)
    }
    if recorded.get("layout") == "backs":
        recorded["layout"] = "fronts"  # A reprint starts with the first pass through the printer.
    usual = printing_of(_setup(Options()), Options().lang)
    if unusual := [name for name, value in recorded.items() if value != usual[name]]:
        said = ", ".join(f"{name.replace('_', ' ')} {recorded[name]}" for name in unusual)
        notes.append(f"As in the record: {said}.")
    return replace(options, **recorded)  # type: ignore[arg-type]
