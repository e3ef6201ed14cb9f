"""The studio's routes. They hold no logic of their own."""

import mimetypes
from typing import Any

from flask import Flask, Response, jsonify, render_template, request

from deckgen.core.errors import DeckgenError
from deckgen.palette.load import LARGEST_FILE
from deckgen.studio import answers, guard
from deckgen.studio.state import Workshop
from deckgen.theme.typefaces import font_file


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
    _add_routes(app, workshop)

    @app.errorhandler(DeckgenError)
    def mistake(error: DeckgenError) -> tuple[Response, int]:
        # To the page, a half-typed value is an ordinary answer and no failure to log.
        status = 200 if request.path.startswith("/api/") else 400
        return jsonify(error={"message": str(error), "option": error.option}), status

    return app


def _add_routes(app: Flask, workshop: Workshop) -> None:
    @app.get("/")
    def page() -> str:
        return render_template("page.html", **answers.form(workshop))

    @app.get("/fonts/<any(Regular, Bold, Black):weight>.ttf")
    def font(weight: str) -> Response:
        return Response(font_file(weight).read_bytes(), mimetype="font/ttf")

    @app.get("/api/preview")
    def preview() -> dict[str, Any]:
        return answers.preview(workshop, workshop.options(request.args), request.args)

    @app.get("/api/check")
    def check() -> dict[str, Any]:
        return answers.verdict(workshop, workshop.options(request.args))

    @app.get("/api/followed")
    def followed() -> dict[str, Any]:
        return answers.followed(workshop)

    @app.post("/api/import")
    def import_palette() -> dict[str, Any]:
        return answers.imported_palette(request.get_data(), request.args.get("name", ""))

    @app.get("/download/<any(pdf, deck, palette, calibration):what>")
    def download(what: str) -> Response:
        name, kind, data = answers.download(workshop, workshop.options(request.args), what)
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(data, mimetype=kind, headers=headers)
