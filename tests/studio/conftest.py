import os
import re

import pytest
from playwright.sync_api import expect

from tests.support.studio import BROWSER, command_shows, running_browser, running_studio

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not BROWSER and not os.environ.get("CI"):
        pytest.skip("these tests need Chromium on the PATH")
    with running_browser() as browser:
        yield browser


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("studio"))
        with running_studio() as address:
            yield address


def is_trouble(message):
    """A refused download and a stopped studio are logged by the browser, and told by the page."""
    return message.type == "error" and not re.search("status of 400|net::ERR_", message.text)


@pytest.fixture
def page(browser, address):
    """Every test also holds that the console stays clean and nothing comes from elsewhere."""
    trouble = []
    with browser.new_page(viewport={"width": 1366, "height": 657}, locale="en-GB") as page:
        page.on("console", lambda message: is_trouble(message) and trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on(
            "request", lambda request: "//127.0.0.1:" in request.url or trouble.append(request.url)
        )
        page.goto(address)
        command_shows(page, "deckgen build")
        yield page
    assert not trouble
