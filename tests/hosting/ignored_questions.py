"""A long game at which a draw is offered, and ignored, every so often."""

from bot.tables import ending
from bot.tables.loaded import Person
from bot.tables.lobbies import lobby, starting
from bot.tables.manager import TableManager
from rules import GAMES

TURNS_BETWEEN_OFFERS = 50


async def table_after(manager: TableManager, turns: int) -> int:
    """Gives its id."""
    opener = Person(1, "Amber")
    table = lobby.new_table(manager, GAMES["freeform"], 1, turns, opener)
    await lobby.open_table(manager, table, opener, [])
    async with manager.change(table.id) as change:
        lobby.join(change, Person(2, "Birch"))
        starting.start(change, opener, salt=1)
    for _ in range(turns // TURNS_BETWEEN_OFFERS):
        await offer_and_play_on(manager, table.id, TURNS_BETWEEN_OFFERS)
    return table.id


async def offer_and_play_on(manager: TableManager, table_id: int, turns: int = 11) -> None:
    """Eleven turns are the fewest at which the offer lapses."""
    async with manager.change(table_id) as change:
        await ending.offer_draw(change, 0)
    async with manager.change(table_id) as change:
        for _ in range(turns):
            change.match.play(change.match.waiting()[0], "end-turn")
