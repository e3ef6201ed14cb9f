"""What the studio answers, as plain data. Nothing here knows of requests or responses."""

import hashlib
from dataclasses import replace
from typing import Any, NamedTuple

from deckgen.commands.calibrate import calibration
from deckgen.commands.palette import judge_palette, palette_as_file, palette_in
from deckgen.commands.preview import Preview
from deckgen.commands.uploads import Uploads
from deckgen.commands.views import VIEWS
from deckgen.commands.worksheets import worksheets
from deckgen.core.errors import blame, choose
from deckgen.core.notes import Caution
from deckgen.options.fields import whole
from deckgen.palette import vision
from deckgen.studio.form import understood
from deckgen.studio.state import Query, Workshop, as_options
from deckgen.studio.wording import in_page_words

MOST_COPIES = 100


class Download(NamedTuple):
    name: str
    data: bytes


def preview(workshop: Workshop, query: Query) -> dict[str, Any]:
    name = choose("view", query.get("view", "faces"), VIEWS)
    seen = choose("vision", query.get("vision", "normal"), vision.VIEWS)
    step = whole("page", 0, 99_999)(query.get("page", 0))
    built = workshop.preview(workshop.options(query))
    palette = built.palette
    return {
        **built.view(name, step, seen),
        **told(built),
        "colours": {role: palette[role] for role in palette.colours},
        "names": dict(palette.names),
        "symbols": palette.symbols,
        "seed": built.seed,
        "cards": len(built.ids),
        "sheets": built.sheets,
        "command": workshop.command(query, built.seed),
    }


def told(built: Preview) -> dict[str, Any]:
    """What a build would say."""
    notes = built.notes
    return {
        "advice": list(map(in_page_words, built.advice)),
        "notes": [in_page_words(note) for note in notes if not isinstance(note, Caution)],
        "warnings": [in_page_words(note) for note in notes if isinstance(note, Caution)],
    }


def verdict(workshop: Workshop, query: Query) -> dict[str, Any]:
    return judge_palette(workshop.options(query), workshop.followed_palette).record()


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
    sourced = palette_in(data, query.get("name", "")[-100:], background)
    return {"options": as_options(sourced.palette), "note": " ".join(sourced.notes)}


def download(workshop: Workshop, query: Query, what: str) -> Download:
    options = workshop.options(query)
    if what == "palette":
        return named("palette.toml", palette_as_file(options, workshop.followed_palette))
    if what == "calibration":
        return named("calibration.pdf", calibration(options).pdf())
    if what == "worksheets":
        with blame("copies"):
            copies = whole("number of worksheets", 1, MOST_COPIES)(query.get("copies", 1))
        sheets = worksheets(
            replace(options, copies=copies, answers=True),
            Uploads(palette=workshop.followed_palette),
        )
        return named(f"{sheets.name}.pdf", sheets.pdf())
    built = workshop.preview(options)
    if what == "deck":
        return named(f"{built.name}.json", built.deck_file())
    return named(f"{built.name}.pdf", built.pdf())


def named(name: str, data: bytes) -> Download:
    """With a checksum, so that files that differ never share a name."""
    stem, _, ending = name.rpartition(".")
    return Download(f"{stem}-{hashlib.sha256(data).hexdigest()[:6]}.{ending}", data)
