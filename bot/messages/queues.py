"""What the panel says of a player's queued moves."""

from collections.abc import Mapping, Sequence

from bot.messages.names import worded
from bot.messages.playing.story import events_of
from bot.store.log import Entry
from bot.text import plain
from rules import queues
from rules.view import AnyView


def offer_text(ahead: AnyView) -> str:
    offer = "Queue more?" if ahead.queue else "Save a wait: queue your next moves."
    return f"**{offer}**\n-# {plain(queues.promise(ahead))}"


def queue_text(view: AnyView) -> str:
    moves = (f"`{each.move}` {plain(queues.terms_in_words(view, each))}" for each in view.queue)
    return f"Your queue: {' → '.join(move.strip() for move in moves)}" if view.queue else ""


def why_queue_stopped(entries: Sequence[Entry], view: AnyView, names: Sequence[str]) -> str:
    """For a seat that is asked again because its queue stopped."""
    told = [event.seen_by(view.seat) for event in events_of(entries) if event.stops_queue]
    own = [text for text in told if text]
    return f"⏸ **{worded(own[-1], names)}**" if own and view.moves else ""


def left_out_text(reasons: Mapping[str, str], names: Sequence[str]) -> str:
    """The picks of a menu that were not queued, because of those before them."""
    if not reasons:
        return ""
    (first, why), *others = reasons.items()
    also = f"Also left out: {', '.join(f'`{move}`' for move, _ in others)}" if others else ""
    return f"Your other picks spoil `{first}`\n{worded(why, names)}\n{also}".strip()
