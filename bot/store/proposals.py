"""Questions that need the players' consent."""

from typing import Literal

import msgspec
from msgspec.structs import asdict

from bot.store.database import Sql


class Rewind(msgspec.Struct, frozen=True):
    """What an undo takes back, in the public lines of the log.

    `revealed` is whether a secret was shown, and `looks` are the lines that say who saw which.
    """

    turns: int
    story: list[str]
    revealed: bool
    looks: list[str]
    drew: bool
    # It goes back to just before an aside, and not to the start of a turn.
    from_aside: bool = False


class Proposal(msgspec.Struct, kw_only=True):
    """`undecided` holds seats. Only the first release stored the `question` in words."""

    id: int = 0
    table_id: int
    motion: str
    subject: str
    question: str = ""
    proposer: int
    at_input: int
    undecided: list[int]
    verdict: Literal["agreed", "declined", "lapsed"] | None = None
    rewind: Rewind | None = None
    inputs_since: int = 0
    message_ids: list[int] = []


async def add(sql: Sql, proposal: Proposal) -> int:
    return await sql.insert("proposals", asdict(proposal) | {"id": None})


async def get(sql: Sql, proposal_id: int) -> Proposal | None:
    return await sql.one(Proposal, "SELECT * FROM proposals WHERE id = ?", proposal_id)


async def save(sql: Sql, proposal: Proposal) -> None:
    await sql.put("proposals", asdict(proposal))


async def open_at(sql: Sql, table_id: int) -> list[Proposal]:
    query = "SELECT * FROM proposals WHERE table_id = ? AND verdict IS NULL"
    return await sql.all(Proposal, query, table_id)


async def count_inputs(sql: Sql, table_id: int, inputs: int) -> list[Proposal]:
    """Add to the age of the table's open questions, and give them."""
    if not await open_at(sql, table_id):
        return []  # as at most moves, which are spared a trip to the writer's thread
    statement = """UPDATE proposals SET inputs_since = inputs_since + ?
                   WHERE table_id = ? AND verdict IS NULL RETURNING *"""
    return await sql.all(Proposal, statement, inputs, table_id)


async def note_message(sql: Sql, proposal_id: int, message_id: int) -> None:
    statement = """UPDATE proposals SET message_ids = json_insert(message_ids, '$[#]', ?)
                   WHERE id = ?"""
    await sql.write(statement, message_id, proposal_id)
