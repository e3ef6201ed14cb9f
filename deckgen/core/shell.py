"""Commands for the user to paste, quoted for this system's shell."""

import os
import re
import shlex
from collections.abc import Iterable


def command_line(words: Iterable[str], windows: bool = os.name == "nt") -> str:
    return " ".join(map(_quote_windows if windows else shlex.quote, words))


def _quote_windows(word: str) -> str:
    """Quote for the Command Prompt. `subprocess.list2cmdline` leaves & | < > ^ bare."""
    if re.fullmatch(r"[\w.:/\\=+-]+", word):
        return word
    # Nothing escapes % inside quotes, so it stands between two quoted parts.
    parts = [_double_quote(part) if part else "" for part in word.split("%")]
    return "^%".join(parts) or '""'


def _double_quote(text: str) -> str:
    # Backslashes are doubled only before a quote. A doubled quote keeps the shell inside the text.
    doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", text)
    return '"' + doubled.replace('"', '""') + '"'
