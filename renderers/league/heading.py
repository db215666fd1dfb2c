"""What the standings and the bracket have in common."""

from dataclasses import dataclass

from PIL import Image

from renderers import drawable
from renderers.kit import frame
from renderers.kit.colours import GOLD, MUTED
from renderers.kit.text import Style, can_draw, write

HEIGHT = 110


@dataclass(frozen=True)
class Heading:
    title: str
    status: str


def headed(heading: Heading, height: int) -> Image.Image:
    """A new picture, with `height` left below its heading."""
    picture, right = frame.table(HEIGHT + height + frame.MARGIN), frame.WIDTH - frame.MARGIN
    taken = write(picture, heading.status, (right, 58), Style(38, MUTED), "rm", 460)
    title = heading.title if can_draw(heading.title, "title") else drawable(heading.title)
    style = Style(54, GOLD, "title" if can_draw(title, "title") else "bold")
    write(picture, title or "League", (frame.MARGIN, 56), style, "lm", right - taken - 60)
    return picture


def name_of(name: str, seed: int) -> str:
    """The text form gives each seed, for names that the font cannot draw."""
    return drawable(name) or f"Seed {seed}"
