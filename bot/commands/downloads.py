"""Handing out a file of any size, for the commands that do."""

from collections.abc import Sequence

from bot.commands.request import Request
from bot.messages.card import Card
from bot.messages.downloads import download_cards
from bot.services import downloads
from rules.files.packing import File

# What Discord allows everywhere. An interaction may name more than a whole request can carry.
MOST_UPLOAD = 10 << 20


async def make_files(request: Request, stem: str, write: downloads.Writer) -> list[File]:
    limit = min(request.interaction.filesize_limit, MOST_UPLOAD)
    path = request.manager.database.path
    return await request.bot.long_jobs.run(downloads.make, path, write, stem, limit)


async def send_files(request: Request, card: Card, files: Sequence[File]) -> None:
    """Further parts follow as privately as the first."""
    first, *others = download_cards(card, files)
    await request.show(first)
    if others:
        private = (await request.interaction.original_response()).flags.ephemeral
        for part in others:
            await request.interaction.followup.send(
                view=part.view(), files=part.files(), ephemeral=private
            )
