"""The question about a class list, at a real pseudo-terminal."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.pages import texts

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")

LIST = "Ava,Quill,asthma\nBen,Okafor,\nRoom 4,,\n"
COMMAND = ("worksheet", "--deck", "tip", "--puzzles", "1", "--class-list", "a.csv", "-o", "a.pdf")


def answered(typed):
    """The exit status, what the terminal showed, and the standard output."""
    Path("a.csv").write_text(LIST)
    ours, terminal = os.openpty()
    os.write(ours, typed.encode())
    ran = subprocess.run(
        [sys.executable, "-m", "deckgen", *COMMAND],
        stdin=terminal,
        stderr=terminal,
        stdout=subprocess.PIPE,
        text=True,
        timeout=60,
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # So Linux ends a terminal's output.
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    return ran.returncode, shown.decode(), ran.stdout


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("\n", ["Ava Quill", "Ben Okafor"]),
        ("what\nc\n9\n\nc\n2 1\n\n2-3\nyes\n", ["Okafor Ben", "Room 4"]),
        ("c\n2,1\n\n1-2\nyes\n", ["Quill Ava", "Okafor Ben"]),
    ],
)
def test_the_proposal_is_accepted_or_changed_and_the_flags_give_it_again(cli, typed, names):
    status, shown, output = answered(typed)
    assert status == 0
    assert "Column 3" in shown and "asthma" in shown and "In doubt: row 3, 'Room 4'" in shown
    assert "Ava" not in output and "Ben" not in output
    *sheets, _key = texts("a.pdf")
    assert all(f"Name: {name} Date" in sheet for name, sheet in zip(names, sheets, strict=True))
    first = Path("a.pdf").read_bytes()
    cli(*COMMAND, *shown.partition("no question, add ")[2].splitlines()[0].split())
    assert Path("a.pdf").read_bytes() == first


@pytest.mark.parametrize("typed", ["no\n", "\x04"])
def test_nothing_is_printed_without_a_yes(typed):
    status, shown, _output = answered(typed)
    assert status and "Traceback" not in shown and not Path("a.pdf").exists()


def test_without_a_terminal_it_is_refused_with_no_name(refused):
    Path("a.csv").write_text(LIST)
    error = refused(*COMMAND)
    assert error.endswith("Add --name-column 1 --name-column 2 --level-column none --rows 1-2.\n")
    assert "Ava" not in error and "asthma" not in error
