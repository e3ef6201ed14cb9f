from itertools import combinations

import numpy
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader
from shapely import affinity

from deckgen import DeckgenError
from deckgen.core.sizes import CARDS, PAPERS, POKER, Shape
from deckgen.draw import paths
from deckgen.draw.pdf import write_pdf
from deckgen.draw.pen import Side
from deckgen.press.imposition import PageSetup, plan_grid
from deckgen.press.marks import Captions
from deckgen.press.sheets import Piece, impose, placements, sheet_pages
from tests.support.pages import crop, ink_reaches, pixels, where
from tests.support.themes import theme_of

papers = st.sampled_from(list(PAPERS.values())) | st.builds(
    Shape, st.floats(120, 250), st.floats(250, 500)
)
cards = st.sampled_from(list(CARDS.values())) | st.builds(
    Shape, st.floats(35, 130), st.floats(35, 130)
)
setups = st.builds(
    PageSetup,
    papers,
    st.sampled_from(["duplex", "fold", "fronts", "backs"]),
    st.sampled_from(["long", "short"]),
    st.just(0.0) | st.floats(0.1, 6),
    st.floats(0, 15),
    st.tuples(st.floats(-4, 4), st.floats(-4, 4)),
)


def pieces(shape, count):
    """Real backs hide a wrong turn, so these have a flag at top left, in a colour of their own."""

    def side(ground, index):
        flag = paths.rectangle(16 - shape.width / 2, 16 - shape.height / 2, 12, 7)
        return Side(ground, lambda pen: pen.paint(flag, colour_of(index)))

    return [
        Piece(str(index), shape, side("#ffffff", index), side("#102030", index))
        for index in range(count)
    ]


def colour_of(index):
    return f"#ff{10 * index % 256:02x}00"


def box(position):
    return shapely.box(
        position.x, position.y, position.x + position.width, position.y + position.height
    )


def corner(position, shape, right):
    """Where the art's top left, or top right, corner lands on the page."""
    point = shapely.Point(shape.width / 2 * (1 if right else -1), -shape.height / 2)
    return affinity.translate(
        affinity.rotate(point, -position.turn, origin=(0, 0)), *position.centre
    )


@pytest.mark.slow
@settings(max_examples=400)
@given(setups, cards, st.integers(1, 30))
def test_every_back_lands_behind_its_front(setup, shape, count):
    try:
        sheets = impose(pieces(shape, count), setup)
    except DeckgenError:
        assume(False)
    paper, folded = setup.paper, setup.layout == "fold"
    if setup.layout in ("fronts", "backs"):
        runs = [setup._replace(layout=layout) for layout in ("fronts", "backs")]
    else:
        runs = [setup]
    placed = [each for run in runs for each in placements(sheets, run, 1)]
    fronts = {each.id: each for each in placed if each.side == "front"}
    backs = {each.id: each for each in placed if each.side == "back"}
    assert len(fronts) == len(backs) == count

    rim = setup.margin + 1 - 1e-3
    printable = shapely.box(rim, rim, paper.width - rim, paper.height - rim)
    drift = (0, 0) if folded else setup.back_offset
    for key, front in fronts.items():
        back = backs[key].position.shifted(-drift[0], -drift[1])
        assert backs[key].page == front.page + (setup.layout == "duplex")
        assert setup.layout != "duplex" or front.page % 2 == 1
        for position in (front.position, back):
            assert printable.contains(box(position).buffer(setup.bleed, join_style="mitre"))
        sideways = abs(front.position.y - back.y) < 1e-6 if folded else setup.flip == "long"
        mirror = {
            "xfact" if sideways else "yfact": -1,
            "origin": (paper.width / 2, paper.height / 2),
        }
        assert affinity.scale(box(back), **mirror).hausdorff_distance(box(front.position)) < 1e-6
        # Turning a card over sideways brings the back's top right behind the face's top left.
        assert (
            affinity.scale(corner(back, shape, True), **mirror).distance(
                corner(front.position, shape, False)
            )
            < 1e-6
        )
        assert not folded or box(back).distance(box(front.position)) >= 10 - 1e-6

    first_page = [
        box(each.position) for each in placed if each.page == 1 and (folded or each.side == "front")
    ]
    for one, other in combinations(first_page, 2):
        assert one.intersection(other).area < 1e-6
        assert one.distance(other) >= 2 * setup.bleed - 1e-6


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("card", "count"), [("square", 12), ("poker", 9), ("bridge", 9), ("round", 6)]
)
def test_cards_per_sheet(paper, card, count):
    assert len(plan_grid(CARDS[card], PageSetup(PAPERS[paper])).fronts) == count


