"""What the studio answers, as plain data. Nothing here knows of HTTP."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from deckgen.core.errors import DeckgenError, choose, error_context
from deckgen.core.i18n import (
    N_,
    _,
    colour_word,
    join_and,
    ngettext,
)
from deckgen.core.iteration import batches
from deckgen.core.notes import Notes, WarningNote, flags_for
from deckgen.core.reading import UserFile
from deckgen.core.shell import command_line
from deckgen.core.sizes import offset_in_words
from deckgen.games.table import complete_palette
from deckgen.options.fields import integer
from deckgen.options.files import options_naming, paths_by_kind
from deckgen.options.settings import DEFAULT_FILE
from deckgen.options.table import given_in, non_default, texts_of
from deckgen.palette.native import DEFAULT
from deckgen.palette.verdict import judge
from deckgen.palette.vision import VIEWS
from deckgen.pipeline.advice import printing_advice
from deckgen.pipeline.build import PrintRun
from deckgen.pipeline.handout import Handout
from deckgen.studio import views
from deckgen.studio.editions import open_edition
from deckgen.studio.job import Job
from deckgen.studio.products import CARDS, FIELDS, LOST
from deckgen.studio.query import Query, as_options, palette_in, step_of, with_values
from deckgen.studio.session import Session
from deckgen.studio.uploads import references_in
from deckgen.studio.wording import page_message
from deckgen.text.user_fonts import read_font_files

_CARDS_TO_A_PAGE = 30
_NO_PICTURES: dict[str, Any] = {"pictures": [], "step": 0, "steps": 1}


def make(job: Job) -> PrintRun | Handout:
    if compose := job.product.compose:
        return Handout(compose, job.request)
    if job.product is LOST and not job.has_lost_deck:
        raise DeckgenError(_("Give the PDF that you printed, or its deck file."), "from_file")
    return views.whole_deck(job.request)


def preview(session: Session, query: Query) -> dict[str, Any]:
    """Return the pictures and the summary. The page asks for each apart, as a summary is slower."""
    job, part = session.job(query), query.get("part")
    vision, step = choose(N_("vision"), query.get("vision", "normal"), VIEWS), step_of(query)
    request = job.request
    answer: dict[str, Any] = {"seed": request.options.seed}
    if compose := job.product.compose:
        # Worksheets and slides would have to be dealt again, so their summary always comes along.
        handout = Handout(compose, request)
        pictures = views.preview_handout(handout, step, vision) if part != "told" else {}
        return answer | pictures | _summary(job, handout)
    if job.product is LOST:
        if not job.has_lost_deck:
            return answer | _NO_PICTURES
        if part != "told":
            answer |= cards_to_choose(job, step)
        if not request.options.only:
            return answer
    elif part != "told":
        view = choose(N_("view"), query.get("view", "faces"), CARDS.views)
        width = int(integer(N_("width"), 0, 99_999)(query.get("width", 0)))
        answer |= views.preview_request(request, view, step, vision, width)
    return answer if part == "pictures" else answer | _summary(job, make(job))


def cards_to_choose(job: Job, step: int) -> dict[str, Any]:
    """Return one page of a record's cards."""
    deck = views.whole_deck(job.request.with_options(only=()))
    groups = list(batches([card.id for card in deck.cards], _CARDS_TO_A_PAGE))
    step %= len(groups)
    return {
        "pictures": views.thumbnails(deck, groups[step]),
        "step": step,
        "steps": len(groups),
        "jumps": [_("{first} to {last}", first=ids[0], last=ids[-1]) for ids in groups],
        "prompt": ngettext(
            "This deck has {count} card. Click it if you have lost it.",
            "This deck has {count} cards. Click each one that you have lost.",
            len(deck.cards),
        )
        + " "
        + _(
            "Yours must measure {size} mm.",
            size=join_and(dict.fromkeys(str(pack.shape) for pack in deck.packs)),
        ),
    }


def advice_for(result: PrintRun | Handout) -> list[str]:
    """Return the printing advice. The first line tells what is on which page."""
    if isinstance(result, Handout):
        return list(map(page_message, result.advice))
    return list(map(page_message, printing_advice(result.booklet(), both_files=True)))


def _summary(job: Job, result: PrintRun | Handout) -> dict[str, Any]:
    """Return what the command would say."""
    advice = advice_for(result)  # It lays the pages out, which may add notes.
    notes = [*job.followed.warnings, *result.notes]
    messages = {
        "advice": advice,
        "notes": [page_message(note) for note in notes if not isinstance(note, WarningNote)],
        "warnings": [page_message(note) for note in notes if isinstance(note, WarningNote)],
        "command": _command(job),
    }
    if isinstance(result, Handout):
        return {
            **messages,
            "pages": result.pages,
            "summary": ngettext("{count} page", "{count} pages", result.pages),
        }
    sheets, palette = result.booklet().paper_used, result.theme.palette
    cards = ngettext("{count} card", "{count} cards", len(result.cards))
    return {
        **messages,
        "summary": ngettext(
            "{cards}, on {count} sheet of paper",
            "{cards}, on {count} sheets of paper",
            sheets,
            cards=cards,
        ),
        "cards": len(result.cards),
        "sheets": sheets,
        "colours": {role: palette[role] for role in palette.colours},
        "names": dict(palette.names),
        "symbols": palette.symbols,
        "offset": texts_of(job.options)["back_offset"],
        "offsetWords": offset_in_words(job.options.back_offset),
    }


