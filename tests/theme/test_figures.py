import json
import math
import shutil
from collections import Counter
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
import resvg_py
from PIL import Image, ImageOps
from pypdf import PdfReader

from deckgen.text.words import languages
from tests.support.figures import find_figures, silhouette
from tests.support.pages import operations, pixels, sides, texts, where
from tests.support.pictures import svg
from tests.support.player import find_circles, target_of

ROOT = Path(__file__).parents[2]
MOUSE = ROOT / "docs" / "images" / "mouse.svg"
BUILT_IN = ["fish", "monster", "ladybird"]
BOX = 'viewBox="0 0 100 100"'
ARROW = '<path d="M5 38H50V15L95 50L50 85V62H5Z" %s/>'
PER_MM = 10


def drawing(name):
    return ROOT / "templates" / "figures" / f"{name}.svg"


def solved(made, known):
    """The figures that were seen on each card, once its answers have been checked."""
    for card, image in sides(made, "front", PER_MM):
        seen = list(find_figures(image, made.record["palette"], known))
        figures = [figure for figure, _ in seen]
        hits = Counter(target_of(figure, figures) for figure in figures)
        (none,) = (each for index, each in enumerate(figures) if not hits[index])
        (two,) = (each for index, each in enumerate(figures) if hits[index] == 2)
        ((most, _),) = Counter(each.colour for each in figures).most_common(1)
        answers, circles = card["answers"], card["circles"]
        assert len(figures) == len(circles)
        assert (none.colour, two.colour, most) == (
            circles[answers["none"]]["colour"],
            circles[answers["two"]]["colour"],
            answers["colour"],
        )
        yield seen


@pytest.mark.parametrize("arrangement", ["grid", "scatter"])
@pytest.mark.parametrize("figure", BUILT_IN)
def test_cards_are_solved_from_their_pixels(make, figure, arrangement):
    options = {"deck": "9-equal,16-varied", "count": 3, "arrangement": arrangement, "rules": False}
    made, plain = make(**options, figure=figure, output="a.pdf"), make(**options)
    assert made.record["cards"] == plain.record["cards"]
    faces = zip(
        solved(made, silhouette(drawing(figure))), sides(plain, "front", PER_MM), strict=True
    )
    for seen, (_, image) in faces:
        circles = find_circles(image, plain.record["palette"])
        for each, _ in seen:
            circle = min(circles, key=lambda circle: math.dist(circle[1:3], each[1:3]))
            assert circle.colour == each.colour
            assert abs(math.remainder(circle.heading - each.heading, math.tau)) < math.radians(5)
            # What is seen of a circle lacks its outline of 0.25 mm.
            reach = math.dist(circle[1:3], each[1:3]) + each.radius
            assert circle.radius - 0.2 * PER_MM < reach < circle.radius + 0.45 * PER_MM


@pytest.mark.parametrize(("file", "facing"), [(drawing("monster"), "right"), (MOUSE, "left")])
def test_a_side_view_never_lies_on_its_back(make, file, facing):
    made = make(deck="16-equal", count=2, figure=file, facing=facing, arrangement="scatter")
    seen = [each for figures in solved(made, silhouette(file, facing)) for each in figures]
    slanted = [(math.cos(each.heading), flip) for each, flip in seen]
    assert {(across < 0, flip) for across, flip in slanted if abs(across) > 0.1} == {
        (True, True),
        (False, False),
    }


def test_a_view_from_above_is_never_mirrored(make):
    known = silhouette(MOUSE, "left")
    png = resvg_py.svg_to_bytes(svg_path=str(MOUSE), width=480)
    ImageOps.mirror(Image.open(BytesIO(bytes(png)))).rotate(90, expand=True).save("up.png")
    made = make(deck="16-equal", count=1, figure="up.png", facing="up")
    assert not any(flip for figures in solved(made, known) for _, flip in figures)


def test_facing_leaves_a_built_in_figure_alone(make):
    made = make(deck="9-equal", count=1, figure="fish", facing="left")
    assert len(list(solved(made, silhouette(drawing("fish"))))) == 1


@pytest.mark.parametrize(("facing", "turn"), [("up", -90), ("down", 90), ("left", 180)])
def test_facing_says_which_way_the_drawing_looks(make, facing, turn):
    known = silhouette(svg(ARROW % "", BOX))
    file = svg(ARROW % f'transform="rotate({turn} 50 50)"', BOX)
    made = make(deck="9-equal", count=2, figure=file, facing=facing)
    assert len(list(solved(made, known))) == 2
    assert not any("look to the right" in note for note in made.built.notes)


def test_it_says_when_it_assumes_the_facing(cli):
    flags = ("build", "--deck", "9-equal", "--count", 6, "-o", "a.pdf", "--figure")
    assert "--facing" not in cli(*flags, "fish").out
    assert "taken to look to the right" in cli(*flags, svg(ARROW % "", BOX)).out


