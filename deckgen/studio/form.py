"""What the page is made from."""

from typing import Any

from deckgen.core.colours import SLOTS
from deckgen.games.roles import ROLES
from deckgen.games.table import GAMES
from deckgen.options.table import EXTRAS, PAPER, SPECS
from deckgen.palette import vision
from deckgen.palette.load import LARGEST_FILE
from deckgen.palette.native import built_in, built_in_names, summary, with_defaults
from deckgen.studio import views
from deckgen.studio.downloads import EXPORTS
from deckgen.studio.held_files import LIMITS
from deckgen.studio.products import CARDS, FIELDS, FILES, PRODUCTS
from deckgen.studio.wording import wording


def form() -> dict[str, Any]:
    return {
        "products": PRODUCTS.values(),
        "fields": {name: _field(name) for name in FIELDS},
        "files": {name: _field(name) | {"limit": LIMITS[name]} for name in FILES},
        "games": GAMES,
        "slots": SLOTS,
        "roles": ROLES,
        "palettes": {
            name: (with_defaults(built_in(name)), summary(name)) for name in built_in_names()
        },
        "views": CARDS.views,
        "visions": vision.VIEW_NAMES,
        "exports": EXPORTS,
        "largest_palette": LARGEST_FILE,
    }


def _field(name: str) -> dict[str, Any]:
    spec, (label, hint, words) = SPECS[name], wording(name)
    choices = dict(words) or {choice: choice.capitalize() for choice in spec.choices}
    if name == "lang":
        choices = views.language_names()
    elif name == "card":
        choices |= {choice: choice.capitalize() for choice in spec.choices}
    return {
        "label": label,
        "hint": hint,
        "kind": "switch" if not spec.metavar else "choice" if choices else "text",
        "choices": choices,
        "open": name in ("card", "paper"),
        "repeats": spec.repeats,
        "printing": spec.group in (PAPER.heading, EXTRAS.heading) or name == "only",
        "for": " ".join(each.name for each in PRODUCTS.values() if name in each.options),
    }
