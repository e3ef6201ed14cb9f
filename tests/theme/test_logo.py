from pathlib import Path

import numpy
import pytest
from PIL import Image
from pypdf import PdfReader
from scipy import ndimage

from tests.support.pages import images, ink_reaches, pixels, sides, texts, where
from tests.support.pictures import embedded
from tests.support.places import ROOT
from tests.support.player import task_on

PINK = "#e01090"
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="94" height="34">%s'
    f'<rect x="2" y="2" width="90" height="30" fill="{PINK}"/></svg>'
)


def logo(name, width=900):
    if name.endswith(".svg"):
        Path(name).write_text(SVG % "")
    else:
        image = Image.new("RGBA", (width + 20, width // 3 + 20), "#ffffff00")
        image.paste(PINK, (10, 10, width + 10, width // 3 + 10))
        (image if name.endswith("png") else image.convert("RGB")).save(name, quality=98)
    return name


def shapes(image):
    labels, _ = ndimage.label(ndimage.binary_opening(where(image, PINK, 14), iterations=2))
    return [[span.stop - span.start for span in box] for box in ndimage.find_objects(labels)]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "card"), [("a.png", None), ("a.jpg", "round"), ("a.svg", "mini")])
def test_a_logo_is_on_backs_box_and_rules_in_its_own_proportions(make, name, card):
    made = make(deck="9-equal,tip", count=9, logo=logo(name), card=card, box=True, tokens=0)
    assert not [note for note in made.built.notes if "dpi" in note]
    for saved, image in sides(made, "back", 10):
        assert shapes(image)
        assert all(width / height == pytest.approx(3, rel=0.08) for height, width in shapes(image))
        assert "number" in saved or task_on(image, made.record["palette"], 0.04) == saved["task"]
        assert card == "round" or ink_reaches(image[3:-3, 3:-3], 10) >= 2.9
    box = next(page for page, text in enumerate(texts(made.pdf), 1) if "glue" in text)
    assert all(shapes(pixels(made.pdf, page)) for page in (1, box))
    assert len(images(PdfReader(made.pdf))) == 1


def test_a_coarse_logo_gets_a_warning(make):
    assert "dpi" in make(count=2, logo=logo("a.png", 90)).built.notes[0]


@pytest.mark.slow
def test_the_shop_gets_it_in_cmyk_with_no_transparency(cli):
    cli("export", "shop", "--count", 2, "--logo", logo("a.png"), "-o", "out")
    with PdfReader("out/point-up-cards.pdf") as pdf:
        (image,) = images(pdf)
        assert (image["/ColorSpace"], "/SMask" in image) == ("/DeviceCMYK", False)
        assert (
            numpy.frombuffer(image.get_data(), "uint8").reshape(-1, 4).sum(axis=1).max()
            <= 2.4 * 255
        )
    assert where(pixels("out/point-up-cards.pdf", 1), PINK, 40).mean() > 0.02


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (SVG % '<image href="other.png" width="9" height="9"/>', "another file"),
        (SVG % '<style>@import "other.css";</style>', "another file"),
        (SVG % "<rect fill=\"url( 'other.svg#a')\"/>", "another file"),
        (SVG % '<g id="a"><use href="#a"/></g>', "over 20000 parts"),
        ('<!DOCTYPE svg [<!ENTITY a "b"><!ENTITY c "&a;&a;">]>' + SVG % "", "entities"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>' + SVG % "", "entities"),
        (f'<!DOCTYPE svg [<!ENTITY a "{"b" * 9000}">]>' + SVG % ("&a;" * 9000), "entities"),
        (SVG % '<filter id="f"><feImage href="other.png"/></filter>', "another file"),
        (SVG % embedded(b'<svg><image href="other.png"/></svg>'), "another file"),
        (SVG % embedded(b"no picture"), "a picture inside it: This is not a PNG"),
        (SVG % ("<g>" * 300 + "</g>" * 300), "within each other"),
        (SVG[:70], "cut off"),
        ('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "empty"),
        ("GIF89a", "not a PNG, JPEG, WebP or SVG"),
    ],
    ids=lambda value: value[-16:],
)
def test_bad_logos(refused, content, words):
    Path("a.svg").write_text(content)
    assert words in refused("build", "--logo", "a.svg")


def test_a_huge_picture(refused):
    Image.new("1", (9000, 8000)).save("a.png")
    assert "65 megapixels" in refused("build", "--logo", "a.png")


def test_the_pictures_inside_an_svg_count_together(refused):
    Image.new("1", (6000, 5500)).save("a.png")
    Path("a.svg").write_text(SVG % (2 * embedded(Path("a.png").read_bytes())))
    assert "65 megapixels" in refused("build", "--logo", "a.svg")


@pytest.mark.parametrize("title", ["Emma's Birthday Game", "Grandma's 80th Birthday"])
def test_a_logo_and_a_title_cost_the_rules_no_page_on_letter(make, title):
    made = make(count=12, paper="letter", title=title, logo=ROOT / "docs" / "images" / "owl.svg")
    assert made.built.advice[0].startswith("Rules: pages 1-2;")
