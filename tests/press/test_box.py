from collections import Counter, defaultdict
from itertools import combinations

import numpy
import pypdfium2
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from scipy.spatial.transform import Rotation
from shapely import affinity

from deckgen.core.colours import SLOTS
from deckgen.core.sizes import POKER, Shape
from deckgen.press.box_net import plan_boxes, tuck_box
from tests.support.pages import letters, pixels, texts, where

nets = st.tuples(st.builds(Shape, st.floats(30, 120), st.floats(30, 120)), st.floats(0.3, 60))


def folded(net, name, points):
    """Points of a panel in space, after each fold up to the front has bent by a right angle."""
    points = numpy.array([(x, y, 0.0) for x, y in points])
    while parent := net.panels[name].parent:
        hinge = numpy.array([(x, y, 0.0) for x, y in net.fold(name)])
        outwards = numpy.array([*net.panels[name].box.centroid.coords[0], 0]) - hinge.mean(axis=0)
        axis = numpy.cross(outwards / numpy.linalg.norm(outwards), (0, 0, 1))
        points = Rotation.from_rotvec(axis * numpy.pi / 2).apply(points - hinge[0]) + hinge[0]
        name = parent
    return points


@pytest.mark.slow
@given(nets)
def test_the_panels_meet_round_the_cards(case):
    card, stack = case
    net = tuck_box(card, stack)
    panels = {name: folded(net, name, net.corners(name)) for name in net.panels}
    walls = numpy.concatenate(
        [panels[name] for name in ("front", "back", "left", "right", "lid", "base")]
    )
    low, high = walls.min(axis=0), walls.max(axis=0)
    # Six walls close a box exactly when three of them meet at each of its eight corners.
    corners, counts = numpy.unique(numpy.isclose(walls, high), axis=0, return_counts=True)
    assert (numpy.isclose(walls, high) | numpy.isclose(walls, low)).all()
    assert (len(corners), set(counts)) == (8, {3})
    assert (high - low > (card.width, card.height, stack)).all()
    assert (high - low < (card.width + 2, card.height + 2, stack + 6)).all()
    for points in panels.values():
        assert ((points > low - 1e-6) & (points < high + 1e-6)).all()
    assert numpy.allclose(panels["glue"][:, 0], panels["right"][0, 0])


@given(nets)
def test_the_pattern_is_one_piece_and_no_fold_is_cut(case):
    net = tuck_box(*case)
    panels = [shapely.Polygon(net.corners(name)) for name in net.panels]
    assert all(one.intersection(other).area < 1e-6 for one, other in combinations(panels, 2))
    cuts = shapely.MultiLineString(net.cuts())
    whole = shapely.union_all([each.buffer(1e-6) for each in panels])
    notched = whole.difference(net.notch().intersection(net.panels["front"].box.buffer(1e-3)))
    assert whole.area - notched.area > 20
    assert cuts.length == pytest.approx(notched.length, rel=1e-3)
    guides = shapely.MultiLineString(net.fold_guides())
    assert guides.distance(whole) > 0.5
    for name, panel in net.panels.items():
        assert not panel.parent or cuts.distance(shapely.LineString(net.fold(name)).centroid) > 1
        if panel.parent:  # The fold's line, drawn on, runs along a guide.
            line = affinity.scale(shapely.LineString(net.fold(name)), 500, 500)
            assert guides.intersection(line.buffer(0.01)).length > 4


def test_a_thick_stack_gets_several_boxes(make):
    assert [count for count, _ in plan_boxes(100, POKER, 0.3, Shape(200, 270))] == [100]
    assert [count for count, _ in plan_boxes(301, POKER, 0.3, Shape(200, 270))] == [101, 100, 100]
    made = make(deck="tip", box=True, thickness="1mm", title="Zoë's <b>deck</b>")
    boxes = [page for page in texts(made.pdf) if "glue" in page]
    assert len(boxes) == 2
    assert "go into 2 boxes" in made.built.notes[0]
    assert all(
        "25 cards" in page and "1 mm thick" in page and "Zoë's <b>deck</b>" in page
        for page in boxes
    )


def net_on(made, page):
    """The size of the largest thing on the page, in millimetres, shorter side first."""
    labels, _ = ndimage.label(~where(pixels(made.pdf, page, 10), "#ffffff", 20))
    return max(
        sorted((span.stop - span.start) / 10 for span in box)
        for box in ndimage.find_objects(labels)
    )


