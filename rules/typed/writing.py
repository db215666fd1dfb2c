"""What players write: paragraphs, with bold, italics and spoilers marked as in chat."""

import re
import unicodedata

# A pair of marks around some text. A spoiler may span lines.
EMPHASIS = re.compile(
    r"(\|\|)((?s:.+?))\|\|"
    r"|(\*\*\*|\*\*|\*|~~)(?=[^\s*])(.+?)(?<=\S)\3(?!\*)"
    r"|(?<!\w)(__|_)(?=[^\s_])(.+?)(?<=\S)\5(?!\w)"
)
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)
_JOINERS = "\u200c\u200d"


def paragraphs(text: str) -> str:
    """Without invisible characters, runs of spaces, or more than one blank line together."""
    lines = (" ".join(_visible(line).split()) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def one_line(text: str) -> str:
    """Typed text on one line, so that it cannot pass for further entries of the log."""
    return " / ".join(filter(None, paragraphs(text).split("\n")))


def without_spoilers(text: str) -> str:
    """For wherever a spoiler cannot be covered, as in a picture or a notification."""
    return _SPOILER.sub("(spoiler)", text)


def unmarked(text: str) -> str:
    """One line, with no marks and no spoilers."""
    line, found = one_line(without_spoilers(text)), 1
    while found:
        line, found = EMPHASIS.subn(lambda pair: pair[4] or pair[6] or "", line)
    return line


def _visible(line: str) -> str:
    return "".join(
        char
        for char in line
        if char in _JOINERS or char.isspace() or unicodedata.category(char) not in ("Cc", "Cf")
    )
