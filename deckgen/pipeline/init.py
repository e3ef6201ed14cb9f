"""The files of a new edition."""

import os
from pathlib import Path

from deckgen.core.reading import template_text
from deckgen.core.writing import staged
from deckgen.games.table import palette_file
from deckgen.options.settings import DEFAULT_FILE
from deckgen.palette.model import Palette
from deckgen.palette.native import DEFAULT, built_in

_TEXTS_HEADER = """\
# Your own texts. To change one, remove the # before it and edit it; the rest stay as they are.
# Keep each {placeholder}, or leave it out. **Two asterisks** mark bold. A list needs all its lines.
# For a new language, give its code, which chooses among the plural forms one, few, many and other.
# code = "fr"
"""


def write_starter(folder: Path) -> dict[Path, bool]:
    """Write the files that are not there yet. Return each path, and whether it was written."""
    files = {
        DEFAULT_FILE.name: template_text("edition", "deckgen").encode(),
        "palette.toml": palette_file(Palette(built_in(DEFAULT).slot_colours)),
        "text.toml": _comment_out(template_text("text", "en")).encode(),
        "back.svg": template_text("edition", "back", "svg").encode(),
        "figure.svg": template_text("edition", "figure", "svg").encode(),
        "box.svg": template_text("edition", "box", "svg").encode(),
    }
    with staged(folder) as scratch:
        is_new = {name: not os.path.lexists(folder / name) for name in files}
        for name, data in files.items():
            if is_new[name]:
                (scratch / name).write_bytes(data)
    return {folder / name: written for name, written in is_new.items()}


def _comment_out(texts: str) -> str:
    """Comment out all but the tables' headings, so that a line works once its # is gone."""
    _, _, body = texts.partition("\n\n")
    lines = (line if not line or line[0] in "[#" else f"# {line}" for line in body.splitlines())
    return "\n".join((_TEXTS_HEADER, *lines, ""))
