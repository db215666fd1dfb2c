"""`/board`."""

from typing import Literal

from discord import app_commands

from bot.commands.groups import offered
from bot.commands.request import Interaction, answering
from bot.messages.board import add_board, backdrop_of, legend
from bot.messages.card import Card, primary
from bot.messages.names import worded
from renderers import RENDERERS


@offered(in_dms=True)
@app_commands.command(description="See the board as you know it")
@app_commands.describe(style="Text suits a screen reader")
async def board(interaction: Interaction, style: Literal["picture", "text"] = "picture") -> None:
    async with answering(interaction) as request:
        loaded, card = await request.manager.read_started(request.channel_id), Card()
        view = loaded.match.view(loaded.number_of(request.person.id))
        picture = style == "picture" and request.pictures
        backdrop = await backdrop_of(request.manager.database.reads, loaded.table.id, view)
        await add_board(card, view, loaded.names, picture=picture, backdrop=backdrop)
        card.text(worded(RENDERERS[view.game].hand(view), loaded.names), legend(loaded, view))
        await request.show(card.buttons(primary("Play", f"play:{loaded.table.id}")))
