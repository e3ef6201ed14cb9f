"""The ready-made PDFs are what the code draws today."""

import re
import runpy
from pathlib import Path

import numpy
import pytest
from PIL import Image
from pypdf import PdfReader

from tests.support.pages import MM, pixels, record_in, texts
from tests.support.places import ROOT

READY = ROOT / "output" / "ready"
GAMES = [path for path in sorted(READY.iterdir()) if not re.search("worksheets|slides", path.name)]


@pytest.mark.slow
def test_the_ready_made_pdfs_are_up_to_date():
    fresh = {
        name: pdf for _, name, pdf in runpy.run_path(ROOT / "docs" / "ready.py")["ready_pdfs"]()
    }
    assert sorted(fresh) == sorted(path.name for path in READY.iterdir())
    for name, pdf in fresh.items():
        kept = READY / name
        if kept.read_bytes() != pdf:  # Another release of a library may write other bytes.
            assert texts(kept) == texts(pdf), "run python docs/ready.py"
            for page in range(1, len(texts(kept)) + 1):
                is_same = (pixels(kept, page, 3) == pixels(pdf, page, 3)).all()
                assert is_same, "run python docs/ready.py"


def test_a_picture_on_the_shelf_shows_the_first_print():
    main = runpy.run_path(ROOT / "docs" / "ready.py")["main"]
    script, name = main.__globals__, "point-up"
    prints = {
        file: (READY / file).read_bytes() for file in (f"{name}-en-a4.pdf", f"{name}-hu-a4.pdf")
    }
    script.update(
        ROOT=Path(), HEIGHT=40, ready_pdfs=lambda: [(name, *each) for each in prints.items()]
    )
    for folder in ("output/ready", "docs/images/shelf"):
        Path(folder).mkdir(parents=True)
    main()
    assert {path.name: path.read_bytes() for path in Path("output/ready").iterdir()} == prints
    english, hungarian = (
        script["picture"](pdf, script["SHELF"][name].shown).convert("RGB")
        for pdf in prints.values()
    )
    with Image.open(f"docs/images/shelf/{name}.png") as shown:
        assert shown.convert("RGB") == english != hungarian


def test_the_shelf_has_them_all_within_5_megabytes():
    shelf = (ROOT / "docs" / "shelf.md").read_text(encoding="utf-8")
    files = [*READY.iterdir(), *(ROOT / "docs" / "images" / "shelf").iterdir()]
    assert [path.name for path in files if f"/{path.name})" not in shelf] == []
    assert sum(path.stat().st_size for path in files) <= 5_000_000


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_game_ends_with_its_optional_box_and_leaflet(path):
    first, *others = texts(path)
    word = "nem kötelező" if "-hu-" in path.name else "optional"
    optional = [number for number, page in enumerate(others, 2) if word in page]
    assert word in first
    assert re.search(rf"\b{optional[0]}\b[^,]*{word}", first)
    assert len(optional) >= 2
    assert not any(
        page
        for number, page in enumerate(others, 2)
        if number > optional[0] and number not in optional
    )


def test_tip_with_stop_is_stops_cards_with_both_games_rules():
    path = READY / "tip-and-stop-en-a4.pdf"
    cards = record_in(path)["cards"]
    assert [card["deck"] for card in cards] == ["stop"] * 60
    assert all(words in " ".join(texts(path)[:4]) for words in ("I’ve got it!", "Calling “Stop!”"))


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_the_shelf_says_how_many_sheets_a_game_takes(path):
    shelf = (ROOT / "docs" / "shelf.md").read_text("utf-8")
    row = next(line for line in shelf.splitlines() if f"/{path.name})" in line)
    word = "nem kötelező" if "-hu-" in path.name else "optional"
    pages = next(number for number, page in enumerate(texts(path)) if number and word in page)
    sheets = pages if "fold" in path.name else pages // 2
    counts = re.findall(r"\d+", row.split("|")[3])
    assert str(sheets) == counts[-1 if "letter" in path.name else 0]


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_game_is_in_colour_unless_it_is_called_black_and_white(path):
    pages = range(1, len(texts(path)) + 1)
    # The ink of the text is a slightly bluish grey.
    has_colour = any(numpy.ptp(pixels(path, page, 1), axis=2).max() > 20 for page in pages)
    assert has_colour == ("black-and-white" not in path.name)


def test_a_link_on_the_shelf_leads_to_the_paper_and_language_that_it_names():
    a4, letter = (210, 297), (216, 279)
    promised = {
        "A4": (a4, "en"),
        "Letter": (letter, "en"),
        "German": (a4, "de"),
        "Hungarian": (a4, "hu"),
    }
    shelf = (ROOT / "docs" / "shelf.md").read_text("utf-8")
    links = re.findall(r"\[(\w+)\]\(\.\./output/ready/(.+?)\)", shelf)
    assert {label for label, _ in links} == {*promised, "Slides"}
    for label, name in links:
        assert (label == "Slides") == ("slides" in name), name
        if label in promised:
            with PdfReader(READY / name) as pdf:
                size = sorted(round(float(side) / MM) for side in pdf.pages[0].mediabox[2:])
                assert (tuple(size), str(pdf.root_object["/Lang"])) == promised[label], name


@pytest.mark.parametrize("game", ["Point Up", "Tip", "Stop"])
def test_worksheets_and_slides_teach_the_game_in_whose_row_they_stand(game):
    shelf = (ROOT / "docs" / "shelf.md").read_text("utf-8")
    row = next(line for line in shelf.splitlines() if line.startswith(f"| **{game}** |"))
    *worksheets, slides = (texts(READY / name) for name in re.findall(r"ready/(.+?)\)", row))
    assert [pages[27].partition(" Name:")[0] for pages in worksheets] == [f"{game} · Sheet 28"] * 2
    assert slides[0].startswith(f"{game} ")
    assert slides[-1].startswith("Puzzle 12 of 12")
