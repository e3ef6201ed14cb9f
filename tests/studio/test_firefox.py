"""The main path in Firefox, driven by Mozilla's own Marionette."""

import json
import os
import shlex
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from marionette_driver import Wait
from marionette_driver.marionette import Marionette

pytestmark = pytest.mark.slow


FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.fixture
def firefox(tmp_path):
    if not FIREFOX and not os.environ.get("CI"):
        pytest.skip("this test needs Firefox on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    preferences = {
        "marionette.port": port,
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        "pdfjs.disabled": True,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
    }
    Path("profile").mkdir()
    lines = (
        f"user_pref({json.dumps(key)}, {json.dumps(value)});" for key, value in preferences.items()
    )
    Path("profile/user.js").write_text("\n".join(lines))
    command = [
        FIREFOX,
        "--headless",
        "--marionette",
        "--no-remote",
        "--profile",
        tmp_path / "profile",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            client = Marionette(port=port)
            client.start_session(timeout=90)
            yield client
            client.delete_session()
        finally:
            process.terminate()


def test_choose_recolour_and_download(address, firefox, cli):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def wait_for(words):
        Wait(firefox, timeout=60).until(
            lambda _: words in find("#command").get_property("textContent")
        )

    firefox.navigate(address)
    wait_for("deckgen build")
    find("[data-game=tip]").click()
    wait_for("--deck tip")
    find("[data-palette=soft]").click()
    wait_for("--palette soft")
    find("[data-when=once]").click()
    (pdf,) = Wait(firefox, timeout=60).until(
        lambda _: [path for path in Path().glob("*.pdf") if path.read_bytes().endswith(b"%%EOF\n")]
    )
    cli(*shlex.split(find("#command").get_property("textContent"))[1:], "-o", "again.pdf")
    assert pdf.read_bytes() == Path("again.pdf").read_bytes()
