"""Holds printed logos against Chromium's pictures of them.

It fetches the logos of the npm package devicon, or takes SVG files as arguments. It needs npm,
Chromium and the test dependencies.
"""

import base64
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from pathlib import Path
from shutil import which

import numpy
from PIL import Image, ImageFilter
from playwright.sync_api import sync_playwright
from pypdf import PdfReader
from pypdf.generic import ContentStream, StreamObject

import deckgen

COMPARED = 160  # Pixels along the longer side.
OFF = 40  # Levels of any one channel by which a pixel may differ.
MOST_OFF = 0.01  # The share of such pixels at which two pictures no longer agree.
SHOWN = 700
PAGE = f'<body style="margin:0"><img style="width:{SHOWN}px;height:{SHOWN}px;object-fit:contain">'
SHOW = """async (source) => {
    const image = document.querySelector("img");
    image.src = source;
    return image.decode().then(() => true, () => false);
}"""


def fetched(folder):
    subprocess.run(["npm", "pack", "--silent", "devicon"], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        archive.extractall(folder, filter="data")
    return sorted(folder.glob("package/icons/*/*-original.svg"))


def printed(logo):
    """The picture in a finished PDF, the colour of the plaque behind it, and any warnings."""
    with tempfile.TemporaryDirectory() as folder:
        options = {"deck": "tip", "only": "1", "layout": "backs", "output": folder}
        built = deckgen.build(deckgen.Options(logo=logo, **options))
        pdf = PdfReader(built.pdf)
        objects = (pdf.get_object(number) for number in pdf.xref[0])
        streams = [each for each in objects if isinstance(each, StreamObject)]
        (image,) = (each for each in streams if each.get("/Subtype") == "/Image")
        warned = any(logo.name in note for note in built.notes)
        return image.decode_as_image(), plaque_in(streams), warned


def plaque_in(streams):
    """The last colour that is set before the logo's own form is first drawn."""
    for form in (each for each in streams if each.get("/Subtype") == "/Form"):
        for operands, operator in ContentStream(form, None).operations:
            if operator == b"rg":
                colour = tuple(round(255 * float(value)) for value in operands)
            elif operator == b"Do":
                drawn = form["/Resources"]["/XObject"][operands[0]]
                if drawn["/Subtype"] == "/Image":
                    return colour
    raise AssertionError("no plaque")


def shown(page, logo):
    """Chromium's picture, cut down to what is drawn. None if it shows nothing."""
    if not page.evaluate(
        SHOW, f"data:image/svg+xml;base64,{base64.b64encode(logo.read_bytes()).decode()}"
    ):
        return None
    image = Image.open(BytesIO(page.screenshot(omit_background=True))).convert("RGBA")
    box = image.getchannel("A").getbbox()
    return box and image.crop(box)


def share_off(ours, theirs, plaque):
    if abs(ours.width / ours.height / (theirs.width / theirs.height) - 1) > 0.04:
        return 1
    flat = Image.new("RGB", theirs.size, plaque)
    flat.paste(theirs, mask=theirs.getchannel("A"))
    size = [max(1, round(side * COMPARED / max(ours.size))) for side in ours.size]
    one, other = (
        numpy.array(image.resize(size, Image.LANCZOS).filter(ImageFilter.BoxBlur(1)), int)
        for image in (ours, flat)
    )
    return (numpy.abs(one - other).max(axis=2) > OFF).mean()


def verdicts(logos):
    found = {}
    with sync_playwright() as playwright:
        program = which("chromium-headless-shell") or which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": SHOWN, "height": SHOWN})
        page.set_content(PAGE)
        for logo in logos:
            if not (theirs := shown(page, logo)):
                continue
            try:
                ours, plaque, warned = printed(logo)
            except deckgen.DeckgenError as error:
                found[logo] = f"is refused: {error}"
                continue
            share = share_off(ours, theirs, plaque)
            how = "with a warning" if warned else "in silence"
            found[logo] = f"differs in {share:.1%} of it, {how}" if share > MOST_OFF else ""
    return found


def main():
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(2) as pool:
        logos = list(map(Path, sys.argv[1:])) or fetched(Path(scratch))
        first, second = pool.map(verdicts, (logos[::2], logos[1::2]))
    found = first | second
    for logo in sorted(filter(found.get, found)):
        print(logo.name, found[logo])
    agree = list(found.values()).count("")
    print(f"{agree} of {len(found)} logos agree with Chromium: {agree / len(found):.1%}")
    return agree < 0.99 * len(found)


if __name__ == "__main__":
    sys.exit(main())
