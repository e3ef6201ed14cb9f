"""No command loses a record, or replaces a file that is not deckgen's."""

import json
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pypdf
import pytest
from PIL import Image

from deckgen.cli import run
from tests.support.pages import texts
from tests.support.places import RELEASED
from tests.support.processes import run_and_kill

BUILD = ("build", "--deck", "9-equal", "--count", 3, "--no-rules", "-o", "out/a.pdf")
EXPORT = ("export", "images", "--deck", "9-equal", "--count", 3, "--dpi", 36, "-o", "out")


def content(path):
    in_pdf = str(path).endswith(".pdf")
    data = pypdf.PdfReader(path).attachments["deck.json"][0] if in_pdf else Path(path).read_bytes()
    return json.dumps(json.loads(data), sort_keys=True)


def kept():
    return sorted(Path("out/earlier-records").glob("*"))


def test_an_earlier_record_is_kept_once_and_named(cli):
    assert "Kept" not in cli(*BUILD).out + cli(*BUILD).out
    first = content("out/a.json")
    said = cli(*BUILD, "--card", "44x44").out
    (path,) = kept()
    assert content(path) == first
    assert f"Kept the earlier record as {path}." in said
    for _ in range(2):
        cli(*BUILD)
        cli(*BUILD, "--card", "44x44")
    assert len(kept()) == 2


def test_a_record_that_is_only_spaced_otherwise_is_the_same(cli):
    cli(*BUILD)
    Path("out/a.json").write_text(content("out/a.json"), "utf-16")
    cli(*BUILD)
    assert kept() == []


def test_a_kept_record_keeps_the_spacing_that_was_done_by_hand(cli):
    cli(*BUILD)
    spaced = json.dumps(json.loads(content("out/a.json")), indent=7)
    Path("out/a.json").write_text(spaced)
    cli(*BUILD, "--seed", 2)
    assert [path.read_text() for path in kept()] == [spaced]


@pytest.mark.parametrize(
    "command",
    [
        (*BUILD, "--seed", 2),
        ("calibrate", "-o", "out/a.pdf"),
        ("palette", "preview", "-o", "out/a.pdf"),
    ],
)
def test_a_record_that_only_the_pdf_holds_is_kept(cli, command):
    cli(*BUILD)
    first = content("out/a.json")
    Path("out/a.json").unlink()
    cli(*command)
    assert list(map(content, kept())) == [first]


def test_a_kept_record_that_was_edited_is_not_replaced(cli):
    cli(*BUILD)
    cli(*BUILD, "--seed", 2)
    (path,) = kept()
    first = content(path)
    path.write_text(edited := first.replace("9E-01", "MINE"))
    cli(*BUILD)
    cli(*BUILD, "--seed", 2)
    assert {first, edited} < set(map(content, kept()))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_every_record_ever_written_can_be_reprinted(cli, seed):
    rng, written = random.Random(seed), set()
    changes = [
        (),
        ("--card", "44x44"),
        ("--seed", "hard"),
        ("--difficulty", "hard"),
        ("--palette", "soft"),
        ("--only", "1..2"),
        ("--paper", "letter"),
    ]
    # An export's deck file and a build's may even share a name.
    commands = [BUILD, EXPORT, (*BUILD, "-o", "out"), (*BUILD, "-o", "out/deck.pdf")]
    for _ in range(12):
        cli(*rng.choice(commands), *rng.choice(changes))
        paths = sorted(Path("out").glob("*.json"))
        written |= set(map(content, paths))
        if rng.random() < 0.3:
            path = rng.choice(paths)
            path.write_text(content(path).replace("9E-01", f"M-{rng.randrange(99)}"))
            written.add(content(path))
    found = {
        content(path): path for path in [*Path("out").glob("*.pdf"), *Path("out").rglob("*.json")]
    }
    assert written == found.keys()
    assert len(set(map(content, kept()))) == len(kept())
    for text, path in found.items():
        cli("build", "--from", path, "--no-rules", "-o", "again.pdf")
        again, first = json.loads(content("again.json")), json.loads(text)
        assert all(again[key] == first[key] for key in first.keys() - {"placements"})


