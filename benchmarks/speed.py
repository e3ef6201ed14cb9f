"""Measures whole processes, interleaved in one run, and prints the table of docs/performance.md.

The last commit and the peer, protograf, are each installed into a scratch environment.
Needs a Unix, the test extra and Chromium.
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import islice, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

PEER = "protograf"
# deckgen collects garbage less often than Python does by itself, so every process starts so.
LIKE_DECKGEN = "import atexit, gc; gc.set_threshold(100_000); atexit.register(gc.freeze)\n"
RUN_SCRIPT = "import runpy, sys; del sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')"
RUN_DECKGEN = "from deckgen.cli import main; main()"
FLOOR = """import click, shapely
from reportlab.pdfgen.canvas import Canvas
canvas = Canvas("blank.pdf"); canvas.showPage(); canvas.save()"""
EXPERT_SETS = ["build", "--set=A-G", "--card=round", "--arrangement=scatter", "--difficulty=expert"]
EXPERT_SUMS = ["worksheet", "--deck=stop", "--difficulty=expert", "--copies=28"]
COMPARED = ("build", "expert sets", "images", "tts", "expert Stop worksheets")
# Smooth shapes with a camera's grain, which is what makes a photograph slow to read and to store.
PHOTOGRAPH = """import sys, pillow_heif
from PIL import Image
pillow_heif.register_heif_opener()
size = (4000, 3000) if sys.argv[1].startswith("12") else (8000, 6000)
shapes = [Image.effect_noise((80, 60), 90).resize(size, Image.BICUBIC) for _ in "RGB"]
grain = 0.02 if sys.argv[1].endswith("png") else 0.2  # With more, the PNG would pass 100 MB.
bands = [Image.blend(band, Image.effect_noise(size, 40), grain) for band in shapes]
quick = {"compress_level": 1, "enc_params": {"preset": "ultrafast"}}
quality = 50 if sys.argv[1].endswith("heic") else 92
Image.merge("RGB", bands).save(sys.argv[1], quality=quality, **quick)"""
PHOTOGRAPHS = ("12.jpg", "48.jpg", "48.png", "48.heic")  # Megapixels.
# From the input event until the frame with the new pictures has been painted.
TIME_A_CHANGE = """([selector, value]) => new Promise((done) => {
  const field = document.querySelector(selector), start = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  }).observe(document.querySelector('#pictures'), { childList: true });
  field.value = value;
  field.dispatchEvent(new Event('input', { bubbles: true }));
})"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    mebibytes: float


def measure(command):
    # Everyone gets one BLAS thread. deckgen sets that itself, and it would flatter the ratios.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # pip compiles what it installs.
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{command} failed")
    resident = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, resident)


def installed(name, *requirements):
    """The `bin` folder of a new environment, which holds nothing else that could slow a start."""
    subprocess.run([sys.executable, "-m", "venv", name], check=True)
    subprocess.run([f"{name}/bin/pip", "install", "--quiet", *requirements], check=True)
    return Path(name, "bin")


def class_of(size):
    """The name of a class list, in which the levels take turns."""
    levels = ("easy", "normal", "hard", "expert")
    names = ("".join(each).title() for each in product("bdklmnrst", "aeiou", "lmnrs", "aeo"))
    rows = (f"{name},{levels[number % 4]}\n" for number, name in enumerate(islice(names, size)))
    Path(f"{size}.csv").write_text("Name,Level\n" + "".join(rows))
    return f"{size}.csv"


def photograph(name):
    """Another process makes it, to keep this one small."""
    subprocess.run([sys.executable, "-c", PHOTOGRAPH, name], check=True)
    return name


def studio_milliseconds(pythons):
    """How long each kind of change takes to show. The studios take turns at a colour change."""
    # Imported late, since the peak memory of a child process is never less than its parent's.
    from tests.support.studio import running_browser, running_studio, settled

    def timed(page, field, value):
        settled(page)
        milliseconds = page.evaluate(TIME_A_CHANGE, [field, value])
        settled(page)
        return milliseconds

    with ExitStack() as running:
        browser, pages, times = running.enter_context(running_browser()), {}, {}
        for name, python in pythons.items():  # Today's comes last.
            address = running.enter_context(running_studio(python=python))
            pages[name] = page = browser.new_page(viewport={"width": 1400, "height": 950})
            page.goto(address)
        for step, name in product(range(30), pages):
            change = timed(pages[name], "[data-role=red] .value", f"#{180 + 2 * step:02x}0a12")
            times.setdefault(f"a colour, {name}", []).append(change)
        for number, sets in product(range(5), ("A", "A-G")):
            # The page starts with no set, so that nothing is dealt before the clock runs.
            page.goto(f"{address}?arrangement=scatter&seed={sets}{number}&set=none")
            times.setdefault(f"scattered sets {sets}", []).append(timed(page, "#set", sets))
        return times


