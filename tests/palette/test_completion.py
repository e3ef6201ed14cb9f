"""The whole game follows the palette."""

import json
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

import deckgen
from deckgen.core.colours import SLOTS, mix
from deckgen.games.table import complete_palette
from deckgen.palette.check import check
from deckgen.palette.model import Palette
from deckgen.palette.native import built_in, built_in_names
from deckgen.palette.vision import distance, least_distance
from tests.support.pages import operations, pixels, sides, where
from tests.support.palettes import measure_print, random_playable
from tests.support.writers import ase

NORD = "#bf616a #ebcb8b #5e81ac #b48ead #a3be8c"
colours = st.binary(min_size=3, max_size=3).map(lambda levels: f"#{levels.hex()}")


def test_no_stock_colour_is_left_on_any_page(make):
    made = make(deck="all", count=21, palette=NORD, box=True, tokens=0)
    for page in range(1, made.built.pages + 1):
        image = pixels(made.pdf, page, 2)
        assert all(
            where(image, stock, 1).sum() < 20
            for stock in built_in("default").backs.values()
            if stock != "#ffffff"
        )
    backs = made.record["look"]["backs"]
    assert {backs[role] for role in ("none", "two", "tip", "stop")} <= set(NORD.split())


def assert_backs_stand_apart(palette):
    backs = complete_palette(palette).backs
    tasks = combinations([backs[task] for task in ("none", "two", "colour")], 2)
    assert min(least_distance(*pair) for pair in tasks) >= 10
    assert distance(backs["tip"], backs["none"]) >= 10


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(colours, min_size=5, max_size=5))
def test_derived_backs_stand_apart(values):
    palette = Palette(dict(zip(SLOTS, values, strict=True)))
    assume(not check(palette).faults)
    assert_backs_stand_apart(palette)


@pytest.mark.parametrize("name", built_in_names())
def test_built_in_backs_stand_apart(name):
    assert_backs_stand_apart(built_in(name))


def test_ink_is_used_where_it_can_be_read(make):
    made = make(deck="9-equal,tip", count=8, palette="dark", colour="ink=#d4af37", tokens=0)
    quiet = mix("#d4af37", built_in("dark")["background"], 0.3)
    for card, image in sides(made, "front", 16):
        assert where(image, "#d4af37" if card["deck"] == "tip" else quiet).sum() > 100
    assert "Any words on white paper use #" in " ".join(made.built.notes)
    assert (
        "Warning: the ink #ffee88 would be illegible"
        in make(count=2, colour="ink=#fe8").built.notes[0]
    )


def test_process_colours_keep_their_numbers_all_the_way_to_the_shop(make, cli):
    Path("a.ase").write_bytes(
        ase(
            [
                ("", b"CMYK", inks)
                for inks in (
                    (1, 0, 0, 0),
                    (1, 0, 1, 0),
                    (0, 0, 1, 0),
                    (0.6, 1, 0, 0.1),
                    (0, 1, 1, 0),
                )
            ]
        )
    )
    made = make(deck="9-equal", count=2, palette="a.ase", colour="red=cmyk(5 95 90 0)")
    assert distance(made.record["palette"]["green"], "#00a650") < 1
    cli("export", "shop", "--from", made.pdf, "-o", "out")
    with PdfReader("out/point-up-cards.pdf") as pdf:
        fills = {tuple(map(float, inks)) for operator, inks in operations(pdf) if operator == "k"}
    assert {(1, 0, 0, 0), (1, 0, 1, 0), (0.6, 1, 0, 0.1), (0.05, 0.95, 0.9, 0)} <= fills


def test_a_colour_over_a_grey_is_not_named_for_its_symbol():
    options = deckgen.Options(
        palette="black-and-white", colour=["red=#e8590c", "blue=#999"], count=4
    )
    names = deckgen.deal(options).colour_names
    assert (names["red"], names["blue"]) == ("orange", "cross")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_playable_palette_prints_well(seed):
    printed = measure_print(colour=random_playable(seed), finish=("light", "bold")[seed % 2])
    assert printed.between_backs >= 15 and printed.majority_from_others >= 10
    assert printed.text_contrast >= 3 and not printed.clear_colours_called_grey


@pytest.mark.parametrize(
    "options",
    [
        *({"palette": name} for name in ("default", "contrast", "dark", "soft")),
        {"palette": "#e07a5f #f2cc8f #3d405b #b56576 #81b29a", "finish": "bold"},
        {"colour": "purple=#1c1c1c"},
    ],
    ids=str,
)
def test_the_majority_is_none_of_the_five_and_the_task_backs_differ(options):
    printed = measure_print(**options)
    assert printed.between_backs >= 15 and printed.majority_from_others >= 10


def test_task_colours_of_ones_own_stand_with_a_warning_if_they_are_alike(make):
    made = make(count=3, colour=["back-none=#2a6fe0", "back-two=#2a70e0"])
    assert made.record["look"]["backs"]["two"] == "#2a70e0"
    assert "the backs for the tasks none and two" in " ".join(made.built.notes)


def test_a_record_without_a_majority_keeps_its_dark_one(make):
    made = make(deck="9-equal", count=3, rules=False)
    del made.record["look"]["majority"]
    made.built.deck_file.write_text(json.dumps(made.record))
    again = make(from_file=made.built.deck_file, rules=False)
    (back,) = (image for card, image in sides(again, "back") if card["task"] == "colour")
    assert where(back, made.record["look"]["dark"], 1).mean() > 0.1
