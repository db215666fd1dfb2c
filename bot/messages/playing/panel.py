"""The private panel: what happened, the board as this person sees it, and what they can do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.messages.board import add_board, backdrop_of, legend
from bot.messages.card import Button, Card, Choice, primary
from bot.messages.clocks.reminders import clock_line
from bot.messages.names import worded
from bot.messages.playing.picker import Spot, add_picker, add_sections
from bot.messages.playing.posts import verdict
from bot.messages.playing.story import story
from bot.messages.queues import offer_text, queue_text, why_queue_stopped
from bot.store import log, tables
from bot.store.database import Sql
from bot.store.log import Entry
from bot.tables.loaded import LoadedTable
from bot.tables.moves import picker_for, view_for
from bot.text import plain
from renderers import RENDERERS
from rules import queues
from rules.game import ASK
from rules.picker import Confirming
from rules.record import listed, who, with_names

_WHOLE_BOARD = "-"
_RECENT_ENTRIES, _ENTRIES_FOR_A_SPECTATOR = 30, 6
_MOST_ORDERS_IN_AN_ID = 3


class Panel:
    def __init__(
        self,
        sql: Sql,
        loaded: LoadedTable,
        user_id: int,
        spot: Spot,
        confirming: Confirming = "menus",
        message_id: int | None = None,
    ) -> None:
        """`message_id` is that of the panel which this one replaces."""
        self._message_id = message_id
        self._sql, self._loaded = sql, loaded
        self._seat = seat = loaded.seat_of(user_id)
        self._view = view = loaded.match.view(seat.number if seat else None)
        if seat:
            spot = replace(spot, seat=seat.number, decision=loaded.match.decision(seat.number))
        self._playing = loaded.table.status == "playing"
        if spot.focus:  # a final move is confirmed over its own picture, not over a closer look
            confirming = "always"
        # A queued move is chosen from the position that the queue leads to.
        self._shown = view_for(view, spot.mode)
        self._picker = picker_for(self._shown, spot.mode, confirming)
        cannot_queue = spot.mode == "q" and self._shown is view
        if cannot_queue or (spot.mode == "a" and not self._picker.moves):
            spot = replace(spot, mode="m", key="")
            self._picker = picker_for(view, "m", confirming)
        self._spot = spot
        can_pick = self._playing and self._picker.moves
        self._page = self._picker.page(self._picker.find(spot.key)) if can_pick else None

    async def card(self, *, picture: bool, notice: str = "") -> Card:
        loaded, page, card = self._loaded, self._page, Card(self._heading())
        alert = f"### {notice}" if notice else ""
        if page and page.back:
            # In mid-move only the board and the move show, so that both fit a phone's screen.
            await self._add_board(card, picture)
            add_picker(card.text(alert), loaded.names, self._picker, page, self._spot)
            return card
        entries = await self._recent_entries()
        stopped = why_queue_stopped(entries, self._view, loaded.names)
        room = 900 if picture else 400
        card.text(story(loaded, entries, self._view.seat, room, queue_stops=not stopped))
        await self._add_board(card, picture)
        card.text(*self._belongings()).divider()
        card.text(alert, stopped, self._situation(), await clock_line(self._sql, loaded))
        if page:
            add_picker(card, loaded.names, self._picker, page, self._spot)
        self._offer_queue(card)
        return card.buttons(await self._next_game(), *self._seat_tools(entries), *self._ways_out())

    def _offer_queue(self, card: Card) -> None:
        ahead = queues.plan(self._view) if self._playing and self._spot.mode == "m" else None
        if ahead:
            spot = replace(self._spot, mode="q", key="")
            card.text(offer_text(ahead))
            add_sections(card, picker_for(ahead, "q").queue_menus(), spot, self._loaded.names)
            card.buttons(primary("Queue moves", spot.page_id()))

    async def _recent_entries(self) -> list[Entry]:
        """From the seat's own last move on, since that move's dice are news too."""
        if self._seat is None:
            return await log.latest(self._sql, self._spot.table, None, _ENTRIES_FOR_A_SPECTATOR)
        seat, since = self._seat.number, self._seat.acted_at_entry - 1
        return await log.latest(self._sql, self._spot.table, seat, _RECENT_ENTRIES, after=since)

    def _heading(self) -> str:
        table, view = self._loaded.table, self._view
        sides = self._loaded.game.seat_names(view)
        role = "watching" if view.seat is None else f"you are {sides[view.seat]}"
        heading = f"-# {plain(table.name)} · {plain(role)}"
        parked = "**I cannot post in this game's channel.** `/turns` says how to mend that."
        return f"{heading}\n{parked}" if table.parked_at else heading

    async def _add_board(self, card: Card, picture: bool) -> None:
        names, page, spot = self._loaded.names, self._page, self._spot
        focuses = RENDERERS[self._view.game].focuses(self._view) if picture else {}
        await add_board(
            card,
            self._shown,
            names,
            picture=picture,
            picked=page.picked if page else None,
            offered=page.next_words if page else (),
            message_id=self._message_id,
            backdrop=await backdrop_of(self._sql, spot.table, self._shown),
            focus=spot.focus if spot.focus in (*focuses, _WHOLE_BOARD) else "",
        )
        if focuses and not (page and page.back and page.move):
            closer = [Choice(with_names(label, names), key) for key, label in focuses.items()]
            card.menu(f"focus:{spot}", "Look closer", [Choice("Overview", _WHOLE_BOARD), *closer])

    def _belongings(self) -> Iterator[str]:
        if self._seat is None:
            yield legend(self._loaded, self._view)
            return
        yield worded(RENDERERS[self._view.game].hand(self._shown), self._loaded.names)
        if self._seat.note:
            yield f"-# Your note: {plain(' '.join(self._seat.note.split()))}"
        yield queue_text(self._view)

    def _situation(self) -> str:
        loaded, view = self._loaded, self._view
        if view.outcome:
            return f"### The game is over. {verdict(loaded, view.outcome)}."
        if not self._playing:
            return f"This game is {loaded.table.status}."
        if self._spot.mode == "q":
            prompt = worded(self._shown.prompt, loaded.names)
            when = "After your queue" if view.queue else "For your next go"
            return f"**{when}:** {prompt}\n-# {plain(queues.promise(self._shown))}"
        if self._spot.mode == "a":
            return "You can do these at any time."
        if view.moves:
            return worded(view.prompt, loaded.names)
        return worded(f"Waiting for {listed(map(who, view.waiting))} to {view.task}.", loaded.names)

    async def _next_game(self) -> Button | None:
        if self._seat is None or self._seat.user_id is None or self._view.moves:
            return None
        table = await tables.longest_waiting_for(self._sql, self._seat.user_id)
        return primary(f"Next: {table.name}", f"panel:{Spot(table.id)}") if table else None

    def _seat_tools(self, entries: Sequence[Entry]) -> Iterator[Button]:
        view, match, spot = self._view, self._loaded.match, replace(self._spot, key="")
        if view.seat is None or view.seat in view.out or not self._playing:
            return
        if view.queue:
            yield Button("Unqueue last", f"unqueue:{spot}")
        if view.queue[1:]:
            yield Button("Unqueue all", f"empty-queue:{spot}")
        if spot.mode != "q" and match.can_undo(view.seat):
            yield Button("Undo", f"undo:{spot}")
        if spot.mode == "m" and match.asides(view.seat):
            yield Button("More", f"panel:{replace(spot, mode='a')}")
        if keys := self._orders_mentioned(entries)[:_MOST_ORDERS_IN_AN_ID]:
            yield Button("Ask me instead", f"ask:{spot.table}:{','.join(keys)}")
        if view.orders:
            yield Button("Standing orders", f"orders:{spot.table}")

    def _orders_mentioned(self, entries: Sequence[Entry]) -> list[str]:
        """The standing orders that this panel's news tell of, and that still answer unasked."""
        events = (event for entry in entries if entry.record for event in entry.record.events)
        mentioned = {event.order for event in events if event.seen_by(self._view.seat)}
        return [
            key for key, choice in self._view.orders.items() if key in mentioned and choice != ASK
        ]

    def _ways_out(self) -> Iterator[Button]:
        home = f"panel:{replace(self._spot, mode='m', key='')}"
        if self._spot.mode != "m":
            yield Button("Done", home)
        elif not self._view.moves:
            yield Button("Refresh", home)
        if self._seat is None and self._playing:
            yield Button("Follow", f"follow:{self._spot.table}")
        yield Button("Log", f"log:{self._spot.table}")
