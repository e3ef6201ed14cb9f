"""The options as typed values, settled against any record that they name."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import SystemRandom
from types import MappingProxyType
from typing import NamedTuple

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.lengths import read_length, read_offset, read_size
from deckgen.core.notes import Caution, Note, Remark
from deckgen.core.sets import read_sets
from deckgen.core.shapes import Shape, paper_name, read_card, read_paper
from deckgen.core.supplied import Supplied
from deckgen.games.deal import Deal
from deckgen.games.table import DEFAULT_DECK
from deckgen.options.table import DEFAULTS, USUAL_STYLE, Options, is_given, recorded_as, taken_by
from deckgen.palette.model import Palette
from deckgen.pipeline.user_files import Files, supplied_files
from deckgen.press.imposition import PageSetup
from deckgen.record.model import Record


class Uploads(NamedTuple):
    """What a front end holds in memory, in place of the files that options would name.

    `files` are by option. `palette` serves where neither the options nor a record name one.
    """

    record: Supplied | None = None
    files: Files = MappingProxyType({})
    palette: Palette | None = None


NO_UPLOADS = Uploads()


class Request(NamedTuple):
    """The `options`, and the values that they stand for. A reprint has an `earlier` record."""

    options: Options
    deal: Deal
    earlier: Record | None
    card: Shape | None
    colours: Mapping[str, str]
    colour_names: Mapping[str, str]
    usual_palette: Palette | None
    style: str
    finish: str
    ids: bool
    files: Files
    setup: PageSetup
    thickness: float
    sleeves: Shape | None
    notes: Sequence[Note]

    def file(self, option: str) -> Supplied | None:
        return next(iter(self.files[option]), None)

    @property
    def fonts(self) -> tuple[Supplied, ...]:
        return tuple(self.files["font"])

    @property
    def heading_fonts(self) -> tuple[Supplied, ...]:
        return tuple(self.files["heading_font"])

    @property
    def logo(self) -> Supplied | None:
        return self.file("logo")

    @property
    def back_picture(self) -> Supplied | None:
        return self.file("back_picture")

    @property
    def text(self) -> Supplied | None:
        return self.file("text")

    @property
    def source(self) -> Path | None:
        return None if self.options.from_file is None else Path(self.options.from_file)

    @property
    def seed_was_chosen(self) -> bool:
        return not self.earlier and self.options.seed.lower() == "random"

    def preferring(self, finish: str) -> "Request":
        """With that finish, unless the options or the record name one."""
        return self if self.options.finish or self.earlier else self._replace(finish=finish)


def request_of(
    options: Options, uploads: Uploads = NO_UPLOADS, used: Collection[str] = taken_by("build")
) -> Request:
    """`used` are the options whose files the command needs."""
    earlier, notes = _earlier(options, uploads.record)
    card = read_card(options.card) if options.card else None
    if earlier:
        options = _with_recorded(options, earlier, notes)
        deal, card = earlier.deal, card or earlier.card
    else:
        deal = _deal(options, card, notes)
    return Request(
        options=options,
        deal=deal,
        earlier=earlier,
        card=card,
        colours=dict(item.split("=", 1) for item in options.colour),
        colour_names=dict(item.split("=", 1) for item in options.colour_name),
        usual_palette=uploads.palette,
        style=options.style or (earlier.style if earlier else USUAL_STYLE),
        finish=options.finish or (earlier.finish if earlier else "light"),
        ids=(not earlier or earlier.ids) if options.ids is None else options.ids,
        files=supplied_files(options, earlier, uploads.files, used),
        setup=_setup(options),
        thickness=read_length(str(options.thickness)),
        sleeves=Shape(*read_size(options.sleeves)) if options.sleeves else None,
        notes=notes,
    )


def _deal(options: Options, card: Shape | None, notes: list[Note]) -> Deal:
    seed = options.seed
    if seed.lower() == "random":
        seed = random_seed()
        notes.append(Remark(f"Chose the seed {seed}. To get these cards again,", Fix("seed", seed)))
    decks = tuple(dict.fromkeys(options.deck)) or (DEFAULT_DECK,)
    sets = read_sets(options.set)
    deal = Deal(seed, decks, options.count, options.difficulty, options.arrangement, sets, card)
    if deal.arrangement != options.arrangement:
        notes.append("These decks have no circles, so the arrangement changes nothing.")
    return deal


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


def _earlier(options: Options, upload: Supplied | None) -> tuple[Record | None, list[Note]]:
    if not upload and options.from_file is None:
        return None, []
    from deckgen.record.read import read_record, record_in

    if upload:
        return record_in(upload.data, upload.name)
    cautions = []
    for name in recorded_as("deal"):
        cause = f"cards are printed as they are, so the {name} cannot change them."
        if getattr(options, name) != DEFAULTS[name]:
            raise DeckgenError(f"Saved {cause}", name, [Fix(name), Fix("from_file")])
        if is_given(options, name):  # A default has always been let through.
            cautions.append(Caution(f"saved {cause}", Fix(name)))
    record, notes = read_record(Path(str(options.from_file)))
    return record, [*cautions, *notes]


def unsaid_printing(options: Options, earlier: Record) -> dict[str, str]:
    saved = earlier.printing
    recorded = {name: saved[name] for name in saved if not is_given(options, name)}
    if recorded.get("layout") == "backs":
        recorded["layout"] = "fronts"  # A reprint starts with the first pass through the printer.
    return recorded


def _with_recorded(options: Options, earlier: Record, notes: list[Note]) -> Options:
    """What the user left unsaid about paper and language is as it was for the first print."""
    recorded = unsaid_printing(options, earlier)
    usual = printing_of(_setup(Options()), Options().lang)
    if unusual := [name for name, value in recorded.items() if value != usual[name]]:
        spoken = {
            name: "language" if name == "lang" else name.replace("_", " ") for name in unusual
        }
        said = ", ".join(f"{spoken[name]} {recorded[name]}" for name in unusual)
        notes.append(f"These are kept from the first print: {said}.")
    return replace(options, **recorded)  # type: ignore[arg-type]
