"""Compares deckgen on Windows with deckgen on Linux. `.ci/windows` sets up both and runs this."""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image

WINDOWS_PYTHON, SCRATCH = sys.argv[1], Path(sys.argv[2])
PYTHONS = {"linux": [sys.executable], "windows": ["wine", WINDOWS_PYTHON]}
SMALL = "--deck 9-equal --count 2 --no-rules"
COMMANDS = [
    "build --deck all --box --answers -o all.pdf",
    "build --deck 16-varied --arrangement scatter --count 12 --lang de --palette soft",
    "build --deck tip --lang hu --font font.ttf --logo logó.png --title 'Őszi kör' -o ősz/tűz.pdf",
    "build --from all.pdf --only 9E-01,9E-02 -o reprint.pdf",
    "build --from ősz/tűz.json -o again.pdf",
    f"build {SMALL} -o twice.pdf",
    f"build {SMALL} -o twice.pdf --seed *",
    "check all.pdf",
    "check ősz/tűz.json",
    "worksheet --copies 2 --answers",
    "slides --puzzles 3",
    "calibrate",
    "init edition",
    "palette new mine",
    "palette preview",
    "export shop --deck 9-equal --count 2 --box",
    f"export images {SMALL} -o png",
    f"export images {SMALL} --format svg -o svg",
    f"export images {SMALL} --for makeplayingcards -o makeplayingcards",
    "export tts --deck 9-equal --count 2 --base-url https://example.org/cards",
    f"export cut {SMALL} -o cut-svg",
    f"export cut {SMALL} --format dxf -o cut-dxf",
]
DOWNLOADS = ["pdf?deck=tip", "deck?deck=tip", "edition?deck=tip", "export?deck=tip&export=cut"]


def start(system, *arguments):
    """Start that system's Python. Under Wine it starts only if its streams are pipes."""
    return subprocess.Popen(
        [*PYTHONS[system], *arguments],
        cwd=SCRATCH / system,
        env=os.environ | {"PYTHONPATH": os.path.relpath(SCRATCH / "package", SCRATCH / system)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="cp1252" if system == "windows" else "utf-8",
        errors="replace",
    )


@contextmanager
def running(system, *arguments):
    with start(system, *arguments) as process:
        try:
            yield process
        finally:
            process.kill()


def deckgen(system, command, status=0):
    """Run a command, which must exit with `status`, and return what it printed."""
    with running(system, "-m", "deckgen", *shlex.split(command)) as process:
        output, _ = process.communicate(timeout=600)
    assert process.returncode == status, f"{command} gave {process.returncode}: {output}"
    return output


def get(port, route):
    """Return the type and the body of the studio's answer."""
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("GET", route)
    with connection.getresponse() as response:
        assert response.status == 200, f"{route} gave {response.status}"
        return response.headers.get_content_type(), response.read()


def make_files(system):
    """Run the commands and the studio, and return every file that they made."""
    folder = SCRATCH / system
    shutil.copy(files("font_fredoka_one") / "files/FredokaOne-Regular.ttf", folder / "font.ttf")
    Image.radial_gradient("L").save(folder / "logó.png")
    for command in COMMANDS:
        deckgen(system, command)
    paths = [path for path in folder.rglob("*") if path.is_file()]
    made = {str(path.relative_to(folder)): path.read_bytes() for path in paths}
    with running(system, "-m", "deckgen", "studio", "--no-browser", "--port", "0") as studio:
        greeting = studio.stdout.readline()
        assert greeting.startswith("The studio is at http://127.0.0.1:"), greeting
        port = urlsplit(greeting.split()[4]).port
        assert get(port, "/")[0] == "text/html"
        assert get(port, "/static/studio.js")[0] == "text/javascript"
        preview = json.loads(get(port, "/api/preview?deck=tip")[1])
        assert preview["pictures"]
        made["/api/preview"] = json.dumps(preview["pictures"]).encode()
        return made | {route: get(port, f"/download/{route}")[1] for route in DOWNLOADS}


def check_same_bytes():
    with ThreadPoolExecutor() as pool:
        linux, windows = pool.map(make_files, PYTHONS)
    different = [name for name in sorted(linux | windows) if linux.get(name) != windows.get(name)]
    print(f"Compared {len(linux)} files.")
    assert not different, f"These differ: {', '.join(different)}"


def expect_error(command, words):
    output = deckgen("windows", command, status=2)
    assert words in output, f"{command} said: {output}"


def check_reserved_names():
    expect_error(f"build {SMALL} -o q?.pdf", "Windows allows no '?'")
    expect_error(f"build {SMALL} -o ab:c.pdf", "Windows allows no ':'")
    expect_error(f"build {SMALL} -o con.pdf", "Windows reserves CON")
    expect_error(f"export cut {SMALL} -o aux/cut", "Windows reserves AUX")


def check_long_name():
    expect_error(f"build {SMALL} -o {'a' * 300}.pdf", "too long")


def check_file_in_the_way():
    (SCRATCH / "windows/file").touch()
    expect_error(f"build {SMALL} -o file/a.pdf", "file is not a folder")
    expect_error(f"build {SMALL} -o file/folder/a.pdf", "file is not a folder")


def check_open_pdf():
    deckgen("windows", f"build {SMALL} -o open/a.pdf")
    folder = SCRATCH / "windows/open"
    before = {path: path.read_bytes() for path in folder.iterdir()}
    script = "file = open('open/a.pdf'); print(flush=True); input()"
    with running("windows", "-c", script) as viewer:
        viewer.stdout.readline()
        expect_error(f"build {SMALL} -o open/a.pdf --paper letter", "a.pdf, because it is open")
    assert set(folder.iterdir()) == before.keys()
    assert all(path.read_bytes() == data for path, data in before.items())


def check_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        expect_error(f"studio --no-browser --port {port}", "another program uses it")


def check_killed_export():
    folder = SCRATCH / "windows/killed"
    with running("windows", "-m", "deckgen", "export", "images", "-o", "killed") as export:
        while not list(folder.glob(".deckgen-tmp-*/*")):
            assert export.poll() is None
            time.sleep(0.01)
    deckgen("windows", f"export cut {SMALL} -o killed")
    # The killed export's scratch folder stays until it is old.
    hidden = sorted(path.name.rstrip("0123456789abcdef") for path in folder.glob(".*"))
    assert hidden == [".deckgen-export", ".deckgen-tmp-"], hidden


def check_exports_at_once():
    commands = [f"export images {SMALL} -o shared --seed {seed}" for seed in "abc"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(deckgen, ["windows"] * 3, commands))
    folder = SCRATCH / "windows/shared"
    seeds = [json.loads(path.read_bytes())["seed"] for path in folder.rglob("*.json")]
    assert sorted(seeds) == ["a", "b", "c"], seeds
    hidden = [path.name for path in folder.glob(".*")]
    assert hidden == [".deckgen-export"], hidden


CHECKS = [
    check_same_bytes,
    check_reserved_names,
    check_long_name,
    check_file_in_the_way,
    check_open_pdf,
    check_busy_port,
    check_killed_export,
    check_exports_at_once,
]


def passes(check):
    try:
        check()
    except AssertionError as error:
        print(f"{check.__name__} FAILED. {error}", flush=True)
        return False
    print(f"{check.__name__} passed.", flush=True)
    return True


def main():
    for system in PYTHONS:
        (SCRATCH / system).mkdir()
    # Wine takes seconds to start and to stop, so one idle process keeps it up for all the others.
    with running("windows", "-c", "print(flush=True); input()") as idle:
        idle.stdout.readline()
        results = [passes(check) for check in CHECKS]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
