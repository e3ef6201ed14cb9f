import json
import logging
import re
from pathlib import Path

import numpy
import pytest
from PIL import Image, ImageCms
from pypdf import PdfReader
from scipy import ndimage

from deckgen.export.separation import InkModel, ProfiledInkModel
from deckgen.palette.native import built_in
from deckgen.palette.vision import distance
from tests.support.pages import (
    MM,
    crop,
    dictionaries,
    fonts_are_embedded,
    images,
    operations,
    pixels,
    texts,
    where,
)
from tests.support.pictures import ell
from tests.support.places import reference_file
from tests.support.writers import cmyk_profile

PRESS_PROFILE = "icc/ISOcoated_v2_300_bas.icc"


def inks_of_the_picture(pdf):
    (image,) = images(pdf)
    return numpy.frombuffer(image.get_data(), "uint8").reshape(-1, 4)


@pytest.mark.slow
@pytest.mark.parametrize("profile", [None, "own", "real"])
def test_the_file_meets_each_requirement(cli, caplog, profile):
    data = profile and (
        cmyk_profile() if profile == "own" else reference_file(PRESS_PROFILE).read_bytes()
    )
    Path("press.icc").write_bytes(data or b"")
    cli(
        "export",
        "shop",
        "--deck",
        "tip",
        "--count",
        10,
        "-o",
        "out",
        *["--icc", "press.icc"] * bool(data),
    )
    path = Path("out/tip-cards.pdf")
    assert path.read_bytes().startswith(b"%PDF-1.4")
    assert fonts_are_embedded(path)
    caplog.set_level(logging.WARNING, "pypdf")
    with PdfReader(path, strict=True) as pdf:
        assert (pdf.is_encrypted, len(pdf.trailer["/ID"])) == (False, 2)
        assert pdf.metadata["/GTS_PDFXVersion"] == "PDF/X-1a:2003"
        assert b"/Trapped /False" in path.read_bytes()  # A name, not a string.
        assert all(pdf.metadata[key] for key in ("/Title", "/CreationDate", "/ModDate"))
        (intent,) = pdf.root_object["/OutputIntents"]
        assert intent["/Type"] == "/OutputIntent"
        assert intent["/S"] == "/GTS_PDFX"
        assert intent["/Info"]
        if data:
            embedded = intent["/DestOutputProfile"]
            assert (embedded.get_data(), embedded["/N"]) == (data, 4)
        else:
            assert intent["/OutputConditionIdentifier"] == "CGATS TR 001"
            assert intent["/RegistryName"] == "http://www.color.org"
        for page in pdf.pages:
            assert page["/MediaBox"] == page["/BleedBox"] == [0, 0, 198, 270]
            assert page["/TrimBox"] == [9, 9, 189, 261]
        keys = {key for each in dictionaries(pdf) for key in each}
        assert not keys & {
            "/Annots",
            "/AA",
            "/OpenAction",
            "/SMask",
            "/Group",
            "/ExtGState",
            "/ColorSpace",
        }

        fill, darkest_text = None, []
        for operator, operands in operations(pdf):
            assert operator not in ("rg", "RG", "cs", "CS", "gs", "sh", "BI")
            if operator in ("k", "K"):
                assert sum(operands) <= 2.4001
                fill = list(operands) if operator == "k" else fill
            elif operator == "TJ" and fill[3] > 0.8:
                darkest_text.append(fill)
        assert darkest_text
        assert all(inks == [0, 0, 0, 1] for inks in darkest_text)

        pages = [page.extract_text() for page in pdf.pages]

    assert not caplog.records
    assert not any(page.strip() for page in pages[::2])
    assert all(f"TIP-{number:02}" in page for number, page in enumerate(pages[1::2], 1))
    assert "Set-up" in texts("out/rules-and-tokens.pdf")[0]


