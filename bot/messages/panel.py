"""The private panel: what happened, the board as this person sees it, and what they can do."""

from dataclasses import replace

from bot.messages.board import add_board, legend
from bot.messages.card import GREY, Button, Card, Choice, primary
from bot.messages.picker import Spot, add_picker
from bot.messages.posts import verdict
from bot.messages.reminders import clock_line
from bot.messages.story import story
from bot.store import log, tables
from bot.store.database import Sql
from bot.store.tables import Seat
from bot.tables.moves import view_for
from bot.tables.sitting import Sitting
from bot.text import plain
from renderers import RENDERERS
from rules import queues
from rules.game import ASK
from rules.picker import Picker
from rules.record import listed, who, with_names
from rules.view import AnyView

WHOLE_BOARD = "-"
_RECENT_ENTRIES = 30


async def panel_card(
    sql: Sql, sitting: Sitting, user_id: int, spot: Spot, *, picture: bool, notice: str = ""
) -> Card:
    seat, match = sitting.seat_of(user_id), sitting.match
    view = match.view(seat.number if seat else None)
    if seat:
        spot = replace(spot, seat=seat.number, decision=match.decision(seat.number))
    since = seat.acted_at_entry - 1 if seat else 0
    entries = await log.latest(sql, spot.table, _RECENT_ENTRIES if seat else 6, after=since)

    chosen_from = view_for(view, spot.mode)
    picker = Picker(chosen_from, aside=spot.mode == "a")
    if spot.mode != "m" and (not picker.moves or (spot.mode == "q" and chosen_from is view)):
        spot, picker = replace(spot, mode="m", key=""), Picker(view)
    playing = sitting.table.status == "playing"
    page = picker.page(picker.find(spot.key)) if picker.moves and playing else None

    card = Card()
    card.text(_heading(sitting, view), story(sitting, entries, view.seat, 900 if picture else 400))
    focuses = RENDERERS[view.game].focuses(view)
    await add_board(
        card,
        chosen_from,
        sitting.names,
        picture=picture,
        picked=page.pick.words if page else None,
        offered=page.next_words if page else (),
        focus=spot.focus if spot.focus in focuses else "",
    )
    if focuses and picture:
        choices = [Choice(with_names(label, sitting.names), key) for key, label in focuses.items()]
        card.menu(f"focus:{spot}", "Look closer", [Choice("Overview", WHOLE_BOARD), *choices])
    # In mid-move only what bears on the move shows, so that the board stays beside its controls.
    in_mid_move = page is not None and page.back is not None
    if not in_mid_move:
        card.text(
            sitting.worded(RENDERERS[view.game].hand(chosen_from))
            if seat
            else legend(sitting, view),
            f"-# Your note: {plain(' '.join(seat.note.split()))}" if seat and seat.note else "",
            _queue(view),
        )
    card.divider().text(
        f"### {notice}" if notice else "",
        "" if in_mid_move else _situation(sitting, view, chosen_from, spot),
        "" if in_mid_move else await clock_line(sql, sitting),
    )
    if page:
        add_picker(card, sitting, picker, page, spot)
    if not in_mid_move:
        fired = {
            event.order
            for e in entries
            if e.record
            for event in e.record.events
            if event.seen_by(view.seat)
        }
        card.buttons(*await _tools(sql, sitting, seat, view, replace(spot, key=""), fired))
    return card


def orders_card(sitting: Sitting, seat: int) -> Card:
    table_id, chosen = sitting.table.id, sitting.match.view(seat).orders
    card = Card(colour=GREY).text(
        "### Standing orders",
        "These answer for you, so that the game need not wait. Only you can see them.",
    )
    for key, order in sitting.game.orders.items():
        labels = {**order.choices, ASK: "Ask me each time"}
        choices = (
            Choice(label, value, chosen=value == chosen[key]) for value, label in labels.items()
        )
        card.text(f"**{plain(order.label)}**").menu(f"order:{table_id}:{key}", order.label, choices)
    return card.buttons(primary("Back to the game", f"panel:{Spot(table_id)}"))


def _heading(sitting: Sitting, view: AnyView) -> str:
    role = (
        "watching" if view.seat is None else f"you are {sitting.game.seat_names(view)[view.seat]}"
    )
    parked = "\n**I cannot post in this game's channel.** `/turns` says how to mend that."
    return f"-# {plain(sitting.table.name)} · {plain(role)}" + parked * bool(
        sitting.table.parked_at
    )


def _queue(view: AnyView) -> str:
    return (
        "Your queue: " + " → ".join(f"`{each.move}`" for each in view.queue) if view.queue else ""
    )


def _situation(sitting: Sitting, view: AnyView, chosen_from: AnyView, spot: Spot) -> str:
    if view.outcome:
        return f"### The game is over. {verdict(sitting, view.outcome)}."
    if sitting.table.status != "playing":
        return f"This game is {sitting.table.status}."
    if spot.mode == "q":
        return (
            f"**For your next go**, if it is still legal then: {sitting.worded(chosen_from.prompt)}"
        )
    if spot.mode == "a":
        return "You can do these at any time."
    if view.moves:
        return sitting.worded(view.prompt)
    return sitting.worded(f"Waiting for {listed(map(who, view.waiting))} to {view.task}.")


async def _tools(
    sql: Sql, sitting: Sitting, seat: Seat | None, view: AnyView, spot: Spot, fired: set[str]
) -> list[Button | None]:
    home = Button("Refresh" if spot.mode == "m" else "Done", f"panel:{replace(spot, mode='m')}")
    common = [None if view.moves and spot.mode == "m" else home, Button("Log", f"log:{spot.table}")]
    if seat is None or seat.user_id is None:
        return common
    waiting = None if view.moves else await tables.longest_waiting_for(sql, seat.user_id)
    onward = primary(f"Next: {waiting.name}", f"panel:{Spot(waiting.id)}") if waiting else None
    if sitting.table.status != "playing" or seat.number in view.out:
        return [onward, *common]
    match, orders = sitting.match, sitting.game.orders
    automatic = [key for key in orders if key in fired and view.orders[key] != ASK]
    can_queue = spot.mode == "m" and queues.plan(view) is not None
    has_asides = spot.mode == "m" and bool(match.asides(seat.number))
    return [
        onward,
        primary("Queue moves", f"panel:{replace(spot, mode='q')}") if can_queue else None,
        Button("Unqueue last", f"unqueue:{spot}") if view.queue else None,
        Button("Undo", f"undo:{spot}") if match.can_undo(seat.number) else None,
        Button("More", f"panel:{replace(spot, mode='a')}") if has_asides else None,
        Button("Ask me instead", f"ask:{spot.table}:{','.join(automatic[:3])}")
        if automatic
        else None,
        Button("Standing orders", f"orders:{spot.table}") if orders else None,
        *common,
    ]
