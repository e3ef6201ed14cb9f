import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy
import pytest
from PIL import Image

import deckgen
from deckgen.palette.native import built_in
from deckgen.palette.vision import VIEWS, simulate
from tests.support.pages import texts, where


def test_build_says_what_it_wrote_and_how_to_print(cli):
    ran = cli("BUILD", "--Deck", "16-VARIED", "--paper", "Letter")
    assert ran.err == ""
    assert all(
        words in ran.out
        for words in ("16-varied.pdf", "16-varied.json", "20 cards", "long edge", "100 %")
    )


def test_decks_and_version(cli):
    listed = {line.split()[0]: int(line.split()[1]) for line in cli("decks").out.splitlines()}
    assert (listed["point-up"], listed["all"], listed["tip"], listed["stop"]) == (100, 210, 50, 60)
    assert deckgen.__version__ in cli("--version").out


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("build --deck 16-vared", "Did you mean '16-varied'"),
        ("build --count 0", "1 to 20000"),
        ("build --count 20001", "1 to 20000"),
        ("build --deck tip --deck stop --count 20000", "one by one"),
        ("build --card 300x400", "no room"),
        ("build --card 0x5", "not a size"),
        ("build --bleed -1", "negative"),
        ("build --bleed 90", "smaller --bleed"),
        ("build --margin nan", "not a length"),
        ("build --margin 80", "smaller --margin"),
        ("build --layout fold --paper a5 --card 100x100", "another --layout"),
        ("build --back-offset 12,0", "off the page"),
        ("build --only 9e-31", "No card has the id"),
        ("build --from missing.json", "Cannot read"),
        ("build --from output/point-up.json --seed 2", "Drop --seed"),
        ("build --config missing.toml", "Cannot read"),
        ("build --title 猫", "cannot print 猫 in"),
        ("build --colour-name red=猫", "cannot print 猫 in"),
        ("build --palette sof", "Did you mean 'soft'"),
        ("build --colour red=#ff000", "not a colour"),
        ("build --colour pink=#f0f", "Unknown slot"),
        ("build --colour red=#2a6fe0", "look alike"),
        ("build --colour yellow=white", "lost against"),
        ("build --lang fr", "de, en, hu"),
        ("build --box --paper 100x150 --no-rules", "No box"),
        ("build -o output/point-up.pdf/a.pdf", "Cannot write"),
        ("build --papr a4", "--paper"),
        ("solve tip --target 7 11", "holds no 11"),
        ("solve tip --target 11 1", "holds no 11"),
        ("solve tip --target 7 1 2 3 4 5 6 7 8 9", "1 to 8"),
        ("solve tip --target 7 2 2 2 2 2 2", "only 5"),
        ("solve stop --call 16 1 2 3 4", "1 to 3"),
        ("solve stop --call 0 1", "call number"),
        ("solve stop --call 16 x", "'x'"),
        ("build --from a.json --from b.json", "once for each"),
        ("palette new a --from soft --from dark", "once for each"),
        ("biuld", "Did you mean 'build'"),
        ("print 16-varied", "Did you mean: deckgen build 16-varied"),
        ("starter --box", "Did you mean: deckgen build starter --box"),
        ("build 16-vared", "Did you mean '16-varied'"),
        ("make cards --box", "Did you mean: deckgen build --box"),
        ("reprint 16v-07", "build --from FILE --only ID"),
        ("worksheet class.csv", "--class-list"),
        ("build fish", "Did you mean --figure fish?"),
        ("build --fish", "Did you mean --figure fish?"),
        ("build --deck startr", "Did you mean 'starter'"),
        ("print starter,tip", "Did you mean: deckgen build starter,tip"),
        ("build letter", "Did you mean --paper letter?"),
        ("build --letter", "Did you mean --paper letter?"),
        ("build --language de", "Did you mean --lang?"),
        ("build --single-sided", "Did you mean --layout fold, or --layout fronts?"),
        ("build --layout simplex", "choose fold and glue the sheets, or fronts"),
        ("build --layout Single-Sided", "choose fold and glue the sheets, or fronts"),
        ("build --only 7", "such as 9E-07"),
        ("build --only 9e-29..9v-02", "one deck into another"),
        ("build --only 9e-29..31", "No card has the id '31'"),
        ("palette check soft --palette dark", "Two palettes"),
        ("export images -o a.pdf", "is a folder"),
        ("export cut --layout backs", "needs the fronts"),
        ("calibrate --paper 100x100", "A5"),
        ("export images --dpi 100000", "36 to 1200"),
        ("export images --for makeplayingcards --card 70x70", "poker, bridge, square"),
        ("export images --for thegamecrafter --dpi 600", "Drop --dpi"),
        ("export tts --base-url ftp://example.org", "https://"),
        ("export tts --base-url http://[", "https://"),
        ("export cut --corner-radius 12", "cut into the art"),
        ("palette preview -o a.jpg", ".png or .pdf"),
    ],
)
def test_mistakes_get_one_line_and_change_nothing(make, refused, command, words):
    make(count=1, rules=False, output="output/point-up.pdf")
    assert words in refused(*command.split())


