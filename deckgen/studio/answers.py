"""What the studio answers, as plain data. Nothing here knows of HTTP."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckgen.commands.deck import Deck
from deckgen.commands.handout import Handout
from deckgen.core.errors import DeckgenError, choose, plural
from deckgen.core.iteration import batches
from deckgen.core.notes import Notes, WarningNote, flags_for
from deckgen.core.shell import command_line
from deckgen.games.table import complete_palette
from deckgen.options.files import options_naming, paths_by_kind
from deckgen.options.settings import DEFAULT_FILE
from deckgen.options.table import non_default, texts_of
from deckgen.palette.verdict import judge
from deckgen.palette.vision import VIEWS
from deckgen.pipeline.booklet import printing_advice
from deckgen.studio import views
from deckgen.studio.products import CARDS, LOST
from deckgen.studio.query import Query, as_options, palette_in, step_of, with_values
from deckgen.studio.session import Job, Session, reprint_job
from deckgen.studio.wording import page_message

_CARDS_TO_A_PAGE = 30
_NO_PICTURES: dict[str, Any] = {"pictures": [], "step": 0, "steps": 1}


def make(job: Job) -> Deck | Handout:
    if compose := job.product.compose:
        return Handout(compose, job.request)
    if job.product is LOST and not job.request.record:
        raise DeckgenError("Give the PDF that you printed, or its deck file.", "from_file")
    return views.whole_deck(job.request)


def preview(session: Session, query: Query) -> dict[str, Any]:
    """Return the pictures and the summary. The page asks for each apart, as a summary is slower."""
    job, part = session.job(query), query.get("part")
    vision, step = choose("vision", query.get("vision", "normal"), VIEWS), step_of(query)
    request = job.request
    answer: dict[str, Any] = {"seed": request.seed}
    if compose := job.product.compose:
        # Worksheets and slides would have to be dealt again, so their summary always comes along.
        handout = Handout(compose, request)
        pictures = views.preview_handout(handout, step, vision) if part != "told" else {}
        return answer | pictures | _summary(job, handout)
    if job.product is LOST:
        if not request.record:
            return answer | _NO_PICTURES
        if part != "told":
            answer |= cards_to_choose(job, step)
        if not request.only:
            return answer
    elif part != "told":
        view = choose("view", query.get("view", "faces"), CARDS.views)
        answer |= views.preview_request(request, view, step, vision)
    return answer if part == "pictures" else answer | _summary(job, make(job))


def cards_to_choose(job: Job, step: int) -> dict[str, Any]:
    """Return one page of a record's cards."""
    deck = Deck(replace(job.request, only=()))
    groups = list(batches([card.id for card in deck], _CARDS_TO_A_PAGE))
    step %= len(groups)
    return {
        "pictures": views.thumbnails(deck, groups[step]),
        "step": step,
        "steps": len(groups),
        "jumps": [f"{group[0]} to {group[-1]}" for group in groups],
        "among": len(deck),
    }


def advice_for(result: Deck | Handout) -> list[str]:
    """Return the printing advice. The first line tells what is on which page."""
    if isinstance(result, Handout):
        return list(map(page_message, result.advice))
    return list(map(page_message, printing_advice(result._booklet, both_files=True)))


def _summary(job: Job, result: Deck | Handout) -> dict[str, Any]:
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
        return {**messages, "pages": result.pages, "summary": plural(result.pages, "page")}
    sheets, palette = result._booklet.paper_used, result._theme.palette
    return {
        **messages,
        "summary": f"{plural(len(result), 'card')}, on {plural(sheets, 'sheet')} of paper",
        "cards": len(result),
        "sheets": sheets,
        "colours": {role: palette[role] for role in palette.colours},
        "names": dict(palette.names),
        "symbols": palette.symbols,
    }


def _command(job: Job) -> str:
    """Return the command that gives the same bytes as the download. Uploads go by their names."""
    texts, command = texts_of(job.request.given), job.product.command
    uploaded = {kind: [each.name for each in files] for kind, files in job.uploads.files.items()}
    texts |= options_naming(paths_by_kind(texts) | uploaded)
    if job.uploads.record:
        texts["from_file"] = job.uploads.record.name
    else:
        texts.setdefault("palette", job.followed.source)
    flags = [word for each in non_default(texts, command).items() for word in flags_for(*each)]
    # It is all spelled out, so no settings may add to it.
    no_settings = ["--config", os.devnull] if DEFAULT_FILE.is_file() else []
    return command_line(["deckgen", command, *flags, *no_settings])


def verdict(session: Session, query: Query) -> dict[str, Any]:
    job = session.job(query)
    job.require_no_mistakes()
    return judge(job.palette).record()


def followed(session: Session) -> dict[str, Any]:
    watcher = session.watcher
    _, source, _, error, version, _ = watcher.current
    return {
        "instance": session.instance,
        "edition": watcher.edition,
        "version": version,
        "fault": error,
        "files": [Path(path).name for path in watcher.paths],
        "source": source,
        "palette": session.followed_text,
    }


def imported_palette(session: Session, data: bytes, query: Query) -> dict[str, Any]:
    """Return the file's palette, playable or not, so that it can be corrected on the page."""
    job, notes = session.job(with_values(query, colour_name=None)), Notes()
    imported = palette_in(data, query.get("name", "")[-100:], notes, job.palette["background"])
    # A name that the palette underneath gave to a colour must not pass to its successor.
    if stale := (job.palette.names.keys() & imported.colours.keys()) - imported.names.keys():
        fresh = complete_palette(imported).names
        imported = imported.renamed({slot: fresh[slot] for slot in fresh if slot in stale})
    return {"options": as_options(imported), "note": " ".join(notes)}


def cards_in(session: Session, data: bytes, query: Query) -> dict[str, Any]:
    job = reprint_job(session, data, with_values(query, ids=None))
    return {
        **cards_to_choose(job, step_of(query, "step")),
        "byHand": job.request.setup.layout == "fronts",
        "advice": advice_for(make(job))[1:],
    }
