"""Every kind of file that deckgen reads, saved in an encoding that is not Unicode."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.core.notes import Notes
from deckgen.core.reading import decode
from tests.support.pages import texts

FIVE = "#cc1122\n#ffdd22\n#4477cc\n#661188\n#55cc88\n"
SVG = '<svg viewBox="0 0 9 9"><!-- café --><circle r="4" cx="4" cy="4"/></svg>'
BUILD = "build --deck 9-equal --count 2 --no-rules"
FILES = [
    ("deckgen.toml", "# café\nseed = 2", BUILD),
    ("deckgen.toml", "# café\nseed = 2", "palette check --json"),
    ("a.toml", '# café\nred = "#cc1122"', f"{BUILD} --palette a.toml"),
    ("a.toml", '# café\nred = "#cc1122"', "palette check a.toml --json"),
    ("a.hex", f"; café\n{FIVE}", f"{BUILD} --palette a.hex"),
    ("a.hex", f"; café\n{FIVE}", "palette new mine --from a.hex"),
    ("a.hex", f"; café\n{FIVE}", "palette preview a.hex -o a.pdf"),
    ("a.toml", 'sheet.fold = "café"', f"{BUILD} --text a.toml"),
    ("a.toml", 'sheet.fold = "café"', "calibrate --config own-texts.toml"),
    ("a.svg", SVG, f"{BUILD} --logo a.svg"),
    ("a.txt", "Zoë\nBen", "worksheet --deck tip --class-list a.txt"),
    (
        "a.json",
        '{"format": 1, "seed": "café", "cards": [{"id": "T", "deck": "tip", "number": 1}]}',
        "check a.json",
    ),
]


@pytest.mark.parametrize(("name", "text", "command"), FILES, ids=[each[2] for each in FILES])
def test_a_file_that_is_not_unicode_is_warned_of_or_refused(cli, refused, name, text, command):
    Path("own-texts.toml").write_text('text = "a.toml"')
    Path(name).write_bytes(text.encode("utf-16")[:-1])
    assert "damaged or cut off" in refused(*command.split())
    Path(name).write_bytes(text.encode("cp1252"))
    assert cli(*command.split()).err.count("is not UTF-8 throughout") == 1


def test_one_stray_byte_does_not_spoil_a_title_in_silence(cli):
    settings = 'title = "Zoë Müller"\n# café\n'.encode()
    Path("deckgen.toml").write_bytes(settings.replace("é".encode(), b"\xe9"))
    assert "Warning: deckgen.toml is not UTF-8" in cli("build", "--count", 4).err
    Path("deckgen.toml").write_bytes(settings)
    assert cli("build", "--count", 4, "-o", "a.pdf").err == ""
    assert "Zoë Müller" in texts("a.pdf")[0]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.text(st.characters(categories=["L", "N", "P", "S", "M"]) | st.sampled_from("ab \né")))
def test_utf_8_is_never_taken_for_anything_else(text):
    notes = Notes()
    assert (decode(text.encode(), "a", notes), list(notes)) == (text, [])
