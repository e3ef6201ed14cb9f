"""What a logo looks like on the finished back."""

from pathlib import Path

import numpy
import pytest
from PIL import Image, ImageCms

from tests.support.pages import sides, where
from tests.support.pictures import BLUE, ELL, RED, WHITE, assert_upright_ell, ell, embedded, svg
from tests.support.places import reference_file


def printed(make, logo):
    """The foot of a square back, where the logo stands, and the build's notes."""
    made = make(deck="tip", only="1", card="square", layout="backs", logo=logo, finish="bold")
    ((_, image),) = sides(made, "back", 16)
    return image[47 * 16 : 60 * 16], " ".join(made.built.notes)


def plaque_of(image):
    """Its colour, just inside its top edge."""
    return "#" + bytes(image[22, image.shape[1] // 2]).hex()


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        ELL % 'fill="#c00"',
        "<defs><style>.a{fill:#c00}</style></defs>" + ELL % 'class="a"',
        '<defs><linearGradient id="g"><stop stop-color="#c00"/></linearGradient></defs>'
        + ELL % 'fill="url(#g)"',
        '<mask id="m"><path d="M0 0H15V25H35V40H0Z" fill="#fff"/></mask>'
        '<rect width="60" height="40" fill="#c00" mask="url(#m)"/>' + ELL % 'fill="none"',
        ELL % 'style="fill:#c00;fill:color(srgb 0.8 0 0)"',
        ELL % 'fill="var(--fill-0, #c00)"',
        "<style>:root{--a:#c00;--b:var(--a)} path{fill:var(--b)}"
        "@media (prefers-color-scheme: dark){:root{--a:#fff}}</style>" + ELL % "",
        ELL % 'fill="#c00"' + '<use href="#gone"/><image href=""/><a href="other.html"/>',
        ELL % 'fill="var(--a, var(--b, rgb(204 0 0)))"',
    ],
    ids=range(9),
)
def test_an_svg_prints_upright_and_in_its_colours(make, body):
    image, notes = printed(make, svg(body))
    assert_upright_ell(image)
    assert (plaque_of(image), "a.svg" in notes) == (WHITE, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "scale"),
    [
        ('width="6cm" height="40mm" viewBox="0 0 60 40"', 1),
        ('width="60" height="40"', 1),
        ("", 1),
        ('viewBox="0,0,2.4,1.6"', 0.04),
        ('width="100%" viewBox="-100 -90 420 297"', 1),
    ],
)
def test_an_svg_keeps_its_proportions_however_it_is_sized(make, size, scale):
    body = ELL % 'fill="#c00"'
    image, notes = printed(make, svg(f'<g transform="scale({scale})">{body}</g>', size))
    assert_upright_ell(image)
    assert "dpi" not in notes


def test_entities_that_stand_for_a_text(make):
    before = '<!DOCTYPE svg [<!ENTITY st0 "fill:#c00">]>'
    assert_upright_ell(printed(make, svg(ELL % 'style="&st0;"', before=before))[0])


def test_a_link_that_leads_nowhere_opens_no_file_of_that_name(make):
    Image.new("RGB", (9, 9), "#00cc00").save("#a", "PNG")
    body = ELL % 'fill="#c00"' + '<g id="a"/><image href="#a" width="60" height="40"/>'
    assert_upright_ell(printed(make, svg(body))[0])


@pytest.mark.slow
def test_what_cannot_look_as_in_a_browser_is_told(make):
    image, notes = printed(make, svg('<text y="30" font-family="Nil" fill="#c00">Łódź</text>'))
    assert where(image, RED, 10).sum() > 5000
    assert "another font, Source Sans Pro." in notes
    page = ELL % "" + "<foreignObject><p>Hello</p></foreignObject>"
    assert "web page" in printed(make, svg(page))[1]


@pytest.mark.parametrize("name", ["clear.png", "clear.webp", "white.png", "white.jpg"])
def test_a_logo_that_touches_its_corner_keeps_that_colour(make, name):
    picture = ell() if "clear" in name else ell(WHITE).convert("RGB")
    picture.save(name, lossless=True, quality=98, subsampling=0)
    image, _ = printed(make, name)
    assert_upright_ell(image)
    assert plaque_of(image) == WHITE