def test_colours_that_converge_in_print_get_a_warning(cli):
    Path("dull.icc").write_bytes(cmyk_profile(gamut=0.1))
    assert "converge" not in cli("export", "shop", "--count", 1).err
    assert "converge" in cli("export", "shop", "--count", 1, "--icc", "dull.icc").err


def test_the_plain_model_prints_close_on_a_real_press():
    real, plain = ProfiledInkModel(reference_file(PRESS_PROFILE)), InkModel()
    for colour in list(built_in("default").colours.values())[:5]:
        assert distance(colour, real.proof(plain.separate(colour))) < 7


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"hello", "damaged"),
        (cmyk_profile()[:900], "damaged"),
        (cmyk_profile(version=4), "version 2"),
        (ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), "not a CMYK"),
    ],
    ids=["text", "cut", "v4", "rgb"],
)
def test_bad_profiles(refused, data, words):
    Path("press.icc").write_bytes(data)
    assert words in refused("export", "shop", "--icc", "press.icc")


@pytest.mark.parametrize("real", [False, True])
def test_each_ink_is_on_its_own_plate(cli, real):
    profile = ["--icc", reference_file(PRESS_PROFILE)] if real else []
    cli("export", "shop", "--deck", "9-equal", "--count", 2, "-o", "out", *profile)
    record = json.loads(Path("out/deck.json").read_text())
    face, pitch = pixels("out/point-up-cards.pdf", 2), 17.8
    for cell, circle in enumerate(record["cards"][0]["circles"]):
        x, y = (34.925 + pitch * (step - 1) for step in (cell % 3, cell // 3))
        seen = numpy.median(crop(face, x - 4, y - 4, 8, 8), axis=(0, 1))
        printed = f"#{seen.astype('uint8').tobytes().hex()}"
        assert distance(record["palette"][circle["colour"]], printed) < 12


def test_a_box_with_bleed_a_die_line_and_plain_rules(cli):
    cli("export", "shop", "--deck", "stop", "--box", "-o", "out")
    art, die = (
        ~where(pixels(f"out/stop-{name}.pdf", 1), "#ffffff", 30) for name in ("box", "box-die-line")
    )
    depth = 60 * 0.3 + 2 * 6 * 0.3 + 1.5 + 1.5  # The cards, the tokens, the leaflet, and play.
    assert art.shape == die.shape
    assert art.shape[1] / 6 == pytest.approx(2 * (65 + depth) + 8 + 6.35, abs=0.3)
    middle = round(6 * (3.175 + 12 + depth + 5))
    assert art[middle, 1:30].all()
    assert numpy.nonzero(die[middle])[0][0] / 6 == pytest.approx(3.175, abs=0.3)
    assert die.mean() < 0.02
    rules = " ".join(texts("out/stop-rules.pdf"))
    assert "How to play" in rules
    assert not re.search("seed|100 %|100 mm|glue", rules + texts("out/stop-box.pdf")[0])
    for name in ("box", "box-die-line", "rules"):
        with PdfReader(f"out/stop-{name}.pdf") as pdf:
            assert pdf.metadata["/GTS_PDFXVersion"] == "PDF/X-1a:2003"
            assert not {operator for operator, _ in operations(pdf)} & {"rg", "RG"}


def test_each_card_follows_its_own_back(cli):
    cli("export", "shop", "--deck", "9-equal", "--count", 6, "--no-rules", "-o", "out")
    cards = json.loads(Path("out/deck.json").read_text())["cards"]
    pages = texts("out/point-up-cards.pdf")
    digits = {"none": {"0"}, "two": {"2"}, "colour": set()}
    assert {card["task"] for card in cards} == digits.keys()
    for card, back, front in zip(cards, pages[::2], pages[1::2], strict=True):
        assert card["id"] in front
        assert set(re.findall(r"\d", back)) == digits[card["task"]]


def test_on_a_die_line_the_cuts_are_solid_and_the_folds_are_dashed(cli):
    cli("export", "shop", "--deck", "tip", "--count", 20, "--box", "--no-rules", "-o", "out")
    ink = ~where(pixels("out/tip-box-die-line.pdf", 1), "#ffffff", 60)
    labels, _ = ndimage.label(ink, numpy.ones((3, 3)))
    lengths = [max(labels[box].shape) / 6 for box in ndimage.find_objects(labels)]
    assert max(lengths) > 2 * 63.5  # The outline, in one piece.
    assert sum(1.8 < length < 2.5 for length in lengths) > 100


def test_die_lines_are_named_spot_colours_that_overprint(cli):
    ran = cli("export", "shop", "--deck", "9-varied", "--card", "round", "--box", "-o", "out")
    assert "DriveThruCards takes only boxes of its own" in ran.out
    for name, spots in (("box", {"/Cut", "/Crease"}), ("cards", {"/Cut"})):
        with PdfReader(f"out/point-up-{name}-die-line.pdf") as pdf:
            resources, used = pdf.pages[0]["/Resources"], list(operations(pdf))
            assert {str(space[1]) for space in resources["/ColorSpace"].values()} == spots
            assert {str(operands[0]) for operator, operands in used if operator == "CS"} == spots
            assert not {operator for operator, _ in used} & {"RG", "rg", "K", "k"}
            assert used[0][0] == "gs" and resources["/ExtGState"][used[0][1][0]]["/OP"].value
    with PdfReader("out/point-up-rules.pdf") as pdf:
        assert {round(page.trimbox.width / MM) for page in pdf.pages} == {75}
    assert "How to play" in " ".join(texts("out/point-up-rules.pdf"))


@pytest.mark.slow
def test_a_photograph_keeps_its_colours_within_the_ink_limit(cli):
    ramp = Image.linear_gradient("L").resize((900, 900))
    photo = Image.merge(
        "RGB", (ramp, ramp.rotate(90), Image.radial_gradient("L").resize((900, 900)))
    )
    photo = Image.blend(photo, photo.convert("L").convert("RGB"), 0.5)
    photo.paste("#000000", (400, 400, 420, 420))
    photo.save("a.png")
    cli(
        "export",
        "shop",
        "--deck",
        "tip",
        "--count",
        1,
        "--card",
        "square",
        "--back-picture",
        "a.png",
        "-o",
        "out",
    )
    with PdfReader("out/tip-cards.pdf") as pdf:
        inks = inks_of_the_picture(pdf)
    assert len(numpy.unique(inks.view("uint32"))) > 5000
    assert inks.sum(axis=1).max() <= 2.4 * 255
    printed = Image.fromarray(pixels("out/tip-cards.pdf", 1)).resize((90, 90))
    assert numpy.abs(numpy.array(printed, int) - numpy.array(photo.resize((90, 90)))).mean() < 16


@pytest.mark.slow
def test_a_logos_ground_has_the_inks_of_its_plaque(cli):
    logo = Image.new("RGB", (800, 600), "#3a5a48")
    logo.paste(ell("#3a5a48"), (100, 100))
    logo.save("a.png")
    cli("export", "shop", "--deck", "tip", "--count", 1, "--logo", "a.png", "-o", "out")
    with PdfReader("out/tip-cards.pdf") as pdf:
        inks = inks_of_the_picture(pdf)
        fills = [list(operands) for operator, operands in operations(pdf) if operator == "k"]
    colours, counts = numpy.unique(inks, axis=0, return_counts=True)
    off = numpy.abs(255 * numpy.array(fills, float) - colours[counts.argmax()])
    assert off.max(axis=1).min() < 1.1


def test_the_leaflet_runs_from_the_title_to_the_credit(cli):
    cli("export", "shop", "--deck", "9-equal", "--count", 3, "--box", "-o", "out")
    pages = texts("out/point-up-rules.pdf")
    assert "Point Up" in pages[0]
    assert "Katrin Abfalter" in pages[-1]
    assert all(str(number) in page.split() for number, page in enumerate(pages, 1))
