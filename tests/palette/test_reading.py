import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen import DeckgenError
from deckgen.core.colours import SLOTS, mix
from deckgen.games.table import palette_file
from deckgen.palette.check import check
from deckgen.palette.model import Palette, read_colour
from deckgen.palette.native import built_in, with_defaults
from deckgen.palette.readers.adobe import read_ase
from deckgen.palette.readers.stylesheets import read_stylesheet
from tests.support.palettes import load_palette, read_palette
from tests.support.pictures import blank_png
from tests.support.writers import ase, palette_files, zipped

FIVE = dict(zip(SLOTS, ("#cc1122", "#ffdd22", "#4477cc", "#661188", "#55cc88"), strict=True))
FILES = palette_files(FIVE) | {"a.toml": palette_file(Palette(FIVE))}
BINARY = ("a.ase", "a.aco", "a.act", "a.swatches", "a.png")
UNNAMED = ("a.hex", "paintnet.txt", "a.pal", "a.sketchpalette", "a.act", "a.swatches", "a.png")

colours = st.binary(min_size=3, max_size=3).map(lambda levels: f"#{levels.hex()}")


def slots(loaded):
    return with_defaults(loaded.palette).slot_colours


@settings(max_examples=12)
@given(st.lists(colours, min_size=5, max_size=5, unique=True))
def test_every_format_keeps_the_values(values):
    named = dict(zip(SLOTS, values, strict=True))
    for name, data in palette_files(named).items():
        read = slots(read_palette(data, name))
        assert sorted(read.values()) == sorted(values), name
        assert read == named or name in UNNAMED


@given(st.lists(colours, min_size=5, max_size=5), st.text('aő "\\#=', min_size=1, max_size=9))
def test_our_own_file_keeps_everything(values, name):
    palette = built_in("dark").recoloured(dict(zip(SLOTS, values, strict=True)))
    palette = palette.renamed({"red": " ".join(f"x{name}".split())})
    assert read_palette(palette_file(palette), "a.toml").palette == palette


@pytest.mark.parametrize("name", [name for name in FILES if name not in BINARY])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(name, encoding):
    saved = ("\n" + FILES[name].decode()).replace("\n", "  \r\n\r\n").encode(encoding)
    Path(name.upper()).write_bytes(saved)
    assert slots(load_palette(name.upper())) == slots(read_palette(saved)) == FIVE


@pytest.mark.parametrize(
    "typed",
    [
        "#c12, #fd2, #47c, #618, #5c8",
        "5c8 618 47c fd2 c12",
        "cc1122ff, #fd2, #47c, #618, #5c8",
        "red #c12 yellow #fd2 blue #47c purple #618 green #5c8",
        '{"red": "#c12", "yellow": "#fd2", "blue": "#47c", "purple": "#618", "green": "#5c8"}',
        "#comment\n#more words\n#c12\n#fd2\n#47c\n#618\n#5c8",
        '["#5c8", "rgb(204, 17, 34)", "#fd2", "#47c", "#618"]',
        "https://coolors.co/palette/4477cc-cc1122-ffdd22-661188-55cc88?ref=x",
        "coolors.co/4477cc-cc1122-ffdd22-661188-55cc88",
    ],
)
def test_typed_lists_go_to_slots_by_hue(typed):
    assert slots(load_palette(typed)) == FIVE


def test_names_outrank_hue_and_plain_names_are_kept():
    palette = load_palette("red=#47c, blue=#c12, #fd2, #618, teal=#1aa").palette
    assert (palette["red"], palette["blue"], palette.names["green"]) == (
        "#4477cc",
        "#cc1122",
        "teal",
    )


def test_a_named_background_is_kept():
    loaded = load_palette("Background: #101010\n" + "\n".join(FIVE.values()))
    assert (slots(loaded), loaded.palette["background"]) == (FIVE, "#101010")


def test_a_large_palette_yields_the_five_that_play():
    spare = ["#ffffff", "#000000", "#888888", "#fdfde0", "#6a4fc0", "#6b6b1a", "#cc1122"]
    assert slots(load_palette(" ".join([*spare, *FIVE.values()]))) == FIVE


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("F00", "#ff0000"),
        ("#ff0000ff", "#ff0000"),
        ("Crimson", "#dc143c"),
        ("hsl(120 100% 25%)", "#008000"),
        ("CMYK(100%, 0%, 12.5%, 0%)", "cmyk(100 0 12.5 0)"),
        ("device-cmyk(1 0 0.5 0)", "cmyk(100 0 50 0)"),
    ],
)
def test_css_colours(text, value):
    assert read_colour(text) == value