def test_a_hole_in_an_opaque_logo_stays_open(make):
    picture = Image.new("RGBA", (600, 400), RED)
    picture.paste("#00000000", (100, 50, 300, 250))
    picture.save("a.png")
    assert plaque_of(printed(make, "a.png")[0]) == WHITE


@pytest.mark.parametrize(("dot", "darkest", "palest"), [("#fff8d0", 0, 70), ("#101828", 90, 190)])
def test_white_lettering_shows_on_its_plaque(make, dot, darkest, palest):
    ell(colour=WHITE, dot=dot).save("a.png")
    made = make(deck="tip", only="1", card="square", layout="backs", logo="a.png")
    ((_, image),) = sides(made, "back", 16)
    grey = numpy.mean(list(bytes.fromhex(plaque_of(image[47 * 16 :])[1:])))
    assert darkest < grey < palest


def test_white_within_a_dark_shape_needs_no_other_plaque(make):
    picture = ell()
    picture.paste(WHITE, (20, 20, 130, 380))
    picture.save("a.png")
    assert plaque_of(printed(make, "a.png")[0]) == WHITE


def swapped_profile():
    """sRGB with its red and blue changed over, so that ignoring it cannot pass."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["indexed", "plain", "inside an SVG"])
def test_a_profile_gives_the_right_colours(make, kind):
    picture = ell(colour=BLUE, dot=RED)
    (picture.quantize() if kind == "indexed" else picture).save(
        "a.png", icc_profile=swapped_profile()
    )
    name = svg(embedded(Path("a.png").read_bytes())) if "SVG" in kind else "a.png"
    assert_upright_ell(printed(make, name)[0])


def test_a_cmyk_jpeg_without_a_profile_looks_as_its_inks_print(make):
    picture, marks = Image.new("CMYK", (600, 400)), numpy.array(ell(WHITE))[..., :3]
    picture.paste((255, 0, 0, 0), mask=Image.fromarray(where(marks, RED)))
    picture.paste((0, 255, 255, 128), mask=Image.fromarray(where(marks, BLUE)))
    picture.save("a.jpg", quality=98)
    assert_upright_ell(printed(make, "a.jpg")[0], "#00aeef", "#871014")


def test_a_photograph_is_turned_as_its_camera_says(make):
    exif = Image.Exif()
    exif[0x0112] = 6
    ell(WHITE).convert("RGB").rotate(90, expand=True).save("a.jpg", exif=exif, quality=98)
    assert_upright_ell(printed(make, "a.jpg")[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["style-in-defs.svg", "clip-in-defs.svg", "mask.svg", "use-in-defs.svg", "blur.svg"]
)
def test_real_exports(make, name):
    image, _ = printed(make, reference_file(f"editions/{name}"))
    assert where(image, RED, 10).sum() > 3000
    assert not where(image, "#000000", 12).any()


def test_a_drawing_on_a_gradient_does_not_merge_with_its_plaque(make):
    ground = (
        '<linearGradient id="g"><stop stop-color="#0c0"/><stop offset="1" stop-color="#fc0"/>'
        '</linearGradient><rect width="60" height="40" fill="url(#g)"/>'
    )
    image, _ = printed(make, svg(ground + ELL % 'fill="#c00"'))
    assert plaque_of(image) == WHITE
    assert_upright_ell(image)


@pytest.mark.slow
@pytest.mark.parametrize(
    "size",
    [
        'width="15.875mm" height="30pt"',
        'width="3.75pc" height="1.0583cm"',
        'width=".625in" height="40px"',
    ],
)
def test_an_svg_with_units_and_no_view_box_is_printed_whole(make, size):
    assert_upright_ell(printed(make, svg(ELL % 'fill="#c00"', size))[0])


def test_a_variable_that_a_group_declares_colours_its_parts(make):
    body = ELL % 'style="fill:var(--brand)"'
    assert_upright_ell(printed(make, svg(f'<g style="--brand:#c00">{body}</g>'))[0])


def test_sixteen_bits_of_grey_keep_their_tones(make):
    greys = numpy.array(ell(WHITE, "#404040", "#909090").convert("L"))
    Image.fromarray(greys.astype("uint16") * 257).save("a.png")
    assert_upright_ell(printed(make, "a.png")[0], "#404040", "#909090")
