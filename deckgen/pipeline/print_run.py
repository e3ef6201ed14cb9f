"""Deals or loads the cards, and lets only audited ones through to be drawn."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from deckgen.core.english import plural
from deckgen.core.errors import DeckgenError, blame
from deckgen.core.lengths import read_length, read_offset
from deckgen.core.progress import Progress, tracked
from deckgen.core.shapes import Shape, paper_name, read_card, read_paper
from deckgen.draw import fonts
from deckgen.games.game import AnyCard, Game
from deckgen.games.table import BUNDLES, DECKS, DEFAULT_DECK, game_of, members
from deckgen.pipeline.fields import Usual
from deckgen.pipeline.options import DEALING, DEFAULTS, MOST_CARDS, Options, key_of
from deckgen.pipeline.record import Deal, Record
from deckgen.pipeline.record_reading import read_deck_file
from deckgen.pipeline.selection import select
from deckgen.pipeline.styling import choose_look
from deckgen.press.captions import LONG_SEED, shown_seed
from deckgen.press.sheets import Piece


@dataclass(frozen=True)
class PrintRun:
    """Audited cards, with all that is needed to print or export them."""

    options: Options
    record: Record
    notes: Sequence[str]

    @cached_property
    def by_game(self) -> dict[Game[Any], list[AnyCard]]:
        games = {deck: game_of(deck) for deck in self.decks}
        grouped: dict[Game[Any], list[AnyCard]] = {game: [] for game in games.values()}
        for card in self.record.cards:
            grouped[games[card.deck]].append(card)
        return grouped

    @cached_property
    def decks(self) -> list[str]:
        present = {card.deck for card in self.record.cards}
        return [deck for deck in DECKS if deck in present]

    @property
    def name(self) -> str:
        """The decks as briefly as `--deck` could name them."""
        names = self.decks
        for name, decks in reversed(BUNDLES.items()):
            if set(decks) <= set(names):
                names = [name, *(deck for deck in names if deck not in decks)]
        return "+".join(names)

    def shape(self, game: Game[Any]) -> Shape:
        return self.record.card or game.shape

    def pieces(self, game: Game[Any]) -> Iterator[Piece]:
        shape, look = self.shape(game), self.record.look
        for card in self.by_game[game]:
            yield Piece(card.id, shape, game.face(card, shape, look), game.back(card, shape, look))


def prepare(options: Options, progress: Progress | None = None) -> PrintRun:
    loaded, notes = _load(options) if options.from_file is not None else (None, [])
    if loaded:
        options = _with_recorded_printing(options, loaded, notes)
    look, colour_notes = choose_look(options, loaded.look if loaded else None)
    notes += colour_notes
    with blame("title"):
        fonts.require_printable(options.title or "")
    card = read_card(options.card) if options.card else loaded.card if loaded else None
    seed = loaded.seed if loaded else options.seed
    if not loaded and seed.lower() == "random":
        seed = random_seed()
        notes.append(f"Chose the seed {seed}. Use --seed {seed} to get these cards again.")
    if missing := fonts.unprintable(seed):
        notes.append(
            f"The font lacks {fonts.describe(missing)}, so the sheets show the seed in codes."
        )
    if len(shown_seed(seed)) > LONG_SEED:
        notes.append("So long a seed may be cut short on the sheets. The record holds all of it.")
    cards = loaded.cards if loaded else _deal(options, seed, progress)
    named = tuple(dict.fromkeys(options.deck)) or (DEFAULT_DECK,)
    deal = loaded.deal if loaded else Deal(named, options.count, options.difficulty)
    saved = Record(seed, select(cards, options.only), look, card, deal, _printing(options))
    run = PrintRun(options, saved, notes)
    if not loaded and not options.only:
        notes += _too_few(run)
    require_playable_size(run)
    if faults := list(illegal_cards(run, progress)):
        card_id, reasons = faults[0]
        others = f" ({len(faults)} cards are illegal)" if faults[1:] else ""
        fix = "Mend it; deckgen check lists every fault" if loaded else "Try another --seed"
        raise DeckgenError(f"Card {card_id} failed the audit: {reasons[0]}{others}. {fix}.")
    return run


def random_seed() -> str:
    """Short enough to copy from a sheet, and with no characters that look alike."""
    return "".join(secrets.choice("23456789abcdefghjkmnpqrstuvwxyz") for _ in range(8))


def illegal_cards(
    run: PrintRun, progress: Progress | None = None
) -> Iterator[tuple[str, list[str]]]:
    for game, cards in run.by_game.items():
        for card in tracked(cards, "Auditing", len(cards), progress):
            if reasons := game.audit(card, run.shape(game)):
                yield card.id, reasons


def deck_counts(names: Sequence[str], count: int | None) -> dict[str, int]:
    """How many cards each deck gets. A set shares `count` out in its usual proportions."""
    counts: dict[str, int] = {}
    for name in names or [DEFAULT_DECK]:
        usual = {deck: DECKS[deck].cards for deck in members(name)}
        whole = sum(usual.values())
        shares = {deck: divmod(size * (count or whole), whole) for deck, size in usual.items()}
        left = (count or whole) - sum(share for share, _ in shares.values())
        rounded_up = sorted(shares, key=lambda deck: -shares[deck][1])[:left]
        for deck, (share, _) in shares.items():
            counts[deck] = max(counts.get(deck, 0), share + (deck in rounded_up))
    return {deck: counts[deck] for deck in DECKS if counts.get(deck)}


def _deal(options: Options, seed: str, progress: Progress | None) -> list[AnyCard]:
    counts = deck_counts(options.deck, options.count)
    total = sum(counts.values())
    if total > MOST_CARDS:
        raise DeckgenError(
            f"These decks come to {total} cards, and one build takes {MOST_CARDS}. "
            "Lower --count, or build them one by one.",
            "count",
        )
    dealt = (
        card
        for game, decks in groupby(counts, game_of)
        for card in game.deal({deck: counts[deck] for deck in decks}, seed, options.difficulty)
    )
    return list(tracked(dealt, "Dealing", total, progress))


def _load(options: Options) -> tuple[Record, list[str]]:
    for name in DEALING:
        if getattr(options, name) != DEFAULTS[name]:
            raise DeckgenError(
                f"--from prints saved cards, so --{name} cannot change them. Drop one.", name
            )
    saved, warnings = read_deck_file(Path(str(options.from_file)))
    wanted = {deck for name in options.deck for deck in members(name)}
    cards = [card for card in saved.cards if card.deck in wanted or not wanted]
    if not cards:
        raise DeckgenError(f"{options.from_file} holds no card of that deck. Drop --deck.", "deck")
    return replace(saved, cards=cards), warnings


def _with_recorded_printing(options: Options, saved: Record, notes: list[str]) -> Options:
    """What the user left unsaid about paper and language is as it was for the first print."""
    recorded = {
        name: value
        for name, value in saved.printing.items()
        if isinstance(getattr(options, name), Usual)
    }
    if recorded.get("layout") == "backs":
        recorded["layout"] = "fronts"  # A reprint starts with the first pass through the printer.
    usual = _printing(Options())
    if unusual := [name for name, value in recorded.items() if value != usual[name]]:
        flags = " ".join(f"--{key_of(name)} {recorded[name]}" for name in unusual)
        notes.append(f"As in the record: {flags}.")
    return replace(options, **recorded)  # type: ignore[arg-type]


def _printing(options: Options) -> dict[str, str]:
    return {
        "paper": paper_name(read_paper(options.paper)),
        "layout": options.layout,
        "flip": options.flip,
        "back_offset": "{:g},{:g}".format(*read_offset(str(options.back_offset))),
        "bleed": f"{read_length(str(options.bleed)):g}mm",
        "margin": f"{read_length(str(options.margin)):g}mm",
        "lang": options.lang,
    }


def _too_few(run: PrintRun) -> Iterator[str]:
    for game, cards in run.by_game.items():
        if len(cards) < game.fewest_cards:
            yield (
                f"Warning: {game.name} cannot be played with {plural(len(cards), 'card')}. "
                f"It needs at least {game.fewest_cards}; raise --count."
            )


def require_playable_size(run: PrintRun) -> None:
    def fits(shape: Shape) -> bool:
        return all(game_of(deck).fits(deck, shape) for deck in run.decks)

    card = run.record.card
    if card and not fits(card):
        grown = (
            card._replace(width=max(card.width, side), height=max(card.height, side))
            for side in range(10, 1000)
        )
        raise DeckgenError(
            f"A card of {card} mm is too small for these decks (for inches, add in). "
            f"The smallest that works is --card {next(filter(fits, grown))}.",
            "card",
        )
