"""The page's controls: what they are made from, and how the studio has read each one."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckgen.core.colours import SLOTS
from deckgen.core.i18n import (
    LANGUAGES,
    N_,
    _,
    catalogue,
    colour_word,
    language,
)
from deckgen.core.reading import LARGEST_PICTURE
from deckgen.core.sizes import read_card
from deckgen.games.deal import is_deal_code
from deckgen.games.table import (
    BACK_TITLES,
    DEFAULT_DECK,
    GAME_OF,
    GAMES,
    ROLES,
    complete_palette,
    deck_counts,
)
from deckgen.options.files import PLACE_OF, by_place
from deckgen.options.table import EXTRAS, OPTIONS, PAPER, texts_of
from deckgen.palette import vision
from deckgen.palette.native import built_in, built_in_names, summary, with_defaults
from deckgen.studio.downloads import EXPORTS
from deckgen.studio.editions import LARGEST_EDITION
from deckgen.studio.figures import own_figure
from deckgen.studio.job import Job
from deckgen.studio.products import AS_PRINTED, CARDS, FIELDS, FILES, LOST, PRODUCTS
from deckgen.studio.query import Query, place_of
from deckgen.studio.session import Session
from deckgen.studio.uploads import CHECKSUM_DIGITS, LIMITS, Reference, references_in
from deckgen.studio.wording import page_message, wording
from deckgen.text.words import languages, load_words

_SHOWN_AS_USUAL = ("card", "style", "finish", "puzzles")  # Until they are chosen.
_ROLE_NAMES = {
    "background": N_("background"),
    "ink": N_("ink (text)"),
    "back-ground": N_("backs: ground"),
    "back-dark": N_("backs: pattern"),
    "back-majority": N_("its majority"),
    **BACK_TITLES,
}
_VIEW_LABELS = {
    "faces": N_("Faces"),
    "backs": N_("Backs"),
    "sheets": N_("Sheets"),
    "rules": N_("Rules"),
    "box": N_("Box"),
    "try": N_("Try a card"),
}


def form() -> dict[str, Any]:
    return {
        "products": PRODUCTS.values(),
        "fields": {name: _field(name) for name in FIELDS},
        "files": {name: _field(name) | {"limit": LIMITS[name]} for name in FILES},
        "games": GAMES,
        "slots": SLOTS,
        "role_names": {
            role: _(_ROLE_NAMES[role]) if role in _ROLE_NAMES else colour_word(role)
            for role in ROLES
        },
        "roles": ROLES,
        "palettes": {
            name: (with_defaults(built_in(name)), summary(name)) for name in built_in_names()
        },
        "views": {view: _(_VIEW_LABELS[view]) for view in CARDS.views},
        "visions": vision.VIEW_LABELS,
        "exports": EXPORTS,
        "largest_palette": LARGEST_PICTURE,
        "largest_edition": LARGEST_EDITION,
        "pictures": [kind for kind in PLACE_OF if kind != "back_picture"],
        "places": PLACE_OF,
        "card_sizes": {name: read_card(name) for name in wording("card").choices if name},
        "text_tables": [
            key for key, value in load_words("en").texts.items() if type(value) is dict
        ],
        "as_printed": AS_PRINTED,
        "languages": LANGUAGES,
        "language": language.get(),
        "catalogue": _script_texts(),
        "_": _,
    }


def _script_texts() -> dict[Any, Any]:
    """Return the translations for the scripts, which use no plurals or contexts."""
    messages = catalogue(language.get()) if language.get() != "en" else ()
    return {each.id: each.string for each in messages if not (each.pluralizable or each.context)}


def _field(name: str) -> dict[str, Any]:
    option = OPTIONS[FILES.get(name, name)]
    label, hint, choices = wording(name)
    if name == "lang":
        choices = {code: load_words(code)("name") for code in languages()}
    return {
        "label": label,
        "hint": hint,
        "kind": "switch" if not option.metavar else "choice" if choices else "text",
        "choices": choices,
        "open": name in ("card", "paper"),
        "repeats": option.repeats and option.name == name,
        "printing": option.group in (PAPER.heading, EXTRAS.heading) or name == "only",
        "for": " ".join(each.name for each in PRODUCTS.values() if option.name in each.options),
    }


def understood(session: Session, query: Query) -> dict[str, Any]:
    """Return the valid fields as they were parsed, the colours, and the files."""
    job = session.job(query)
    options, record = job.options, job.record
    palette = complete_palette(job.palette, options.finish == "light")
    unchosen = {name: None for name in _SHOWN_AS_USUAL if getattr(job.given, name) is None}
    texts = texts_of(replace(options, symbols=palette.symbols, **unchosen))
    invalid = {mistake.option for mistake in job.mistakes}
    files = record.files if record else {}
    wanted = {option: [each.name for each in files[option]] for option in files}
    decks = [] if "deck" in invalid else options.deck or [DEFAULT_DECK]
    counts, table = deck_counts(decks, None), job.class_table
    return {
        "fields": {name: _as_text(name, texts.get(name)) for name in FIELDS if name not in invalid},
        "mistakes": {
            place_of(name, value): page_message(error) for name, value, error in job.mistakes
        },
        "decks": list(counts),
        "colours": {role: palette[role] for role in ROLES},
        "values": dict(palette.colours),
        "names": {slot: colour_word(name) for slot, name in palette.names.items()},
        "files": {option: _file_names(job, option, wanted) for option in FILES},
        "wanted": wanted,
        "wantedFiles": {
            kind: [str(Reference(kind, each.sha256[:CHECKSUM_DIGITS], each.name)) for each in refs]
            for kind, refs in files.items()
        },
        "table": table.record() if table and table.entries else None,
        "idle": _idle_fields(counts),
        "overrides": {name: wording(name).label for name in job.overrides},
        "figure": own_figure(job),
        "fits": by_place(options.fit),
        "seedIsCode": is_deal_code(options.seed),
    }


def _idle_fields(decks: Iterable[str]) -> list[str]:
    """Return the fields that change nothing for these decks."""
    games = {GAME_OF[deck] for deck in decks}
    idle = {game.lesson_option for game in GAMES} - {game.lesson_option for game in games}
    has_circles = any(game.shuffled for game in games)
    return [*sorted(idle), *([] if has_circles else ["arrangement"])] if games else []


def _file_names(job: Job, option: str, wanted: dict[str, list[str]]) -> list[str]:
    uploaded = [each.name for each in references_in(job.query, [option]) if each.checksum]
    from_settings = job.file_names(option)
    if job.product is LOST and not job.has_line:  # The settings may be those of another edition.
        needed = [Path(name).name for name in wanted.get(option, ())]
        from_settings = [name for name in from_settings if name in needed]
    return uploaded or from_settings


def _as_text(name: str, value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    if isinstance(value, bool) or (name in ("card", "paper") and value):
        return str(value).lower()
    return "" if value is None else str(value)
