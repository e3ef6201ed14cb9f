"""The files that the page offers."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from deckgen.core.errors import DeckgenError, choose, error_context
from deckgen.core.i18n import (
    N_,
    _,
)
from deckgen.core.notes import Note
from deckgen.export.run import export, make_writer
from deckgen.games.table import palette_file
from deckgen.options.table import options_for, subset
from deckgen.pipeline.build import PrintRun, build
from deckgen.pipeline.calibrate import compose_calibration
from deckgen.pipeline.handout import Handout
from deckgen.pipeline.request import read_request
from deckgen.studio.answers import make
from deckgen.studio.class_table import SAVED_FILE
from deckgen.studio.editions import PALETTE_FILE, edition_zip, zip_files
from deckgen.studio.job import Job
from deckgen.studio.products import CARDS, LOST
from deckgen.studio.query import Query, with_values
from deckgen.studio.session import Session
from deckgen.studio.views import whole_deck
from deckgen.studio.wording import page_message

_ADVICE_FILE = "what-next.txt"


class Download(NamedTuple):
    name: str
    data: bytes


class ExportPreset(NamedTuple):
    """An export, with its own choices made."""

    title: str
    kind: str
    choices: Mapping[str, Any] = {}


EXPORTS = {
    "shop": ExportPreset(N_("A print shop’s PDF (CMYK)"), "shop"),
    "makeplayingcards": ExportPreset(
        N_("MakePlayingCards"), "images", {"shop": "makeplayingcards"}
    ),
    "thegamecrafter": ExportPreset(N_("The Game Crafter"), "images", {"shop": "thegamecrafter"}),
    "png": ExportPreset(N_("A PNG of each side"), "images"),
    "svg": ExportPreset(N_("An SVG of each side"), "images", {"format": "svg"}),
    "tts": ExportPreset(N_("Tabletop Simulator"), "tts"),
    "cut": ExportPreset(N_("A cutting machine (SVG)"), "cut"),
    "dxf": ExportPreset(N_("A cutting machine (DXF)"), "cut", {"format": "dxf"}),
}


def download(session: Session, query: Query, what: str) -> Download:
    if what == "calibration":
        return _calibration(session, query)
    if what == "pdf":
        return _pdf(session.job(query))
    if what == "class":
        job = session.job(query)
        if not job.class_table:
            raise DeckgenError(_("Tick at least one child."), "class_list")
        return Download(SAVED_FILE, job.class_table.as_csv())
    job = session.job(with_values(query, make=CARDS.name))
    if what == "palette":
        job.require_no_mistakes()
        return with_checksum(PALETTE_FILE, palette_file(job.palette))
    deck = whole_deck(job.request)
    if what == "deck":
        return with_checksum(f"{deck.name}.json", deck.booklet().deck_file)
    if what == "edition":
        return with_checksum("edition.zip", edition_zip(job.request))
    return _export(deck, query)


def _pdf(job: Job) -> Download:
    if job.product is LOST and job.has_lost_deck and not job.request.options.only:
        raise DeckgenError(_("Click the cards that you have lost."), "lost")
    result = make(job)
    return with_checksum(f"{result.name}.pdf", result.pdf())


def _calibration(session: Session, query: Query) -> Download:
    job = session.job(query)
    job.require_no_mistakes(options_for("calibrate"))
    flags = subset(job.options, options_for("calibrate"))
    sheet = Handout(partial(compose_calibration, flags=False), read_request("calibrate", flags))
    return with_checksum("calibration.pdf", sheet.pdf())


def _export(deck: PrintRun, query: Query) -> Download:
    _title, kind, choices = EXPORTS[choose(N_("export"), query.get("export", "shop"), EXPORTS)]
    with error_context("base_url" if kind == "tts" else "export"):
        if kind == "tts":
            # Without one, the saved object would point into a folder that is about to go.
            if not (base_url := query.get("base_url", "").strip()):
                raise DeckgenError(_("Say where on the web you will put the pictures."))
            choices = {"base_url": base_url}
        name, data = export_zip(deck, kind, choices, page_message)
    return with_checksum(f"{name}.zip", data)


def with_checksum(name: str, data: bytes) -> Download:
    """Add a checksum to the name, so that files that differ never share one."""
    stem, ending = name.rsplit(".", 1)
    return Download(f"{stem}-{hashlib.sha256(data).hexdigest()[:6]}.{ending}", data)


def export_zip(
    deck: PrintRun, kind: str, choices: Mapping[str, Any], word: Callable[[Note], str]
) -> tuple[str, bytes]:
    """Return the export's folder name, and its zip, with its notes as `word` formats them."""
    writer = make_writer(kind, choices)
    with TemporaryDirectory() as scratch:
        # The finish is the one that the page shows, whether or not it was chosen there.
        given = replace(deck.request.given, finish=deck.request.options.finish)
        request = replace(deck.request.with_options(output=scratch), given=given)
        done = export(build(request, cards=deck.cards), writer)
        files = {path.name: path.read_bytes() for path in done.files}
    here = _("this folder")
    messages = (word(note).replace(str(done.folder), here) for note in (*done.notes, *done.advice))
    files[_ADVICE_FILE] = "".join(f"{line}\n" for line in messages).encode()
    return done.folder.name, zip_files(done.folder.name, files)
