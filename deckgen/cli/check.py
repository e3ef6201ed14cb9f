"""`deckgen check`"""

import json

import click

from deckgen.cli.console import say
from deckgen.cli.flags import as_json
from deckgen.core.english import plural


@click.command()
@click.argument("deck_file", metavar="FILE")
@as_json
def check(deck_file: str, as_json: bool) -> int:
    """Audit a PDF or deck file, and say how fair it is. Exits with 1 if a card is illegal."""
    from deckgen.commands.check import check

    checked = check(deck_file)
    say(checked.notes)
    if as_json:
        answer = {
            "legal": checked.legal,
            "fair": checked.fair,
            "cards": checked.cards,
            "illegal": [{"id": key, "reasons": why} for key, why in checked.illegal.items()],
            "fairness": {
                deck: [{**tally._asdict(), "fair": tally.fair} for tally in tallies]
                for deck, tallies in checked.fairness.items()
            },
            "hints": {
                deck: [hint._asdict() for hint in hints] for deck, hints in checked.hints.items()
            },
        }
        click.echo(json.dumps(answer))
    else:
        click.echo("A spread is the commonest value's count minus the rarest's.")
        for deck, tallies in checked.fairness.items():
            click.echo(deck)
            for tally in tallies:
                flag = "" if tally.fair else "  UNFAIR"
                click.echo(f"  {tally.what:<42}{tally.found:>3} (at most {tally.allowed}){flag}")
            for hint in checked.hints.get(deck, ()):
                click.echo(f"  Hint: {hint.what} {hint.found:g} {hint.unit}.")
        for card_id, reasons in checked.illegal.items():
            click.echo(f"{card_id} is illegal: {'; '.join(reasons)}.")
        legality = f"{len(checked.illegal)} illegal" if checked.illegal else "all legal"
        fairness = "fair" if checked.fair else "not fair"
        click.echo(f"{plural(checked.cards, 'card')}, {legality}. The deal is {fairness}.")
    return int(bool(checked.illegal))
