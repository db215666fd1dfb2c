"""The panel's controls for choosing a move."""

from dataclasses import dataclass, replace
from typing import Self

from bot.messages.card import Button, Card, Choice, confirming, primary
from bot.messages.names import worded
from bot.tables.loaded import LoadedTable
from bot.tables.moves import Mode
from bot.text import plain
from rules.picker import Page, Pick, Picker
from rules.record import with_names

# Beyond this many, or with long labels, buttons fill a phone's screen and a menu is better.
_MOST_BUTTONS = 10
_MOST_SHORT_BUTTONS = 20
_SHORT_LABEL = 6


@dataclass(frozen=True)
class Spot:
    """Where a panel stands. Every control's id carries it."""

    table: int
    seat: int = 0
    decision: int = 0
    mode: Mode = "m"
    key: str = ""
    focus: str = ""

    @classmethod
    def parse(cls, table: str, seat: str, decision: str, mode: str, key: str, focus: str) -> Self:
        known: dict[str, Mode] = {"q": "q", "a": "a"}
        return cls(int(table), int(seat), int(decision), known.get(mode, "m"), key, focus)

    def __str__(self) -> str:
        return f"{self.table}:{self.seat}:{self.decision}:{self.mode}:{self.key}:{self.focus}"

    def at(self, pick: Pick) -> Self:
        return replace(self, key=pick.key)

    def control(self, action: str) -> str:
        """The id of a control that picks a word or confirms. Only a move's starts with `m:`."""
        return f"{self.mode}:{action}:{self}"


def add_picker(card: Card, loaded: LoadedTable, picker: Picker, page: Page, spot: Spot) -> None:
    trail = " › ".join(worded(label, loaded.names) for label in page.trail)
    question = f"**{worded(page.question, loaded.names)}**" if page.question else ""
    preview = picker.preview(page.move) if page.move else None
    foreseen = [
        f"> {line}"
        for text in (preview.lines if preview else ())
        for line in worded(text, loaded.names).split("\n")
    ]
    # Words that were only filled in say nothing by themselves: the prompt has asked already.
    if question or page.back or page.move:
        card.text(" › ".join(filter(None, (trail, question))), *foreseen)
    _add_offers(card, loaded, page, spot)

    here = spot.at(page.pick)
    back = Button("Back", f"panel:{spot.at(page.back)}") if page.back else None
    if preview is None:
        card.buttons(back)
        return
    write = primary(f"{preview.field.label}…", f"write:{here}") if preview.field else None
    label = "Add to queue" if spot.mode == "q" else "Confirm"
    card.buttons(write, confirming(label, here.control("confirm")), back)


def _add_offers(card: Card, loaded: LoadedTable, page: Page, spot: Spot) -> None:
    def named(text: str) -> str:
        return with_names(text, loaded.names)

    offers = page.offers
    short = all(len(offer.label) <= _SHORT_LABEL for offer in offers)
    few = len(offers) <= (_MOST_SHORT_BUTTONS if short else _MOST_BUTTONS)
    explained = [offer for offer in offers if offer.detail]
    if few and len(explained) <= 5:
        card.text(*(f"-# **{plain(named(o.label))}**: {plain(named(o.detail))}" for o in explained))
        card.buttons(*(primary(named(o.label), spot.at(o.pick).control("pick")) for o in offers))
    else:
        choices = (Choice(named(o.label), o.pick.key, named(o.detail)) for o in offers)
        card.menu(spot.control("menu"), f"Choose one of {len(offers)}", choices)
