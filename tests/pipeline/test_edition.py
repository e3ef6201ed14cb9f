"""Starting an edition, and reprinting one."""

import hashlib
import re
from pathlib import Path

import pytest

from deckgen.core.notes import Notes
from deckgen.options.settings import read_settings
from deckgen.studio.app import create_app
from deckgen.studio.session import Session
from tests.support.fonts import made_font
from tests.support.pages import pixels, texts

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


def test_a_new_edition_builds_at_once_and_overwrites_nothing(cli, make, monkeypatch):
    usual = make(count=4)
    cli("init", "ours")
    ran = cli("build", "--config", "ours/deckgen.toml", "--count", 4, "-o", "a.pdf")
    assert (ran.err, "these pages use" in ran.out) == ("", False)
    assert (pixels("a.pdf", 1) == pixels(usual.pdf, 1)).all()
    monkeypatch.chdir("ours")
    Path("text.toml").write_text(
        edited := Path("text.toml")
        .read_text("utf-8")
        .replace('# tagline = "Every', 'tagline = "Each'),
        "utf-8",
    )
    assert "Kept text.toml" in cli("init", ".").out
    assert Path("text.toml").read_text("utf-8") == edited
    cli("build", "--count", 4, "-o", "b.pdf")
    assert "Each circle points" in texts("b.pdf")[0]
    studio = create_app(Session(read_settings(Path("deckgen.toml"), Notes()))).test_client()
    assert studio.get("/download/pdf?count=4").data == Path("b.pdf").read_bytes()


@pytest.mark.slow
def test_every_line_of_the_starter_works_without_its_hash(cli):
    cli("init", ".")
    lines = Path("text.toml").read_text("utf-8")
    Path("text.toml").write_text(re.sub(r'(?m)^# (?=[\w" -]+ = |    |\])', "", lines), "utf-8")
    Path("logo.png").write_text(SVG)
    for name in ("Regular.ttf", "Bold.ttf"):
        made_font(name)
    Path("deckgen.toml").write_text(
        re.sub(r"(?m)^# (?=\w+ = )", "", Path("deckgen.toml").read_text())
    )
    ran = cli("build", "--count", 42)
    assert "these pages use" not in ran.out


@pytest.mark.slow
@pytest.mark.parametrize("option", ["font", "logo", "text"])
def test_a_reprint_needs_the_same_file_or_another(make, cli, refused, monkeypatch, option):
    Path("art").mkdir()
    path = Path("art", option)
    made_font(path) if option == "font" else path.write_text(
        SVG if option == "logo" else 'name = "Ours"'
    )
    first = make(count=4, **{option: path.absolute()})
    checksum = hashlib.sha256(path.read_bytes()).hexdigest()
    assert first.record["files"] == {option: [{"name": f"art/{option}", "sha256": checksum}]}
    monkeypatch.chdir("output")
    pdf, path = Path(first.pdf.name), ".." / path
    assert make(from_file=pdf).pdf.read_bytes() == pdf.read_bytes()
    path.rename("moved")
    assert f"'art/{option}', which cannot be found" in refused("build", "--from", pdf)
    path.write_bytes(Path("moved").read_bytes() + b" ")
    assert "has changed" in refused("build", "--from", pdf)
    cli("build", "--from", pdf, f"--{option}", "moved")
    cli("check", pdf)


def test_a_list_of_fonts_counts_from_the_settings_folder(cli):
    Path("ours").mkdir()
    made_font("ours/a.ttf")
    Path("ours/deckgen.toml").write_text('font = ["a.ttf"]')
    cli("build", "--config", "ours/deckgen.toml", "--count", 2, "-o", "a.pdf")
    assert '"ours/a.ttf"' in Path("a.json").read_text()


@pytest.mark.parametrize(
    ("command", "unused"),
    [
        ("build --count 2", "class-list"),
        ("export cut --count 2", "class-list"),
        ("palette preview -o a.pdf", "class-list"),
        ("calibrate", "class-list logo back-picture palette from"),
        ("slides --deck tip --puzzles 1", "class-list back-picture from"),
        ("worksheet --deck tip", "back-picture from"),
        ("palette check", "class-list logo back-picture font heading-font text from"),
    ],
)
def test_a_command_opens_only_the_files_that_it_uses(cli, command, unused):
    Path("deckgen.toml").write_text("".join(f'{key} = "gone.png"\n' for key in unused.split()))
    assert "gone" not in cli(*command.split()).err


@pytest.mark.parametrize("key", ["font", "heading-font"])
def test_the_calibration_sheet_is_set_in_the_fonts_of_the_settings(cli, key):
    cli("calibrate", "-o", "a.pdf")
    Path("deckgen.toml").write_text(f'{key} = "{made_font("wide.ttf", stretch=1.1)}"')
    cli("calibrate", "-o", "b.pdf")
    assert (pixels("a.pdf", 1) != pixels("b.pdf", 1)).any()
