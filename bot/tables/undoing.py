"""Taking a move back: freely while nothing has followed it, and after that by consent."""

from bot.store import log
from bot.store.proposals import Proposal
from bot.tables import consent
from bot.tables.change import Change
from bot.tables.errors import Refused
from rules.record import who


async def undo(change: Change, seat: int) -> Proposal | None:
    """None where the move is simply taken back; otherwise the question put to the others."""
    match = change.match
    if match.can_undo(seat):
        match.undo(seat)
        return None
    moved = await log.last_move_by(change.sql, change.table.id, seat)
    turn = await log.turn_before(change.sql, change.table.id, moved) if moved else None
    if turn is None:
        raise Refused("You have no move to take back.")
    earlier = turn.match()
    if earlier.position.seats != match.position.seats:
        raise Refused("A player has joined or left since your last turn, so it stands.")
    question = (
        f"{who(seat)} asks to take back their last turn, and all that has happened since. "
        "Any dice and draws would be made afresh."
    )
    return await consent.propose(change, "undo", seat, question, str(turn.number))


async def _rewind(change: Change, number: str) -> None:
    turn = await log.turn(change.sql, change.table.id, int(number))
    assert turn
    change.remark("By agreement, the game goes back to an earlier turn.")
    change.match.rewind(turn.match())


consent.MOTIONS["undo"] = consent.Motion(_rewind)
