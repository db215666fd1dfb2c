"""`/roll`, `/odds`, and the `/dice` commands for saved rolls."""

import asyncio
import re
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from discord import app_commands

from bot.commands.clicks import click
from bot.commands.groups import MOST_SUGGESTIONS, offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import Card
from bot.messages.dice import add_odds, notation_card, refusal, roll_card, saved_card, tell
from bot.store.people import rolls
from bot.tables import rolling
from bot.tables.errors import Refused
from bot.text import plain, shortened
from renderers.odds import render_odds
from rules.dice import Dice, DiceError, name_for_saving, named_sets, parse
from rules.dice.odds import target_from
from rules.dice.parsing.parser import EXAMPLES
from rules.dice.systems import SYSTEMS
from rules.dice.tree import Number
from rules.record import listed

MOST_SAVED = 50
_MOST_WEIGHED = 4
_LONGEST_SUGGESTION = 100
# One question at a time, and apart from the boards, so that odds never hold up a game.
_ABACUS = ThreadPoolExecutor(max_workers=1, thread_name_prefix="abacus")

dice_group = offered(user_install=True)(
    app_commands.Group(name="dice", description="Saved rolls, and the dice notation")
)


def roller_of(request: Request) -> rolling.Roller:
    return rolling.Roller(request.person.id, request.channel_id, request.interaction.guild_id)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except DiceError as error:
        raise Refused(refusal(error)) from None


async def _read(request: Request, text: str) -> Dice:
    saved = await rolls.saved_by(request.manager.database.reads, request.person.id)
    of_table = await rolling.saved_at_table(request.manager, request.channel_id)
    with _refusing():
        return await asyncio.to_thread(parse, text, {**of_table, **saved})


@offered(user_install=True)
@app_commands.command(description="Roll dice")
@app_commands.describe(
    dice="Such as d20+5, 4d6kh3, d20; d8, a game system’s name or a saved roll",
    private="Only you see it, until you show it",
)
async def roll(interaction: Interaction, dice: str, private: bool = False) -> None:
    # The text is read before anything is acknowledged, so that the channel never sees a slip.
    async with answering(interaction, Reply.UNDECIDED) as request:
        await _roll(request, await _read(request, dice), private)


@click("roll-again", Reply.UNDECIDED)
async def roll_again(request: Request, roll_id: str, audience: str) -> None:
    before = await rolling.visible(request.manager.database.reads, roller_of(request), int(roll_id))
    with _refusing():
        dice = await asyncio.to_thread(parse, before.request, before.saved, before.sets)
    await _roll(request, dice, audience == "private")


async def _roll(request: Request, dice: Dice, private: bool) -> None:
    request.bot.limiter.rolls.spend(request.person.id, request.manager.now())
    await request.acknowledge(Reply.PRIVATE if private else Reply.PUBLIC)
    rolled = await rolling.roll(
        request.manager, roller_of(request), request.interaction.id, dice, tell, private=private
    )
    await request.show(roll_card(rolled, request.person.name, in_public=not private))


@click("roll-show", Reply.UNDECIDED)
async def show_roll(request: Request, roll_id: str) -> None:
    # Checked before it is acknowledged as well, so that the channel sees nothing of a second tap.
    manager, roller = request.manager, roller_of(request)
    before = await rolling.visible(manager.database.reads, roller, int(roll_id))
    rolling.require_unshown(before, manager.now())
    await request.acknowledge(Reply.PUBLIC)
    rolled = await rolling.show(manager, roller, before.id)
    await request.show(roll_card(rolled, request.person.name, in_public=True))
    await rolling.note_shown(manager, before.id)


@offered(user_install=True)
@app_commands.command(description="See a roll's mean, range and chances")
@app_commands.describe(
    dice="Anything that /roll takes",
    target="Also give the chance of at least this total",
    public="Show the answer to the channel",
)
async def odds(
    interaction: Interaction, dice: str, target: float | None = None, public: bool = False
) -> None:
    async with answering(interaction, Reply.UNDECIDED) as request:
        with _refusing():
            read, goal = await _read(request, dice), target_from(target)
            await request.acknowledge(Reply.PUBLIC if public else Reply.PRIVATE)
            loop = asyncio.get_running_loop()
            card = await loop.run_in_executor(_ABACUS, _weigh, read, goal, request.pictures)
        await request.show(card)


def _weigh(dice: Dice, target: Number | None, with_chart: bool) -> Card:
    if len(dice.parts) > _MOST_WEIGHED:
        raise Refused(f"The limit for `/odds` is {_MOST_WEIGHED} rolls in a command.")
    card = Card()
    for part in dice.parts:
        found, alone = part.odds(), len(dice.parts) == 1
        chart = render_odds(part.notation, found, target) if with_chart and alone else None
        add_odds(card, part, found, target, chart, brief=not alone)
    return card


