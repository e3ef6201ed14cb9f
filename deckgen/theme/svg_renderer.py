"""Runs resvg in a process of its own, since nothing else can stop it once it has begun."""

import marshal
import signal
import subprocess
import sys
from io import BytesIO

import resvg_py
from PIL import Image

from deckgen.core.errors import DeckgenError
from deckgen.core.i18n import _
from deckgen.text.fonts import FAMILY, STYLES, font_file

_GENERIC_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
# CPU time is counted, so that a busy machine draws the same picture. Windows has only the clock.
_TIMER_SIGNAL = getattr(signal, "SIGPROF", 0)
_PROGRAM = f"""
import marshal, signal, sys
sys.path, options, seconds, has_timer = marshal.loads(sys.stdin.buffer.read())
if has_timer:
    signal.setitimer(signal.ITIMER_PROF, seconds)
from {resvg_py.__name__} import svg_to_bytes
sys.stdout.buffer.write(svg_to_bytes(**options))
"""


def render(svg: str, pixels: int, seconds: float) -> Image.Image | None:
    """Draw with that many pixels along the longer side, or return None if it takes too long."""
    options = {
        "svg_string": svg,
        "width": pixels,
        "height": pixels,
        "dpi": 96,
        "skip_system_fonts": True,  # So that it is the same on every machine.
        "font_files": [str(font_file(weight)) for weight in STYLES.values()],
        **{f"{generic}_family": FAMILY for generic in _GENERIC_FAMILIES},
    }
    try:
        process = subprocess.run(
            [sys.executable, "-P", "-S", "-c", _PROGRAM],
            input=marshal.dumps((list(map(str, sys.path)), options, seconds, bool(_TIMER_SIGNAL))),
            capture_output=True,
            timeout=None if _TIMER_SIGNAL else seconds,
        )
    except subprocess.TimeoutExpired:
        return None
    if not process.returncode:
        return Image.open(BytesIO(process.stdout)).convert("RGBA")
    if process.returncode == -_TIMER_SIGNAL:
        return None
    raise DeckgenError(_("The SVG cannot be drawn. Save it as plain SVG, or as a PNG."))
