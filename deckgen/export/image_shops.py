"""What print shops ask of uploaded images. It is second-hand, from other projects' files."""

from collections.abc import Mapping
from typing import NamedTuple

DPI = 300
DPI_RANGE = (36, 1200)


class Product(NamedTuple):
    name: str
    most_cards: int | None = None


class Shop(NamedTuple):
    """`bleed` is in pixels at 300 dpi. Both shops' safe lines lie outside deckgen's own."""

    title: str
    bleed: float
    products: Mapping[str, Product]
    front: str
    back: str
    advice: str


SHOPS = {
    "makeplayingcards": Shop(
        "MakePlayingCards",
        36,
        {
            "poker": Product("Blank Poker Cards", 612),
            "bridge": Product("Blank Bridge Cards", 612),
            "square": Product("the 2.5 in square cards", 240),
            "round": Product("the 3.5 in round cards"),
            "tarot": Product("the 2.75 x 4.75 in tarot cards"),
            "mini": Product("the 1.75 x 2.5 in mini cards"),
        },
        "front-{number}-{id}.png",
        "back-{number}-{id}.png",
        "Choose a different image for each back, and place fronts and backs in number order.",
    ),
    "thegamecrafter": Shop(
        "The Game Crafter",
        37.5,
        {
            "poker": Product("the Poker Deck"),
            "bridge": Product("the Bridge Deck"),
            "square": Product("the Small Square Deck (not the Square Deck)"),
            "round": Product("the Circle Deck"),
            "tarot": Product("the Tarot Deck"),
            "mini": Product("the Mini Deck"),
        },
        "{id}[face].png",
        "{id}[back].png",
        "Upload them together; [face] and [back] pair them up.",
    ),
}
