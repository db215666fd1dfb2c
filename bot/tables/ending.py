"""The ways in which a game ends before its rules say so."""

from collections.abc import Collection
from contextlib import suppress
from enum import auto

from bot.store.notices.ending import CalledOff
from bot.store.outbox import LobbyUpdate, Named
from bot.store.proposals import Proposal
from bot.tables import consent
from bot.tables.change import Change
from bot.tables.errors import Reason, Refused
from bot.tables.loaded import LoadedTable, Person
from rules.errors import UnreadableMatch


class Why(Reason):
    NOT_RUNNING = auto()
    NOT_YOUR_LOBBY = auto()


def resign(change: Change, seat: int) -> None:
    change.match.resign(seat)


def resign_all(change: Change, seats: Collection[int]) -> None:
    """If that is everyone, the game is called off, so that none of them wins by being last."""
    if set(change.match.position.seats) <= set(seats):
        call_off(change)
    for seat in seats:
        if not change.match.outcome() and seat not in change.match.position.out:
            resign(change, seat)


def stop_if_deserted(change: Change) -> None:
    """Computers do not play on by themselves."""
    if not change.people() and not (change.installed and change.match.outcome()):
        change.remark("No person is left at the table.")
        call_off(change)


def call_off(change: Change, admin: Person | None = None) -> None:
    """End a game or close a lobby, unrated. It works even where the match is damaged."""
    table = change.table
    was_lobby = table.status == "lobby"
    table.status, table.rated = "cancelled", False
    if was_lobby:
        change.post(LobbyUpdate())
    else:
        if admin:
            change.remark("An admin steps in.")
        with suppress(UnreadableMatch):
            change.match.abandon()
    if admin or not (was_lobby or change.records):
        change.post(CalledOff(Named(admin.id, admin.name) if admin else None))


async def offer_draw(change: Change, seat: int) -> Proposal:
    return await consent.propose(change, "draw", seat)


def require_running(loaded: LoadedTable) -> None:
    if loaded.table.status in ("finished", "cancelled"):
        raise Refused(Why.NOT_RUNNING)


def is_own_lobby(loaded: LoadedTable, person: Person) -> bool:
    return loaded.table.status == "lobby" and person.id == loaded.table.opener_id


def cancel_as_admin(change: Change, admin: Person) -> None:
    require_running(change)
    call_off(change, admin)


async def cancel(change: Change, person: Person) -> Proposal | None:
    """None where an opener closes their lobby; otherwise the question put to the others."""
    require_running(change)
    if is_own_lobby(change, person):
        call_off(change)
        return None
    if change.table.status == "lobby":
        raise Refused(Why.NOT_YOUR_LOBBY)
    return await consent.propose(change, "cancel", change.player(person.id).number)


async def _draw(change: Change, _subject: str) -> None:
    change.match.agree_draw()


async def _cancel(change: Change, _subject: str) -> None:
    call_off(change)


# An offer outlasts the rest of its maker's turn, but cannot be saved for a worse day.
consent.MOTIONS["draw"] = consent.Motion(_draw, outlasts=10)
consent.MOTIONS["cancel"] = consent.Motion(_cancel, outlasts=10)
