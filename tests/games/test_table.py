import re

from tests.support.places import ROOT


def test_outside_its_folder_only_the_table_the_api_and_solve_name_a_game():
    naming = {
        path.relative_to(ROOT / "deckgen").as_posix()
        for path in (ROOT / "deckgen").rglob("*.*")
        if path.suffix in (".py", ".js", ".html")
        and path.parent.parent.name != "games"
        and re.search(r"(?i:point.?up|tipstop|\btip\b)|\bStop\b(?! th)", path.read_text("utf-8"))
    }
    assert naming == {"api.py", "games/table.py", "cli/solve.py", "commands/solve.py"}
