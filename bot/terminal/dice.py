"""`turnkeeper roll` and `turnkeeper odds`."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.markup import escape

from renderers.odds import chart_of, render_odds
from rules.chance import SECRET_BYTES, Chance
from rules.dice import DiceError, Markup, parse
from rules.dice.odds import Odds, face_in_words, outcome_in_words, target_from
from rules.dice.parsing.parser import Part
from rules.dice.tree import Number

# So that the -2 of `turnkeeper roll d20 -2` is not taken for an option.
TAKES_DICE = {"ignore_unknown_options": True}

_Words = Annotated[list[str], typer.Argument(metavar="DICE", help="Such as 4d6kh3 or d20+5 adv.")]
_MARKUP = Markup(
    escape, total="[bold]{}[/]", struck="[dim]~{}~[/]", success="[green]{}✓[/]", pool="\\[{}]"
)
_BAR_WIDTH = 40


def roll(
    words: _Words,
    seed: Annotated[str | None, typer.Option(help="The same seed rolls the same faces.")] = None,
) -> None:
    """Roll dice, and show each one."""
    key = secrets.token_bytes(SECRET_BYTES) if seed is None else seed.encode(errors="replace")
    with _refusals():
        dice = parse(" ".join(words))
        rolled = dice.roll(Chance(key))
    if dice.comment and len(dice.parts) == 1:
        typer.echo(dice.comment)
    Console(highlight=False, emoji=False, soft_wrap=True).print(rolled.shown(_MARKUP, 20_000))
    typer.echo(f"Read as: {dice.reading}")


def odds(
    words: _Words,
    at_least: Annotated[
        float | None, typer.Option("--at-least", "--target", help="A total to reach.")
    ] = None,
    chart: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also save the chart as a PNG.")
    ] = None,
) -> None:
    """Show a roll's mean, range and chances."""
    with _refusals():
        dice, target = parse(" ".join(words)), target_from(at_least)
        weighed = [(part, part.odds()) for part in dice.parts]
    for number, (part, found) in enumerate(weighed):
        _print_odds(part, found, target, None if number else chart)


def _print_odds(part: Part, found: Odds, target: Number | None, chart: Path | None) -> None:
    typer.echo(f"Read as: {part.reading}\n{found.method}.")
    for name, value in found.summary(target):
        typer.echo(f"{name}: {value}")
    for name, chance in found.outcomes:
        typer.echo(f"{name}: {outcome_in_words(chance)}")
    for face in found.faces:
        typer.echo(f"{face.word}: {face_in_words(face)}")
    drawn = chart_of(found, target, most_bars=24)
    tallest = max(bar.chance for bar in drawn.bars)
    width = max(len(bar.label) for bar in drawn.bars)
    typer.echo(f"\n{drawn.caption}".rstrip())
    for bar in drawn.bars:
        block = "█" if target is None or bar.reached else "░"
        length = round(_BAR_WIDTH * bar.chance / tallest)
        typer.echo(f"{bar.label:>{width}} {bar.chance:7.2%} {block * length}")
    if chart:
        try:
            chart.write_bytes(render_odds(part.notation, found, target))
        except OSError as error:
            raise typer.BadParameter(f"Cannot write {chart}: {error.strerror}.") from None


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except DiceError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
