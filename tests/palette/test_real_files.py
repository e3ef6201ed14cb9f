"""Other people's palette files, where they are beside the checkout."""

import re

import pytest

from deckgen.palette.check import check
from deckgen.palette.model import read_colour
from deckgen.palette.native import with_defaults
from deckgen.palette.readers.table import binary_entries, text_entries
from tests.support.palettes import load_palette
from tests.support.places import reference_file


def values(name):
    path = reference_file(f"palettes/{name}")
    data, ending = path.read_bytes(), path.suffix
    entries = binary_entries(data, ending, "#ffffff") or text_entries(data.decode(), ending)
    return [read_colour(each.value) for each in entries if not isinstance(each, str)]


def loaded(name):
    return load_palette(str(reference_file(f"palettes/{name}")))


@pytest.mark.parametrize(
    ("stem", "endings", "count", "first"),
    [
        ("nord", "gpl ase css aco", 16, "#2e3440"),
        ("open-color", "gpl ase sketchpalette", 130, "#f8f9fa"),
    ],
)
def test_the_formats_agree(stem, endings, count, first):
    (found,) = {tuple(values(f"{stem}.{ending}")) for ending in endings.split()}
    assert (len(found), found[0]) == (count, first)


@pytest.mark.parametrize(("name", "count"), [("solarized.ase", 26), ("solarized.act", 16)])
def test_solarized(name, count):
    assert len(values(name)) == count
    assert set(values(name)) >= {"#dc322f", "#b58900", "#268bd2", "#6c71c4", "#859900"}
    palette, notes = loaded(name)
    assert check(palette).verdict == "good"
    assert "#dc322f #b58900 #268bd2 #6c71c4 #859900" in notes[0]


def test_an_unplayable_sampler(cli):
    assert "#f1f1f1" in values("sampler.ase")
    ran = cli("palette", "check", reference_file("palettes/sampler.ase"), status=2)
    assert "lost against the background" in ran.out


def test_design_systems():
    steps = [int(step) for step in re.findall(r"-(\d+)'", loaded("tailwind-theme.css").notes[-1])]
    assert len(steps) == 5 and all(300 <= step <= 700 for step in steps)
    assert "'latte'" in loaded("catppuccin.json").notes[0]
    tokens = text_entries(
        reference_file("palettes/figma-sds-tokens.json").read_text("utf-8"), ".json"
    )
    assert ("#ec221f", "@color_primitives.red.500") in [each[:2] for each in tokens]
    assert check(loaded("figma-sds-tokens.json").palette).verdict == "good"


@pytest.mark.parametrize(
    "name",
    [
        "bare-hsl.css",
        "five.pal",
        "paint-net.txt",
        "shadows-and-dark.css",
        "spreadsheet.csv",
        "twice-over.css",
        "variables.less",
        "variables.scss",
    ],
)
def test_exports_of_one_brand(name):
    palette = with_defaults(loaded(f"failing/{name}").palette)
    found = " ".join((*palette.slot_colours.values(), palette["background"]))
    assert found == "#d9381e #f7d038 #2f6bd1 #6a1b7a #43b581 #ffffff"


def test_hsl_without_units():
    assert values("hsl-without-units.css")[0] == "#c32258"


def test_a_pale_palette_builds_a_later_sets_box(make):
    made = make(palette=reference_file("palettes/all-pale.toml"), box=True, set="B", count=4)
    assert "Box" in made.built.advice[0]
