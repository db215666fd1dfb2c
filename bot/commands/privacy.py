"""`/privacy`."""

from functools import partial

from discord import app_commands

from bot.commands.clicks import click
from bot.commands.downloads import make_files, send_files
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import GREY, RED, Button, Card, danger
from bot.services import downloads
from bot.tables import privacy as personal_data

_STORED = """## What I store about you
- Your Discord id, and your display name when you took a seat.
- Your games: moves, what you typed into them, your notes, and when you played.
- Your results and ratings, your reminder settings, and your rolls and saved rolls.

I cannot read chat. All this stays on the host's server, and is used only to run your games."""

_ERASING = """## Erase your data?
Your settings, ratings, results, notes and rolls are deleted for good, on every server.

You leave all your games: each seat is opened for someone else. Other people's games keep their \
logs, with the moves, text and rolls that you played into them, and “Former player” for your name. \
Messages already posted stay on Discord, and the host's backups keep your data until they are \
rotated out."""


@offered(user_install=True)
@app_commands.command(description="See, export or erase what is stored about you")
async def privacy(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await show_notice(request)


@click("privacy", Reply.IN_PLACE)
async def show_notice(request: Request) -> None:
    buttons = Button("Export my data", "privacy-export"), danger("Erase my data", "privacy-erase")
    await request.show(Card(_STORED, GREY).buttons(*buttons))


@click("privacy-export", Reply.PRIVATE)
async def export(request: Request) -> None:
    files = await make_files(
        request, "my-data", partial(downloads.personal_data, request.person.id)
    )
    await send_files(request, Card("All that I store about you.", GREY), files)


@click("privacy-erase", Reply.IN_PLACE)
async def ask_before_erasing(request: Request) -> None:
    buttons = danger("Erase everything", "privacy-erased"), Button("Keep it", "privacy")
    await request.show(Card(_ERASING, RED).buttons(*buttons))


@click("privacy-erased", Reply.IN_PLACE)
async def erase(request: Request) -> None:
    await personal_data.erase(request.manager, request.person)
    await request.show("Your data is erased.")
