"""What the studio answers, as plain data. Nothing here knows of requests or responses."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from deckgen.core.colours import SLOTS
from deckgen.core.errors import blame, choose
from deckgen.games.table import catalogue
from deckgen.palette import vision
from deckgen.palette.completion import with_defaults
from deckgen.palette.load import LARGEST_FILE, read_palette
from deckgen.palette.native import built_in, built_in_names, summary
from deckgen.palette.verdict import judge
from deckgen.pipeline.building import calibration_pdf
from deckgen.pipeline.compose import compose
from deckgen.pipeline.fields import whole
from deckgen.pipeline.naming import file_stem
from deckgen.pipeline.options import Options, key_of
from deckgen.pipeline.request import request_of
from deckgen.pipeline.roles import ROLES, palette_file, with_known_roles
from deckgen.pipeline.vetting import vet
from deckgen.studio import views
from deckgen.studio.state import FIELDS, Workshop, as_options
from deckgen.theme.words import languages, load_words


class Download(NamedTuple):
    name: str
    kind: str
    data: bytes


def form(workshop: Workshop) -> dict[str, Any]:
    """What the page is made from."""
    start = Options(**workshop.settings)
    labels = {deck.name: f"{deck.summary} ({deck.cards})" for deck in catalogue()}
    labels |= {code: load_words(code)("name") for code in languages()}
    lang = FIELDS["lang"]._replace(choices=tuple(languages()), metavar="|".join(languages()))
    return {
        "fields": FIELDS | {"lang": lang},
        "values": {name: _as_typed(getattr(start, name)) for name in FIELDS},
        "key_of": key_of,
        "labels": labels,
        "slots": SLOTS,
        "roles": ROLES,
        "palettes": {
            name: (with_defaults(built_in(name)), summary(name)) for name in built_in_names()
        },
        "followed": workshop.follower and workshop.follower.source,
        "views": views.VIEWS,
        "visions": vision.VIEWS,
        "largest_file": LARGEST_FILE,
    }


def _as_typed(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def preview(workshop: Workshop, options: Options, viewing: Mapping[str, str]) -> dict[str, Any]:
    name = choose("view", viewing.get("view", "faces"), views.VIEWS)
    seen = choose("vision", viewing.get("vision", "normal"), vision.VIEWS)
    step = whole("page", 0, 99_999)(viewing.get("page", 0))
    run = workshop.run(options)
    booklet, palette = compose(run), run.theme.palette
    return {
        **views.view(name, step, seen, run, booklet),
        "colours": {role: palette[role] for role in palette.colours},
        "names": dict(palette.names),
        "symbols": palette.symbols,
        "seed": run.request.seed,
        "cards": len(run.cards),
        "sheets": booklet.paper_used,
        "command": workshop.command(options),
    }


def verdict(workshop: Workshop, options: Options) -> dict[str, Any]:
    return judge(workshop.palette(options)).record()


def followed(workshop: Workshop) -> dict[str, Any]:
    current = workshop.follower and workshop.follower.current
    return {"version": current.version, "fault": current.error} if current else {}


def imported_palette(data: bytes, name: str) -> dict[str, Any]:
    with blame("palette"):
        sourced = with_known_roles(read_palette(data, name[-100:]))
        vet(sourced)
    return {"options": as_options(sourced.palette), "note": " ".join(sourced.notes)}


def download(workshop: Workshop, options: Options, what: str) -> Download:
    if what == "palette":
        return Download(
            "palette.toml", "application/toml", palette_file(workshop.palette(options).palette)
        )
    if what == "calibration":
        return Download("calibration.pdf", "application/pdf", calibration_pdf(request_of(options)))
    run = workshop.run(options)
    if what == "deck":
        return Download(f"{file_stem(run)}.json", "application/json", compose(run).deck_file)
    return Download(f"{file_stem(run)}.pdf", "application/pdf", compose(run).pdf())