def test_the_commonest_colour_becomes_each_of_the_five_and_the_others_stay(make):
    image = Image.new("RGBA", (300, 200))
    for column in range(280):
        half = 90 - column * 90 // 280
        image.paste("#806040", (10 + column, 100 - half, 11 + column, 100 + half))
    image.paste("#ff00ff", (40, 80, 80, 120))
    image.save("a.png")
    made = make(deck="9-equal", count=1, figure="a.png")
    ((_, face),) = sides(made, "front")
    assert all(where(face, each, 0).any() for each in (*made.record["palette"].values(), "#ff00ff"))
    assert not where(face, "#806040", 2).any()


def test_a_shaded_body_is_the_main_colour_though_a_spot_has_more_of_one_shade(make):
    shades = '<stop stop-color="#786040"/><stop offset="1" stop-color="#906850"/>'
    body = f'<linearGradient id="a">{shades}</linearGradient>' + ARROW % 'fill="url(#a)"'
    spot = '<circle cx="60" cy="50" r="12" fill="#ff00ff"/>'
    made = make(deck="9-equal", count=1, figure=svg(body + spot, BOX))
    ((_, face),) = sides(made, "front")
    assert where(face, "#ff00ff").any() and where(face, "#846448", 12).mean() < 0.01


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<path d="M50 5L76 86L7 36H93L24 86Z"/>', "much the same when it is turned"),
        ('<circle cx="50" cy="50" r="40"/>', "much the same when it is turned"),
        ('<path d="M5 50L35 20V40H65V20L95 50L65 80V60H35V80Z"/>', "much the same when it is"),
        (ARROW % 'transform="rotate(90 50 50)"', "front and its back"),
        (ARROW % 'transform="rotate(-45 50 50)"', "at a slant"),
        (ARROW % 'fill="none" stroke="#000" stroke-width="1.5"', "thin lines"),
        (
            ARROW % 'fill="#c00"' + '<path d="M50 15L95 50H50Z" fill="#00c"/>'
            '<path d="M5 38H50V50H5Z" fill="#00c"/>',
            "none covers most",
        ),
        ('<rect width="100" height="100"/>', "clear ground"),
    ],
)
def test_what_cannot_be_played_is_refused(refused, body, cause):
    error = refused("build", "--figure", svg(body, BOX))
    assert cause in error and "a.svg" in error


def test_a_photograph_is_refused_with_or_without_its_ground(refused):
    noise = numpy.random.default_rng(1).integers(0, 256, (8, 8, 3), "uint8")
    photograph = Image.fromarray(noise).resize((400, 400), Image.Resampling.BICUBIC)
    photograph.save("a.jpg")
    assert "photograph" in refused("build", "--figure", "a.jpg")
    photograph.putalpha(Image.fromarray(numpy.tri(400, dtype="uint8") * 255))
    photograph.save("a.png")
    assert "hard to tell" in refused("build", "--figure", "a.png")


def test_a_mistyped_name_is_answered_with_the_right_one(refused):
    assert "ladybird" in refused("build", "--figure", "ladybrid")


@pytest.mark.parametrize("options", [{"figure": "fish"}, {"figure": "m.svg", "facing": "left"}])
def test_a_reprint_keeps_the_figure(make, options):
    shutil.copy(MOUSE, "m.svg")
    made = make(deck="9-equal", count=2, rules=False, **options)
    again = make(from_file=made.pdf, rules=False, output="again.pdf")
    for side in ("front", "back"):
        for (_, one), (_, other) in zip(sides(made, side), sides(again, side), strict=True):
            assert (one == other).all()


def test_a_record_cannot_name_a_path_as_its_figure(make, refused):
    record = make(deck="9-equal", count=1, figure="fish").record
    record["look"]["figure"] = svg(ARROW % "", BOX)
    Path("a.json").write_text(json.dumps(record))
    assert "ladybird" in refused("build", "--from", "a.json", "-o", "again.pdf")


def test_the_command_for_spare_cards_names_the_figure(make):
    assert "--figure fish" in texts(make(deck="9-equal", figure="fish").pdf)[1]


def test_the_settings_facing_goes_only_with_their_own_figure(cli):
    Path("deckgen.toml").write_text(f"figure = '{MOUSE}'\nfacing = 'left'")
    ran = cli("build", "starter", "--count", 6, "--figure", svg(ARROW % "", BOX), "-o", "a.pdf")
    assert "look to the right" in ran.out
    assert "facing" not in json.loads(Path("a.json").read_text())["look"]


def test_a_records_facing_goes_only_with_its_own_figure(make):
    old = make(deck="9-equal", count=1, figure=MOUSE, facing="left", output="old.pdf")
    moved = make(from_file=old.pdf, figure=shutil.copy(MOUSE, "moved.svg"))
    assert moved.record["look"]["facing"] == "left"
    other = make(from_file=old.pdf, figure=svg(ARROW % "", BOX), output="other.pdf")
    assert len(list(solved(other, silhouette("a.svg")))) == 1
    assert any("look to the right" in note for note in other.built.notes)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("palette", ["default", "black-and-white"])
