"""Serves the studio on this computer alone."""

import logging
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from waitress.server import create_server

from deckgen.core.errors import DeckgenError
from deckgen.studio.app import create_app
from deckgen.studio.held_files import LIMITS
from deckgen.studio.state import Workshop

HOST = "127.0.0.1"


def serve(port: int, workshop: Workshop, announce: Callable[[str], None]) -> None:
    """Run until Ctrl-C."""
    app = create_app(workshop)
    workshop.follower.start()
    # A queue is normal while dragging, and so is work that Ctrl-C cuts short.
    logging.getLogger("waitress").setLevel(logging.ERROR)
    # After each call into shapely or PDFium, a request waits this long for a deal that runs beside
    # it. At Python's usual 5 ms, its pictures would take over twice as long.
    sys.setswitchinterval(0.0002)
    try:
        # waitress's own socket sets SO_REUSEADDR, with which Windows lets two servers share a port.
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise DeckgenError(
            f"Cannot listen on port {port} ({os.strerror(error.errno or 0)}). "
            "Stop the program that uses it, or choose another with --port."
        ) from None
    server: Any = create_server(
        app, sockets=[listener], max_request_body_size=max(LIMITS.values()) + 1, threads=8
    )
    with suppress(KeyboardInterrupt):
        announce(f"http://{HOST}:{server.effective_port}/")
        server.run()
    server.close()
