"""A file that comes with a move: text for its field, or a picture that the table keeps."""

from dataclasses import dataclass
from enum import auto

from bot.photos import Photo
from bot.store import uploads
from bot.tables.change import Change
from bot.tables.errors import Reason, Refused
from rules.errors import IllegalMove
from rules.files import spreadsheet
from rules.steps import Field

MOST_FILE_BYTES = 8 << 20
MOST_TABLE_BYTES = 64 << 20


class Why(Reason):
    FILE_TOO_LARGE = auto()
    TOO_MANY_PIXELS = auto()
    NOT_A_PICTURE = auto()
    NOT_FETCHED = auto()
    TAKES_NO_FILE = auto()
    TABLE_FULL = auto()


@dataclass(frozen=True)
class TextFile:
    stem: str
    content: bytes


Upload = Photo | TextFile


async def keep(change: Change, user_id: int, upload: Upload | None) -> None:
    """In the move's transaction, so that a refused move leaves nothing behind."""
    if isinstance(upload, Photo):
        if (
            await uploads.bytes_at(change.sql, change.table.id) + len(upload.jpeg)
            > MOST_TABLE_BYTES
        ):
            raise Refused(Why.TABLE_FULL)
        await uploads.add(change.sql, change.table.id, upload.key, user_id, change.now, upload.jpeg)


def filling(field: Field | None, text: str | None, upload: Upload | None) -> tuple[str | None, str]:
    """The move's text and its picture's key. A text file follows what was typed, or its name."""
    if upload is None:
        return text, ""
    if field is None or not field.upload:
        raise Refused(Why.TAKES_NO_FILE)
    if field.upload == "picture":
        if not isinstance(upload, Photo):
            raise Refused(Why.NOT_A_PICTURE)
        return text, upload.key
    if isinstance(upload, Photo):
        raise IllegalMove("That move takes a text file, such as a CSV file, and not a picture.")
    try:
        content = spreadsheet.decode(upload.content)
    except spreadsheet.BadSheet as error:
        raise IllegalMove(str(error)) from None
    title = "".join(" " if char in ':,;"_' else char for char in text or upload.stem)
    return f"{' '.join(title.split())}:\n{content}", ""
