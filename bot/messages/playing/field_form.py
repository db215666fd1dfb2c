"""The form for a move's free field: a box, menus to pick from, and a file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.messages.card import form, text_field
from bot.text import shortened
from rules.record import with_names
from rules.steps import Field

_IN_A_MENU = 25
_LONGEST_NUMBER = 12


@dataclass(frozen=True)
class Filled:
    """`file` is an attachment, as Discord describes it."""

    text: str
    file: Mapping[str, Any] | None


def has_photo_form(field: Field) -> bool:
    """Few notes have a photo, so their usual form stays a single box."""
    return field.upload == "picture" and field.kind == "text"


def field_form(custom_id: str, field: Field, names: Sequence[str], *, photo: bool) -> ui.Modal:
    parts = list(_menus(field, names))
    if field.choices_label or not parts:
        longest = _LONGEST_NUMBER if field.kind == "number" else field.longest
        hint = shortened(field.hint or field.default, 100)
        required = field.required and not field.upload
        parts.append(text_field(field.label, longest=longest, hint=hint, required=required))
    if field.upload and (photo or not has_photo_form(field)):
        label = "Or a CSV file" if field.upload == "text" else "Picture (optional)"
        parts.append(
            ui.Label(text=label, component=ui.FileUpload(custom_id="file", required=False))
        )
    return form(custom_id, field.label, *parts)


def filled_in(data: Mapping[str, Any]) -> Filled:
    """What a submitted form holds, with picks and text put together as `Field` describes."""
    picks: list[str] = []
    typed, file = "", None
    for part in _controls(data.get("components", [])):
        if part["type"] == discord.ComponentType.file_upload.value:
            sent = (data["resolved"]["attachments"][str(each)] for each in part.get("values") or ())
            file = next(sent, None)
        else:
            picks += part.get("values") or []
            typed = part.get("value") or typed
    return Filled(": ".join(filter(None, (", ".join(picks), typed))), file)


def _menus(field: Field, names: Sequence[str]) -> Iterator[ui.Label[ui.Modal]]:
    options = [
        discord.SelectOption(
            label=shortened(with_names(word.label, names), 100),
            value=value,
            description=shortened(word.detail, 100) or None,
        )
        for value, word in field.choices.items()
    ]
    is_only_part = len(options) <= _IN_A_MENU and not field.choices_label
    for start in range(0, len(options), _IN_A_MENU):
        some = options[start : start + _IN_A_MENU]
        menu: ui.Select[ui.Modal] = ui.Select(
            custom_id=f"picks-{start}",
            options=some,
            min_values=int(is_only_part),
            max_values=len(some),
            required=is_only_part,
        )
        label = f"More, from {some[0].label}" if start else field.choices_label or field.label
        yield ui.Label(text=shortened(label, 45), component=menu)


def _controls(components: Sequence[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    for part in components:
        if "custom_id" in part:
            yield part
        else:
            yield from _controls(part.get("components") or [part["component"]])