def test_adobe_models():
    data = ase(
        [
            ("a", b"CMYK", (0, 1, 1, 0.2)),
            ("b", b"Gray", (0.5,)),
            ("c", b"LAB ", (0.542905, 80.805, 69.891)),
        ]
    )
    assert [read_colour(swatch.value) for swatch in read_ase(data)] == [
        "cmyk(0 100 100 20)",
        "#808080",
        "#ff0000",
    ]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.toml", b'\nred = "#ff000"', "a.toml: line 2: '#ff000' is not a colour"),
        ("a.toml", b'[red]\nname = "x"\nvalue = "#f008"', "line 3: '#f008' is translucent"),
        ("a.toml", b'\n\npurpel = "#f00"', "line 3: Unknown slot 'purpel'. Did you mean 'purple'"),
        ("a.toml", b"format = 2", "Upgrade"),
        ("a.toml", b'red = "#f', "Not valid TOML"),
        ("a.toml", b"red = " + b"[" * 5000, "nested too deeply"),
        ("a.hex", b"cc1122\nff000\n", "line 2: 'ff000'"),
        ("a.txt", b"FFcc1122\n80ff0000\n", "line 2: '#ff000080' is translucent"),
        ("a.txt", b"#c12\n#gggggg\n", "line 2: '#gggggg'"),
        ("a.txt", b"#c12\n#fd2\n", "Found 2 of the 5"),
        ("a.txt", b"#c12\n" * 5000, "over 4096 colours"),
        ("a.txt", b" " * 1_000_001, "limit of 1 MB"),
        ("a.gpl", b"GIMP Palette\n1 2 3\n4 5", "line 3: '4 5' is malformed or cut off"),
        ("a.gpl", b"GIMP Palette\nChannels: RGBA\n1 2 3 9 x", "line 3"),
        ("a.css", b":root {\n--a: #ff000;\n}", "line 2: '#ff000'"),
        ("a.css", FILES["a.css"][:-9], "cut off"),
        ("a.ase", FILES["a.ase"][:-20], "cut off at swatch 5"),
        ("a.gpl", b"", "empty"),
        ("a.css", b"--red: #f008;" + FILES["a.scss"], "translucent"),
        ("a.jpg", b"\xff\xd8\xff\xe0", "or it is damaged"),
        ("a.pal", b"RIFF\0\0", ".gpl, .pal"),
        ("a.html", b"<!doctype html><svg/>", "a web page"),
        ("a.xlsx", FILES["a.swatches"].replace(b"Swatches", b"Workbook"), "Office document"),
        ("a.swatches", zipped(" " * 9_000_000), "limit of 1 MB"),
        ("a.png", blank_png(9000, 8000), "65 megapixels"),
        ("a.svg", b'<!DOCTYPE svg [<!ENTITY a SYSTEM "a.txt">]><svg>&a;</svg>', "entities"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.css", b"--a: var(--b); --b: var(--a);", "Found 0 of the 5"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_file_line_and_cause(name, data, words):
    with pytest.raises(DeckgenError) as caught:
        read_palette(data, name)
    assert str(caught.value).startswith(name)
    assert words in str(caught.value)


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_fuzzed_files_give_a_palette_or_the_user_error(name):
    rng, read = random.Random(name), 0
    for _ in range(120):
        data = bytearray(FILES[name])
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(data) + 1)
            noise = rng.choice(
                [rng.randbytes(2), bytes(rng.choices(b'#(){}[]=:;,"%-9e\n ', k=2)), b""]
            )
            data[start : start + rng.choice((0, 1, 2, 40))] = noise
        with suppress(DeckgenError):
            assert len(slots(read_palette(bytes(data), rng.choice((name, ""))))) == 5
            read += 1
    assert read < 120


@pytest.mark.parametrize(
    "start", ["coolors.co/", "<", "$a:", "Name,Hex\n", "GIMP Palette\n1 2", "--a:", "#", "("]
)
@pytest.mark.parametrize("filler", ["a", " ", "-"])
def test_a_long_run_of_one_character_ends_in_the_user_error(start, filler):
    with pytest.raises(DeckgenError):
        read_palette(f"{start}{filler * 200_000} x".encode())


def test_a_colour_hunt_address_is_filled_up_to_five():
    sourced = load_palette("https://colorhunt.co/palette/cc11224477ccffdd22661188")
    assert slots(sourced) == FIVE | {"green": built_in("default")["green"]}
    assert "Added #4cc68a" in sourced.notes[0]
    assert slots(load_palette("colorhunt.co/palette/cc11224477ccffdd22661188, #5c8")) == FIVE


def test_a_stylesheet_is_read_as_a_browser_would():
    sourced = read_palette(
        b"""
        $brand: ("yellow": #fd2, "gap": 4px);
        :root { --red: #a00; --hue: 217.5 57.1% 53.3%; --blue: hsl(var(--hue)) }
        :root { --red: #c12; --red: hsl(355 85% 43%); --green: var(--no, #5c8) }
        html { --purple: #0ff; --purple: rgb(102 17 136); --line: rgb(0 0 0 / 10%) }
        .button { --red: #f00; color: #123456 }
        [data-theme="dark"] { --red: #f66; --background: #000 }
        @media (prefers-color-scheme: dark) { :root { --green: #0f0 } }""",
        "a.scss",
    )
    assert sourced.palette.colours == FIVE
    assert "dark mode" in sourced.notes[0]
    assert "Skipped what is translucent or no plain colour: 'line'" in sourced.notes[1]


