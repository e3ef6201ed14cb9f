"""What the page is made from, and how it understands its address."""

from typing import Any

from deckgen.commands import views
from deckgen.commands.palette import whole_palette
from deckgen.core.colours import SLOTS
from deckgen.core.errors import DeckgenError
from deckgen.core.lengths import read_offset
from deckgen.games.deal import deck_counts
from deckgen.games.roles import ROLES
from deckgen.games.table import DEFAULT_DECK, GAMES
from deckgen.options.table import Options
from deckgen.palette import vision
from deckgen.palette.load import LARGEST_FILE
from deckgen.palette.native import built_in, built_in_names, summary, with_defaults
from deckgen.studio.state import FIELDS, LARGEST_UPLOAD, Query, Workshop, typed_options
from deckgen.studio.wording import wording


def form(workshop: Workshop) -> dict[str, Any]:
    start = Options(**workshop.settings)
    return {
        "fields": {name: _field(name, getattr(start, name)) for name in FIELDS},
        "games": GAMES,
        "slots": SLOTS,
        "roles": ROLES,
        "palettes": {
            name: (with_defaults(built_in(name)), summary(name)) for name in built_in_names()
        },
        "followed": workshop.follower and workshop.follower.source,
        "views": views.VIEWS,
        "visions": vision.VIEW_NAMES,
        "largest_file": LARGEST_FILE,
        "largest_record": LARGEST_UPLOAD,
    }


def _field(name: str, start: object) -> dict[str, Any]:
    spec, (label, hint, words) = FIELDS[name], wording(name)
    choices = dict(words) or {choice: choice.capitalize() for choice in spec.choices}
    if name == "lang":
        choices = views.language_names()
    elif name == "card":
        choices |= {choice: choice.capitalize() for choice in spec.choices}
    kind = "switch" if not spec.metavar else "choice" if choices else "text"
    return {
        "label": label,
        "hint": hint,
        "kind": kind,
        "choices": choices,
        "open": name in ("card", "paper"),
        "usual": _as_shown(name, start is not False if name == "ids" else start),
    }


def understood(workshop: Workshop, query: Query) -> dict[str, Any]:
    """Each field as it was read, and all the colours. A mistake in one field spoils no other."""
    good = Query(
        [(name, value) for name, value in query.items(multi=True) if _is_good(name, value)]
    )
    try:
        options = workshop.options(good)
    except DeckgenError:
        options = Options(**workshop.settings)
    palette = whole_palette(options, workshop.followed_palette)
    mistaken = {name for name in query if query.getlist(name) != good.getlist(name)}
    return {
        "fields": {
            name: _as_shown(name, getattr(options, name)) for name in FIELDS if name not in mistaken
        }
        | {
            "symbols": _as_shown("", palette.symbols),
            "ids": _as_shown("", options.ids is not False),
        },
        "decks": []
        if "deck" in mistaken
        else list(deck_counts(options.deck or [DEFAULT_DECK], None)),
        "colours": {role: palette[role] for role in ROLES},
        "values": dict(palette.colours),
        "names": dict(palette.names),
    }


def _is_good(name: str, value: str) -> bool:
    try:
        Options(**typed_options(Query([(name, value)])))
    except DeckgenError:
        return False
    return True


def _as_shown(name: str, value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    if name == "back_offset":
        return "{:g},{:g}".format(*read_offset(str(value)))
    if isinstance(value, bool) or (name in ("card", "paper") and value):
        return str(value).lower()
    return "" if value is None else str(value)