@pytest.mark.parametrize("command", ["list", "build --players 3", "build --finish shiny"])
def test_what_is_like_nothing_gets_no_suggestion(refused, command):
    assert "Did you mean" not in refused(*command.split())


def test_a_flag_is_suggested_only_to_a_command_that_has_it(refused):
    assert "Did you mean --difficulty easy?" in refused("build", "--easy")
    assert "Did you mean" not in refused("calibrate", "--easy")


def test_the_short_help_fits_one_screen_and_all_of_it_works(cli):
    short, long = cli("build", "-h").out, cli("build", "--help").out
    lines = short.splitlines()
    assert len(lines) <= 35 and max(map(len, lines)) <= 80
    assert short.index("Examples") < short.index("16-varied") < short.index("Options")
    assert "--sleeves" in long and "--sleeves" not in short
    assert all(flag in long for flag in re.findall(r"--[a-z-]+", short))
    assert cli("help", "build").out == short
    assert cli("help").out == cli("help", "help").out == cli("--help").out


def test_the_short_help_gives_the_shelfs_names_beside_their_decks(cli):
    short = cli("build", "-h").out
    assert "9-equal, starter" in short and "stop, tip-and-stop" in short


def test_help_reaches_a_command_within_a_command(cli):
    assert cli("help", "export", "images").out == cli("export", "images", "-h").out


@pytest.mark.parametrize(
    ("words", "decks"),
    [
        ("16-varied", {"16-varied"}),
        ("Starter tip", {"9-equal", "tip"}),
        ("starter,tip", {"9-equal", "tip"}),
        ("--deck tip-and-stop 4-equal", {"stop", "4-equal"}),
    ],
)
def test_a_deck_is_named_with_or_without_its_flag(cli, words, decks):
    cli("build", *words.split(), "--count", 12, "-o", "a.pdf")
    assert {card["deck"] for card in json.loads(Path("a.json").read_text())["cards"]} == decks


@pytest.mark.parametrize("flags", ["", "stop", "starter --palette #c12,#fd2,#47c,#618,#5c8"])
def test_a_plain_build_says_four_lines(cli, flags):
    ran = cli("build", *flags.split())
    assert len(ran.out.splitlines()) <= 4 and not ran.err
    assert "--paper letter" in ran.out and "Tip" not in ran.out
    assert "letter" not in cli("build", *flags.split(), "--paper", "a4").out


def test_a_reprint_does_not_ask_about_the_paper_again(make, cli):
    first = make(count=2, rules=False)
    said = cli("build", "--from", first.pdf).out
    assert "A4 paper" in said and "--paper letter" not in said


def test_solve(cli):
    answer = json.loads(cli("solve", "stop", "--call", 16, 4, 5, 5, "--json").out)
    assert (answer["solved"], answer["cards"], eval(answer["expression"])) == (True, [4, 5, 5], 100)
    assert (
        cli("solve", "stop", "--call", 40, 1, 2, 3, "--whole", "--json").out
        == '{"solved": false}\n'
    )
    assert "= 7" in cli("solve", "tip", "--target", 7, 3, 4, 9).out
    assert "no way" in cli("solve", "tip", "--target", 7, 1, 1).out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("--help", "reportlab shapely coloraide"),
        ("solve tip --target 7 3 4", "reportlab shapely coloraide"),
        (
            "build --count 1 --palette soft",
            "coloraide pypdf pypdfium2 flask deckgen.export deckgen.studio "
            "fontTools resvg_py babel tinycss2 defusedxml chardet",
        ),
        ("export images --count 1", "coloraide pypdf flask fontTools resvg_py"),
    ],
)
def test_commands_load_only_what_they_need(command, unwanted):
    script = (
        "import sys, deckgen.cli\n"
        # The second run writes over the first one's files.
        f"for _ in range(2): assert not deckgen.cli.run({command.split()})\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], check=True, capture_output=True, text=True
    ).stdout.split()
    assert "deckgen.cli" in loaded
    assert not set(unwanted.split()) & set(loaded)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_long_build_shows_progress_and_stops_cleanly():
    ours, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "deckgen", "build", "--count", "20000"],
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        assert b"/20000" in os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert b"Traceback" not in os.read(ours, 10_000)
    assert not list(Path().iterdir())
    os.close(ours)


def test_palette_new_check_and_build(cli, refused):
    assert (
        "chose red #ff0000"
        in cli("palette", "new", "mine", "--from", "green blue red yellow purple #fefefe").out
    )
    assert "already exists" in refused("palette", "new", "mine")
    ran = cli("palette", "check", "mine.toml", "--json", status=1)
    answer = json.loads(ran.out)
    assert (answer["verdict"], answer["closest"]["protan"]["pair"]) == (
        "weak",
        ["red", "green"],
    )
    mend = [f"--colour={slot}={value}" for slot, value in answer["mend"].items()]
    cli("palette", "check", "mine.toml", *mend)
    built = cli("build", "--count", 2, "--palette", "mine.toml")
    assert built.err.count("\n") == 1
    assert "weak" in built.err
    assert "#ff8800 orange" in cli("build", "--count", 1, "--colour", "red=#f80").out