def spread(values, digits=2):
    return f"{median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def report(costs, studio):
    def ratio(one, other, measure):
        return median(getattr(each, measure) for each in costs[one]) / median(
            getattr(each, measure) for each in costs[other]
        )

    click.echo("| Process | CPU, s | Wall, s | Peak, MiB |\n| --- | --- | --- | --- |")
    for name, runs in costs.items():
        cpu, wall, memory = zip(*runs, strict=True)
        click.echo(f"| {name} | {spread(cpu)} | {spread(wall)} | {max(memory):.0f} |")
    for one, other, measure in (
        ("build", "floor", "cpu"),
        ("protograf", "build", "cpu"),
        ("fish", "build", "cpu"),
        ("scatter", "build", "cpu"),
        *((name, "build", "cpu") for name in PHOTOGRAPHS),
        *((name, f"earlier {name}", "cpu") for name in COMPARED),
        ("10,000 cards", "1,000 cards", "cpu"),
        ("20 sets", "2 sets", "cpu"),
        ("280 worksheets", "28 worksheets", "cpu"),
    ):
        if other in costs:
            click.echo(f"{one} against {other}, {measure}: {ratio(one, other, measure):.2f}x")
    pictures = sum(path.stat().st_size for path in Path("images").glob("*.png"))
    click.echo(f"images: {pictures / 1e6:.1f} MB")
    subprocess.run(["peer/bin/pip", "show", PEER], check=True)
    for name in ("output/point-up.pdf", "fish.pdf", "12.jpg.pdf", "peer.pdf"):
        click.echo(f"{name}: {Path(name).stat().st_size / 1000:.0f} kB")
    for change, times in studio.items():
        click.echo(f"Studio, from {change} to the first pictures: {spread(times, 0)} ms")
    click.echo(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")


@click.command(help=__doc__)
@click.option("--rounds", default=5, help="Measured runs of each process.")
@click.option("--keep", type=click.Path(file_okay=False), help="Work here, to look at the PDFs.")
@click.option("--against", metavar="COMMIT", help="Also time the main rows at that commit.")
def main(rounds, keep, against):
    with tempfile.TemporaryDirectory() as scratch:
        Path(keep or scratch).mkdir(exist_ok=True)
        os.chdir(keep or scratch)
        now = installed("now", f"git+file://{ROOT}", "pillow-heif")
        deckgen = [now / "python", "-c", LIKE_DECKGEN + RUN_DECKGEN]
        many = [*deckgen, "build", "--deck", "16-varied", "--count"]
        commands = {
            "floor": [now / "python", "-c", LIKE_DECKGEN + FLOOR],
            "build": [*deckgen, "build"],
            "protograf": [
                installed("peer", PEER) / "python",
                "-c",
                LIKE_DECKGEN + RUN_SCRIPT,
                str(ROOT / "benchmarks" / "peer.py"),
                "output/point-up.json",
            ],
            "1,000 cards": [*many, "1000"],
            "10,000 cards": [*many, "10000"],
            "10,000 in place of others": [*many, "10000", "--seed", "random", "-o", "many.pdf"],
            "scatter": [*deckgen, "build", "--arrangement", "scatter"],
            "fish": [*deckgen, "build", "--figure", "fish", "-o", "fish.pdf"],
            "expert sets": [*deckgen, *EXPERT_SETS],
            **{
                name: [*deckgen, "build", "--back-picture", photograph(name), "-o", f"{name}.pdf"]
                for name in PHOTOGRAPHS
            },
            "2 sets": [*deckgen, "build", "--set", "A-B"],
            "20 sets": [*deckgen, "build", "--set", "A-T"],
            "28 worksheets": [*deckgen, "worksheet", "--class-list", class_of(28)],
            "280 worksheets": [*deckgen, "worksheet", "--class-list", class_of(280)],
            "images": [*deckgen, "export", "images", "-o", "images"],
            "tts": [*deckgen, "export", "tts", "-o", "tts"],
            "expert Stop worksheets": [*deckgen, *EXPERT_SUMS],
            "--help": [*deckgen, "--help"],
        }
        pythons = {"now": now / "python"}
        if against:
            earlier = installed("earlier", f"git+file://{ROOT}@{against}") / "python"
            pythons = {"earlier": earlier, **pythons}
            for name in COMPARED:
                folder = f"earlier-{name}"  # Neither side replaces the other's files.
                commands[f"earlier {name}"] = [earlier, *commands[name][1:], "-o", folder]
        costs = {name: [] for name in commands}
        # Small differences drown in noise, so the rows that are compared run often, side by side.
        pairs = [each for name in COMPARED[1:] for each in (name, f"earlier {name}") if against]
        short = [name for name in ("floor", "build", "fish", "earlier build") if name in commands]
        once = [name for name in commands if name not in (*pairs, *short)]
        for round_number in range(rounds + 1):
            for name in [*short, *once, *pairs * 4, *short * 9]:  # The peer draws the build's deck.
                cost = measure(commands[name])
                if round_number:  # The first round compiles bytecode and warms the disk cache.
                    costs[name].append(cost)
        report(costs, studio_milliseconds(pythons))


if __name__ == "__main__":
    main()
