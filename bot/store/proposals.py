"""Questions that need the players' consent."""

from typing import Literal

import msgspec
from msgspec.structs import asdict

from bot.store.database import Sql


class Proposal(msgspec.Struct, kw_only=True):
    """`question` is plain text that names seats with `who`; `undecided` holds seats."""

    id: int = 0
    table_id: int
    motion: str
    subject: str
    question: str
    proposer: int | None
    at_input: int
    undecided: list[int]
    verdict: Literal["agreed", "declined", "lapsed"] | None = None


async def add(sql: Sql, proposal: Proposal) -> int:
    return await sql.insert("proposals", asdict(proposal) | {"id": None})


async def get(sql: Sql, proposal_id: int) -> Proposal | None:
    return await sql.one(Proposal, "SELECT * FROM proposals WHERE id = ?", proposal_id)


async def save(sql: Sql, proposal: Proposal) -> None:
    await sql.put("proposals", asdict(proposal))


async def open_at(sql: Sql, table_id: int) -> list[Proposal]:
    query = "SELECT * FROM proposals WHERE table_id = ? AND verdict IS NULL"
    return await sql.all(Proposal, query, table_id)


async def lapse_all(sql: Sql, table_id: int) -> None:
    statement = "UPDATE proposals SET verdict = 'lapsed' WHERE table_id = ? AND verdict IS NULL"
    await sql.run(statement, table_id)
