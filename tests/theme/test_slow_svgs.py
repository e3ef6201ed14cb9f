"""An SVG that is slow to draw gets fewer pixels or is refused, and no other one is touched."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from deckgen.theme import svg_files, svg_renderer, svg_styles
from tests.support.pages import images, sides, where
from tests.support.pictures import RED, embedded, svg
from tests.support.places import reference_file

pytestmark = pytest.mark.slow


PAGE = f'<rect width="60" height="40" fill="{RED}" %s/>'
DOT = '<circle cx="30" cy="20" r=".5" %s/>'
FILTER, FILTERED = '<filter id="f">%s</filter>', 'filter="url(#f)"'
BLUR = FILTER % '<feGaussianBlur stdDeviation="1"/>'
BLURS = BLUR + PAGE % FILTERED * 21
FILTERED_PARTS = {
    "attribute": DOT % FILTERED,
    "style": DOT % 'style="fill: red; filter: url(#f)"',
    "class": DOT % 'class="c b"',
    "function": DOT % 'style="filter: blur(1px)"',
    "use": '<use href="#a"/>',
    "image": embedded(
        f'<svg xmlns="http://www.w3.org/2000/svg">{BLUR + DOT % FILTERED}</svg>'.encode()
    ),
}
DASHES = '<path d="M0 20H60" stroke="red" stroke-width="40" stroke-dasharray=".001"/>'


def build(make, **options):
    """The build, the width of the picture in its PDF, and its warnings."""
    made = make(deck="tip", only="1", card="square", layout="backs", **options)
    (width,) = (image["/Width"] for image in images(PdfReader(made.pdf)))
    return made, width, [note for note in made.built.notes if note.startswith("Warning")]


@pytest.mark.parametrize("option", ["logo", "back_picture"])
def test_many_blurs_get_fewer_pixels_and_one_warning(make, option):
    made, width, (warning,) = build(make, **{option: svg(BLURS)})
    assert width == 600
    assert re.search("a.svg: .* only 600 pixels across.* save it as a PNG", warning)
    ((_, image),) = sides(made, "back")
    assert where(image, RED, 10).mean() > 0.01


def test_the_sample_with_many_blurs(make):
    assert build(make, back_picture=reference_file("editions/many-blurs.svg"))[1] == 600


@pytest.mark.parametrize("kind", FILTERED_PARTS)
def test_a_filter_counts_however_it_is_applied(make, kind):
    shared = f'<style>a, circle.b {{filter: url(#f)}}</style><defs><g id="a" {FILTERED}/></defs>'
    drawing = svg(BLUR + shared + PAGE % "" + FILTERED_PARTS[kind] * 11)
    assert build(make, back_picture=drawing)[1] == 600


@pytest.mark.parametrize(
    ("option", "parts", "width"),
    [("back_picture", 10, 2250), ("back_picture", 61, 300), ("logo", 20, 1200), ("logo", 60, 600)],
)
def test_the_limits_are_the_stated_ones(make, option, parts, width):
    unfiltered = PAGE % 'filter="none"'
    assert build(make, **{option: svg(BLUR + unfiltered + DOT % FILTERED * parts)})[1] == width


def test_an_svg_export_keeps_a_slow_drawing_as_vector_art(cli):
    options = ("--deck", "tip", "--only", 1, "--back-picture", svg(BLURS), "-o", "out")
    cli("export", "images", "--format", "svg", *options)
    assert any("feGaussianBlur" in file.read_text() for file in Path("out").rglob("*.svg"))


@pytest.fixture(params=["Unix", "Windows"])
def little_time(request, monkeypatch):
    monkeypatch.setattr(svg_files, "SECONDS", 3)
    if request.param == "Windows":
        monkeypatch.setattr(svg_renderer, "_TIMER_SIGNAL", 0)


def test_any_other_slow_drawing_gets_the_fewest_pixels(make, little_time):
    """At the full size, it takes minutes."""
    drawing = svg(FILTER % '<feMorphology radius="1.5"/>' + PAGE % FILTERED)
    _, width, (warning,) = build(make, back_picture=drawing)
    assert (width, "takes over 3 seconds" in warning) == (300, True)


def test_a_drawing_that_is_slow_at_any_size_is_refused(refused, little_time):
    assert "too long to draw" in refused("build", "--logo", svg(DASHES * 2000))


def test_a_small_mark_that_is_too_slow_to_enlarge_keeps_its_first_drawing(make, monkeypatch):
    tried = []

    def render_unless_enlarged(text, pixels, seconds):
        tried.append(pixels)
        return svg_renderer.render(text, pixels, seconds) if pixels <= 2400 else None

    monkeypatch.setattr(svg_files, "render", render_unless_enlarged)
    made, _, warnings = build(make, logo=svg(f'<circle cx="30" cy="20" r="6" fill="{RED}"/>'))
    assert (tried, warnings) == ([2400, 6000], [])
    ((_, image),) = sides(made, "back")
    assert where(image, RED, 10).mean() > 0.01


def test_variables_that_multiply_come_to_an_end(make):
    chain = "".join(f"--a{step + 1}: {f'var(--a{step})' * 9};" for step in range(40))
    sheet = f"<style>a {{--a0: x; {chain} fill: var(--a40)}}</style>"
    assert build(make, logo=svg(sheet + PAGE % ""))[2] == []


def test_too_many_uses_of_variables_are_refused(refused, monkeypatch):
    monkeypatch.setattr(svg_styles, "_MAX_REWRITES", 100)
    sheet = f"<style>a {{--a: red; fill: {'var(--a)' * 101}}}</style>"
    assert "over 100 times" in refused("build", "--logo", svg(sheet + PAGE % ""))


def test_an_endless_chain_of_variables_is_refused(refused):
    chain = "".join(f"--a{step}: var(--a{step + 1});" for step in range(2000))
    assert "nested too deeply" in refused("build", "--logo", svg(f"<style>a {{{chain}}}</style>"))
