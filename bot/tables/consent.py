"""Things that happen only when the other players agree."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import auto

from bot.store import proposals
from bot.store.outbox import ProposalPost, ProposalUpdate
from bot.store.proposals import Proposal, Rewind
from bot.tables.change import Change
from bot.tables.errors import Reason, Refused
from rules.record import Record


class Why(Reason):
    ASKED_ALREADY = auto()
    NOT_STORED = auto()
    NOT_ASKED = auto()


@dataclass(frozen=True)
class Motion:
    """A kind of proposal. `carry` gets the proposal's subject."""

    carry: Callable[[Change, str], Awaitable[None]]
    # How many moves the question outlasts. Any question lapses when the players change.
    outlasts: float = 0


# By the key under which proposals are stored. Each module adds its own.
MOTIONS: dict[str, Motion] = {}


async def propose(
    change: Change, motion: str, proposer: int, subject: str = "", rewind: Rewind | None = None
) -> Proposal:
    """Ask all other people. Proposing what is being asked already agrees to it."""
    for asked in await standing(change):
        if (asked.motion, asked.subject) == (motion, subject):
            if proposer not in asked.undecided:
                raise Refused(Why.ASKED_ALREADY)
            await _count(change, asked, proposer, agrees=True)
            return asked
    voters = [seat for seat in change.people() if seat.number != proposer]
    proposal = Proposal(
        table_id=change.table.id,
        motion=motion,
        subject=subject,
        proposer=proposer,
        at_input=change.match.inputs,
        undecided=[seat.number for seat in voters],
        rewind=rewind,
    )
    if voters:
        proposal.id = await proposals.add(change.sql, proposal)
        change.post(ProposalPost(proposal.id, pings=tuple(s.user_id for s in voters if s.user_id)))
    else:
        proposal.verdict = "agreed"
        await MOTIONS[motion].carry(change, subject)
    return proposal


async def vote(change: Change, proposal_id: int, user_id: int, agrees: bool) -> Proposal:
    proposal = await proposals.get(change.sql, proposal_id)
    if proposal is None or proposal.table_id != change.table.id:
        raise Refused(Why.NOT_STORED)
    if proposal.verdict:
        return proposal
    if not _stands(change, proposal):
        await _lapse(change, proposal)
        return proposal
    seat = change.player(user_id).number
    if seat not in proposal.undecided and (agrees or seat != proposal.proposer):
        raise Refused(Why.NOT_ASKED)
    await _count(change, proposal, seat, agrees)
    return proposal


async def standing(change: Change) -> list[Proposal]:
    """The questions that still wait for an answer."""
    asked = await proposals.open_at(change.sql, change.table.id)
    return [proposal for proposal in asked if _stands(change, proposal)]


async def lapse_outdated(change: Change, *, all_of_them: bool) -> None:
    """Age the open questions by this change's moves, and close those that it has overtaken."""
    inputs = sum(map(_is_public, change.records))
    if inputs or all_of_them:
        for proposal in await proposals.count_inputs(change.sql, change.table.id, inputs):
            if all_of_them or not _stands(change, proposal):
                await _lapse(change, proposal)


def _is_public(record: Record) -> bool:
    """Standing orders and queues are secret, so they count only where they hand the turn over."""
    return record.handed_over or record.input.kind not in ("order", "queue", "unqueue")


def _stands(change: Change, proposal: Proposal) -> bool:
    fresh = proposal.inputs_since <= MOTIONS[proposal.motion].outlasts
    return fresh and change.table.status == "playing"


async def _count(change: Change, proposal: Proposal, seat: int, agrees: bool) -> None:
    proposal.undecided = [other for other in proposal.undecided if other != seat]
    if not agrees:
        proposal.verdict = "declined"
    elif not proposal.undecided:
        proposal.verdict = "agreed"
        await MOTIONS[proposal.motion].carry(change, proposal.subject)
    await _save(change, proposal)


async def _lapse(change: Change, proposal: Proposal) -> None:
    proposal.verdict = "lapsed"
    await _save(change, proposal)


async def _save(change: Change, proposal: Proposal) -> None:
    await proposals.save(change.sql, proposal)
    if proposal.verdict:
        change.post(ProposalUpdate(proposal.id))
