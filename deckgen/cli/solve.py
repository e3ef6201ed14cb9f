"""`deckgen solve`"""

import json

import click

from deckgen.cli.flags import as_json
from deckgen.core.errors import plural
from deckgen.pipeline import solve as referee
from deckgen.pipeline.solve import LARGEST_HAND, Ruling

_hand = click.argument("hand", metavar="CARD...", type=int, nargs=-1, required=True)
_difficulty = click.option(
    "--difficulty",
    default="normal",
    metavar="easy",
    help="Plus and minus only, as in the rules for young players.",
)
_whole = click.option("--whole", is_flag=True, help="Allow only whole steps, zero or more.")


@click.group()
def solve() -> None:
    """Settle an argument: find the play that wins the most tokens."""


@solve.command(help=f"Make the target from a hand of up to {LARGEST_HAND['tip']} cards.")
@click.option("--target", type=int, metavar="N", required=True, help="The number to hit.")
@_hand
@_whole
@_difficulty
@as_json
def tip(target: int, hand: tuple[int, ...], whole: bool, difficulty: str, as_json: bool) -> None:
    _report(referee.solve("tip", hand, target=target, whole=whole, difficulty=difficulty), as_json)


@solve.command(help=f"Make 100 from the call number and up to {LARGEST_HAND['stop']} cards.")
@click.option("--call", type=int, metavar="N", required=True, help="The call number.")
@_hand
@_whole
@_difficulty
@as_json
def stop(call: int, hand: tuple[int, ...], whole: bool, difficulty: str, as_json: bool) -> None:
    _report(referee.solve("stop", hand, call=call, whole=whole, difficulty=difficulty), as_json)


def _report(play: Ruling, as_json: bool) -> None:
    if as_json:
        found = {"expression": play.expression, "cards": play.cards} if play else {}
        click.echo(json.dumps({"solved": bool(play), **found}))
    elif play:
        # × and ÷ are in every Windows code page for Europe; the true minus sign is not.
        click.echo(f"{play.expression.replace('*', '×').replace('/', '÷')} = {play.goal}")
        click.echo(
            f"Uses {', '.join(map(str, play.cards))}, and wins {plural(len(play.cards), 'token')}."
        )
    else:
        click.echo(f"There is no way to make {play.goal} with these cards.")
