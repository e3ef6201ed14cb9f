"""Kills deckgen at a chosen moment of its writing."""

import signal
import subprocess
import sys

_SCRIPT = """
import itertools, os, signal, sys
from deckgen.cli import run

steps = itertools.count()

def die_in_time(event, arguments):
    if event in ("os.rename", "os.remove") and "__pycache__" not in str(arguments[0]):
        if next(steps) == int(sys.argv[1]):
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(die_in_time)
run(sys.argv[2:])
"""


def run_and_kill(steps, *arguments):
    """Run a command, and kill it once it has renamed or deleted so many files."""
    killed = subprocess.run([sys.executable, "-c", _SCRIPT, str(steps), *map(str, arguments)])
    assert killed.returncode == -signal.SIGKILL
