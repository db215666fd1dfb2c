"""A Components V2 message, kept within Discord's limits.

Controls have no callbacks: each id starts with the name of its handler in `commands.clicks`, and
carries all that the handler needs, so it works after a restart.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import pairwise
from math import ceil
from typing import Any, Self

import discord
from discord import ui

from bot.text import plain, shortened

GOLD, GREY, RED = 0xD9A441, 0x80848E, 0xD83C3E
MOST_CHARACTERS = 4000

_Button = ui.Button[Any]


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    detail: str = ""
    chosen: bool = False


def primary(label: str, custom_id: str) -> Button:
    return Button(label, custom_id, discord.ButtonStyle.primary)


def confirming(label: str, custom_id: str) -> Button:
    return Button(label, custom_id, discord.ButtonStyle.success)


def danger(label: str, custom_id: str) -> Button:
    return Button(label, custom_id, discord.ButtonStyle.danger)


class Card:
    def __init__(self, text: str = "", colour: int = GOLD) -> None:
        self.colour = colour
        self._parts: list[ui.Item[ui.LayoutView]] = []
        self._files: dict[str, tuple[bytes, str | None]] = {}
        # By a part's place: what stands in for it where Discord refuses the upload.
        self._as_text: dict[int, Callable[[], str]] = {}
        self.all_buttons: list[Button] = []
        self.named_by_content: set[str] = set()
        self.text(text)

    @property
    def all_text(self) -> str:
        return "\n".join(part.content for part in self._parts if isinstance(part, ui.TextDisplay))

    def text(self, *lines: str) -> Self:
        """Markdown. Empty lines are left out."""
        if text := "\n".join(filter(None, lines)):
            self._parts.append(ui.TextDisplay(text))
        return self

    def divider(self) -> Self:
        self._parts.append(ui.Separator())
        return self

    def picture(
        self,
        content: bytes,
        alt: str,
        name: str = "board.png",
        as_text: Callable[[], str] | None = None,
    ) -> Self:
        alt = shortened(alt, 1024)
        self._as_text[len(self._parts)] = as_text or (lambda: _refused(f"a picture: {alt}"))
        self._files[name] = (content, alt)
        item = discord.MediaGalleryItem(f"attachment://{name}", description=alt)
        self._parts.append(ui.MediaGallery(item))
        return self

    def name_pictures_by_content(self) -> Self:
        """So that an edit can tell which of a message's pictures need not be sent again."""
        galleries = (part for part in self._parts if isinstance(part, ui.MediaGallery))
        for item in (item for gallery in galleries for item in gallery.items):
            name = item.media.url.removeprefix("attachment://")
            stem, _, extension = name.rpartition(".")
            content, alt = self._files.pop(name)
            digest = hashlib.blake2s(content + str(alt).encode(), digest_size=8).hexdigest()
            self._files[named := f"{stem}-{digest}.{extension}"] = (content, alt)
            self.named_by_content.add(named)
            item.media = f"attachment://{named}"
        return self

    def file(self, content: bytes, name: str) -> Self:
        self._files[name] = (content, None)
        self._as_text[len(self._parts)] = lambda: _refused(name)
        self._parts.append(ui.File(f"attachment://{name}"))
        return self

    @property
    def has_uploads(self) -> bool:
        return bool(self._files)

    def drop_uploads(self) -> None:
        """Put text in the place of each picture and file."""
        for place, as_text in self._as_text.items():
            self._parts[place] = ui.TextDisplay(as_text())
        self._files.clear()

    def buttons(self, *buttons: Button | None) -> Self:
        """As many even rows as it takes. None stands for a button that does not apply."""
        self.all_buttons += filter(None, buttons)
        self._parts.extend(ui.ActionRow(*row) for row in even_rows(filter(None, buttons)))
        return self

    def menu(
        self, custom_id: str, placeholder: str, choices: Iterable[Choice], most: int = 1
    ) -> Self:
        options = [
            discord.SelectOption(
                label=shortened(choice.label, 100),
                value=choice.value,
                description=shortened(choice.detail, 100) or None,
                default=choice.chosen,
            )
            for choice in choices
        ]
        hint = shortened(placeholder, 150)
        return self.control(
            ui.Select(custom_id=custom_id, placeholder=hint, options=options, max_values=most)
        )

    def control(self, item: ui.Item[ui.LayoutView]) -> Self:
        """A row with any other kind of menu or button."""
        self._parts.append(ui.ActionRow(item))
        return self

    def view(self) -> ui.LayoutView:
        texts = [part for part in self._parts if isinstance(part, ui.TextDisplay)]
        while (excess := sum(len(text.content) for text in texts) - MOST_CHARACTERS) > 0:
            longest = max(texts, key=lambda text: len(text.content))
            longest.content = _cut(longest.content, max(len(longest.content) - excess, 200))
        view = ui.LayoutView(timeout=None)
        # A frame would take an eighth of a picture's width on a phone.
        framed = not any(isinstance(part, ui.MediaGallery) for part in self._parts)
        for part in (
            [ui.Container(*self._parts, accent_colour=self.colour)] if framed else self._parts
        ):
            view.add_item(part)
        view.stop()  # or discord.py would keep it in memory, waiting for clicks
        return view

    def files(self) -> list[discord.File]:
        return [
            discord.File(BytesIO(content), name, description=alt)
            for name, (content, alt) in self._files.items()
        ]


def form(custom_id: str, title: str, *fields: ui.Label[ui.Modal]) -> ui.Modal:
    """A modal. Like a button's, its id names its handler."""
    modal = ui.Modal(title=shortened(title, 45), custom_id=custom_id)
    for field in fields:
        modal.add_item(field)
    modal.stop()
    return modal


def text_field(
    label: str, *, value: str = "", longest: int = 100, hint: str = "", required: bool = False
) -> ui.Label[ui.Modal]:
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id=shortened(label, 100),
        style=discord.TextStyle.paragraph if longest > 100 else discord.TextStyle.short,
        default=value or None,
        placeholder=hint or None,
        max_length=min(longest, 4000),
        required=required,
    )
    return ui.Label(text=shortened(label, 45), component=box)


def even_rows(buttons: Iterable[Button]) -> list[Sequence[_Button]]:
    """Discord allows five in a row, but a phone wraps the fifth unless the labels are tiny."""
    items: list[_Button] = [
        ui.Button(label=shortened(b.label, 80), custom_id=b.id, style=b.style, disabled=b.disabled)
        for b in buttons
    ]
    tiny = all(len(item.label or "") <= 2 for item in items)
    rows = ceil(len(items) / (5 if tiny or len(items) > 16 else 4))
    ends = [ceil(row * len(items) / rows) for row in range(1, rows + 1)]
    return [items[start:end] for start, end in pairwise([0, *ends])]


def _refused(what: str) -> str:
    return f"-# Discord limits uploads here, and refused {plain(what)}"


def _cut(text: str, longest: int) -> str:
    fence = "\n```" if text.endswith("```") else ""
    return shortened(text, longest - len(fence)) + fence
