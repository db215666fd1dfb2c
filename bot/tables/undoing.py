"""Taking a move back: freely while nothing has followed it, and after that by consent."""

from collections.abc import Sequence
from enum import auto

from bot.store import log
from bot.store.proposals import Proposal, Rewind
from bot.tables import consent
from bot.tables.change import Change
from bot.tables.errors import Reason, Refused
from rules.inputs import enter_for_seat
from rules.record import Event, Record


class Why(Reason):
    TOO_LATE = auto()
    NO_MOVE = auto()
    RESEATED = auto()


def take_back(change: Change, seat: int) -> list[str]:
    """Undo freely. Gives the queued moves that go too, since they were planned on top of it."""
    if not change.match.can_undo(seat):
        raise Refused(Why.TOO_LATE)
    queued = [each.move for each in change.match.view(seat).queue]
    change.match.undo(seat)
    return queued


async def propose_rewind(change: Change, seat: int) -> Proposal:
    moved = await log.last_move_by(change.sql, change.table.id, seat)
    turn = await log.turn_before(change.sql, change.table.id, moved.number) if moved else None
    if moved is None or turn is None:
        raise Refused(Why.NO_MOVE)
    if turn.match().position.seats != change.match.position.seats:
        raise Refused(Why.RESEATED)
    # A move goes with the rest of its turn. An aside takes nothing that came before it.
    from_aside = moved.input.kind == "aside"
    stands = moved.number - 1 if from_aside else turn.number
    records = await log.records_since(change.sql, change.table.id, turn)
    rewind = _summary([record for record in records if record.number > stands], from_aside)
    return await consent.propose(change, "undo", seat, str(stands), rewind)


def _summary(records: Sequence[Record], from_aside: bool) -> Rewind:
    """It counts turns, since a count of moves would betray drafts, queues and standing orders."""
    told = [record for record in records if record.handed_over or any(_public(record))]
    revealing = [record for record in records if record.revealed]
    return Rewind(
        turns=sum(record.handed_over for record in told[:-1]) + 1,
        story=[event.at_a_glance for record in told for event in _public(record)],
        revealed=bool(revealing),
        looks=[event.text for record in revealing for event in _public(record) if event.private],
        drew=any(record.draws for record in records),
        from_aside=from_aside,
    )


def _public(record: Record) -> list[Event]:
    return [event for event in record.events if event.text]


async def _rewind(change: Change, number: str) -> None:
    sql, table_id = change.sql, change.table.id
    turn = await log.turn_before(sql, table_id, int(number) + 1)
    assert turn
    earlier = turn.match()
    for record in await log.records_through(sql, table_id, turn, int(number)):
        enter_for_seat(earlier, record.input)
    change.remark("By agreement, the game goes back to an earlier turn. Queues are emptied.")
    change.match.rewind(earlier)


consent.MOTIONS["undo"] = consent.Motion(_rewind)
