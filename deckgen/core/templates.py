"""The files that ship in `templates/`."""

from importlib import import_module
from pathlib import Path

# Installed, the folder is inside the package; in a checkout, it is beside it.
_FOLDER = Path(import_module("deckgen.templates").__path__[0])


def template_names(folder: str) -> list[str]:
    return sorted(path.stem for path in (_FOLDER / folder).glob("*.toml"))


def template_text(folder: str, name: str, ending: str = "toml") -> str:
    return (_FOLDER / folder / f"{name}.{ending}").read_text("utf-8")
