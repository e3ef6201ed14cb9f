import pytest

from deckgen.core.shell import command_line


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("C:\\cards\\a.pdf", "C:\\cards\\a.pdf"),
        ("Tom&Jerry", '"Tom&Jerry"'),
        ('say "a|b"', '"say ""a|b"""'),
        ("my cards\\", '"my cards\\\\"'),
        ("%PATH% 5", '^%"PATH"^%" 5"'),
        ("", '""'),
    ],
)
def test_windows_quoting(word, typed):
    assert command_line([word], windows=True) == typed
