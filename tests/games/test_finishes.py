"""The light finish, the task backs, and black and white."""

import json
import math
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import mean

import numpy
import pytest
from scipy import ndimage

from tests.support.pages import crop, sides, texts, where
from tests.support.player import find_circles


def ink(made, side):
    shares = defaultdict(list)
    for card, image in sides(made, side, 4):
        shares[card["deck"] if "number" in card else "point-up"].append(1 - image.mean() / 255)
    return {game: mean(values) for game, values in shares.items()}


@pytest.mark.slow
@pytest.mark.parametrize("palette", ["default", "contrast", "black-and-white"])
def test_light_is_the_default_at_home_and_saves_ink(make, palette):
    made = make(deck="9-equal,tip,stop", count=12, rules=False, tokens=0, palette=palette)
    assert max(ink(made, "back").values()) <= 0.22
    assert max(ink(made, "front")[game] for game in ("tip", "stop")) <= 0.14


def test_a_light_back_is_patterned_wherever_a_numeral_could_show(make):
    ((_, back),) = sides(make(deck="tip", count=1, rules=False, tokens=0), "back")
    for x, y in product(range(4, 56, 4), range(6, 80, 4)):
        assert not where(crop(back, x, y, 4.5, 4.5), "#ffffff").all()


def test_which_finish_is_used(make, cli):
    def ground(path):
        look = json.loads(Path(path).read_text())["look"]
        return look["finish"], look["backs"]["ground"]

    for kind, finish in (("images", "bold"), ("shop", "bold"), ("tts", "bold"), ("cut", "light")):
        cli("export", kind, "--count", 2, "-o", kind)
        assert ground(f"{kind}/deck.json")[0] == finish
    light = make(count=2).built.deck_file
    assert ground(light) == ("light", "#ffffff")
    assert ground(make(from_file=light, finish="bold").built.deck_file) == ("bold", "#1b2547")
    assert ground(make(from_file="shop/deck.json").built.deck_file) == ("bold", "#1b2547")
    assert ground(make(from_file="shop/deck.json", finish="light").built.deck_file)[1] == "#ffffff"
    assert ground(make(count=2, colour="back-ground=#123456").built.deck_file) == (
        "light",
        "#123456",
    )


@pytest.mark.slow
def test_black_and_white_survives_a_copier_on_the_smallest_circle(make):
    made = make(deck="16-varied", rules=False, palette="black-and-white")
    symbols = defaultdict(list)
    for card, image in sides(made, "front", 12):
        copied = ndimage.gaussian_filter(image.mean(axis=2), 1.5) < 128
        for circle, seen in zip(
            card["circles"], find_circles(image, made.record["palette"]), strict=True
        ):
            if circle["size"] < 0.6:
                x = round(seen.x - 0.53 * seen.radius * math.cos(seen.heading))
                y = round(seen.y - 0.53 * seen.radius * math.sin(seen.heading))
                symbols[circle["colour"]].append(copied[y - 13 : y + 14, x - 13 : x + 14])
    typical = {slot: numpy.mean(each, axis=0) for slot, each in symbols.items()}
    assert len(typical) == 5
    for slot, each in symbols.items():
        for symbol in each:
            assert min(typical, key=lambda other: numpy.abs(typical[other] - symbol).sum()) == slot


@pytest.mark.parametrize(("lang", "word"), [("en", "colour"), ("de", "Farbe"), ("hu", "szín")])
def test_black_and_white_rules_speak_of_symbols(make, lang, word):
    made = make(count=10, palette="black-and-white", lang=lang, answers=True, box=True)
    assert word not in " ".join(texts(made.pdf))
