"""Questions that need the players' consent."""

from collections.abc import Iterator, Sequence

from bot.messages.names import worded
from bot.store.proposals import Proposal, Rewind
from bot.tables.loaded import LoadedTable
from bot.text import shortened
from rules.record import counted, who

_MOST_LINES, _LONGEST_LINE = 6, 120
_ASKS = {
    "undo": "asks to go back to the start of their last turn.",
    "draw": "offers a draw.",
    "cancel": "asks to call this game off, with no winner.",
    "computer": "asks for a computer to take over {whose}.",
    "drop": "asks to play on without the open seat, as if it had resigned.",
}


def question(loaded: LoadedTable, proposal: Proposal) -> str:
    whose = "their seat" if proposal.subject == str(proposal.proposer) else "the open seat"
    asks = _ASKS[proposal.motion].format(whose=whose)
    if proposal.rewind and proposal.rewind.from_aside:
        asks = "asks to go back to just before their last action."
    return worded(proposal.question or f"{who(proposal.proposer)} {asks}", loaded.names)


def details(loaded: LoadedTable, proposal: Proposal) -> str:
    """Markdown for what a question is about, where its one sentence cannot say it all."""
    return "\n".join(_rewound(loaded, proposal.rewind)) if proposal.rewind else ""


def taken_back(unqueued: Sequence[str], agreed: Proposal | None = None) -> str:
    """The panel's notice after an undo."""
    if agreed and agreed.rewind:
        return f"Taken back: {counted(agreed.rewind.turns, 'turn')}. Queues are emptied."
    queue = " → ".join(f"`{move}`" for move in unqueued)
    return f"Taken back. Your queue is emptied: {queue}" if queue else "Taken back."


def _rewound(loaded: LoadedTable, rewind: Rewind) -> Iterator[str]:
    turns = "" if rewind.from_aside else f" {counted(rewind.turns, 'turn')}"
    yield f"That takes back{turns}:"
    yield from _bullets(loaded, rewind.story)
    if rewind.revealed:
        yield f"**A secret was seen, and cannot be unseen{':' if rewind.looks else '.'}**"
        yield from _bullets(loaded, rewind.looks)
    if rewind.drew:
        yield "Dice or cards have been seen, and are rolled or drawn afresh."
    yield "-# Any queued moves are dropped too."


def _bullets(loaded: LoadedTable, lines: Sequence[str]) -> Iterator[str]:
    for line in lines[:_MOST_LINES]:
        yield "- " + worded(shortened(" ".join(line.split()), _LONGEST_LINE), loaded.names)
    if left := len(lines[_MOST_LINES:]):
        yield f"- … and {left} more in `/log`"