@roll.autocomplete("dice")
@odds.autocomplete("dice")
async def suggest_rolls(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    sql, user_id = interaction.client.database.reads, interaction.user.id
    saved, recent = await rolls.saved_by(sql, user_id), await rolls.recent(sql, user_id)
    return await asyncio.to_thread(_suggestions, typed.strip(), saved, recent)


def _suggestions(
    typed: str, saved: Mapping[str, str], recent: list[str]
) -> list[app_commands.Choice[str]]:
    """Enter takes the first, so that is what was typed, if it can be rolled."""
    if len(typed) > _LONGEST_SUGGESTION:
        return []
    stem = re.sub(r"[^\W\d]\w*$", "", typed)
    word = typed[len(stem) :].lower()
    opens_a_term = not stem or re.search(r"[-+*/(] *$|^\d+x +$", stem)
    names = [name for name in saved if opens_a_term and name.startswith(word)]
    labels = {stem + name: f"{stem}{name}  # {saved[name]}" for name in names}
    labels |= {text: label for text, label in _systems_like(typed).items() if text not in saved}
    earlier = [text for text in recent if typed.lower() in text.lower()]
    before_set, brace, begun = typed.rpartition("{")
    sets = [f"{before_set}{{{name}}}" for name in named_sets() if brace and name.startswith(begun)]
    texts = dict.fromkeys(
        [typed, *earlier[:5], *labels, *sets, *earlier, *(() if typed else EXAMPLES)]
    )
    usable = [text for text in texts if len(text) <= _LONGEST_SUGGESTION and _rolls(text, saved)]
    return [
        app_commands.Choice(name=shortened(labels.get(text, text), _LONGEST_SUGGESTION), value=text)
        for text in usable[:MOST_SUGGESTIONS]
    ]


def _systems_like(typed: str) -> dict[str, str]:
    """Each system whose spelling or title has been begun, with its label."""
    examples = {each.example: each.title for each in SYSTEMS} | {"dndstats": "D&D ability scores"}
    begun = typed.lower()
    letters = begun.strip("0123456789")
    return {
        example: f"{example}  # {title}"
        for example, title in examples.items()
        if len(letters) > 1
        and (
            example.lstrip("0123456789").startswith(letters)
            or (len(begun) > 1 and f" {begun}" in f" {title.lower()}")
        )
    }


def _rolls(text: str, saved: Mapping[str, str]) -> bool:
    try:
        parse(text, saved)
    except DiceError:
        return False
    return True


@dice_group.command(description="Give a roll a name, to use alone or inside a larger roll")
@app_commands.describe(name="One word, such as attack", dice="Such as d20+7")
async def save(interaction: Interaction, name: str, dice: str) -> None:
    async with answering(interaction) as request:
        async with request.manager.database.transaction() as sql:
            saved = await rolls.saved_by(sql, request.person.id)
            with _refusing():
                name = name_for_saving(name)
                # Reading the name too finds a roll that is too long or deep to be used by it.
                read = await asyncio.to_thread(parse, dice, saved | {name: dice})
                await asyncio.to_thread(parse, name, saved | {name: dice})
            if name not in saved and len(saved) >= MOST_SAVED:
                raise Refused(f"The limit is {MOST_SAVED} saved rolls. `/dice forget` makes room.")
            await rolls.save(sql, request.person.id, name, dice)
        before = f"It was {plain(saved[name])}. " if name in saved else ""
        hint = f"-# {before}Roll it with `/roll dice:{name}`."
        await request.show(f"Saved `{name}` as {plain(read.reading)}.\n{hint}")


@dice_group.command(description="Delete one of your saved rolls")
@app_commands.describe(name="The saved roll")
async def forget(interaction: Interaction, name: str) -> None:
    async with answering(interaction) as request:
        name = name.strip().lower()
        async with request.manager.database.transaction() as sql:
            saved = await rolls.saved_by(sql, request.person.id)
            if name not in saved:
                raise Refused("You have no saved roll of that name. `/dice list` shows them.")
            await rolls.forget(sql, request.person.id, name)
        dice = saved.pop(name)
        broken = await asyncio.to_thread(lambda: [f"`{n}`" for n in saved if not _rolls(n, saved)])
        warning = f"\nThese cannot be rolled as they stand: {listed(broken)}." if broken else ""
        await request.show(f"Forgot `{name}`, which was {plain(dice)}.{warning}")


@forget.autocomplete("name")
async def suggest_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    saved = await rolls.saved_by(interaction.client.database.reads, interaction.user.id)
    names = [name for name in saved if typed.strip().lower() in name]
    return [app_commands.Choice(name=name, value=name) for name in names[:MOST_SUGGESTIONS]]


@dice_group.command(name="list", description="See your saved rolls")
async def list_saved(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        saved = await rolls.saved_by(request.manager.database.reads, request.person.id)
        await request.show(saved_card(saved))


@dice_group.command(name="help", description="See what can be typed in a roll")
async def explain(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await request.show(notation_card())
