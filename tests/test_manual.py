import json
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from deckgen.cli import deckgen
from deckgen.core.colours import SLOTS
from tests.support.pages import pixels, texts, where
from tests.support.places import ROOT
from tests.support.writers import cmyk_profile

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def press_ctrl_c(address):
    raise KeyboardInterrupt


def blocks(page):
    return re.findall(r"```(\w+)(?: title=(\S+))?\n(.*?)```", read(page), re.S)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in read(page)], ids=lambda page: page.name
)
def test_the_documented_commands_run(cli, monkeypatch, page):
    """A page's titled blocks are saved as files, and its commands then run in order."""
    Path("press.icc").write_bytes(cmyk_profile())
    # The studio starts for real, and is stopped where it would open the browser.
    monkeypatch.setattr(click, "launch", press_ctrl_c)
    for language, title, body in blocks(page):
        if title:
            Path(title).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(body, {})
        elif language == "sh":
            for folder, command in re.findall(
                r"^cd (.*)|(?:^|bin/|ADDRESS )deckgen (.*)", body, re.M
            ):
                if folder:
                    monkeypatch.chdir(folder)
                    for name in ("owl.svg", "mouse.svg"):
                        shutil.copy(ROOT / "docs" / "images" / name, ".")
                    continue
                words = shlex.split(command.partition("  #")[0])
                cli(*words, *["--port", 0] * (words[0] == "studio"))
            for script in re.findall(r"python (\S+\.py)", body):
                assert (ROOT / script).is_file()
    if page.stem == "python":
        assert [each["answer"] in SLOTS for each in json.loads(read(Path("quiz.json")))] == [
            True
        ] * 3
        assert "9V-07" in texts("replacement.pdf")[0]
        assert all(
            map(Path.is_file, map(Path, ("for-the-printer/deck.json", "sums.pdf", "tiny.pdf")))
        )
    if page.stem == "your-own-edition":
        rules = texts("output/point-up.pdf")[0]
        assert all(words in rules for words in ("Owl Club", "How owls play", "eyes of an owl"))
        assert b"FredokaOne" in Path("output/point-up.pdf").read_bytes()
        assert where(pixels("output/point-up.pdf", 4), "#fb8500", 2).any()  # The owl's beak.


def commands(group, path=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


def test_the_documented_options_are_the_accepted_ones():
    reference = read(ROOT / "docs" / "reference.md")
    rows = dict(
        re.findall(r"^\| `deckgen ([a-z ]+?)(?: [A-Z\[].*?)?` \|(.*?) \| ", reference, re.M)
    )
    of_build = flags_in(" ".join(re.findall(r"^\| (`-.*?) \| ", reference, re.M)))
    documented = {
        name: flags_in(text) | (of_build if "build options" in text else set())
        for name, text in rows.items()
    }
    accepted = {
        name: {
            flag
            for each in command.get_params(click.Context(command, **deckgen.context_settings))
            for flag in (*each.opts, *each.secondary_opts)
            if flag[0] == "-" and flag not in ("-h", "--help")
        }
        for name, command in commands(deckgen)
    }
    assert documented == accepted


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("ending", ["bin/pytest", "bin/deckgen build --deck 16-varied"])
def test_ci_runs_the_readmes_commands(ending):
    (command,) = re.findall(f"^python3 .*{ending}$", read(ROOT / "README.md"), re.M)
    assert command in read(ROOT / ".ci" / "run")
