"""From screen colours to amounts of cyan, magenta, yellow and black, and back."""

from collections.abc import Iterator
from functools import cache
from io import BytesIO
from itertools import permutations
from pathlib import Path

import numpy
from PIL import Image, ImageCms

from deckgen.core.errors import DeckgenError, blame
from deckgen.core.reading import MEGABYTE, read_bytes
from deckgen.export.picture_separation import Shares, by_the_model
from deckgen.palette.process import proof
from deckgen.palette.tones import channels
from deckgen.palette.vision import distance, lightness_chroma_hue

INK_LIMIT = 240  # Per cent, all four inks together. DriveThruCards asks for no more.
LARGEST_PROFILE = 32 * MEGABYTE

Percents = tuple[int, ...]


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
        return by_the_model(colours)

    def _separate(self, colour: str) -> Percents:
        lightness, chroma, _ = lightness_chroma_hue(colour)
        # Greys and near-blacks take black ink alone, so that small text needs no registration.
        if lightness < 0.3 and chroma < 0.035:
            return (0, 0, 0, 100)
        if chroma < (0.035 if lightness < 0.4 else 0.01):
            tints = ((0, 0, 0, black) for black in range(101))
            return min(tints, key=lambda tint: distance(colour, self.proof(tint)))
        return self._coloured(colour)

    def _coloured(self, colour: str) -> Percents:
        return self._closest(
            colour, tuple(round(100 * (1 - value)) for value in (*channels(colour), 1))
        )

    def _closest(self, colour: str, start: Percents) -> Percents:
        """Walk downhill from `start`, within the ink limit. Each step gains, so the walk ends."""

        def miss(percents: Percents) -> float:
            # The small price on ink keeps pure colours free of specks of the other inks.
            return distance(colour, self.proof(percents)) + 0.02 * sum(percents)

        share = min(1, (INK_LIMIT - start[3]) / max(sum(start[:3]), 1))
        best: Percents = (*(int(ink * share) for ink in start[:3]), start[3])
        for step in (8, 4, 2, 1):
            while miss(nearer := min(_moves(best, step), key=miss)) < miss(best):
                best = nearer
        return best


class ProfiledInkModel(InkModel):
    """The shop's own press, as its ICC profile describes it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        with blame(place=str(path)):
            self.profile = read_bytes(path, LARGEST_PROFILE)
            try:
                press = ImageCms.ImageCmsProfile(BytesIO(self.profile))
                _require_cmyk_printer(press, self.profile)
                screen = ImageCms.createProfile("sRGB")
                how = (ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION)
                self._to_press = ImageCms.buildTransform(screen, press, "RGB", "CMYK", *how)
                self._to_screen = ImageCms.buildTransform(press, screen, "CMYK", "RGB", *how)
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

    def _coloured(self, colour: str) -> Percents:
        pixel = self._to_press.apply(Image.new("RGB", (1, 1), colour))
        percents = tuple(round(ink / 2.55) for ink in pixel.tobytes())
        return percents if sum(percents) <= INK_LIMIT else self._closest(colour, percents)


def _require_cmyk_printer(press: ImageCms.ImageCmsProfile, data: bytes) -> None:
    if int.from_bytes(data[:4]) > len(data):
        raise OSError("cut off")
    space = press.profile.xcolor_space.strip()
    if space != "CMYK" or press.profile.device_class != "prtr":
        raise DeckgenError(f"This {space} profile is not a CMYK press's. Ask the shop for theirs.")
    if press.profile.version >= 4:
        raise DeckgenError("PDF/X-1a cannot hold a version 4 profile. Ask the shop for version 2.")


def _moves(percents: Percents, step: int) -> Iterator[Percents]:
    """Staying put, more or less of one ink, or one ink traded for another."""
    for change in {
        (0, 0, 0, 0),
        *permutations((step, 0, 0, 0)),
        *permutations((-step, 0, 0, 0)),
        *permutations((step, -step, 0, 0)),
    }:
        moved = tuple(min(100, max(0, ink + by)) for ink, by in zip(percents, change, strict=True))
        if sum(moved) <= INK_LIMIT:
            yield moved
