"""`/hint`."""

from discord import app_commands

from bot.commands.groups import offered
from bot.commands.playing.panel import show_panel
from bot.commands.request import Interaction, answering
from bot.messages.playing.advice import hint_notice
from bot.messages.playing.picker import Spot
from bot.runaways import watched
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable
from bot.tables.options import table_option
from rules.computer import advice
from rules.picker import Pick
from rules.record import who

_RUNAWAY_SECONDS = 8


@offered(in_dms=True)
@app_commands.command(description="Have the computer suggest a move, where the table allows it")
async def hint(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        loaded = await request.here()
        seat = _seat_that_may_ask(loaded, request.person.id)
        view = loaded.match.view(seat)
        found = await request.bot.workers.run(watched, _RUNAWAY_SECONDS, advice.hint, view)
        async with request.change(loaded.table.id) as change:
            now = change.match.view(_seat_that_may_ask(change, request.person.id))
            if (now.seat, now.moves) != (view.seat, view.moves):
                raise Refused("The game moved on while I was thinking. Ask again.")
            change.table.rated = False
            change.remark(f"{who(seat)} takes a hint.")
        spot = Spot(change.table.id).at(Pick(tuple(found.best.move.split())))
        await show_panel(request, change, spot, hint_notice(found, change.names))


def _seat_that_may_ask(loaded: LoadedTable, user_id: int) -> int:
    seat = loaded.player(user_id).number
    if table_option(loaded.table, "hints") != "on" or not loaded.game.refereed:
        raise Refused("This table plays without hints. They can be turned on in a game's lobby.")
    if seat not in loaded.match.waiting():
        raise Refused("It is not your turn.")
    return seat
