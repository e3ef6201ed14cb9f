import re

import pytest
from playwright.sync_api import expect

from tests.support.studio import command_shows, running_studio

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    with running_studio(folder=tmp_path_factory.mktemp("studio")) as address:
        yield address


def is_trouble(message):
    """A refused download and a stopped studio are logged by the browser, and told by the page."""
    return message.type == "error" and not re.search("status of 400|net::ERR_", message.text)


@pytest.fixture(scope="session")
def profile(browser):
    """A new profile would double each test's time, so each test clears this one."""
    with browser.new_context(viewport={"width": 1366, "height": 657}, locale="en-GB") as profile:
        yield profile


@pytest.fixture
def window(profile):
    """Every test also holds that the console stays clean and nothing comes from elsewhere."""
    trouble = []
    with profile.new_page() as page:
        page.on("console", lambda message: is_trouble(message) and trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on(
            "request", lambda request: "//127.0.0.1:" in request.url or trouble.append(request.url)
        )
        yield page
        if page.url.startswith("http"):
            page.evaluate('async () => (await import("/static/keeping.js")).forgetAll()')
    profile.clear_cookies()
    assert not trouble


@pytest.fixture
def page(window, address):
    """The studio as it starts. A test that opens an address of its own takes the `window`."""
    window.goto(address)
    command_shows(window, "deckgen build")
    return window
