"""Turns a whole picture into the four inks, through a table of sample colours."""

from collections.abc import Callable, Sequence
from itertools import product

import numpy
from numpy.typing import NDArray
from PIL import Image, ImageChops
from PIL.ImageFilter import Color3DLUT

from deckgen.palette.process import proof
from deckgen.palette.tones import channels

Shares = NDArray[numpy.float64]  # A row for each colour, with channels from 0 to 1.

_SAMPLES = 17  # Of each channel.
_SWEEPS = 40
_BLACK_FROM = 0.2  # Paler colours take no black, which would dirty them.
_FLAT_SHARE = 0.01  # A colour that covers this much of a picture is separated on its own.


def separated(
    image: Image.Image,
    inks_for: Callable[[Shares], Shares],
    exactly: Callable[[str], Sequence[float]],
    limit: float,
) -> Image.Image:
    """Its flat colours get `exactly` the inks that they have elsewhere, so that no seam shows."""
    levels = numpy.linspace(0, 1, _SAMPLES)
    blue, green, red = numpy.meshgrid(levels, levels, levels, indexing="ij")
    inks = inks_for(numpy.stack((red, green, blue), axis=-1).reshape(-1, 3))
    # A little under the limit, since each ink is then rounded.
    room = (limit - 0.01 - inks[:, 3]) / numpy.maximum(inks[:, :3].sum(axis=1), 1e-9)
    inks[:, :3] *= numpy.minimum(room, 1)[:, None]
    result = image.filter(
        Color3DLUT(_SAMPLES, inks.ravel().tolist(), channels=4, target_mode="CMYK")
    )
    pixels = image.width * image.height
    for count, colour in image.getcolors(pixels // 4) or []:
        if count > _FLAT_SHARE * pixels:
            off = ImageChops.difference(image, Image.new("RGB", image.size, colour))
            mask = (
                off.point(lambda level: 255 * bool(level))
                .convert("L")
                .point(lambda level: 255 * (not level))
            )
            flat = tuple(int(255 * share + 0.01) for share in exactly(f"#{bytes(colour).hex()}"))  # type: ignore[arg-type]
            result.paste(flat, mask=mask)
    return result


def by_the_model(colours: Shares) -> Shares:
    """The inks whose proof comes nearest. The model is linear in each, solved in turn."""
    corners = [[100 * (corner >> ink & 1) for ink in (2, 1, 0)] for corner in range(8)]
    solids = numpy.array([channels(proof((*corner, 0))) for corner in corners]).reshape(2, 2, 2, 3)
    darkness = 1 - numpy.array(channels(proof((0, 0, 0, 100))))
    black = numpy.clip(
        (1 - colours.max(axis=1) - _BLACK_FROM) / (darkness.min() - _BLACK_FROM), 0, 1
    )
    shade = 1 - black[:, None] * darkness

    def look(inks: Shares) -> Shares:
        cyan, magenta, yellow = (numpy.stack((1 - ink, ink), axis=1) for ink in inks.T)
        mixed = numpy.einsum("nc,nm,ny,cmyr->nr", cyan, magenta, yellow, solids, optimize=True)
        return numpy.asarray(shade * mixed)

    inks = 1 - colours
    for _, ink in product(range(_SWEEPS), range(3)):
        inks[:, ink] = 0
        bare = look(inks)
        inks[:, ink] = 1
        change = look(inks) - bare
        best = ((colours - bare) * change).sum(axis=1) / (change * change).sum(axis=1)
        inks[:, ink] = numpy.clip(best, 0, 1)
    return numpy.column_stack((inks, black))