@pytest.mark.parametrize(
    "text",
    ['{"deck":"Spanish","cards":[]}', '{"format": 1, "cards": [{"id": 1, "deck": "a"}]}', "{"],
)
def test_somebody_elses_json_stays(refused, text):
    Path("out").mkdir()
    for name, command in (("a.json", BUILD), ("deck.json", EXPORT)):
        Path("out", name).write_text(text)
        assert "so it stays" in refused(*command)


def test_somebody_elses_pdf_or_picture_stays(cli, refused):
    writer = pypdf.PdfWriter()
    writer.add_blank_page(99, 99)
    writer.write("a.pdf")
    Image.new("RGB", (9, 9)).save("a.png")
    for command in ("build", "calibrate", "palette preview"):
        assert "so it stays" in refused(*command.split(), "-o", "a.pdf")
    assert "so it stays" in refused("palette", "preview", "-o", "a.png")
    for palette in ("soft", "dark"):
        cli("palette", "preview", palette, "-o", "b.png")


def test_what_release_1_0_wrote_is_replaced_and_kept(cli):
    Path("out").mkdir()
    for ending in (".pdf", ".json"):
        Path(f"out/a{ending}").write_bytes((RELEASED / f"printed{ending}").read_bytes())
    cli(*BUILD)
    assert list(map(content, kept())) == [content(RELEASED / "printed.json")]


@pytest.mark.parametrize(
    ("command", "name"), [(BUILD, "a.pdf"), (BUILD, "a.json"), (EXPORT, "9E-01-back.png")]
)
def test_a_read_only_file_stays(cli, refused, command, name):
    cli(*command)
    Path("out", name).chmod(0o444)
    assert "read-only" in refused(*command, "--seed", 2)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["build -o out/a.pdf", "export cut -o out"])
def test_builds_at_once_to_one_name_lose_no_record(monkeypatch, command):
    """Each waits between looking at the folder and writing to it, where another could slip in."""
    replace = Path.replace

    def slowly(source, target):
        time.sleep(0.03)
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", slowly)
    commands = [[*command.split(), "--count", "2", "--no-rules", "--seed", seed] for seed in "abc"]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(run, commands)) == [0, 0, 0]
    seeds = {path: json.loads(path.read_text())["seed"] for path in Path("out").rglob("*.json")}
    assert sorted(seeds.values()) == ["a", "b", "c"]
    (pdf,), (beside,) = Path("out").glob("*.pdf"), Path("out").glob("*.json")
    assert f"seed {seeds[beside]}" in texts(pdf)[0]


def test_a_record_that_is_kept_under_an_older_mark_is_not_kept_again(make):
    first = make(count=4, output="a.pdf").built.deck_file.read_bytes()
    Path("earlier-records").mkdir()
    Path("earlier-records/a-0123456789ab.json").write_bytes(first)
    make(count=4, seed="other", output="a.pdf")
    assert [path.name for path in Path("earlier-records").iterdir()] == ["a-0123456789ab.json"]


def test_a_preview_that_an_editor_saved_again_stays(cli, refused):
    cli("palette", "preview", "-o", "a.png")
    with Image.open("a.png") as preview:
        preview.save("b.png", dpi=(96, 96))
    assert "so it stays" in refused("palette", "preview", "-o", "b.png")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("steps", range(3))
def test_a_killed_build_loses_no_record_and_leaves_whole_files(cli, steps):
    cli(*BUILD)
    first = content("out/a.json")
    run_and_kill(steps, *BUILD, "--seed", 2)
    assert first in map(content, [*kept(), "out/a.json"])
    assert texts("out/a.pdf")
    cli(*BUILD, "--seed", 3)
    assert first in map(content, kept())
