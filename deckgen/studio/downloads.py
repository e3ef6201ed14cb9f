"""The files that the page offers."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from deckgen.commands.calibrate import compose_calibration
from deckgen.commands.deck import Deck
from deckgen.commands.handout import Handout
from deckgen.core.errors import DeckgenError, choose, error_context, quote
from deckgen.core.notes import Fix, Note, key_of
from deckgen.games.table import palette_file
from deckgen.options.files import OPTION_OF, RECORDED_KINDS, options_naming
from deckgen.options.settings import DEFAULT_FILE, FORMAT
from deckgen.options.table import non_default, options_for, texts_of
from deckgen.pipeline.request import Request, make_request
from deckgen.studio.answers import make
from deckgen.studio.products import CARDS, LOST, WORKSHEETS
from deckgen.studio.query import Query, with_values
from deckgen.studio.session import PALETTE_FILE, Job, Session
from deckgen.studio.views import whole_deck
from deckgen.studio.wording import page_message

_ADVICE_FILE = "what-next.txt"
_HEADER = "# Run deckgen build in this folder to print the edition, or deckgen studio to change it."


class Download(NamedTuple):
    name: str
    data: bytes


class ExportPreset(NamedTuple):
    """An export, with its own choices made."""

    title: str
    kind: str
    choices: Mapping[str, Any] = {}


EXPORTS = {
    "shop": ExportPreset("A print shop’s PDF (CMYK)", "shop"),
    "makeplayingcards": ExportPreset("MakePlayingCards", "images", {"shop": "makeplayingcards"}),
    "thegamecrafter": ExportPreset("The Game Crafter", "images", {"shop": "thegamecrafter"}),
    "png": ExportPreset("A PNG of each side", "images"),
    "svg": ExportPreset("An SVG of each side", "images", {"format": "svg"}),
    "tts": ExportPreset("Tabletop Simulator", "tts"),
    "cut": ExportPreset("A cutting machine (SVG)", "cut"),
    "dxf": ExportPreset("A cutting machine (DXF)", "cut", {"format": "dxf"}),
}


def download(session: Session, query: Query, what: str) -> Download:
    if what == "worksheets":  # Release 1.1's route, which has one sheet unless it is told.
        copies = query.get("copies", "1")
        query = with_values(query, make=WORKSHEETS.name, answers="true", copies=copies)
    if what == "calibration":
        return _calibration(session, query)
    if what in ("pdf", "worksheets"):
        return pdf_of(session.job(query))
    job = session.job(with_values(query, make=CARDS.name))
    if what == "palette":
        job.require_no_mistakes()
        return with_checksum(PALETTE_FILE, palette_file(job.palette))
    deck = whole_deck(job.request)
    if what == "deck":
        return with_checksum(f"{deck._name}.json", deck._booklet.deck_file)
    if what == "edition":
        return with_checksum("edition.zip", edition_zip(job.request))
    return _export(deck, query)


def pdf_of(job: Job) -> Download:
    if job.product is LOST and job.request.record and not job.request.only:
        raise DeckgenError("Click the cards that you have lost.", "lost")
    result = make(job)
    stem = result._name if isinstance(result, Deck) else result.name
    return with_checksum(f"{stem}.pdf", result.pdf())


def _calibration(session: Session, query: Query) -> Download:
    job = session.job(query)
    job.require_no_mistakes(options_for("calibrate"))
    flags = {name: job.printing[name] for name in options_for("calibrate") if name in job.printing}
    sheet = Handout(partial(compose_calibration, flags=False), make_request("calibrate", flags))
    return with_checksum("calibration.pdf", sheet.pdf())


def _export(deck: Deck, query: Query) -> Download:
    _, kind, choices = EXPORTS[choose("export", query.get("export", "shop"), EXPORTS)]
    with error_context("base_url" if kind == "tts" else "export"):
        if kind == "tts":
            # Without one, the saved object would point into a folder that is about to go.
            if not (base_url := query.get("base_url", "").strip()):
                raise DeckgenError("Say where on the web you will put the pictures.")
            choices = {"base_url": base_url}
        name, data = export_zip(deck, kind, choices, page_message)
    return with_checksum(f"{name}.zip", data)


def with_checksum(name: str, data: bytes) -> Download:
    """Add a checksum to the name, so that files that differ never share one."""
    stem, _, ending = name.rpartition(".")
    return Download(f"{stem}-{hashlib.sha256(data).hexdigest()[:6]}.{ending}", data)


def edition_zip(request: Request) -> bytes:
    """Zip a folder in which `deckgen build` writes the same bytes as the request gives."""
    texts = texts_of(request.given) | {
        "colour": (),
        "colour_name": (),
        "picture": (),
        "palette": PALETTE_FILE,
    }
    settings = {"format": FORMAT, **non_default(texts, "build")}
    files = {PALETTE_FILE: palette_file(request.palette)}
    # Under the names that the record has, since the record is part of the PDF.
    for kind in RECORDED_KINDS:
        for name, data in request.files[kind]:
            if files.setdefault(name, data) != data:
                fix = Fix(OPTION_OF[kind], kind="a differently named")
                raise DeckgenError(
                    f"Two different files are called {quote(name)}.", fix.option, [fix]
                )
    names = {kind: [each.name for each in request.files[kind]] for kind in RECORDED_KINDS}
    settings |= options_naming(names)
    lines = (f"{key_of(name)} = {_to_toml(value)}" for name, value in settings.items())
    return _zip_files(
        "edition", {DEFAULT_FILE.name: "\n".join((_HEADER, *lines, "")).encode(), **files}
    )


def export_zip(
    deck: Deck, kind: str, choices: Mapping[str, Any], word: Callable[[Note], str]
) -> tuple[str, bytes]:
    """Return the export's folder name, and its zip, with its notes as `word` formats them."""
    with TemporaryDirectory() as scratch:
        done = Deck(replace(deck._request, output=scratch), deck.cards).export(kind, **choices)
        files = {path.name: path.read_bytes() for path in done.files}
    messages = (
        word(note).replace(str(done.folder), "this folder") for note in (*done.notes, *done.advice)
    )
    files[_ADVICE_FILE] = "".join(f"{line}\n" for line in messages).encode()
    return done.folder.name, _zip_files(done.folder.name, files)


def _to_toml(value: object) -> str:
    """Format as JSON, which TOML reads. Escape what is invisible, so that it reads back intact."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in text)


def _zip_files(folder: str, files: Mapping[str, bytes]) -> bytes:
    """Zip the files without dates, so that the same files give the same zip."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(f"{folder}/{name}")
            entry.create_system = 3  # Unix, whose file modes these are. Windows would write 0.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return buffer.getvalue()