def test_cards_turn_when_more_fit():
    fronts = plan_grid(POKER, PageSetup(PAPERS["a3"])).fronts
    assert (len(fronts), fronts[0].turn) == (18, 90)


CASES = [
    (PageSetup(PAPERS["a4"]), "poker", 11),
    (PageSetup(PAPERS["letter"], flip="short"), "poker", 4),
    (PageSetup(PAPERS["legal"], back_offset=(2, -1.5)), "poker", 3),
    (PageSetup(PAPERS["a3"], flip="short", bleed=3), "bridge", 7),
    (PageSetup(PAPERS["a5"], margin=6), "square", 5),
    (PageSetup(PAPERS["letter"]), "round", 5),
    (PageSetup(PAPERS["a4"], "fold"), "square", 5),
    (PageSetup(PAPERS["a4"], "fold", bleed=2, margin=3), "poker", 3),
    (PageSetup(PAPERS["letter"], "fold"), "poker", 4),
]


def printed(setup, card, count):
    sheets = impose(pieces(CARDS[card], count), setup)
    pdf = write_pdf(
        sheet_pages(sheets, Captions("test", "a long seed " * 30, (), setup, theme_of(lang="de")))
    )
    return pdf, list(placements(sheets, setup, 1))


PRE_CUT = [(PageSetup(POKER, flip=flip), "poker", 2) for flip in ("long", "short")]


@pytest.mark.parametrize(("setup", "card", "count"), CASES + PRE_CUT)
def test_a_simulated_printer_finds_each_back_upright(setup, card, count):
    pdf, placed = printed(setup, card, count)
    fronts = [each for each in placed if each.side == "front"]
    for front in fronts:
        face_page = back_page = pixels(pdf, front.page, 4)
        sideways = setup.flip == "long"
        if setup.layout == "fold":
            sideways = all(each.position.x < setup.paper.width / 2 - 50 for each in fronts)
        else:
            drift = [-round(4 * by) for by in reversed(setup.back_offset)]
            back_page = numpy.roll(pixels(pdf, front.page + 1, 4), drift, axis=(0, 1))
        seen_through = numpy.flip(back_page, axis=int(sideways))
        face, back = (
            numpy.rot90(crop(page, *front.position[:4], 4), -front.position.turn // 90)
            for page in (face_page, seen_through)
        )
        for side in (face, numpy.fliplr(back)):
            assert where(crop(side, 17, 17, 10, 5, 4), colour_of(int(front.id)), 2).all()


@pytest.mark.parametrize(("setup", "card", "count"), CASES)
def test_the_margin_is_bare_and_every_cut_is_marked(setup, card, count):
    pdf, placed = printed(setup, card, count)
    for number in {each.page for each in placed}:
        page = pixels(pdf, number, 10)
        is_back = setup.layout == "duplex" and number % 2 == 0
        assert ink_reaches(page, 10) >= setup.margin - is_back * max(map(abs, setup.back_offset))
        for x, y, width, height, _ in (
            each.position for each in placed if each.page == number and each.side == "front"
        ):
            for across in (x, x + width):
                for down in (y, y + height):
                    # The arms lie along this card's own edges, so a strip keeps them.
                    along = crop(
                        page, across + (1 if across == x else -1) - 0.2, down - 0.2, 0.4, 0.4, 10
                    )
                    up = crop(
                        page, across - 0.2, down + (1 if down == y else -1) - 0.2, 0.4, 0.4, 10
                    )
                    assert max(along.min(), up.min()) < 200


@pytest.mark.parametrize(
    ("layout", "wanted"),
    [
        ("duplex", "/DuplexFlipLongEdge"),
        ("fold", "/Simplex"),
        ("fronts", "/Simplex"),
        ("backs", "/Simplex"),
    ],
)
def test_the_print_dialog_is_set_to_both_sides_only_for_duplex(make, layout, wanted):
    with PdfReader(make(count=2, rules=False, layout=layout).pdf) as pdf:
        assert pdf.root_object["/ViewerPreferences"]["/Duplex"] == wanted
