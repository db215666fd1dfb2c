"""Votes on a seat that is out of time."""

from bot.clocks import overdue
from bot.commands.clicks import click
from bot.commands.request import Reply, Request
from bot.messages.wording.clocks import confirm_vote_card, vote_answer
from bot.store.clocks import Remedy


@click("ballot", Reply.PRIVATE)
async def choose_remedy(request: Request, table: str, ballot: str, remedy: Remedy) -> None:
    if remedy in ("wait", "skip"):
        await vote(request, table, ballot, remedy)
        return
    (await request.manager.read(int(table))).player(request.person.id)
    await request.show(confirm_vote_card(int(table), int(ballot), remedy))


@click("ballot-sure", Reply.IN_PLACE)
async def vote(request: Request, table: str, ballot: str, remedy: Remedy) -> None:
    async with request.change(table) as change:
        counted = await overdue.vote(change, request.person.id, int(ballot), remedy)
    await request.show(vote_answer(counted))
