"""The panel's controls for choosing a move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.messages.card import Button, Card, Choice, confirming, primary
from bot.messages.names import worded
from bot.messages.playing.field_form import has_photo_form
from bot.messages.wording import refusal_text
from bot.tables.moves import Mode, Stopped
from bot.text import plain, shortened
from rules.picker import Offer, Page, Pick, Picker, Section
from rules.record import with_names
from rules.steps import Field


@dataclass(frozen=True)
class Spot:
    """Where a panel stands. Every control's id carries it, all but the `focus`.

    A closer look lasts until the next click, so that no move is chosen over the wrong picture.
    """

    table: int
    seat: int = 0
    decision: int = 0
    mode: Mode = "m"
    key: str = ""
    focus: str = ""

    @classmethod
    def parse(cls, table: str, seat: str, decision: str, mode: str, key: str, _: str) -> Self:
        known: dict[str, Mode] = {"q": "q", "a": "a"}
        return cls(int(table), int(seat), int(decision), known.get(mode, "m"), key)

    def __str__(self) -> str:
        return f"{self.table}:{self.seat}:{self.decision}:{self.mode}:{self.key}:"

    def at(self, pick: Pick) -> Self:
        return replace(self, key=pick.key)

    def control(self, action: str) -> str:
        """The id of a control that picks a word or confirms. Only a move's starts with `m:`."""
        return f"{self.mode}:{action}:{self}"

    def page_id(self) -> str:
        """The id of a control that only shows this page."""
        return f"panel:{self}"


def add_picker(card: Card, names: Sequence[str], picker: Picker, page: Page, spot: Spot) -> None:
    trail = " › ".join(worded(label, names) for label in page.trail)
    question = f"**{worded(page.question, names)}**" if page.question else ""
    preview = picker.preview(page.move) if page.move else None
    foreseen = [
        f"> {line}"
        for text in (preview.lines if preview else ())
        for line in worded(text, names).split("\n")
    ]
    # On a first page the prompt has asked already, and an only move's button names it.
    says_more = page.back or (page.move and trail != worded(page.move_name, names))
    heading = " › ".join(filter(None, (trail if says_more else "", question)))
    card.text(heading, *foreseen, *_explanations(page, names))

    if preview and page.confirmation:
        here = spot.at(page.pick)
        write = primary(f"{preview.field.label}…", f"write:{here}") if preview.field else None
        label = with_names(_confirm_label(page, preview.field, spot.mode), names)
        photo = preview.field and has_photo_form(preview.field)
        closing = [write, Button("With a photo…", f"photo:{here}") if photo else None]
        if not (preview.field and preview.field.required):
            # Among other ways to end the move, only one that is final stands out.
            style = confirming if preview.needs_confirming or not page.sections else primary
            closing.append(style(label, _id_of(page.confirmation, spot)))
    else:
        closing = []
    if page.sections:
        card.buttons(*closing)
        closing = []
    add_sections(card, page.sections, spot, names)
    card.buttons(*closing, Button("Back", spot.at(page.back).page_id()) if page.back else None)


def add_sections(card: Card, sections: Sequence[Section], spot: Spot, names: Sequence[str]) -> None:
    for number, section in enumerate(sections):
        _add_section(card, section, spot, number, names)


def stopped_text(stopped: Stopped) -> str:
    left = plain(shortened(" ".join(stopped.rest.split()), 300))
    return f"Stopped part of the way\nNot played: {left}\n{refusal_text(stopped.refusal)}"


def _confirm_label(page: Page, field: Field | None, mode: Mode) -> str:
    """Plain `Confirm` is for a page that shows one move, and all of it."""
    if field and not field.optional:
        return f"Confirm with {f'“{field.default}”' if field.default else 'nothing written'}"
    if mode == "q":
        return f"Queue: {page.move_name}" if page.sections else "Add to queue"
    return page.move_name if page.sections or not (page.back or field) else "Confirm"


def _explanations(page: Page, names: Sequence[str]) -> Iterator[str]:
    """A button has no room for its detail, so that stands above. Buttons may share one."""
    labels: dict[str, list[str]] = {}
    for section in page.sections:
        for offer in () if section.menu else section.offers:
            if offer.detail:
                labels.setdefault(offer.detail, []).append(offer.label)
    for detail, sharing in labels.items():
        subject, text = (plain(with_names(each, names)) for each in ("; ".join(sharing), detail))
        yield f"-# **{subject}**: {text}"


def _add_section(
    card: Card, section: Section, spot: Spot, number: int, names: Sequence[str]
) -> None:
    def named(text: str) -> str:
        return with_names(text, names)

    if section.menu:
        choices = (Choice(named(o.label), o.key, named(o.detail)) for o in section.offers)
        several = f" Pick up to {section.most}" if section.most > 1 else ""
        # A menu's picks are in its values. Its key only tells it from the page's other menus.
        action = "several" if section.offers[0].run else "menu"
        menu_id = replace(spot, key=str(number)).control(action)
        card.menu(menu_id, f"{named(section.menu)}{several}", choices, section.most)
        return
    card.text(f"**{plain(named(section.heading))}**" if section.heading else "")
    card.buttons(
        *(
            (confirming if offer.run else primary)(named(offer.label), _id_of(offer, spot, number))
            for offer in section.offers
        )
    )


def _id_of(offer: Offer, spot: Spot, section: int | None = None) -> str:
    """The same move may be offered in two sections, and a message's ids must all differ, so an id
    ends with its section's number, which nothing reads.
    """
    action = "confirm" if offer.run else "pick"
    return replace(spot, key=offer.key).control(action) + ("" if section is None else str(section))