def test_a_box_is_turned_before_it_is_refused(make):
    assert "glue" in texts(make(deck="9-varied", card="5x3.5in", box=True, rules=False).pdf)[-1]


def test_sleeves_size_the_box(make, refused):
    made = make(deck="tip", box=True, rules=False, sleeves="66x91", tokens=0)
    depth = 50 * 0.5 + 1.5
    assert net_on(made, made.built.pages) == pytest.approx(
        [92.5 + 2 * (depth + 12), 2 * (67.5 + depth) + 8], abs=0.6
    )
    assert "larger --sleeves" in refused("build", "--deck", "tip", "--box", "--sleeves", "60x91")


def panels_of(made, size):
    """The text of each of the leaflet's panels, by its number."""
    found = {}
    for page, text in enumerate(texts(made.pdf), 1):
        if "leaflet for the box" not in text:
            continue
        glyphs = [each for each in letters(made.pdf, page) if 16 < each[2][1] < 280]
        numbers = numpy.array([box[:2] for _, points, box in glyphs if abs(points - 6) < 0.001])
        turned = bool(downwards(made, page)[0])
        width, height = size[::-1] if turned else size
        across = round(numpy.ptp(numbers[:, 0]) / width) + 1
        down = round(numpy.ptp(numbers[:, 1]) / height) + 1
        cells = defaultdict(list)
        for letter, points, (x, y, *_) in glyphs:
            cells[
                ((x - 105) / width + across / 2) // 1, ((y - 148.5) / height + down / 2) // 1
            ].append((letter, points))
        for cell in cells.values():
            number = int("".join(letter for letter, points in cell if abs(points - 6) < 0.001))
            found[number] = "".join(letter for letter, _ in cell)
    return found


@pytest.mark.parametrize(
    ("deck", "size", "count", "together"),
    [
        (
            "point-up",
            (62.5, 62.5),
            16,
            [("Howtoplay", "winnerturnsthenext"), ("twoothers", "Twoarrows")],
        ),
        (
            "tip",
            (62.5, 87.9),
            8,
            [("Aftereveryhit", "Nothingisstaked"), ("Theend", "tieisshared")],
        ),
        ("stop", (62.5, 87.9), 18, [("Aloneorasateam", "thanthepile"), ("Set-up", "Stake")]),
    ],
)
def test_every_panel_of_the_leaflet_is_used_and_holds_whole_sections(
    make, deck, size, count, together
):
    panels = panels_of(make(deck=deck, box=True), size)
    assert sorted(panels) == list(range(1, len(panels) + 1))
    assert len(panels) <= count
    assert min(map(len, panels.values())) >= 40
    for first, last in together:
        assert any(first in panel and last in panel for panel in panels.values())


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("lang", ["en", "de", "hu"])
@pytest.mark.parametrize("deck", ["point-up", "stop"])
def test_a_box_and_its_leaflet_take_a_sheet_each(make, deck, lang, paper):
    plain = {"deck": deck, "lang": lang, "paper": paper}
    assert make(**plain, box=True).built.sheets == make(**plain).built.sheets + 2


@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_back_of_a_two_sided_leaflet_lies_within_its_front(make, flip):
    made = make(deck="stop", box=True, paper="letter", flip=flip)
    front, back = (
        ~where(pixels(made.pdf, page, 4), "#ffffff", 20)
        for page in (made.built.pages - 1, made.built.pages)
    )
    back = numpy.flip(back, axis=1 if flip == "long" else 0)
    inside = ndimage.binary_erosion(ndimage.binary_fill_holes(front), iterations=4)
    rim = 60  # The caption and the ruler are cut away.
    assert back[rim:-rim].sum() > 10_000
    assert not (back & ~inside)[rim:-rim].any()


