"""A real studio on the loopback address, and a real browser."""

import base64
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import numpy
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.pages import where

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)


@contextmanager
def running_studio(*flags):
    """Yields the address. Ctrl-C must then end the studio cleanly."""
    command = [sys.executable, "-m", "deckgen", "studio", "--no-browser", "--port", "0", *flags]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background jobs inherit a deaf ear for Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield next(
                match[0] for line in process.stdout if (match := re.search(r"http://\S+", line))
            )
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 0)


@contextmanager
def running_browser():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=BROWSER) as browser,
    ):
        yield browser


def command_shows(page, text):
    expect(page.locator("#command")).to_contain_text(text)


def picture(page, index=0):
    source = page.locator("#pictures img").nth(index).get_attribute("src")
    return numpy.array(Image.open(BytesIO(base64.b64decode(source.partition(",")[2]))))


def shows(page, colour):
    return where(picture(page), colour, 1).mean() > 0.01


def press(page, name):
    page.get_by_role("button", name=name).click()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    download.value.save_as(download.value.suggested_filename)
    return Path(download.value.suggested_filename)
