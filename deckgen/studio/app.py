"""The studio's routes. They hold no logic of their own."""

import mimetypes
from typing import Any

from flask import Flask, Response, jsonify, render_template, request

from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError, blame, choose
from deckgen.draw.fonts import font_file
from deckgen.games.table import catalogue
from deckgen.palette import vision
from deckgen.palette.load import LARGEST_FILE, read_palette
from deckgen.palette.model import ROLES, SourcedPalette
from deckgen.palette.native import built_in, built_in_names, summary, to_toml
from deckgen.palette.verdict import judge
from deckgen.pipeline.building import calibration_pdf
from deckgen.pipeline.compose import compose
from deckgen.pipeline.fields import whole
from deckgen.pipeline.naming import file_stem
from deckgen.pipeline.options import Options, key_of
from deckgen.pipeline.print_run import PrintRun
from deckgen.pipeline.styling import choose_palette, vet
from deckgen.studio import guard, views
from deckgen.studio.state import FIELDS, Workshop, as_options
from deckgen.theme.words import languages, load_words


def create_app(workshop: Workshop) -> Flask:
    app = Flask(__name__, template_folder=".")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_FILE
    # On Windows, the registry may call scripts plain text, which browsers refuse to run.
    for kind, ending in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, ending)
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.add_headers)
    _add_page(app, workshop)
    _add_answers(app, workshop)
    _add_downloads(app, workshop)

    @app.errorhandler(DeckgenError)
    def mistake(error: DeckgenError) -> tuple[Response, int]:
        # To the page, a half-typed value is an ordinary answer and no failure to log.
        status = 200 if request.path.startswith("/api/") else 400
        return jsonify(error={"message": str(error), "option": error.option}), status

    return app


def _add_page(app: Flask, workshop: Workshop) -> None:
    @app.get("/")
    def page() -> str:
        start = Options(**workshop.settings)
        labels = {deck.name: f"{deck.summary} ({deck.cards})" for deck in catalogue()}
        labels |= {code: load_words(code)("name") for code in languages()}
        return render_template(
            "page.html",
            fields=FIELDS,
            values={name: _as_typed(getattr(start, name)) for name in FIELDS},
            key_of=key_of,
            labels=labels,
            slots=SLOTS,
            roles=ROLES,
            palettes={name: (built_in(name), summary(name)) for name in built_in_names()},
            followed=workshop.follower and workshop.follower.source,
            views=views.VIEWS,
            visions=vision.VIEWS,
            largest_file=LARGEST_FILE,
        )

    @app.get("/fonts/<any(Regular, Bold, Black):weight>.ttf")
    def font(weight: str) -> Response:
        return Response(font_file(weight).read_bytes(), mimetype="font/ttf")


def _as_typed(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _add_answers(app: Flask, workshop: Workshop) -> None:
    @app.get("/api/preview")
    def preview() -> dict[str, Any]:
        name = choose("view", request.args.get("view", "faces"), views.VIEWS)
        seen = choose("vision", request.args.get("vision", "normal"), vision.VIEWS)
        step = whole("page", 0, 99_999)(request.args.get("page", 0))
        run = _run(workshop)
        booklet, palette = compose(run), run.record.look.palette
        return {
            **views.view(name, step, seen, run, booklet),
            "colours": dict(palette.colours),
            "names": dict(palette.names),
            "symbols": palette.symbols,
            "seed": run.record.seed,
            "cards": len(run.record.cards),
            "sheets": booklet.paper_used,
            "command": workshop.command(run.options),
        }

    @app.get("/api/check")
    def check() -> dict[str, Any]:
        return judge(_palette(workshop)).record()

    @app.get("/api/followed")
    def followed() -> dict[str, Any]:
        current = workshop.follower and workshop.follower.current
        return {"version": current.version, "fault": current.error} if current else {}

    @app.post("/api/import")
    def import_palette() -> dict[str, Any]:
        with blame("palette"):
            loaded = read_palette(request.get_data(), request.args.get("name", "")[-100:])
            vet(loaded)
        return {"options": as_options(loaded.palette), "note": loaded.note}


def _add_downloads(app: Flask, workshop: Workshop) -> None:
    @app.get("/download/pdf")
    def pdf() -> Response:
        run = _run(workshop)
        return _file(compose(run).pdf(), f"{file_stem(run)}.pdf", "application/pdf")

    @app.get("/download/deck")
    def deck() -> Response:
        run = _run(workshop)
        return _file(compose(run).deck_file, f"{file_stem(run)}.json", "application/json")

    @app.get("/download/palette")
    def palette() -> Response:
        return _file(
            to_toml(_palette(workshop).palette).encode(), "palette.toml", "application/toml"
        )

    @app.get("/download/calibration")
    def calibration() -> Response:
        return _file(
            calibration_pdf(workshop.options(request.args)), "calibration.pdf", "application/pdf"
        )


def _run(workshop: Workshop) -> PrintRun:
    return workshop.run(workshop.options(request.args))


def _palette(workshop: Workshop) -> SourcedPalette:
    return choose_palette(workshop.options(request.args), workshop.followed_look)


def _file(data: bytes, name: str, kind: str) -> Response:
    return Response(
        data, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )
