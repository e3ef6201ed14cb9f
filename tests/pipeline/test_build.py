import json
import os
import re
import subprocess
import sys
from collections import Counter, UserList
from pathlib import Path
from types import MappingProxyType

import numpy
import pytest
from pypdf import PdfReader
from scipy import ndimage

import deckgen
from deckgen.games.deal import Deal
from deckgen.games.pointup.game import PointUp
from tests.support.pages import (
    cut_out,
    fonts_are_embedded,
    images,
    operations,
    pixels,
    texts,
    where,
)
from tests.support.player import task_on


def test_the_box(make):
    made = make()
    assert made.pdf == Path("output/point-up.pdf")
    assert Counter(card["deck"] for card in made.record["cards"]) == {
        "9-equal": 30,
        "9-varied": 10,
        "16-equal": 40,
        "16-varied": 20,
    }
    assert (made.built.pages, made.built.sheets) == (20, 10)
    assert made.pdf.stat().st_size <= 120_000
    first, second, *sheets = texts(made.pdf)
    printing = ("flip on long edge", "100 %", "100 mm")
    assert all("point-up · seed 1" in page for page in (first, *sheets))
    assert all(words in page for words in printing for page in (first, *sheets))
    assert not any(words in second for words in printing)
    assert "sheet 9 of 9, backs" in sheets[-1]


def test_the_pdf_is_ready_to_print(make):
    made = make(deck="all", box=True, answers=True, flip="short")
    assert len(made.record["cards"]) == 210
    assert fonts_are_embedded(made.pdf)
    with PdfReader(made.pdf, strict=True) as pdf:
        assert list(operations(pdf))
        assert pdf.root_object["/ViewerPreferences"]["/PrintScaling"] == "/None"
        assert pdf.root_object["/ViewerPreferences"]["/Duplex"] == "/DuplexFlipShortEdge"
        assert not images(pdf)


@pytest.mark.slow
@pytest.mark.parametrize("finish", ["light", "bold"])
@pytest.mark.parametrize(
    "options",
    [{}, {"flip": "short", "paper": "a5", "count": 47}]
    + [{"marks": marks, "count": 30} for marks in ("edges", "lines", "none", "silhouette")],
    ids=str,
)
def test_flipping_each_sheet_finds_the_right_back(make, options, finish):
    made = make(deck="all", finish=finish, **options)
    cards = {card["id"]: card for card in made.record["cards"]}
    fronts = [each for each in made.record["placements"] if each["side"] == "front"]
    assert len(fronts) == len(cards)
    for number in {each["page"] for each in fronts}:
        assert number % 2 == 1
        behind = numpy.flip(pixels(made.pdf, number + 1, 2), axis=0 if "flip" in options else 1)
        for front in (each for each in fronts if each["page"] == number):
            card, back = cards[front["card"]], cut_out(behind, front, 2)
            assert where(back[1:5, 2:-2], "#1b2547" if finish == "bold" else "#ffffff").all()
            if "task" in card:
                assert task_on(back, made.record["palette"]) == card["task"]
            else:
                assert (
                    where(back, {"tip": "#8557d6", "stop": "#e8412f"}[card["deck"]]).mean() > 0.07
                )


@pytest.mark.slow
def test_the_same_options_give_the_same_bytes_in_any_process(make):
    made = make(deck="all", count=40, seed="ő", box=True, output="here.pdf")
    command = "build --deck all --count 40 --seed ő --box -o there.pdf"
    environment = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONIOENCODING": "cp1252"}
    subprocess.run([sys.executable, "-m", "deckgen", *command.split()], env=environment, check=True)
    assert made.pdf.read_bytes() == Path("there.pdf").read_bytes()
    assert Path("here.json").read_bytes() == Path("there.json").read_bytes()


def test_a_random_seed_is_told_and_can_be_used_again(make):
    first = make(count=4, seed="Random")
    seed = first.built.seed
    assert seed in first.built.notes[0]
    assert all(seed in page for page in texts(first.pdf) if "rules, page 2" not in page)
    assert make(count=4, seed=seed, output="again").pdf.read_bytes() == first.pdf.read_bytes()
    assert make(count=4, seed="random").pdf != first.pdf


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ({"count": 24}, [7, 2, 10, 5]),
        ({"count": 1}, [1]),
        ({"deck": ["9-equal", "TIP", "9-equal"], "count": 5}, [5, 5]),
    ],
)
def test_count(make, options, counts):
    assert (
        list(Counter(card["deck"] for card in make(**options).record["cards"]).values()) == counts
    )


@pytest.mark.parametrize(
    ("options", "tokens", "sheets"),
    [
        ({"deck": "tip"}, 40, 6),
        ({"deck": "stop"}, 72, 8),
        ({"deck": "tip,stop"}, 72, 13),
        ({"deck": "stop", "tokens": 5}, 5, 7),
    ],
    ids=str,
)
def test_tokens_share_a_sheet_where_all_fit(make, options, tokens, sheets):
    made = make(**options, rules=False)
    assert made.built.sheets == sheets
    found = []
    for page in (2 * sheets - 1, 2 * sheets):
        image = pixels(made.pdf, page, 4)
        labels, _ = ndimage.label(where(image if page % 2 else image[:, ::-1], "#b19e15", 12))
        stars = [
            box for box in ndimage.find_objects(labels) if 26 < box[0].stop - box[0].start < 38
        ]
        found.append(sorted((box[0].start, box[1].start) for box in stars))
    assert len(found[0]) == tokens
    assert numpy.abs(numpy.subtract(*found)).max() <= 2
    for place in made.record["placements"]:
        if place["page"] == 2 * sheets - 1:  # No cut between cards runs through a token.
            assert all(abs(left / 4 + 4 - place["x"]) > 10 for _, left in found[0])


def test_fronts_and_backs_are_the_duplex_pages_in_two_files(make):
    both, fronts, backs = (
        make(deck="16-varied", layout=layout) for layout in ("duplex", "fronts", "backs")
    )
    assert len({both.pdf, fronts.pdf, backs.pdf}) == 3
    assert (fronts.built.pages, backs.built.pages) == (4, 2)
    assert (pixels(fronts.pdf, 4, 2) == pixels(both.pdf, 5, 2)).all()
    assert (pixels(backs.pdf, 2, 2) == pixels(both.pdf, 6, 2)).all()
    assert "sheet 1 feeds first" in " ".join(backs.built.advice)


def test_a_failed_audit_stops_the_build(monkeypatch):
    (card,) = next(PointUp().deal({"9-equal": 1}, Deal("1")))
    broken = card._replace(circles=(card.circles[0]._replace(points_at=8), *card.circles[1:]))
    monkeypatch.setattr(PointUp, "deal", lambda *_: iter([[broken]]))
    with pytest.raises(deckgen.DeckgenError, match="9E-01 failed the audit"):
        deckgen.build(deckgen.Options(deck="9-equal"))
    assert not list(Path().iterdir())


def test_ctrl_c_while_drawing_keeps_the_earlier_files(make):
    earlier = make(count=5, output="output/point-up.pdf").built.deck_file.read_text()

    def interrupt(stage, done, total):
        if stage == "Drawing" and done == total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        deckgen.build(progress=interrupt)
    assert sorted(path.name for path in Path("output").iterdir()) == [
        "point-up.json",
        "point-up.pdf",
    ]
    assert json.loads(Path("output/point-up.json").read_text()) == json.loads(earlier)


@pytest.mark.parametrize("card", ["20x20", "round:30", "25x90"])
@pytest.mark.parametrize("deck", ["9-equal", "16-varied", "stop"])
def test_the_smallest_size_offered_works(make, deck, card):
    with pytest.raises(deckgen.DeckgenError, match="too small") as caught:
        make(deck=deck, card=card)
    offered = str(caught.value).split("--card ")[1].rstrip(".")
    assert make(deck=deck, card=offered, rules=False).built.cards >= 20


def test_the_public_api():
    assert {"Built", "DeckgenError", "Options", "__version__", "build"} <= set(deckgen.__all__)
    with pytest.raises(deckgen.DeckgenError) as caught:
        deckgen.Options(back_offset="left")
    assert caught.value.option == "back_offset"


def test_a_build_leaves_its_host_program_alone():
    script = """
from reportlab import rl_config
before = dict(vars(rl_config))
import deckgen
deckgen.build(deckgen.Options(count=2, output="a.pdf"))
assert vars(rl_config) == before"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
    assert b"ASCII85" not in Path("a.pdf").read_bytes()


@pytest.mark.parametrize("failing", ["Dealing", "Auditing", "Drawing"])
def test_an_error_in_progress_is_the_callers_own(failing):
    def progress(stage, done, total):
        if stage == failing:
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        deckgen.build(deckgen.Options(count=2), progress=progress)


def test_any_mapping_or_sequence_is_taken():
    options = deckgen.Options(colour=MappingProxyType({"red": "#c12"}), deck=UserList(["tip"]))
    assert (options.colour, options.deck) == (("red=#cc1122",), ("tip",))


def test_card_stock_and_plain_paper_are_one_range_each(cli):
    flags = ["--deck", "9-equal", "--count", 4, "--set", "A-C", "--box", "--answers"]
    ran = cli("build", *flags, "-o", "a.pdf")
    pages = texts("a.pdf")
    kinds = [
        "plain" if re.search(r"answers, page|leaflet for the box", page) else "card"
        for page in pages
        if page
    ]
    assert kinds == sorted(kinds)
    first = 1 + next(index for index, page in enumerate(pages) if "answers, page" in page)
    assert (
        f"card stock for pages 1-{first - 1}, and plain paper for pages {first}-{len(pages)}."
        in ran.out
    )
    assert f"From page {first} on, use plain paper" in pages[0]


def test_the_steps_name_the_right_pages_when_naming_them_lengthens_the_rules(make):
    wordy = "Stop at page {page}. " + "The rest is for those who want a box. " * 20
    Path("a.toml").write_text(f"printing.optional = {json.dumps(wordy)}")
    made = make(deck="9-equal", count=2, box=True, paper="a5", layout="fronts", text="a.toml")
    pages = texts(made.pdf)
    box, leaflet = (
        next(number for number, page in enumerate(pages, 1) if words in page)
        for words in ("glue the tab", "leaflet for the box")
    )
    assert f"Stop at page {box}." in pages[0]
    assert f"From page {leaflet} on" in pages[0]


def test_a_leaflet_goes_on_plain_paper_without_an_answer_key_too(cli):
    ran = cli("build", "--deck", "9-equal", "--count", 4, "--box", "-o", "a.pdf")
    pages = texts("a.pdf")
    first = 1 + next(index for index, page in enumerate(pages) if "leaflet for the box" in page)
    assert f"card stock for pages 1-{first - 1}, and plain paper for page" in ran.out
    assert f"From page {first} on, use plain paper" in pages[0]
