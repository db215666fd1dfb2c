"""Files that cannot be taken."""

from bot.messages.wording import REASONS
from bot.photos import MOST_PIXELS
from bot.tables.uploading import MOST_FILE_BYTES, MOST_TABLE_BYTES, Why

REASONS.update(
    {
        Why.FILE_TOO_LARGE: f"That file is too large: the most is {MOST_FILE_BYTES >> 20} MB.",
        Why.TOO_MANY_PIXELS: (
            f"That picture is too large: the most is {MOST_PIXELS // 10**6} million pixels."
        ),
        Why.NOT_A_PICTURE: "I cannot read that as a picture. Send a JPEG, PNG, WebP or GIF file.",
        Why.NOT_FETCHED: "Discord did not give me that file. Nothing was done: send it again.",
        Why.TAKES_NO_FILE: "That move takes no file.",
        Why.TABLE_FULL: (
            f"This table has no room for that picture: the most is {MOST_TABLE_BYTES >> 20} MB."
        ),
    }
)
