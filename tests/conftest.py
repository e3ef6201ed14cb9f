import gc
import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import deckgen
from deckgen.cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Made(NamedTuple):
    pdf: Path
    record: dict
    built: deckgen.Built


class Ran(NamedTuple):
    out: str
    err: str


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def make():
    def make(**options):
        built = deckgen.build(deckgen.Options(**options))
        return Made(built.pdf, json.loads(built.deck_file.read_text()), built)

    return make


@pytest.fixture
def cli(capsys):
    """Runs a command, which must exit with `status`."""

    def cli(*arguments, status=0):
        actual = run([str(argument) for argument in arguments])
        ran = Ran(*capsys.readouterr())
        assert actual == status, ran.err
        return ran

    return cli


@pytest.fixture
def refused(cli):
    """Runs a command that must fail with one line and change no file, and returns the line."""

    def files():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    def refused(*arguments):
        before = files()
        ran = cli(*arguments, status=2)
        assert ran.err.startswith("Error: ")
        assert ran.err.count("\n") == 1
        assert files() == before
        return ran.err

    return refused


@pytest.fixture(scope="session")
def browser():
    from tests.support.studio import BROWSER, running_browser

    if not BROWSER and not os.environ.get("CI"):
        pytest.skip("these tests need Chromium on the PATH")
    with running_browser() as browser:
        yield browser


def pytest_configure():
    """As the command does. Idle threads and frequent collections only cost time."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
