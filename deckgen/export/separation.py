"""Separates colours and whole pictures into amounts of cyan, magenta, yellow and black."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from io import BytesIO
from itertools import permutations, product
from pathlib import Path

import numpy
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageCms
from PIL.ImageFilter import Color3DLUT

from deckgen.core.colours import proof, to_rgb
from deckgen.core.errors import DeckgenError, error_context
from deckgen.core.reading import MEGABYTE, read_bytes
from deckgen.palette.vision import distance, lightness_chroma_hue

Shares = NDArray[numpy.float64]  # A row for each colour, with channels from 0 to 1.

_SAMPLES = 17  # Of each channel.
_SWEEPS = 40
_BLACK_FROM = 0.2  # Paler colours take no black, which would dirty them.
_FLAT_SHARE = 0.01  # A colour that covers this much of a picture is separated on its own.

INK_LIMIT = 240  # Per cent, all four inks together. DriveThruCards asks for no more.
LARGEST_PROFILE = 32 * MEGABYTE

Percents = tuple[int, ...]


def to_cmyk(
    image: Image.Image,
    separate_many: Callable[[Shares], Shares],
    separate_flat: Callable[[str], Sequence[float]],
    limit: float,
) -> Image.Image:
    """Separate a picture. Flat colours get the inks that they have elsewhere, so no seam shows."""
    levels = numpy.linspace(0, 1, _SAMPLES)
    blue, green, red = numpy.meshgrid(levels, levels, levels, indexing="ij")
    inks = separate_many(numpy.stack((red, green, blue), axis=-1).reshape(-1, 3))
    # A little under the limit, since each ink is then rounded.
    room = (limit - 0.01 - inks[:, 3]) / numpy.maximum(inks[:, :3].sum(axis=1), 1e-9)
    inks[:, :3] *= numpy.minimum(room, 1)[:, None]
    result = image.filter(
        Color3DLUT(_SAMPLES, inks.ravel().tolist(), channels=4, target_mode="CMYK")
    )
    pixels = image.width * image.height
    for count, colour in image.getcolors(pixels // 4) or []:
        if count > _FLAT_SHARE * pixels:
            difference = ImageChops.difference(image, Image.new("RGB", image.size, colour))
            differs = difference.point(lambda level: 255 * bool(level)).convert("L")
            mask = differs.point(lambda level: 255 * (not level))
            shares = separate_flat(f"#{bytes(colour).hex()}")  # type: ignore[arg-type]
            result.paste(tuple(int(255 * share + 0.01) for share in shares), mask=mask)
    return result


def model_cmyk(colours: Shares) -> Shares:
    """Find the inks whose proof comes nearest. The model is linear in each, solved in turn."""
    corners = [[100 * (corner >> ink & 1) for ink in (2, 1, 0)] for corner in range(8)]
    solids = numpy.array([to_rgb(proof((*corner, 0))) for corner in corners]).reshape(2, 2, 2, 3)
    darkness = 1 - numpy.array(to_rgb(proof((0, 0, 0, 100))))
    black = numpy.clip(
        (1 - colours.max(axis=1) - _BLACK_FROM) / (darkness.min() - _BLACK_FROM), 0, 1
    )
    shade = 1 - black[:, None] * darkness

    def proof_many(inks: Shares) -> Shares:
        cyan, magenta, yellow = (numpy.stack((1 - ink, ink), axis=1) for ink in inks.T)
        mixed = numpy.einsum("nc,nm,ny,cmyr->nr", cyan, magenta, yellow, solids, optimize=True)
        return numpy.asarray(shade * mixed)

    inks = 1 - colours
    for _, ink in product(range(_SWEEPS), range(3)):
        inks[:, ink] = 0
        bare = proof_many(inks)
        inks[:, ink] = 1
        change = proof_many(inks) - bare
        best = ((colours - bare) * change).sum(axis=1) / (change * change).sum(axis=1)
        inks[:, ink] = numpy.clip(best, 0, 1)
    return numpy.column_stack((inks, black))


class InkModel:
    """A plain model of a coated-stock press, for when the shop gives no profile."""

    profile: bytes | None = None
    description = "SWOP (CGATS TR 001)"

    def __init__(self) -> None:
        self.separate = cache(self._separate)

    def as_printed(self, colour: str) -> str:
        return self.proof(self.separate(colour))

    def proof(self, percents: Percents) -> str:
        return proof(percents)

    def separate_many(self, colours: Shares) -> Shares:
        return model_cmyk(colours)

    def _separate(self, colour: str) -> Percents:
        lightness, chroma, _ = lightness_chroma_hue(colour)
        # Greys and near-blacks take black ink alone, so that small text needs no registration.
        if lightness < 0.3 and chroma < 0.035:
            return (0, 0, 0, 100)
        if chroma < (0.035 if lightness < 0.4 else 0.01):
            tints = ((0, 0, 0, black) for black in range(101))
            return min(tints, key=lambda tint: distance(colour, self.proof(tint)))
        return self._separate_chromatic(colour)

    def _separate_chromatic(self, colour: str) -> Percents:
        return self._closest(
            colour, tuple(round(100 * (1 - value)) for value in (*to_rgb(colour), 1))
        )

    def _closest(self, colour: str, start: Percents) -> Percents:
        """Walk downhill from `start`, within the ink limit. Each step gains, so the walk ends."""

        def cost(percents: Percents) -> float:
            # The small price on ink keeps pure colours free of specks of the other inks.
            return distance(colour, self.proof(percents)) + 0.02 * sum(percents)

        share = min(1, (INK_LIMIT - start[3]) / max(sum(start[:3]), 1))
        best: Percents = (*(int(ink * share) for ink in start[:3]), start[3])
        for step in (8, 4, 2, 1):
            while cost(nearer := min(_neighbours(best, step), key=cost)) < cost(best):
                best = nearer
        return best


class ProfiledInkModel(InkModel):
    """The shop's own press, as its ICC profile describes it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        with error_context(place=str(path)):
            self.profile = read_bytes(path, LARGEST_PROFILE)
            try:
                press = ImageCms.ImageCmsProfile(BytesIO(self.profile))
                _validate_profile(press, self.profile)
                screen = ImageCms.createProfile("sRGB")
                intent = (
                    ImageCms.Intent.RELATIVE_COLORIMETRIC,
                    ImageCms.Flags.BLACKPOINTCOMPENSATION,
                )
                self._to_press = ImageCms.buildTransform(screen, press, "RGB", "CMYK", *intent)
                self._to_screen = ImageCms.buildTransform(press, screen, "CMYK", "RGB", *intent)
            except (OSError, ValueError, ImageCms.PyCMSError):
                raise DeckgenError(
                    "This is not an ICC profile, or it is damaged. Download it from the shop again."
                ) from None
        self.description = press.profile.profile_description or "Custom"

    def proof(self, percents: Percents) -> str:
        pixel = Image.frombytes("CMYK", (1, 1), bytes(round(2.55 * ink) for ink in percents))
        return "#" + self._to_screen.apply(pixel).tobytes().hex()

    def separate_many(self, colours: Shares) -> Shares:
        row = Image.fromarray(numpy.rint(255 * colours)[None].astype("uint8"))
        inks: Shares = numpy.array(self._to_press.apply(row), float)[0] / 255
        return inks

    def _separate_chromatic(self, colour: str) -> Percents:
        pixel = self._to_press.apply(Image.new("RGB", (1, 1), colour))
        percents = tuple(round(ink / 2.55) for ink in pixel.tobytes())
        return percents if sum(percents) <= INK_LIMIT else self._closest(colour, percents)


def _validate_profile(press: ImageCms.ImageCmsProfile, data: bytes) -> None:
    if int.from_bytes(data[:4]) > len(data):
        raise OSError("cut off")
    space = press.profile.xcolor_space.strip()
    if space != "CMYK" or press.profile.device_class != "prtr":
        raise DeckgenError(f"This {space} profile is not a CMYK press's. Ask the shop for theirs.")
    if press.profile.version >= 4:
        raise DeckgenError("PDF/X-1a cannot hold a version 4 profile. Ask the shop for version 2.")


def _neighbours(percents: Percents, step: int) -> Iterator[Percents]:
    """Yield the same inks, more or less of one ink, and one ink traded for another."""
    for change in {
        (0, 0, 0, 0),
        *permutations((step, 0, 0, 0)),
        *permutations((-step, 0, 0, 0)),
        *permutations((step, -step, 0, 0)),
    }:
        moved = tuple(min(100, max(0, ink + by)) for ink, by in zip(percents, change, strict=True))
        if sum(moved) <= INK_LIMIT:
            yield moved
