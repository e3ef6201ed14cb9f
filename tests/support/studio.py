"""A real studio on the loopback address, and a real browser."""

import base64
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import numpy
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.pages import where

# The shell is Chromium without its windows, and runs these tests in half the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
BROWSER = next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def running_studio(*flags, folder=None, python=sys.executable):
    """Yields the address. Ctrl-C must then end the studio cleanly."""
    command = [python, "-m", "deckgen", "studio", "--no-browser", "--port", "0", *flags]
    with subprocess.Popen(
        command,
        cwd=folder,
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
        said = process.stderr.read()
        assert (said, process.wait()) == ("", 0), said


@contextmanager
def running_browser():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=BROWSER, args=["--disable-gpu"]) as browser,
    ):
        yield browser


def command_shows(page, text):
    expect(page.locator("#command")).to_contain_text(text)
    settled(page)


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


def settled(page):
    """Waits until the page has done all that it was asked, and has written its address."""
    page.evaluate(
        """async () => {
            const state = await import("/static/state.js");
            const busy = () => document.querySelector("main").ariaBusy === "true";
            const written = () => `${new URLSearchParams(location.search)}` === state.query();
            for (let waited = 0; busy() || !written(); waited++) {
                if (waited > 6000) throw new Error("The page never settled.");
                await new Promise((later) => setTimeout(later, 10));
            }
        }"""
    )


def unfold(page, *summaries):
    for summary in summaries:
        fold = page.locator("details").filter(has=page.locator("> summary", has_text=summary))
        fold.evaluate("(fold) => (fold.open = true)")


def choose(page, product):
    page.locator("#make").get_by_text(product, exact=True).click()
    settled(page)


def drop(page, selector, name, data, **others):
    """Drops a file, and any others by their names, as from a file manager."""
    page.locator(selector).evaluate(
        """(target, files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of files) {
                const bytes = Uint8Array.from(atob(text), (each) => each.charCodeAt());
                dataTransfer.items.add(new File([bytes], name));
            }
            const how = { dataTransfer, bubbles: true, cancelable: true };
            target.dispatchEvent(new DragEvent("drop", how));
        }""",
        [[key, base64.b64encode(each).decode()] for key, each in {name: data, **others}.items()],
    )


def run_command(page, cli, line=0):
    """What the page's own command writes."""
    settled(page)
    command = page.text_content("#command").splitlines()[line]
    cli(*shlex.split(command)[1:], "-o", "by-command.pdf")
    return Path("by-command.pdf").read_bytes()


def port_of(address):
    return str(urlsplit(address).port)


def unzipped(path):
    with ZipFile(path) as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
