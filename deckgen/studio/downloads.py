"""The files that the page offers."""

import hashlib
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from deckgen.commands.calibrate import compose_calibration
from deckgen.commands.deck import Deck
from deckgen.commands.handout import Handout
from deckgen.core.errors import DeckgenError, blame, choose
from deckgen.games.roles import palette_file
from deckgen.options.table import taken_by
from deckgen.pipeline.request import make_request
from deckgen.studio.address import Query, changed
from deckgen.studio.answers import make
from deckgen.studio.products import CARDS, LOST, WORKSHEETS
from deckgen.studio.state import Job, Workshop
from deckgen.studio.understanding import lost_record, printing_of
from deckgen.studio.views import whole_deck
from deckgen.studio.wording import in_page_words
from deckgen.studio.zips import edition_zip, export_zip


class Download(NamedTuple):
    name: str
    data: bytes


class Offer(NamedTuple):
    """An export, with its own choices made."""

    title: str
    kind: str
    choices: Mapping[str, Any] = {}


EXPORTS = {
    "shop": Offer("A print shop’s PDF (CMYK)", "shop"),
    "makeplayingcards": Offer("MakePlayingCards", "images", {"shop": "makeplayingcards"}),
    "thegamecrafter": Offer("The Game Crafter", "images", {"shop": "thegamecrafter"}),
    "png": Offer("A PNG of each side", "images"),
    "svg": Offer("An SVG of each side", "images", {"format": "svg"}),
    "tts": Offer("Tabletop Simulator", "tts"),
    "cut": Offer("A cutting machine (SVG)", "cut"),
    "dxf": Offer("A cutting machine (DXF)", "cut", {"format": "dxf"}),
}


def download(workshop: Workshop, query: Query, what: str) -> Download:
    if what == "worksheets":  # Release 1.1's route, which has one sheet unless it is told.
        copies = query.get("copies", "1")
        query = changed(query, make=WORKSHEETS.name, answers="true", copies=copies)
    if what == "calibration":
        return _calibration(workshop, query)
    if what in ("pdf", "worksheets"):
        return pdf_of(workshop.job(query))
    job = workshop.job(changed(query, make=CARDS.name))
    if what == "palette":
        job.require_no_mistakes()
        return named("palette.toml", palette_file(job.palette))
    deck = whole_deck(job.request)
    if what == "deck":
        return named(f"{deck._name}.json", deck._booklet.deck_file)
    if what == "edition":
        return named("edition.zip", edition_zip(job.request))
    return _export(deck, query)


def pdf_of(job: Job) -> Download:
    if job.product is LOST and job.request.record and not job.request.only:
        raise DeckgenError("Click the cards that you have lost.", "lost")
    result = make(job)
    return named(f"{result._name if isinstance(result, Deck) else result.name}.pdf", result.pdf())


def _calibration(workshop: Workshop, query: Query) -> Download:
    job = workshop.job(query)
    job.require_no_mistakes(taken_by("calibrate"))
    printing = printing_of(lost_record(workshop, job)) | job.given
    flags = {name: printing[name] for name in taken_by("calibrate") if name in printing}
    sheet = Handout(partial(compose_calibration, flags=False), make_request("calibrate", flags))
    return named("calibration.pdf", sheet.pdf())


def _export(deck: Deck, query: Query) -> Download:
    _, kind, choices = EXPORTS[choose("export", query.get("export", "shop"), EXPORTS)]
    with blame("base_url" if kind == "tts" else "export"):
        if kind == "tts":
            # Without one, the saved object would point into a folder that is about to go.
            if not (base_url := query.get("base_url", "").strip()):
                raise DeckgenError("Say where on the web you will put the pictures.")
            choices = {"base_url": base_url}
        name, data = export_zip(deck, kind, choices, in_page_words)
    return named(f"{name}.zip", data)


def named(name: str, data: bytes) -> Download:
    """With a checksum, so that files that differ never share a name."""
    stem, _, ending = name.rpartition(".")
    return Download(f"{stem}-{hashlib.sha256(data).hexdigest()[:6]}.{ending}", data)
