"""What every export does: prepare the cards, write its files, and add rules and the deck file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from deckgen.core.errors import DeckgenError
from deckgen.core.fixes import Fix
from deckgen.core.notes import Note
from deckgen.core.progress import Progress
from deckgen.core.shapes import paper_title
from deckgen.export.folder import DECK_FILE, export_folder
from deckgen.pipeline.booklet import Booklet, compose
from deckgen.pipeline.file_names import export_path, file_stem
from deckgen.pipeline.print_run import PrintRun
from deckgen.record.archive import keep_records

RULES_FILE = "rules-and-tokens.pdf"
SHEETS_FILE = "sheets.pdf"


@dataclass(frozen=True)
class Export:
    """Files are written to `scratch`, and end up in `folder`."""

    run: PrintRun
    booklet: Booklet
    scratch: Path
    folder: Path
    progress: Progress | None


@dataclass(frozen=True)
class Format:
    """`write` makes the files, and returns what to tell the user. `name` labels the folder."""

    name: str
    write: Callable[[Export], Sequence[Note]]
    prints_cards_at_home: bool = False
    makes_boxes: bool = False


@dataclass(frozen=True)
class Exported:
    """What an export wrote. `notes` are warnings and choices made; `advice` is what to do next."""

    folder: Path
    files: tuple[Path, ...]
    notes: tuple[str, ...]
    advice: tuple[str, ...]


def export(
    form: Format,
    run: PrintRun,
    output: str | PathLike[str],
    subfolder: bool,
    progress: Progress | None,
) -> Exported:
    folder, about_folder = export_path(output)
    if run.request.setup.backing == "backs":
        raise DeckgenError(
            "An export needs the fronts too.", "layout", [Fix("layout", "duplex", "another")]
        )
    run = at_home = run.preferring("light" if form.prints_cards_at_home else "bold")
    if form.makes_boxes:
        unboxed = replace(run.request.options, box=False)
        at_home = replace(run, request=run.request._replace(options=unboxed, sleeves=None))
    booklet = compose(at_home, with_cards=form.prints_cards_at_home)
    if subfolder:
        folder /= f"{file_stem(run)}-{form.name}"
    home_file = SHEETS_FILE if form.prints_cards_at_home else RULES_FILE
    with export_folder(folder) as scratch:
        said = list(form.write(Export(run, booklet, scratch, folder, progress)))
        if booklet.pages:
            (scratch / home_file).write_bytes(booklet.pdf(progress))
            paper = paper_title(booklet.setup.paper)
            said.append(f"Print {home_file} at home, on {paper} paper at 100 %.")
        (scratch / DECK_FILE).write_bytes(booklet.deck_file)
        files = tuple(folder / path.name for path in sorted(scratch.iterdir()))
        holders = [folder / name for name in (DECK_FILE, RULES_FILE, SHEETS_FILE)]
        kept = keep_records(filter(Path.is_file, holders), booklet.deck_file, scratch)
    return Exported(folder, files, (*run.notes, *booklet.notes, *about_folder, *kept), tuple(said))


def unused_bleed(export: Export) -> list[str]:
    note = "The cards have the shop's bleed. Your own changes only what you print at home."
    return [note] if export.booklet.setup.bleed else []
