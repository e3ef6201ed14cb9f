"""What the studio answers, as plain data. Nothing here knows of requests or responses."""

import hashlib
from dataclasses import replace
from typing import Any, NamedTuple

from deckgen.commands.build import calibration_pdf
from deckgen.commands.worksheets import handout
from deckgen.core.errors import blame, choose
from deckgen.core.notes import Caution
from deckgen.games.roles import palette_file, with_known_roles
from deckgen.options.fields import whole
from deckgen.palette import vision
from deckgen.palette.load import read_palette
from deckgen.palette.verdict import judge
from deckgen.pipeline.advice import backs_advice, printing_advice
from deckgen.pipeline.booklet import Booklet, compose
from deckgen.pipeline.file_names import file_stem
from deckgen.pipeline.print_run import PrintRun
from deckgen.pipeline.request import request_of
from deckgen.studio import views
from deckgen.studio.form import understood
from deckgen.studio.state import Query, Workshop, as_options
from deckgen.studio.wording import in_page_words

MOST_COPIES = 100


class Download(NamedTuple):
    name: str
    data: bytes


def preview(workshop: Workshop, query: Query) -> dict[str, Any]:
    name = choose("view", query.get("view", "faces"), views.VIEWS)
    seen = choose("vision", query.get("vision", "normal"), vision.VIEWS)
    step = whole("page", 0, 99_999)(query.get("page", 0))
    run = workshop.run(workshop.options(query))
    booklet, palette = compose(run), run.theme.palette
    return {
        **views.view(name, step, seen, run, booklet),
        **told(run, booklet),
        "colours": {role: palette[role] for role in palette.colours},
        "names": dict(palette.names),
        "symbols": palette.symbols,
        "seed": run.request.deal.seed,
        "cards": len(run.cards),
        "sheets": booklet.paper_used,
        "command": workshop.command(query, run.request.deal.seed),
    }


def told(run: PrintRun, booklet: Booklet) -> dict[str, Any]:
    """What a build would say. Feeding by hand has the steps for both of its files."""
    steps = list(printing_advice(booklet, run))
    if booklet.setup.backing == "fronts":
        steps += backs_advice(booklet.setup)
    notes = [*run.notes, *booklet.notes]
    return {
        "advice": list(map(in_page_words, steps)),
        "notes": [in_page_words(note) for note in notes if not isinstance(note, Caution)],
        "warnings": [in_page_words(note) for note in notes if isinstance(note, Caution)],
    }


def verdict(workshop: Workshop, query: Query) -> dict[str, Any]:
    return judge(workshop.palette(workshop.options(query))).record()


def followed(workshop: Workshop) -> dict[str, Any]:
    if not workshop.follower:
        return {"instance": workshop.instance}
    _, fault, version = workshop.follower.current
    return {
        "instance": workshop.instance,
        "version": version,
        "fault": fault,
        "source": workshop.follower.source,
        "palette": workshop.followed_text,
    }


def imported_palette(workshop: Workshop, data: bytes, query: Query) -> dict[str, Any]:
    """What the file brings, playable or not, so that it can be mended on the page."""
    background = understood(workshop, query)["colours"]["background"]
    with blame("palette"):
        sourced = with_known_roles(read_palette(data, query.get("name", "")[-100:], background))
    return {"options": as_options(sourced.palette), "note": " ".join(sourced.notes)}


def download(workshop: Workshop, query: Query, what: str) -> Download:
    options = workshop.options(query)
    if what == "palette":
        return named("palette.toml", palette_file(workshop.palette(options).palette))
    if what == "calibration":
        return named("calibration.pdf", calibration_pdf(request_of(options)))
    if what == "worksheets":
        with blame("copies"):
            copies = whole("number of worksheets", 1, MOST_COPIES)(query.get("copies", 1))
        sheets = handout(replace(options, copies=copies), workshop.followed_palette)
        return named(f"{sheets.stem}.pdf", sheets.pdf)
    run = workshop.run(options)
    if what == "deck":
        return named(f"{file_stem(run)}.json", compose(run).deck_file)
    return named(f"{file_stem(run)}.pdf", compose(run).pdf())


def named(name: str, data: bytes) -> Download:
    """With a checksum, so that files that differ never share a name."""
    stem, _, ending = name.rpartition(".")
    return Download(f"{stem}-{hashlib.sha256(data).hexdigest()[:6]}.{ending}", data)
