"""SVGs, drawn by an independent renderer."""

import json
from io import BytesIO
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
import resvg_py
from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from PIL import Image
from scipy import ndimage

from deckgen.text.fonts import font_file
from tests.support.fonts import made_font
from tests.support.pictures import assert_upright_ell
from tests.support.player import assert_face_shows

FONTS = [str(font_file(weight)) for weight in ("Regular", "Bold", "Black")]


def rendered(path, width, height):
    png = resvg_py.svg_to_bytes(
        svg_path=str(path), width=width, dpi=96, font_files=FONTS, skip_system_fonts=True
    )
    return numpy.array(Image.open(BytesIO(bytes(png))).convert("RGB").resize((width, height)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [
        "--set B",
        "--finish light --style ring --symbols --bleed 2.54mm",
        "--card round --arrangement scatter --logo a.png",
    ],
)
def test_they_match_the_pngs_and_can_be_played(cli, flags):
    Image.radial_gradient("L").save("a.png")
    for ending in ("png", "svg"):
        cli(
            "export",
            "images",
            "--deck",
            "16-varied,stop",
            "--count",
            3,
            "--format",
            ending,
            "-o",
            ending,
            *flags.split(),
        )
    record = json.loads(Path("svg/deck.json").read_text())
    assert len(list(Path("svg").glob("*.svg"))) == 12
    for card, side in product(record["cards"], ("front", "back")):
        png = numpy.array(Image.open(f"png/{card['id']}-{side}.png").convert("RGB"))
        svg = rendered(f"svg/{card['id']}-{side}.svg", png.shape[1], len(png))
        blurred = [ndimage.gaussian_filter(each.astype(float), (2, 2, 0)) for each in (png, svg)]
        assert (numpy.abs(numpy.subtract(*blurred)).max(axis=2) > 60).mean() < 0.001
        if "circles" in card and side == "front":
            assert_face_shows(card, svg, record["palette"], 300 / 25.4)


def test_they_are_clean_art_at_true_size(cli):
    cli("export", "images", "--deck", "tip", "--count", 8, "--format", "svg", "-o", "out")
    root = ElementTree.parse("out/TIP-06-front.svg").getroot()
    assert (root.get("width"), root.get("height")) == ("63.5mm", "88.9mm")
    layers = {group.get("id"): group for group in root.findall("{*}g")}
    assert list(layers) == ["ground", "art", "label"]
    assert ["".join(text.itertext()) for text in layers["art"].iterfind(".//{*}text")] == ["6"] * 5
    assert "".join(layers["label"].itertext()) == "TIP-06"
    assert len(layers["art"].findall(".//{*}circle")) == 7


def test_a_fonts_name_stays_text(cli):
    font = ttLib.TTFont(made_font("a.ttf"))
    FontBuilder(font=font).setupNameTable({"familyName": "A\"'/><script/>&"})
    font.save("a.ttf")
    cli("export", "images", "--count", 2, "--format", "svg", "--font", "a.ttf", "-o", "out")
    root = ElementTree.parse("out/9E-01-front.svg").getroot()
    assert root.find(".//{*}script") is None
    assert root.find(".//{*}tspan").get("font-family") == "'A\"/><script/>&', sans-serif"


def test_an_svg_logo_stays_vector_and_keeps_its_styles_to_itself(cli):
    Path("a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 60" onload="a()">'
        "<script>b()</script>"
        "<style>circle, path {fill: url(#art)} #ground {fill: #00c}</style>"
        '<linearGradient id="art"><stop stop-color="#c00"/></linearGradient>'
        '<path d="M9 9H24V34H44V49H9Z"/><circle id="ground" cx="59" cy="19" r="10"/></svg>'
    )
    for ending in ("png", "svg"):
        cli(
            "export",
            "images",
            "--count",
            2,
            "--deck",
            "9-equal",
            "--logo",
            "a.svg",
            "--box",
            "--format",
            ending,
            "-o",
            ending,
        )
    source = Path("svg/9E-01-back.svg").read_text()
    assert not any(words in source for words in ("<image", "script", "onload"))
    png = numpy.array(Image.open("png/9E-01-back.png").convert("RGB"))
    difference = png.astype(float) - rendered("svg/9E-01-back.svg", len(png), len(png))
    assert (
        numpy.abs(ndimage.gaussian_filter(difference, (2, 2, 0))).max(axis=2) > 60
    ).mean() < 0.001
    box = ElementTree.parse("svg/point-up-box.svg").getroot()
    assert [group.get("id") for group in box.findall("{*}g")] == ["art", "cuts", "creases"]


@pytest.mark.slow
@pytest.mark.parametrize("link", ["href", "xlink:href"])
def test_an_svg_picture_keeps_the_parts_that_it_links_to(cli, link):
    Path("a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        'viewBox="-60 -40 180 120"><defs><path id="ell" d="M0 0H15V25H35V40H0Z"/></defs>'
        f'<use {link}="#ell" fill="#000"/>'
        '<style>use[fill="#000"] { fill: #c00 }</style>'
        '<circle cx="50" cy="10" r="10" fill="#00c"/></svg>'
    )
    flags = "--deck tip --count 1 --card square --back-picture a.svg --format svg -o out"
    cli("export", "images", *flags.split())
    (back,) = Path("out").glob("TIP*back.svg")
    assert_upright_ell(rendered(back, 800, 800))


def test_a_small_fonts_numerals_have_the_usual_height(cli):
    def height(folder, *flags):
        cli("export", "images", "--deck=tip", "--count=8", "--format=svg", "-o", folder, *flags)
        png = resvg_py.svg_to_bytes(
            svg_path=f"{folder}/TIP-07-front.svg",
            width=635,
            dpi=96,
            font_files=[*FONTS, "a.ttf"],
            skip_system_fonts=True,
        )
        middle = numpy.array(Image.open(BytesIO(bytes(png))).convert("RGB"))[220:560, 200:435]
        return numpy.ptp(numpy.nonzero(middle.max(axis=2) < 70)[0])

    font = ttLib.TTFont(made_font("a.ttf"))
    font["head"].unitsPerEm = 1250
    font["name"].setName("Made", 6, 3, 1, 0x409)  # The renderer needs a PostScript name.
    font.save("a.ttf")
    assert height("own", "--font", "a.ttf") == pytest.approx(height("usual"), rel=0.04)
