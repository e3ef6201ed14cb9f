import gc
import json
import os
from collections import Counter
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
    status: int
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
    def cli(*arguments):
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return cli


@pytest.fixture
def refused(cli):
    """Runs a command that must fail with one line and change no file, and returns the line."""

    def files():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    def refused(*arguments):
        before = files()
        ran = cli(*arguments)
        assert ran.status == 2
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


def pytest_addoption(parser):
    parser.addoption("--sweeps", action="store_true", help="Run the sweeps' other cases alone.")


def pytest_collection_modifyitems(config, items):
    """The usual run takes every few cases of a sweep, and --sweeps takes all the others."""
    seen, chosen, left = Counter(), [], []
    for item in items:
        sweep, test = item.get_closest_marker("sweep"), item.nodeid.partition("[")[0]
        is_other = bool(sweep and seen[test] % sweep.kwargs["every"])
        seen[test] += 1
        (chosen if is_other == config.getoption("sweeps") else left).append(item)
    config.hook.pytest_deselected(items=left)
    items[:] = chosen
