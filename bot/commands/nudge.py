"""`/nudge`."""

from discord import app_commands

from bot.clocks import reminders
from bot.commands.groups import offered
from bot.commands.request import Interaction, answering


@offered()
@app_commands.command(description="Politely ping whoever this game is waiting for")
async def nudge(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        async with request.change_here() as change:
            lines = await reminders.nudge(change, request.person.id)
        await request.show("\n".join(lines))
