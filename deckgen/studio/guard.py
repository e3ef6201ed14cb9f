"""Keeps other sites, and other machines' names, away from the studio."""

import re

from flask import Response, abort, request

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.I)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    origin = request.headers.get("Origin", f"http://{host}")
    # An <img> on another site sends no Origin. A link from one may still open the page itself.
    embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if (
        not _OWN_HOST.fullmatch(host)
        or origin != f"http://{host}"
        or (embedded and request.path != "/")
    ):
        abort(403, "The studio answers only its own page, at 127.0.0.1.")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint in ("font", "picture"):  # They hold nothing of the user's, and are large.
        response.headers["Cache-Control"] = "max-age=3600"
    return response
