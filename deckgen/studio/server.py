"""Serves the studio on this computer alone."""

import errno
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from waitress.server import create_server

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Alternative, Fix
from deckgen.studio.app import create_app
from deckgen.studio.session import Session
from deckgen.studio.uploads import LIMITS

HOST = "127.0.0.1"
_WSAEACCES = 10013  # What Windows answers for a port that it has reserved.


def serve(port: int, session: Session, announce: Callable[[str], None]) -> None:
    """Run until Ctrl-C."""
    app = create_app(session)
    session.watcher.start()
    # A queue is normal while dragging, and so is work that Ctrl-C cuts short.
    logging.getLogger("waitress").setLevel(logging.ERROR)
    # After each call into shapely or PDFium, a request waits this long for a deal that runs beside
    # it. At Python's default 5 ms, its pictures would take over twice as long.
    sys.setswitchinterval(0.0002)
    try:
        # waitress's own socket sets SO_REUSEADDR, with which Windows lets two servers share a port.
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise _listen_error(port, error) from None
    server: Any = create_server(
        app, sockets=[listener], max_request_body_size=max(LIMITS.values()) + 1, threads=8
    )
    with suppress(KeyboardInterrupt):
        announce(f"http://{HOST}:{server.effective_port}/")
        server.run()
    server.close()


def _listen_error(port: int, error: OSError) -> DeckgenError:
    """Explain a socket's error. `os.strerror` does not know the numbers that Windows uses."""
    cause, fix = f"Cannot listen on port {port}", Fix("port", kind="another")
    if error.errno == errno.EADDRINUSE:
        cause += ", because another program uses it. Close it."
        fix = Alternative(*fix)
    elif error.errno in (errno.EACCES, _WSAEACCES):
        cause += ", because the system reserves it."
    else:
        cause += f" ({error.strerror})."
    return DeckgenError(cause, fixes=[fix])
