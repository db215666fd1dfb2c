"""`/fairness`."""

from functools import partial

from discord import app_commands

from bot.commands.clicks import click
from bot.commands.dice import roller_of
from bot.commands.downloads import make_files, send_files
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.fairness import fairness_card, file_stem, revealed_card
from bot.services import downloads
from bot.store import tables
from bot.store.people import rolls
from bot.tables import rolling
from bot.tables.errors import Refused

_MOST_PAST_SECRETS = 25


@offered(user_install=True)
@app_commands.command(description="See the hash behind this channel's rolls, and check them")
async def fairness(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        channel_id, user_id = request.channel_id, request.person.id
        async with request.manager.database.transaction() as sql:
            live = await rolling.live_secret(sql, roller_of(request), private=False)
            mine = await rolls.live_secret(sql, channel_id, user_id)
            past = await rolls.revealed_secrets(sql, channel_id, user_id, _MOST_PAST_SECRETS)
            table_id = await tables.occupying(sql, channel_id)
            table_id = table_id or await tables.last_played_in(sql, channel_id)
            table = await tables.get(sql, table_id) if table_id else None
        await request.show(fairness_card(live, mine, past, table))


@click("reveal", Reply.UNDECIDED)
async def reveal_to_channel(request: Request, secret_id: str) -> None:
    """Only the first tap posts. Later ones get the file in private."""
    live = await rolls.live_secret(request.manager.database.reads, request.channel_id, None)
    await request.acknowledge(Reply.PUBLIC if live and live.id == int(secret_id) else Reply.PRIVATE)
    await reveal(request, secret_id)


@click("revealed", Reply.PRIVATE)
async def reveal(request: Request, secret_id: str = "") -> None:
    if not request.pictures:
        raise Refused("I need the Attach Files permission here to send the file.")
    chosen = int(secret_id or request.values[0])
    secret, live = await rolling.reveal(request.manager, roller_of(request), chosen)
    files = await make_files(request, file_stem(secret), partial(downloads.rolls, secret))
    await send_files(request, revealed_card(secret, files[0].name, live), files)
