"""Things that happen only when the other players agree."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.store import log, proposals
from bot.store.outbox import ProposalPost
from bot.store.proposals import Proposal
from bot.tables.change import Change
from bot.tables.errors import Refused


@dataclass(frozen=True)
class Motion:
    """A kind of proposal. `carry` gets the proposal's subject."""

    carry: Callable[[Change, str], Awaitable[None]]
    # How many moves the question outlasts. Any question lapses when the players change.
    outlasts: float = 0


# By the key under which proposals are stored. Each module adds its own.
MOTIONS: dict[str, Motion] = {}


async def propose(
    change: Change,
    motion: str,
    proposer: int | None,
    question: str,
    subject: str = "",
) -> Proposal:
    """Ask all other people. Proposing what is being asked already agrees to it."""
    for asked in await standing(change):
        if (asked.motion, asked.subject) == (motion, subject):
            if proposer is None or proposer not in asked.undecided:
                raise Refused("The others have been asked already, and have not all answered.")
            await _count(change, asked, proposer, agrees=True)
            return asked
    voters = [seat for seat in change.people() if seat.number != proposer]
    proposal = Proposal(
        table_id=change.table.id,
        motion=motion,
        subject=subject,
        question=question,
        proposer=proposer,
        at_input=change.match.inputs,
        undecided=[seat.number for seat in voters],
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
        raise Refused("That question is no longer stored.")
    if proposal.verdict:
        return proposal
    if not await _stands(change, proposal):
        proposal.verdict = "lapsed"
        await proposals.save(change.sql, proposal)
        return proposal
    seat = change.player(user_id).number
    if seat not in proposal.undecided and (agrees or seat != proposal.proposer):
        raise Refused("This question is not waiting for your answer.")
    await _count(change, proposal, seat, agrees)
    return proposal


async def standing(change: Change) -> list[Proposal]:
    """The questions that still wait for an answer."""
    asked = await proposals.open_at(change.sql, change.table.id)
    return [proposal for proposal in asked if await _stands(change, proposal)]


async def _stands(change: Change, proposal: Proposal) -> bool:
    moves = await log.public_inputs_since(change.sql, change.table.id, proposal.at_input)
    return change.table.status == "playing" and moves <= MOTIONS[proposal.motion].outlasts


async def _count(change: Change, proposal: Proposal, seat: int, agrees: bool) -> None:
    proposal.undecided = [other for other in proposal.undecided if other != seat]
    if not agrees:
        proposal.verdict = "declined"
    elif not proposal.undecided:
        proposal.verdict = "agreed"
        await MOTIONS[proposal.motion].carry(change, proposal.subject)
    await proposals.save(change.sql, proposal)
