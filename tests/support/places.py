"""Where the tests' files are."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
RELEASED = ROOT / "tests" / "fixtures" / "release-1.0"
RELEASED_1_1 = ROOT / "tests" / "fixtures" / "release-1.1"
RELEASED_1_2 = ROOT / "tests" / "fixtures" / "release-1.2"


def reference_file(name):
    """Other people's files stay outside the project, so tests that read them may skip."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"the reference file {name} is not beside the checkout")
    return path
