import pytest

from deckgen.core.errors import DeckgenError
from deckgen.core.notes import Notes
from deckgen.core.reading import decode


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_alike_however_it_was_saved(encoding, line_end):
    notes = Notes()
    assert decode(f"grün €{line_end}b".encode(encoding), "a", notes) == "grün €\nb"
    assert len(list(notes)) == (encoding == "cp1252")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "é",
        'title = "Kar\N{SOFT HYPHEN}ten\N{SOFT HYPHEN}spiel"',
        "Ann Lee\n" * 50_000 + "Zoë",
        'seed = "+AGEAYgBj-"',
        'seed = "~{abcd~}"',
        '<?xml version="1.0" encoding="ISO-8859-1"?><svg/>',
        '<?xml version="1.0" encoding="ISO-8859-1"?><svg>Zoë</svg>',
        '<?xml version="1.0" encoding="UTF-16"?><svg/>',
    ],
    ids=lambda text: ascii(text[-20:]),
)
def test_utf_8_is_read_as_it_is(text):
    notes = Notes()
    assert (decode(text.encode(), "a", notes), list(notes)) == (text, [])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Név;Szint\nKőrösi Győző;1\nFűzfa Emőke;2\nErdős Ágnes;3\n", "Windows-1250"),
        ("Юлия Иванова, Иван Смирнов, Мария Кузнецова", "Windows-1251"),
        ("Schüler;Stufe\nJürgen Köhler;1\nKäthe Weiß;2\n", "MacRoman"),
    ],
    ids=["Hungarian", "Russian", "Mac"],
)
def test_another_encoding_is_read_and_named(text, encoding):
    notes = Notes()
    assert decode(text.encode(encoding), "a.csv", notes) == text
    assert f"read as {encoding}." in " ".join(notes)


@pytest.mark.parametrize("title", ["Größe", "Niños", "Città", "Ann’s deck", "Zoë’s party"])
def test_a_short_western_file_is_not_taken_for_a_rare_encoding(title):
    for text in (f'title = "{title}"\n', f"Name\nAnn Lee\n{title}\nTom Hill\n"):
        assert decode(text.encode("cp1252"), "a", Notes()) == text


def test_a_byte_order_mark_before_other_bytes_is_dropped():
    assert decode(b"\xef\xbb\xbfcaf\xe9 au lait", "a", Notes()) == "café au lait"


@pytest.mark.parametrize(
    "data",
    [bytes(range(256)), "Zoë Lee".encode("utf-16")[:-1]],
    ids=["binary", "cut off"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(DeckgenError, match="not text"):
        decode(data, "a", Notes())