def test_an_unplayable_file_is_refused_with_its_line(refused):
    Path("mine.toml").write_text('\nblue = "#cf0508"')
    assert "mine.toml line 2" in refused("build", "--palette", "mine.toml")


def test_palette_list_and_preview(cli):
    assert built_in("soft")["red"] in cli("palette", "list").out
    cli("palette", "preview", "soft", "-o", "a.png")
    rows = numpy.array_split(numpy.array(Image.open("a.png")), len(VIEWS))
    for row, view in zip(rows, VIEWS, strict=True):
        assert where(row, simulate(built_in("soft")["red"], view), 1).mean() > 0.01
    cli("palette", "preview", "-o", "a.pdf")
    assert "blue-blind" in texts("a.pdf")[0]


@pytest.mark.parametrize(
    ("command", "inside"),
    [
        ("build --deck 9-varied -o cards.png", "9-varied.pdf"),
        ("calibrate -o sheet.svg", "calibration.pdf"),
        ("export cut --count 2 -o cards.zip", "sheets.pdf"),
    ],
)
def test_a_name_like_a_files_makes_a_folder_with_a_warning(cli, command, inside):
    ran, folder = cli(*command.split()), command.split()[-1]
    assert f"Warning: {folder} is a folder" in ran.err
    assert Path(folder, inside).is_file()
    assert "is a folder" not in cli(*command.split()).err


def test_a_folder_may_have_a_dot_in_its_name(cli):
    for folder in ("v1.2", "art.svg/"):
        cli("build", "--deck", "9-equal", "--count", 2, "-o", folder)
        assert Path(folder, "9-equal-2-cards.pdf").is_file()


@pytest.mark.parametrize("command", ["build", "export cut", "export images --dpi 36", "calibrate"])
def test_the_closing_lines_name_the_paper(cli, command):
    few = [] if command == "calibrate" else ["--count", 2]
    assert "Letter paper" in cli(*command.split(), *few, "--paper", "letter").out
    assert "200x290 mm paper" in cli(*command.split(), *few, "--paper", "200x290").out


def test_a_thickness_is_told_in_millimetres(cli):
    for typed in ("0.6", "0.06cm"):
        assert "cards 0.6 mm thick" in cli("build", "--count", 2, "--box", "--thickness", typed).out


def test_too_few_cards_to_play(cli):
    assert "cannot be played with 5 cards" in cli("build", "--deck", "stop", "--count", 5).err
    assert cli("build", "--deck", "stop", "--count", 12).err == ""
    assert cli("build", "--deck", "stop", "--only", 5).err == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", [["decks"], []])
def test_a_full_disk_behind_the_console_gets_one_line(command):
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(
            [sys.executable, "-m", "deckgen", *command], stdout=full, stderr=subprocess.PIPE
        )
    assert (ran.returncode, ran.stderr.count(b"\n")) == (2, 1)


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_being_terminated_leaves_nothing_behind():
    with subprocess.Popen([sys.executable, "-m", "deckgen", "export", "images"]) as process:
        while not list(Path().glob("output/*/.deckgen-tmp-*/*")):
            assert process.poll() is None
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert not list(Path().iterdir())


def test_a_back_that_no_game_has_is_refused_with_its_line(refused):
    Path("mine.toml").write_text('[backs]\ntow = "#f00"')
    for command in ("build --palette", "palette new other --from"):
        message = refused(*command.split(), "mine.toml")
        assert "mine.toml line 2: Unknown key under [backs] 'tow'. Did you mean 'two'" in message


def test_solve_for_young_players(cli):
    assert "no way" in cli("solve", "tip", "--target", 8, 2, 4, "--difficulty", "easy").out
    assert "= 30" in cli("solve", "stop", "--call", 26, 9, 5, "--difficulty", "Easy").out


def test_help_has_headings_and_ends_with_examples_that_run(cli):
    text = cli("build", "--help").out
    assert re.findall(r"(?m)^(\w[\w ,]+):$", text) == [
        "Cards",
        "Look",
        "Your own edition",
        "Paper",
        "Rules, box and tokens",
        "Files",
    ]
    examples = text.strip().splitlines()[-3:]
    assert len(examples) == 3
    for example in examples:
        cli(*shlex.split(example)[1:])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "failure"),
    [
        ("click", "import something_missing"),
        ("uharfbuzz", "raise ImportError('DLL load failed\\nwhile importing')"),
        ("pypdfium2", "raise OSError('cannot open shared object file')"),
        ("shapely", "raise RuntimeError('built for another processor')"),
    ],
)
def test_a_library_that_fails_to_import_gets_one_line(library, failure):
    Path(f"{library}.py").write_text(failure)  # The working folder comes first on the path.
    command = [sys.executable, "-m", "deckgen", "export", "images", "--count", "1"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)
    assert ran.stderr.startswith(f"Error: The library {library} cannot be loaded")
