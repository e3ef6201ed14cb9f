import math
import re
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import pytest
import shapely
from scipy import ndimage

from tests.support.pages import pixels, where


def drawn(path):
    """The SVG's cuts as lines."""
    root = ElementTree.parse(path).getroot()
    assert (root.get("width"), root.get("height"), root.get("viewBox")) == (
        "210mm",
        "297mm",
        "0 0 210 297",
    )
    (element,) = root
    lines = []
    for part in element.get("d").split("M")[1:]:
        first, *steps = re.split("(?=[LA])", part)
        points = [complex(*map(float, first.split()))]
        for words in map(str.split, steps):
            start, end = points[-1], complex(*map(float, words[-2:]))
            if words[0] == "A":
                assert words[3:6] == ["0", "0", "1"]  # A quarter turn, clockwise.
                centre = (start + end) / 2 + 1j * (end - start) / 2
                points += [centre + (start - centre) * 1j ** (step / 32) for step in range(1, 32)]
            points.append(end)
        lines.append(shapely.LineString([(point.real, point.imag) for point in points]))
    return lines


def drawn_in_dxf(path):
    document = ezdxf.readfile(path)
    assert not document.audit().has_errors
    paths = (ezdxf.path.make_path(entity).flattening(0.01) for entity in document.modelspace())
    return [shapely.LineString([(point.x, 297 - point.y) for point in each]) for each in paths]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "corner"),
    [
        ({}, 0),
        ({}, 3),
        ({"card": "round"}, 0),
        ({"card": "poker", "bleed": 2}, 4),
        ({"layout": "fold"}, 0),
        ({"marks": "silhouette"}, 2),
    ],
    ids=str,
)
@pytest.mark.parametrize("ending", ["svg", "dxf"])
def test_cuts_match_the_pdf_and_no_edge_is_cut_twice(cli, make, options, corner, ending):
    made = make(deck="16-varied", rules=False, **options)  # An export's rules name no command.
    flags = [f"--{key}={value}" for key, value in (options | {"format": ending}).items()]
    cli(
        "export",
        "cut",
        "--no-rules",
        "--deck",
        "16-varied",
        "--corner-radius",
        corner,
        "-o",
        "out",
        *flags,
    )
    assert Path("out/sheets.pdf").read_bytes() == made.pdf.read_bytes()
    fronts = [each for each in made.record["placements"] if each["side"] == "front"]
    pages = sorted({each["page"] for each in fronts})
    for page, path in zip(pages, sorted(Path("out").glob(f"*.{ending}")), strict=True):
        edges = []
        for each in (each for each in fronts if each["page"] == page):
            radius = each["width"] / 2 - 0.05 if options.get("card") == "round" else corner
            box = shapely.box(
                each["x"], each["y"], each["x"] + each["width"], each["y"] + each["height"]
            )
            edges.append(
                box.buffer(-radius).buffer(radius, 64).exterior if radius else box.exterior
            )
        wanted, cuts = (
            shapely.union_all(edges, grid_size=1e-3),
            (drawn if ending == "svg" else drawn_in_dxf)(path),
        )
        assert shapely.union_all(cuts).buffer(0.1).contains(wanted)
        assert wanted.buffer(0.1).contains(shapely.union_all(cuts))
        assert math.fsum(cut.length for cut in cuts) == pytest.approx(wanted.length, rel=0.002)


def test_tokens_that_share_a_sheet_with_cards_are_cut_out_too(cli):
    cli("export", "cut", "--deck", "tip", "--count", 1, "--tokens", 5, "--no-rules", "-o", "out")
    (path,) = Path("out").glob("*.svg")
    cuts = shapely.get_parts(shapely.union_all(drawn(path), grid_size=1e-2))
    pieces = shapely.get_parts(shapely.polygonize(cuts))
    labels, _ = ndimage.label(where(pixels("out/sheets.pdf", 1, 4), "#b19e15", 12))
    stars = [
        shapely.Point([(span.start + span.stop) / 8 for span in reversed(box)])
        for box in ndimage.find_objects(labels)
        if 26 < box[0].stop - box[0].start < 38
    ]
    assert (len(stars), len(pieces)) == (5, 6)
    assert all(min(piece.centroid.distance(star) for piece in pieces) < 1 for star in stars)
