"""Making text safe to put in a Discord message."""

import re
import unicodedata

_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]|:(?=//)")
_JOINER = "\u200d"


def plain(text: str) -> str:
    """Markdown that shows `text` as it is, and pings nobody."""
    return _MARKUP.sub(lambda mark: "\\" + mark[0], text).replace("@", "@\u200b")


def for_code(text: str) -> str:
    """Text that cannot close the backticks around it, and pings nobody."""
    return text.replace("`", "ˋ").replace("@", "@\u200b")


def fixed_width(text: str) -> str:
    """A code block that the text cannot break out of."""
    return f"```\n{for_code(text)}\n```"


def one_line(text: str, longest: int) -> str:
    """A name without line breaks, direction overrides or other invisible characters."""
    visible = (
        char
        for char in " ".join(text.split())
        if char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return shortened("".join(visible).strip(), longest)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip("\\") + "…"


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def moment(time: float, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone; by default as "3 hours ago"."""
    return f"<t:{int(time)}:{style}>"