@pytest.mark.slow
@pytest.mark.parametrize("count", [20, 50, 60, 75, 100])
def test_the_name_on_a_box_s_sides_stays_clear_of_the_frieze(make, count):
    made = make(deck="stop", count=count, box=True, rules=False, palette="default")
    page = pixels(made.pdf, made.built.pages, 10)
    # White letters that touched the white plaque would merge with it into one shape.
    walls = ndimage.binary_fill_holes(where(page, "#e8402f", 25))
    shapes, _ = ndimage.label(where(page, "#ffffff", 20) & walls)
    white_letters = [
        box
        for character, _, box in letters(made.pdf, made.built.pages)
        if character == "p" and walls[round(5 * (box[1] + box[3])), round(5 * (box[0] + box[2]))]
    ]
    assert len(white_letters) >= 4
    for box in white_letters:
        left, top, right, bottom = (round(10 * edge) for edge in box)
        touched = numpy.unique(shapes[top:bottom, left:right])
        assert all((shapes == label).sum() < 2000 for label in touched if label)


def test_the_back_offset_moves_the_back_of_a_leaflet_and_not_its_front(make):
    def corners(offset):
        """Where the letters are on each side, without the caption and the ruler."""
        made = make(deck="stop", count=12, box=True, paper="letter", back_offset=offset)
        return [
            numpy.array([box[:2] for *_, box in letters(made.pdf, page) if 15 < box[1] < 265])
            for page in (made.built.pages - 1, made.built.pages)
        ]

    (front, back), (same_front, moved_back) = corners("0,0"), corners("2,-1.5")
    assert min(len(front), len(back)) > 500
    assert numpy.allclose(same_front, front, atol=0.01)
    assert numpy.allclose(moved_back - back, (2, -1.5), atol=0.01)


def test_a_box_is_deeper_by_its_folded_leaflet_and_its_tokens(make):
    options = {"deck": "tip", "count": 20, "box": True, "thickness": "0.5mm"}
    bare = make(**options, rules=False, tokens=0, output="bare.pdf")
    with_tokens = make(**options, rules=False, tokens=48, output="tokens.pdf")
    made = make(**options, tokens=0)
    (page,) = (page for page, text in enumerate(texts(made.pdf), 1) if "glue the tab" in text)
    layers = len(panels_of(made, (62.5, 87.9))) / 2
    least = net_on(bare, bare.built.pages)
    # The net has the box's depth twice in each direction.
    assert numpy.subtract(net_on(made, page), least) / 2 == pytest.approx(
        [0.5 * layers] * 2, abs=0.15
    )
    assert (
        numpy.subtract(net_on(with_tokens, with_tokens.built.pages), least) / 2 >= 4 * 0.5
    ).all()


def test_the_back_of_a_leaflet_carries_on_from_its_front(make):
    front, back = texts(make(deck="stop", count=12, box=True, paper="letter").pdf)[-2:]
    stop, tip = "The number climbs", "On your turn"
    assert (stop in front, stop in back, tip in back) == (True, False, True)


def test_a_leaflet_is_made_lower_where_the_back_offset_leaves_little_room(make):
    options = {"card": "38x100", "paper": "148x148", "margin": 0, "back_offset": "0,20"}
    made = make(deck="9-equal", count=1, box=True, **options)
    assert "leaflet" in texts(made.pdf)[-1].lower()
    for page in (made.built.pages - 1, made.built.pages):
        boxes = numpy.array([box for *_, box in letters(made.pdf, page)])
        assert ((boxes > 0) & (boxes < 148)).all()


def box_page(made):
    return next(page for page, text in enumerate(texts(made.pdf), 1) if "glue" in text)


def test_the_users_title_is_on_every_side_and_never_tiny(make):
    made = make(deck="9-varied", box=True, rules=False, title="Zoë and Quentin's Wedding")
    assert texts(made.pdf)[-1].count("Zoë and Quentin's Wedding") == 6
    made = make(deck="9-varied", box=True, rules=False, title="WWW " * 15, card="50x50")
    assert min(size for _, size, _ in letters(made.pdf, box_page(made)) if size) > 3.5
    assert min(size for each, size, _ in letters(made.pdf, box_page(made)) if each == "W") >= 5.99
    made = make(
        deck="tip", count=2, tokens=0, box=True, rules=False, title="WWW " * 15, card="38x38"
    )
    assert min(size for each, size, _ in letters(made.pdf, box_page(made)) if each == "W") >= 5.99
    assert "last words are left out" in " ".join(made.built.notes)


def test_a_drawing_beside_the_pattern_shows_how_it_folds(make):
    made = make(deck="9-equal", count=3, box=True, rules=False)
    shade = where(pixels(made.pdf, box_page(made)), "#d8d8d8", 1)
    assert ndimage.binary_erosion(shade, iterations=3).any()


