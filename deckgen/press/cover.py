"""What a game puts on its box."""

from typing import NamedTuple

from deckgen.press.blocks import Picture


class Cover(NamedTuple):
    """What a box shows. Beside a user's title, `name` still tells the boxes apart.

    The narrow sides are in `colour`, and carry the `frieze`, a row of small pictures.
    """

    name: str
    title: str
    facts: str
    small_print: str
    colour: str
    front: Picture
    back: Picture
    frieze: Picture
