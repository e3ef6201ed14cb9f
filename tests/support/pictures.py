"""Small pictures to use as logos and backs, and how to recognise them in print."""

import base64
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from tests.support.pages import where

RED, BLUE, WHITE = "#cc0000", "#0000cc", "#ffffff"


ELL = '<path d="M0 0H15V25H35V40H0Z" %s/><circle cx="50" cy="10" r="10" fill="#00c"/>'


def svg(body, size='viewBox="0 0 60 40"', before=""):
    Path("a.svg").write_text(f'{before}<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>')
    return "a.svg"


def ell(ground="#ffffff00", colour=RED, dot=BLUE):
    """An L that touches the top left corner, and a dot to its upper right."""
    image = Image.new("RGBA", (600, 400), ground)
    draw = ImageDraw.Draw(image)
    draw.polygon([(0, 0), (150, 0), (150, 250), (350, 250), (350, 400), (0, 400)], colour)
    draw.ellipse((400, 0, 600, 200), dot)
    return image


def assert_upright_ell(image, colour=RED, dot=BLUE):
    letter, disc = (
        ndimage.binary_opening(where(image, each, 10), iterations=3) for each in (colour, dot)
    )
    assert letter.sum() / disc.sum() == pytest.approx(800 / 314, rel=0.15)
    (letter_y, letter_x), (disc_y, disc_x) = map(ndimage.center_of_mass, (letter, disc))
    assert disc_x - letter_x == pytest.approx(2.5 * (letter_y - disc_y), rel=0.2)
    assert disc_x > letter_x + 100


def embedded(data):
    address = f"data:image/png;base64,{base64.b64encode(data).decode()}"
    return f'<image width="60" height="40" href="{address}"/>'


MARK = "#e010c0"


LOGO = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 6">
<path d="M0 0H9L2 6z" fill="{MARK}"/></svg>""".encode()


def blank_png(width, height):
    saved = BytesIO()
    Image.new("1", (width, height)).save(saved, "PNG")
    return saved.getvalue()