def test_a_typed_mistake_is_refused_even_among_many():
    with pytest.raises(DeckgenError, match="translucent"):
        load_palette(" ".join([*FIVE.values(), "#12345680"]))


def test_of_several_themes_the_first_is_taken():
    night = {slot: mix(value, "#ffffff", 0.1) for slot, value in FIVE.items()}
    sourced = read_palette(json.dumps({"version": "1", "night": night, "day": FIVE}).encode())
    assert (slots(sourced), "'night'" in sourced.notes[0]) == (night, True)


def test_ramps_give_five_of_like_weight():
    ramps = {
        slot: {
            str(step): mix(value, "#ffffff" if step < 500 else "#000000", abs(step - 500) / 500)
            for step in range(100, 1000, 100)
        }
        for slot, value in FIVE.items()
    }
    steps = [
        int(place[-3:])
        for place in read_palette(json.dumps(ramps).encode()).palette.places.values()
    ]
    assert max(steps) - min(steps) <= 200


@pytest.mark.parametrize(
    "rest",
    ['a::before{content:"{"}', "a{content:'/*'}", "a{background:url(a/*.png)}", r".a\{b{top:0}"],
)
def test_a_stylesheets_texts_open_no_block_and_no_comment(rest):
    variables = ":root{--a:#d9381e;--b:#f7d038;--c:#2f6bd1;--d:#6a1b7a;--e:#43b581}"
    assert read_palette(f"{rest}\n{variables}".encode(), "a.css").palette["green"] == "#43b581"


def test_tokens_may_have_any_name_and_point_at_each_other():
    values = {"a/b": "#2f6bd1", "name": "#f7d038", "id": "#6a1b7a", "title": "#43b581"}
    parts = [{"$ref": "#/numbers/0"}, 0, 0]
    tokens = {
        "base": {name: {"$value": value} for name, value in values.items()},
        "numbers": [0.8],
        "brick": {"$value": {"colorSpace": "srgb", "components": parts}},
        "ink": {"$ref": "#/base/id"},
        "background": {"$value": {"$ref": "#/papers/a~1b/$value"}},
        "papers": {"a/b": {"$value": "#fffff0"}},
    }
    palette = read_palette(json.dumps(tokens).encode(), "a.json").palette
    roles = ("red", "green", "ink", "background")
    assert [palette[role] for role in roles] == ["#cc0000", "#43b581", "#6a1b7a", "#fffff0"]


@pytest.mark.parametrize("part", ["", "palette/", "visualizer/", "contrast-checker/"])
def test_every_kind_of_coolors_address(part):
    colours = ["abcdef", "cc1122", "ffdd22", "661188", "55cc88"]
    palette = load_palette(f"https://coolors.co/{part}{'-'.join(colours)}/?a=b").palette
    assert sorted(palette.slot_colours.values()) == sorted(f"#{each}" for each in colours)


@pytest.mark.parametrize(
    ("declarations", "colours", "note"),
    [
        ("--a: 300 100 50; --b: 120 100 50", ["#ff00ff", "#00ff00"], "read as HSL"),
        ("--a: 0 0 200; --b: 120 100 50", ["#0000c8", "#786432"], "read as RGB"),
        (
            "--a: 300 100 50; --b: 0 0 200; --c: 120 100 50",
            ["#ff00ff", "#0000c8", "#786432"],
            "read as RGB",
        ),
        ("--b: 120, 100, 50", ["#786432"], "read as RGB"),
        ("--b-hsl: 120 100 50; --c-rgb: 1 2 3", ["#00ff00", "#010203"], ""),
        ("--a: 300 100 50; --b: 0 0 200; --c: 400 200 0", ["#ff00ff", "#0000c8"], ""),
    ],
)
def test_three_bare_numbers_are_rgb_or_hsl(declarations, colours, note):
    entries = list(read_stylesheet(f":root {{ {declarations} }}"))
    notes = [each for each in entries if isinstance(each, str)]
    assert [read_colour(each.value) for each in entries if each not in notes] == colours
    assert [note in each for each in notes] == ([True] if note else [])


def test_from_a_large_palette_five_are_taken_that_pass_the_check():
    """The likeliest five are a red and a green of one weight, which red-blind eyes confuse."""
    greens = [f"#4{step}9a2{step}" for step in range(7)]
    colours = ["#d9381e", "#f7d038", "#2f6bd1", "#5c1274", *greens, "#9ccfd8"]
    palette, notes = load_palette(" ".join(colours))
    assert check(palette).verdict == "good"
    assert len(set(palette.slot_colours.values()) & set(colours[:4])) == 4
    assert "so others are chosen" in " ".join(notes)
