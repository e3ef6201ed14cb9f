"""Runs an export: its writer's files, with the rules and the deck file beside them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from filecmp import cmpfiles
from os import PathLike
from pathlib import Path
from typing import Any

from deckgen.core.errors import DeckgenError, choose, unknown_name
from deckgen.core.i18n import N_, _
from deckgen.core.notes import Fix, Notice
from deckgen.core.sizes import paper_title
from deckgen.export.cut import CutWriter
from deckgen.export.folder import DECK_FILE, export_folder
from deckgen.export.images import ImageWriter
from deckgen.export.shop import ShopWriter
from deckgen.export.tabletop import TabletopWriter
from deckgen.export.writer import BACKS_FILE, RULES_FILE, SHEETS_FILE, Export, Writer
from deckgen.pipeline.advice import edge_word
from deckgen.pipeline.booklet import Booklet
from deckgen.pipeline.build import PrintRun
from deckgen.pipeline.file_names import export_path
from deckgen.record.archive import keep_records

WRITERS: dict[str, type[Writer]] = {
    "images": ImageWriter,
    "shop": ShopWriter,
    "tts": TabletopWriter,
    "cut": CutWriter,
}


@dataclass(frozen=True)
class Exported:
    """What an export wrote. `notes` are warnings and choices made; `advice` is what to do next."""

    folder: Path
    files: tuple[Path, ...]
    notes: tuple[str, ...]
    advice: tuple[str, ...]


def make_writer(kind: str, choices: Mapping[str, Any]) -> Writer:
    """Make the writer of that kind. A choice that is None counts as left out."""
    writer = WRITERS[choose(N_("export"), kind, WRITERS)]
    given = {name: value for name, value in choices.items() if value is not None}
    if invalid := given.keys() - writer.choices:
        raise unknown_name(N_("choice for this export"), min(invalid), writer.choices)
    return writer(**given)


def export(run: PrintRun, writer: Writer, output: str | PathLike[str] | None = None) -> Exported:
    """Export to `output`, or else to a new folder in the request's own."""
    run = replace(run, request=replace(run.request, is_export=True))
    request, cards, packs, notes = run.request, run.cards, run.packs, run.notes
    folder = export_path(request.options.output if output is None else output, notes)
    if output is None:
        folder /= f"{run.name}-{writer.name}"
    if request.setup.layout == "backs":
        raise DeckgenError(
            _("An export needs the fronts too."), "layout", [Fix("layout", "duplex", "another")]
        )
    home_request = request.with_options(box=False, sleeves=None) if writer.makes_boxes else request
    booklet = Booklet(home_request, cards, packs, notes, with_cards=writer.prints_at_home)
    home_file = SHEETS_FILE if writer.prints_at_home else RULES_FILE
    with export_folder(folder) as scratch:
        advice = writer.write(Export(run, booklet, scratch, folder))
        if request.options.finish == "bold" and not (request.given.finish or request.record):
            notes.add(
                Notice(_("The backs have the bold finish."), Fix("finish", "light", "another"))
            )
        if booklet.pages:
            (scratch / home_file).write_bytes(booklet.pdf(run.progress))
            paper = paper_title(request.setup.paper)
            advice.append(
                _("Print {file} at home, on {paper} paper at 100 %.", file=home_file, paper=paper)
            )
        if writer.prints_at_home and request.setup.layout == "fronts":
            backs = Booklet(home_request.with_options(layout="backs"), cards, packs, notes)
            (scratch / BACKS_FILE).write_bytes(backs.pdf())
            advice.append(
                _(
                    "Turn the card sheets over their {edge} edge, "
                    "and print {file} on them before you cut.",
                    edge=edge_word(request.setup),
                    file=BACKS_FILE,
                )
            )
        (scratch / DECK_FILE).write_bytes(booklet.deck_file)
        files = tuple(folder / path.name for path in sorted(scratch.iterdir()))
        records = (DECK_FILE, RULES_FILE, SHEETS_FILE)
        unchanged = cmpfiles(folder, scratch, records, shallow=False)[0]
        replaced = (folder / name for name in records if name not in unchanged)
        keep_records(filter(Path.is_file, replaced), booklet.deck_file, scratch, notes)
    return Exported(folder, files, tuple(notes), tuple(advice))
