import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen import DeckgenError
from deckgen.core.colours import SLOTS
from deckgen.palette.ase import read_ase
from deckgen.palette.formats import read_css, read_gimp
from deckgen.palette.load import load_palette, read_palette
from deckgen.palette.native import built_in, to_toml
from deckgen.palette.values import read_colour
from tests.support.places import reference_file
from tests.support.writers import ase, palette_files

FIVE = dict(zip(SLOTS, ("#cc1122", "#ffdd22", "#4477cc", "#661188", "#55cc88"), strict=True))
FILES = palette_files(FIVE) | {"a.toml": to_toml(built_in("default").recoloured(FIVE)).encode()}

colours = st.binary(min_size=3, max_size=3).map(lambda levels: f"#{levels.hex()}")


def slots(loaded):
    return {slot: loaded.palette[slot] for slot in SLOTS}


@settings(max_examples=25)
@given(st.lists(colours, min_size=5, max_size=5))
def test_every_format_keeps_the_values(values):
    named = dict(zip(SLOTS, values, strict=True))
    for name, data in palette_files(named).items():
        read = slots(read_palette(data, name))
        assert sorted(read.values()) == sorted(values)
        assert read == named or name in ("a.hex", "paintnet.txt")


@given(st.lists(colours, min_size=5, max_size=5), st.text('aő "\\#=', min_size=1, max_size=9))
def test_our_own_file_keeps_everything(values, name):
    palette = built_in("dark").recoloured(dict(zip(SLOTS, values, strict=True)))
    palette = palette.renamed({"red": " ".join(f"x{name}".split())})
    assert read_palette(to_toml(palette).encode(), "a.toml").palette == palette


@pytest.mark.parametrize("name", [name for name in FILES if name != "a.ase"])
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
    assert [swatch.value for swatch in read_ase(data)] == ["#cc0000", "#808080", "#ff0000"]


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
        ("a.txt", b"FFcc1122\n80ff0000\n", "line 2: '80ff0000' is translucent"),
        ("a.txt", b"#c12\n#gggggg\n", "line 2: '#gggggg'"),
        ("a.txt", b"#c12\n#fd2\n", "Found 2 of the 5"),
        ("a.txt", b"#c12\n" * 2000, "over 1024 colours"),
        ("a.txt", b" " * 1_000_001, "limit of 1 MB"),
        ("a.gpl", b"GIMP Palette\n1 2 3\n4 5", "line 3: '4 5' is malformed or cut off"),
        ("a.gpl", b"GIMP Palette\nChannels: RGBA\n1 2 3 9 x", "line 3"),
        ("a.css", b":root {\n--a: #ff000;\n}", "line 2: '#ff000'"),
        ("a.css", FILES["a.css"][:-9], "cut off"),
        ("a.ase", FILES["a.ase"][:-20], "cut off at swatch 5"),
        ("a.gpl", b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_file_line_and_cause(name, data, words):
    with pytest.raises(DeckgenError) as caught:
        read_palette(data, name)
    assert str(caught.value).startswith(name)
    assert words in str(caught.value)


@pytest.mark.parametrize("name", FILES)
def test_fuzzed_files_give_a_palette_or_the_user_error(name):
    chance, read = random.Random(name), 0
    for _ in range(400):
        data = bytearray(FILES[name])
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(data) + 1)
            noise = chance.choice(
                [chance.randbytes(2), bytes(chance.choices(b'#(){}[]=:;,"%-9e\n ', k=2)), b""]
            )
            data[start : start + chance.choice((0, 1, 2, 40))] = noise
        with suppress(DeckgenError):
            assert len(slots(read_palette(bytes(data), chance.choice((name, ""))))) == 5
            read += 1
    assert 0 < read < 400


@pytest.mark.parametrize("start", ["coolors.co/", "GIMP Palette\n1 2", "--a:", "#", "("])
@pytest.mark.parametrize("filler", ["a", " ", "-"])
def test_a_long_run_of_one_character_ends_in_the_user_error(start, filler):
    with pytest.raises(DeckgenError):
        read_palette(f"{start}{filler * 900_000} x".encode())


def swatches(name):
    path = reference_file(f"palettes/{name}")
    if path.suffix == ".ase":
        return list(read_ase(path.read_bytes()))
    return list((read_css if path.suffix == ".css" else read_gimp)(path.read_text()))


@pytest.mark.parametrize(
    ("names", "count", "first"),
    [
        (("nord.gpl", "nord.ase", "nord.css"), 16, "#2e3440"),
        (("open-color.gpl", "open-color.ase"), 130, "#f8f9fa"),
    ],
)
def test_real_files_agree(names, count, first):
    (values,) = {tuple(swatch.value for swatch in swatches(name)) for name in names}
    assert (len(values), values[0]) == (count, first)


def test_real_lab_and_grey_swatches(cli):
    assert len(swatches("solarized.ase")) == 26
    solarized = slots(load_palette(str(reference_file("palettes/solarized.ase"))))
    assert list(solarized.values()) == ["#dc322f", "#b58900", "#268bd2", "#6c71c4", "#859900"]
    assert len(swatches("sampler.ase")) == 5
    assert "#f1f1f1" in [swatch.value for swatch in swatches("sampler.ase")]
    ran = cli("palette", "check", reference_file("palettes/sampler.ase"))
    assert ran.status == 2
    assert "lost against the background" in ran.out
