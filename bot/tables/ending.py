"""The ways in which a game ends before its rules say so."""

from contextlib import suppress

from bot.store.outbox import LobbyUpdate, TextNotice
from bot.store.proposals import Proposal
from bot.tables import consent
from bot.tables.change import Change
from bot.tables.errors import Refused
from bot.tables.loaded import Person
from bot.text import plain
from rules.errors import UnreadableMatch
from rules.record import who


def resign(change: Change, seat: int) -> None:
    change.match.resign(seat)


def stop_if_deserted(change: Change) -> None:
    """Computers do not play on by themselves."""
    if not change.match.outcome() and not change.people():
        change.remark("No person is left at the table.")
        call_off(change)


def call_off(change: Change) -> None:
    """End a game or close a lobby, unrated. It works even where the match is damaged."""
    table = change.table
    table.rated = False
    if table.status == "lobby":
        table.status = "cancelled"
        change.post(LobbyUpdate())
        return
    table.status = "cancelled"
    with suppress(UnreadableMatch):
        change.match.abandon()
    if not change.records:
        change.post(TextNotice(f"**{plain(table.name)}** is called off."))


async def offer_draw(change: Change, seat: int) -> Proposal:
    return await consent.propose(change, "draw", seat, f"{who(seat)} offers a draw.")


async def cancel(change: Change, person: Person, may_manage: bool) -> Proposal | None:
    """None where the table is closed at once; otherwise the question put to the others."""
    table = change.table
    if table.status in ("finished", "cancelled"):
        raise Refused("There is no game running here.")
    if may_manage or (table.status == "lobby" and person.id == table.opener_id):
        call_off(change)
        return None
    if table.status == "lobby":
        raise Refused("Only its opener, or someone who may manage this channel, can close a lobby.")
    seat = change.player(person.id).number
    question = f"{who(seat)} asks to call this game off, with no winner."
    return await consent.propose(change, "cancel", seat, question)


async def _draw(change: Change, _subject: str) -> None:
    change.match.agree_draw()


async def _cancel(change: Change, _subject: str) -> None:
    call_off(change)


# An offer outlasts the rest of its maker's turn, but cannot be saved for a worse day.
consent.MOTIONS["draw"] = consent.Motion(_draw, outlasts=10)
consent.MOTIONS["cancel"] = consent.Motion(_cancel, outlasts=10)
