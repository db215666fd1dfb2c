"""Rolls, refusals, odds and saved rolls, as Discord shows them."""

from collections.abc import Mapping
from dataclasses import replace

from bot.messages.card import GREY, MOST_CHARACTERS, Button, Card, primary
from bot.store.people.rolls import Telling
from bot.tables.rolling import RollWithSecret
from bot.text import fixed_width, for_code, moment, plain, shortened
from renderers.odds import describe_odds
from rules.chance import commitment
from rules.dice import Dice, DiceError, Markup, Odds, Roll, named_sets
from rules.dice.odds import face_in_words, outcome_in_words
from rules.dice.parsing.parser import Part
from rules.dice.systems import SYSTEMS
from rules.dice.tree import Number
from rules.record import listed

_LINES = Markup(plain, total="**{}**", struck="~~{}~~", success="**{}**✓")
_HEADLINE = replace(_LINES, total="## {}", line="{}\n{}")
_ROOM_FOR_DICE = 1700
_MOST_FACES = 12

_NOTATION = """### Dice
`d20+5` `2d6+1d8` `d%` `4dF`, with `+ - * / //` and brackets
`4d6kh3` keep the highest 3; also `kl` `dh` `dl`
`d20+5 adv` advantage; also `dis`
`3d6!` explode; `!>=9` on 9 or more, `!!` into the same die, `xo` once
`2d6r1` reroll 1s once; `rr1` repeatedly, `ro<=2` once on 2 or less
`8d6min2` each die counts at least 2; also `max5`
`10d10>=7` count successes; add `f1` to subtract 1s
`d20+5>=15` or `(2d6)>=7` pass or fail
`6x 4d6kh3` six separate rolls; `d20+4; d8+2` two different ones
`max(d8,d6)` or `{d8!,d6!}kh1` the better roll; `(1d4)d6` a rolled count
`d20+2 # stealth` a comment; `2d6[fire]` a label
`3d{hit,hit,miss}` your own faces, tallied; add `=hit` to count one"""


def _clipped(text: str, longest: int) -> str:
    return shortened(plain(text), longest)


def tell(dice: Dice, outcome: Roll | DiceError) -> Telling:
    if isinstance(outcome, DiceError):
        shown = f"{outcome.cause} This roll has no result."
    else:
        shown = outcome.shown(_HEADLINE if dice.repeat == 1 else _LINES, _ROOM_FOR_DICE)
    # With several rolls, each line has its own comment.
    return Telling(dice.notation, dice.comment if len(dice.parts) == 1 else "", dice.reading, shown)


def roll_card(rolled: RollWithSecret, name: str, *, in_public: bool) -> Card:
    roll, secret, telling = rolled.roll, rolled.secret, rolled.roll.telling
    later = secret.private and in_public
    heading = f"**{plain(name)}** rolled {_clipped(telling.notation, 200)}"
    heading += f" in private, {moment(roll.at)}" if later else ""
    kind = "Private roll" if secret.private else "Roll"
    footer = f"-# {kind} {roll.number} · Read as: {_clipped(telling.reading, 400)}"
    if roll.number == 1 or later:
        first = "First roll from a new secret, with" if roll.number == 1 else "Its secret has"
        footer += f"\n-# {first} SHA-256 `{commitment(secret.secret)}`. See `/fairness`."
    room = MOST_CHARACTERS - len(heading + telling.dice + footer) - 10
    comment = f" · {_clipped(telling.comment, room)}" if telling.comment else ""
    card = Card() if in_public else Card(colour=GREY)
    return card.text(heading + comment, telling.dice, footer).buttons(
        Button("Roll again", f"roll-again:{roll.id}:{'public' if in_public else 'private'}"),
        None if in_public else primary("Show to channel", f"roll-show:{roll.id}"),
    )


def refusal(error: DiceError) -> str:
    place = f"**{plain(error.place)}**\n" if error.place else ""
    spellings = [for_code(each) for each in error.spellings]
    if sum(map(len, spellings)) > 120:
        advice = f"\nTry:{fixed_width(spellings[0])}"
    else:
        advice = f"\nTry {listed((f'`{s}`' for s in spellings), 'or')}." if spellings else ""
    return f"{place}{plain(error.cause)}{advice}\n-# `/dice help` lists the notation."


def add_odds(
    card: Card, part: Part, odds: Odds, target: Number | None, chart: bytes | None, brief: bool
) -> None:
    """`brief` leaves room for the command's other rolls."""
    most_faces, longest = (4, 100) if brief else (_MOST_FACES, 400)
    card.text(
        f"### Odds of {_clipped(part.notation, longest // 2)}",
        " · ".join(f"{plain(name)}: **{value}**" for name, value in odds.summary(target)),
        *(f"- {name}: **{outcome_in_words(chance)}**" for name, chance in odds.outcomes),
        *(f"- **{plain(face.word)}**: {face_in_words(face)}" for face in odds.faces[:most_faces]),
        f"…and {len(odds.faces) - most_faces} more faces" if odds.faces[most_faces:] else "",
    )
    if chart:
        card.picture(chart, describe_odds(odds, target), "odds.png")
    each = ", for each roll" if part.repeat > 1 else ""
    card.text(f"-# {odds.method}{each}. Read as: {_clipped(part.reading, longest)}")


def saved_card(saved: Mapping[str, str]) -> Card:
    if not saved:
        return Card("You have no saved rolls. Try `/dice save name:attack dice:d20+7`.", GREY)
    # Every name is listed, however many there are; it is the dice that get cut short.
    room = (MOST_CHARACTERS - 100 - sum(len(name) + 6 for name in saved)) // len(saved)
    lines = (f"`{name}` {_clipped(dice, room)}" for name, dice in saved.items())
    return Card().text("### Your saved rolls", *lines)


def notation_card() -> Card:
    sets = " ".join(f"`{name}`" for name in named_sets())
    return Card().text(
        _NOTATION,
        f"`3d{{coin}}` a named set: {sets}",
        "### Game systems\n" + " · ".join(f"`{each.example}` {each.title}" for each in SYSTEMS),
        "-# `/dice save` names a roll, so that `attack+2` works. `/odds` weighs any roll.",
    )
