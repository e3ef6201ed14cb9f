"""Reads palettes, and keeps the notes beside each."""

import random
from io import BytesIO
from itertools import combinations
from typing import NamedTuple

from PIL import Image

import deckgen
from deckgen.core.colours import SLOTS
from deckgen.core.notes import Notes
from deckgen.palette import load
from deckgen.palette.check import check
from deckgen.palette.model import Palette
from deckgen.palette.vision import least_distance, lightness_chroma_hue
from tests.support.pages import letters, pixels


class Loaded(NamedTuple):
    palette: Palette
    notes: list[str]


def load_palette(source):
    notes = Notes()
    return Loaded(load.load_palette(source, notes), list(notes))


def read_palette(data, name=""):
    notes = Notes()
    return Loaded(load.read_palette(data, name, notes), list(notes))


def random_playable(seed):
    """Five colours and a background that the check does not refuse. One in four is a dark one."""
    rng = random.Random(seed)
    while True:
        colours = {slot: f"#{rng.randbytes(3).hex()}" for slot in SLOTS}
        colours["background"] = rng.choice(("#ffffff", "#ffffff", "#fdf6e3", "#16181f"))
        if not check(Palette(colours)).faults:
            return colours


class Printed(NamedTuple):
    """The least distances in CIEDE2000 to any vision, the least contrast of a letter, and names."""

    between_backs: float
    majority_from_others: float
    text_contrast: float
    clear_colours_called_grey: int


def measure_print(**options):
    deck = deckgen.deal(deckgen.Options(deck="9-equal,tip", count=3, box=True, tokens=0, **options))
    rims = {}
    for card in deck.cards[:3]:
        back = Image.open(BytesIO(deck.png(card.id, "back", dpi=254))).convert("RGB")
        rims[card.task] = f"#{bytes(back.getpixel((317 + 227, 317))).hex()}"
    five = deck._run.theme.palette.slot_colours
    pdf, contrasts = deck.pdf(), []
    for page in (1, 5, 7, 9, 11):  # The rules, both games' faces, and their boxes.
        image = pixels(pdf, page, 14)
        for character, size, box in letters(pdf, page):
            if character.isalpha() and size > 5.9:
                left, top, right, bottom = (round(14 * edge) for edge in box)
                levels = image[top - 1 : bottom + 2, left - 1 : right + 2] / 255
                area = ((levels + 0.055) / 1.055) ** 2.4 @ (0.2126, 0.7152, 0.0722)
                contrasts.append((area.max() + 0.05) / (area.min() + 0.05))
    greys = [
        slot
        for slot, name in deck.colour_names.items()
        if name.endswith(("grey", "black", "white")) and lightness_chroma_hue(five[slot])[1] > 0.04
    ]
    return Printed(
        min(least_distance(*pair) for pair in combinations(rims.values(), 2)),
        min(least_distance(rims["colour"], colour) for colour in five.values()),
        min(contrasts),
        len(greys),
    )