def test_the_title_leads_and_keeps_clear_of_the_notch(make):
    made = make(deck="tip", box=True, rules=False, title="Zip")
    found = letters(made.pdf, box_page(made))
    _, _, (left, top, right, _) = max(
        (each for each in found if each[0] == "Z"), key=lambda each: each[1]
    )
    image = pixels(made.pdf, box_page(made), 10)
    notch = numpy.nonzero(
        where(
            image[: round(10 * top) + 30, round(10 * left) : round(10 * right) + 200], "#000000", 20
        )
    )
    assert notch[0].max() / 10 < top - 0.5
    assert "Every card that you use wins a token" in texts(made.pdf)[box_page(made) - 1]


def test_stops_box_names_tip(make):
    assert texts(make(deck="stop", box=True, rules=False).pdf)[-1].count("Stop & Tip") == 6


def test_dark_cards_stand_out_from_the_box(make):
    made = make(
        deck="9-equal",
        box=True,
        rules=False,
        palette="dark",
        finish="bold",
        colour="back-none=#101820",
    )
    image = pixels(made.pdf, box_page(made), 4)
    cards = ndimage.binary_opening(where(image, "#14161f", 1), iterations=3)
    rim = ndimage.binary_dilation(cards, iterations=7) & ~ndimage.binary_dilation(
        cards, iterations=4
    )
    assert numpy.median(image[rim].mean(axis=1)) > 90


def test_each_sets_box_has_its_own_colour_and_a_large_letter(make):
    made = make(deck="9-varied", count=2, set="A-L", box=True, rules=False, layout="fronts")
    colours = set()
    for page, letter in zip(range(13, 25), "ABCDEFGHIJKL", strict=True):
        assert max(size for each, size, _ in letters(made.pdf, page) if each == letter) > 40
        image = pixels(made.pdf, page, 2)
        colours.add(Counter(map(bytes, image[~where(image, "#ffffff", 1)])).most_common(1)[0][0])
    assert len(colours) == 12


def test_the_first_sets_boxes_take_the_five_colours_in_order(make):
    made = make(deck="9-varied", count=2, set="A-E", box=True, rules=False, layout="fronts")
    for page, slot in enumerate(SLOTS, 6):
        image = pixels(made.pdf, page, 2)
        areas = {each: where(image, made.record["palette"][each]).sum() for each in SLOTS}
        assert max(areas, key=areas.get) == slot


def downwards(made, page):
    """The way from the head of the page's text to its foot, as x and y."""
    corners = numpy.array([box[:2] for *_, box in letters(made.pdf, page)])
    right, down = numpy.median(numpy.diff(corners, axis=0), axis=0)
    return numpy.round(numpy.array([-down, right]) / numpy.hypot(right, down))


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("deck", "turned"), [("point-up", False), ("stop", True)])
def test_a_leaflet_turned_over_like_a_page_is_upright(make, deck, turned, flip):
    made = make(deck=deck, count=8, box=True, flip=flip, paper="a3" if turned else "a4")
    front, back = (downwards(made, page) for page in (made.built.pages - 1, made.built.pages))
    assert bool(front[0]) == turned
    assert list(back * ((-1, 1) if flip == "long" else (1, -1))) == list(front)


def test_no_line_of_facts_ends_or_starts_with_its_dot(make):
    made = make(deck="9-equal", title="Ours", box=True, rules=False, card="45x45")
    with pypdfium2.PdfDocument(made.pdf) as document:
        lines = document[len(document) - 1].get_textpage().get_text_bounded().splitlines()
    facts = [line.strip() for line in lines if "players" in line or "minutes" in line]
    assert len(facts) == 2
    assert facts == [line.strip("·") for line in facts]


def test_on_small_panels_a_tasks_picture_keeps_its_answer(make):
    panels = panels_of(make(deck="16-varied", card="45x45", box=True), (44, 44))
    for answer in ("Noarrowmeetsit", "Twoarrowsmeetit", "Themost,with"):
        # The task stands on the panel before, so a picture would otherwise stand alone.
        (panel,) = (panel for panel in panels.values() if answer in panel)
        assert panel.lstrip("0123456789").startswith(answer)