def _command(job: Job) -> str:
    """Return a command for each download, which gives the same bytes. Uploads go by their names."""
    given, command = job.request.given, job.product.command
    uploaded = {kind: [each.name for each in files] for kind, files in job.uploads.items()}
    given = replace(given, **options_naming(paths_by_kind(given) | uploaded))
    if not job.record:
        given = replace(given, palette=given.palette or job.followed.source)
    passes = [given]
    if command == "build" and job.options.layout == "fronts":
        passes.append(replace(given, layout="backs"))
    # It is all spelled out, so no settings may add to it.
    no_settings = ["--config", os.devnull] if DEFAULT_FILE.is_file() else []
    lines = []
    for options in (non_default(each, command) for each in passes):
        flags = [word for each in options.items() for word in flags_for(*each)]
        lines.append(command_line(["deckgen", command, *flags, *no_settings]))
    return "\n".join(lines)


def verdict(session: Session, query: Query) -> dict[str, Any]:
    job = session.job(query)
    job.require_no_mistakes()
    record = judge(job.palette).record()
    names = [
        name for key in ("names", "better_names", "mend_names") for name in record[key].values()
    ]
    return record | {"shown_names": {name: colour_word(name) for name in names}}


def followed(session: Session) -> dict[str, Any]:
    watcher = session.watcher
    current = watcher.current
    return {
        "instance": session.instance,
        "edition": watcher.edition,
        "version": current.version,
        "fault": page_message(current.fault) if current.fault else "",
        "files": [Path(path).name for path in watcher.paths],
        "source": current.source,
        "palette": session.followed_text,
        "settings": session.settings_copy(current.version),
    }


def imported_palette(session: Session, data: bytes, query: Query) -> dict[str, Any]:
    """Return the file's palette, playable or not, so that it can be corrected on the page."""
    job, notes = session.job(with_values(query, colour_name=None)), Notes()
    imported = palette_in(data, query.get("name", "")[-100:], notes, job.palette["background"])
    # A name that the palette underneath gave to a colour must not pass to its successor.
    if stale := (job.palette.names.keys() & imported.colours.keys()) - imported.names.keys():
        fresh = complete_palette(imported).names
        imported = imported.renamed({slot: fresh[slot] for slot in fresh if slot in stale})
    return {"options": as_options(imported), "note": " ".join(map(page_message, notes))}


def class_proposal(session: Session, data: bytes | None, query: Query) -> dict[str, Any]:
    """Return how a list is read. Without `data`, it is the one that the query names."""
    job = session.job(query)
    if data is not None:  # The settings' columns and rows are those of another list.
        unset = {name: "" for name in ("name_column", "level_column", "rows") if name not in query}
        job = session.job(with_values(query, **unset))
    table = job.class_table if data is None else job.table_of(data)
    if not table or not table.entries:
        raise DeckgenError(_("The list has no names."), "class_list")
    return table.record()


def held_file(session: Session, option: str, data: bytes, query: Query) -> dict[str, Any]:
    """Hold an upload. A font `joins` those in the query that are other weights of its family."""
    reference = session.files.hold(option, query.get("name", ""), data)
    joins, families = [], _families(data) if option.endswith("font") else set()
    if families:
        in_settings = Query(parse_qsl(session.settings_copy(session.watcher.current.version)))
        for each in [*references_in(query, [option])] or references_in(in_settings, [option]):
            earlier = session.files.held(each.checksum) or b""
            if each.name != reference.name and _families(earlier) & families:
                joins.append(str(each))
    return {"file": str(reference), "joins": joins, "family": min(families, default="")}


def _families(font: bytes) -> set[str]:
    with suppress(DeckgenError):  # The preview says what is wrong with it.
        return {each.family for each in read_font_files(UserFile("", font))}
    return set()


def opened_edition(session: Session, data: bytes) -> dict[str, Any]:
    """Return the query of a saved edition, which sets all of the followed settings aside."""
    notes = Notes()
    with error_context("edition"):
        query = open_edition(data, session.files, notes)
    query.setdefault("palette", DEFAULT)
    offset = query.pop("back_offset", "")  # Release 1.3 saved that of its maker's printer.
    settings = session.watcher.current.settings
    for name in [name for name in FIELDS if name in given_in(settings) and name != "back_offset"]:
        query.setdefault(name, "")
    for kind, paths in paths_by_kind(settings).items():
        if paths and not any(references_in(query, [kind])):
            query.add("file", f"{kind}::")
    return {
        "query": urlencode(list(query.items(multi=True))),
        "note": " ".join(map(page_message, notes)),
        "offset": offset,
    }
