"""`/nudge`."""

from discord import app_commands

from bot.clocks import reminders
from bot.commands.groups import offered
from bot.commands.request import Interaction, answering
from bot.messages.wording.clocks import nudge_answer


@offered()
@app_commands.command(description="Politely ping whoever this game is waiting for")
async def nudge(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        async with request.change_here() as change:
            nudged = await reminders.nudge(change, request.person.id)
        await request.show("\n".join(nudge_answer(change, due, change.now) for due in nudged))