def test_the_pages_speak_of_figures(cli, language, palette):
    flags = ("--figure", "fish", "--lang", language, "--palette", palette, "-o", "a.pdf")
    words = {
        "en": ("figure", "circle", "opening"),
        "de": ("Figur", "Kreis ", "Öffnung"),
        "hu": ("figur", "kör ", "nyílás"),
    }
    wanted, *unwanted = words[language]
    for command in (
        "build --deck 4-equal,9-equal,16-varied --count 3 --box --answers",
        "build --deck 9-varied --count 3 --arrangement scatter",
        "worksheet --deck 9-equal",
        "slides --deck 9-equal --puzzles 3",
    ):
        cli(*command.split(), *flags)
        text = " ".join(texts("a.pdf"))
        assert wanted in text and not any(word in text for word in unwanted)


@pytest.mark.parametrize(
    "command",
    [
        "build --deck 9-equal --count 3 --box --answers",
        "worksheet --deck 9-equal",
        "slides --deck 9-equal --puzzles 3",
    ],
)
def test_every_page_that_shows_a_circle_shows_the_figure(cli, command):
    spot = '<circle cx="60" cy="50" r="12" fill="#ff00ff"/>'
    cli(*command.split(), "--figure", svg(ARROW % "" + spot, BOX), "-o", "a.pdf")
    pages = [pixels("a.pdf", page + 1, 8) for page in range(len(texts("a.pdf")))]
    coloured = [page for page in pages if where(page, "#cf0406", 2).any()]
    assert coloured and all(where(page, "#ff00ff", 20).any() for page in coloured)


def test_what_would_be_lost_on_a_dark_card_gets_an_edge(make):
    made = make(deck="9-equal", count=1, figure="ladybird", palette="dark", ids=False)
    ((_, face),) = sides(made, "front", 12)
    assert where(face, made.record["look"]["ink"], 2).mean() > 0.01


@pytest.mark.parametrize("figure", ["monster", "a.svg"])
def test_symbols_lie_on_the_main_colour(make, figure):
    belly = '<circle cx="40" cy="68" r="24" fill="#222"/>'  # It leaves room only on the back.
    svg(f'<path d="M50 50L91 25A48 48 0 1 0 91 75Z" fill="#0a0"/>{belly}', BOX)
    options = {"deck": "9-equal", "count": 2, "figure": figure, "rules": False}
    plain, marked = make(**options, output="a.pdf"), make(**options, symbols=True)
    for (_, one), (_, other) in zip(sides(plain, "front"), sides(marked, "front"), strict=True):
        changed = numpy.abs(one.astype(int) - other).max(axis=2) > 60
        main = sum(where(one, each) for each in plain.record["palette"].values()) > 0
        assert changed.mean() > 0.01 and main[changed].mean() > 0.99


def test_an_svg_export_stays_vector_art(cli):
    flags = "--deck 9-equal --count 1 --format svg --figure fish -o out"
    cli("export", "images", *flags.split())
    root = ElementTree.parse("out/9E-01-front.svg").getroot()
    fills = {each.get("fill") for each in root.iter()}
    assert not root.findall(".//{*}image")
    assert fills >= {"#22252e", *json.loads(Path("out/deck.json").read_text())["palette"].values()}


def test_a_process_colour_keeps_its_numbers_for_a_shop(cli):
    flags = "--deck 9-equal --count 1 --figure fish -o out"
    cli("export", "shop", *flags.split(), "--colour", "red=cmyk(5 95 90 0)")
    pdf = PdfReader("out/point-up-cards.pdf")
    inks = {tuple(map(float, values)) for name, values in operations(pdf) if name == "k"}
    assert (0.05, 0.95, 0.9, 0) in inks


def test_the_whole_box_of_fish_is_a_small_file(make):
    assert make(figure="fish").pdf.stat().st_size < 300_000


def test_the_template_of_init_can_be_played(cli, make):
    cli("init", "mine")
    made = make(deck="9-equal", count=1, figure="mine/figure.svg")
    wedge = svg('<path d="M50 50L91 25A48 48 0 1 0 91 75Z"/>', BOX)  # Without the guides.
    assert len(list(solved(made, silhouette(wedge)))) == 1


def test_the_palette_preview_shows_the_figure(cli):
    spot = '<circle cx="60" cy="50" r="12" fill="#ff00ff"/>'
    cli("palette", "preview", "--figure", svg(ARROW % "" + spot, BOX), "-o", "a.png")
    assert where(numpy.asarray(Image.open("a.png").convert("RGB")), "#ff00ff").any()
