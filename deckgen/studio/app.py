"""The studio's routes, which answer only its own page."""

import mimetypes
import re
from typing import Any

from flask import Flask, Response, abort, jsonify, render_template, request

from deckgen.core.errors import DeckgenError, choose, describe_import_error
from deckgen.core.i18n import (
    LANGUAGES,
    N_,
    language,
)
from deckgen.core.reading import LARGEST_PICTURE
from deckgen.games.table import GAMES
from deckgen.options.parsers import FIGURES
from deckgen.palette.load import LARGEST_FILE
from deckgen.studio import answers, controls, downloads, views
from deckgen.studio.editions import LARGEST_EDITION
from deckgen.studio.figures import figure_picture
from deckgen.studio.query import Query, normalise_query
from deckgen.studio.session import Session
from deckgen.studio.uploads import LIMITS
from deckgen.studio.wording import page_message
from deckgen.text.fonts import font_file

_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.I)
_DOWNLOADS = "pdf, deck, palette, calibration, edition, export, 'class'"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(session: Session) -> Flask:
    app = Flask(__name__, template_folder=".")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_FILE
    # On Windows, the registry may call scripts plain text, which browsers refuse to run.
    for kind, ending in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, ending)
    app.before_request(_require_same_origin)
    app.before_request(_choose_language)
    app.after_request(_add_headers)
    app.teardown_request(_reset_language)
    _add_routes(app, session)

    @app.errorhandler(DeckgenError)
    def handle_error(error: DeckgenError) -> tuple[Response, int]:
        # To the page, a half-typed value is an ordinary answer and no failure to log.
        status = 200 if request.path.startswith("/api/") else 400
        return jsonify(error={"message": page_message(error), "option": error.option}), status

    @app.errorhandler(ImportError)
    def handle_import_error(error: ImportError) -> tuple[Response, int]:
        return handle_error(DeckgenError(describe_import_error(error) or str(error)))

    return app


def _add_routes(app: Flask, session: Session) -> None:
    @app.get("/")
    def page() -> str:
        return render_template("page.html", **controls.form())

    @app.get("/fonts/<any(Regular, Bold, Black):weight>.ttf")
    def font(weight: str) -> Response:
        """Serve the typeface of the cards, for the page to match them."""
        return Response(font_file(weight).read_bytes(), mimetype="font/ttf")

    @app.get("/pictures/<game>.png")
    def picture(game: str) -> Response:
        if game in FIGURES:
            return Response(figure_picture(game), mimetype="image/png")
        name = choose(N_("game"), game, (each.name for each in GAMES))
        return Response(views.game_picture(name), mimetype="image/png")

    @app.get("/api/preview")
    def preview() -> dict[str, Any]:
        return answers.preview(session, _query())

    @app.get("/api/understood")
    def understood() -> dict[str, Any]:
        return controls.understood(session, _query())

    @app.get("/api/check")
    def check() -> dict[str, Any]:
        return answers.verdict(session, _query())

    @app.get("/api/followed")
    def followed() -> dict[str, Any]:
        return answers.followed(session)

    @app.post("/api/import")
    def import_palette() -> dict[str, Any]:
        return answers.imported_palette(session, _read_upload(LARGEST_PICTURE), _query())

    @app.post("/api/files/<option>")
    def hold(option: str) -> dict[str, Any]:
        data = _read_upload(LIMITS[choose(N_("kind of file"), option, LIMITS)])
        return answers.held_file(session, option, data, _query())

    @app.route("/api/class", methods=["GET", "POST"])
    def read_class() -> dict[str, Any]:
        data = _read_upload(LIMITS["class_list"]) if request.method == "POST" else None
        return answers.class_proposal(session, data, _query())

    @app.get("/api/held/<checksum>")
    def held(checksum: str) -> Response:
        """Serve a file of the settings or of an opened edition, for the browser to keep."""
        return Response(
            session.files.held(checksum) or abort(404), mimetype="application/octet-stream"
        )

    @app.post("/api/forget")
    def forget() -> dict[str, Any]:
        session.forget()
        return {}

    @app.post("/api/edition")
    def edition() -> dict[str, Any]:
        return answers.opened_edition(session, _read_upload(LARGEST_EDITION))

    @app.get(f"/download/<any({_DOWNLOADS}):what>")
    def download(what: str) -> Response:
        return _attachment(downloads.download(session, _query(), what))


def _query() -> Query:
    return normalise_query(request.args)


def _read_upload(limit: int) -> bytes:
    request.max_content_length = limit
    return request.get_data()


def _attachment(download: downloads.Download) -> Response:
    kind = f"application/{download.name.rpartition('.')[2]}"
    headers = {"Content-Disposition": f'attachment; filename="{download.name}"'}
    return Response(download.data, mimetype=kind, headers=headers)


def _choose_language() -> None:
    """Answer in the language that was chosen on the page, or else in the browser's."""
    tags = (request.cookies.get("language", ""), *request.accept_languages.values())
    codes = (tag.partition("-")[0].lower() for tag in tags)
    language.set(next((code for code in codes if code in LANGUAGES), "en"))


def _reset_language(_error: BaseException | None) -> None:
    language.set("en")  # The thread outlives the request.


def _require_same_origin() -> None:
    host = request.headers.get("Host", "")
    origin = request.headers.get("Origin", f"http://{host}")
    # An <img> on another site sends no Origin. A link from one may still open the page itself.
    embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if (
        not _LOCAL_HOST.fullmatch(host)
        or origin != f"http://{host}"
        or (embedded and request.path != "/")
    ):
        abort(403, "The studio answers only its own page, at 127.0.0.1.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint in ("font", "picture"):  # They hold nothing of the user's, and are large.
        response.headers["Cache-Control"] = "max-age=3600"
    return response
