"""What a game puts on its box."""

from typing import NamedTuple

from deckgen.press.blocks import Picture


class Cover(NamedTuple):
    """What a box shows. Beside a user's `title`, the game's `name` still tells the boxes apart.

    The box is in `colour`. `front` shows the cards, and `play` a moment of the game, which `about`
    explains. The narrow sides carry the `frieze`, a row of small pictures, and any set's `letter`.
    """

    name: str
    title: str
    facts: str
    about: str
    small_print: str
    colour: str
    front: Picture
    play: Picture
    frieze: Picture
    letter: str = ""
