"""Fetching a file that came with a command or a form."""

from pathlib import PurePath

import aiohttp
import discord

from bot import photos
from bot.commands.request import Request
from bot.tables.errors import Refused
from bot.tables.uploading import MOST_FILE_BYTES, TextFile, Upload, Why

_PICTURE_MARKS = (b"\xff\xd8\xff", b"\x89PNG", b"RIFF", b"GIF8")


async def fetch(request: Request, url: str, name: str, size: int) -> Upload:
    """`url` and `size` are Discord's own word. A picture is decoded in a worker process."""
    if size > MOST_FILE_BYTES:
        raise Refused(Why.FILE_TOO_LARGE)
    try:
        content = await request.bot.http.get_from_cdn(url)
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refused(Why.NOT_FETCHED) from None
    if not content.startswith(_PICTURE_MARKS):
        return TextFile(PurePath(name).stem, content)
    photo = await request.bot.long_jobs.run(photos.cleaned, content)
    if isinstance(photo, photos.Fault):
        too_large = photo is photos.Fault.TOO_MANY_PIXELS
        raise Refused(Why.TOO_MANY_PIXELS if too_large else Why.NOT_A_PICTURE)
    return photo
