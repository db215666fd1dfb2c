"""Results and ratings."""

from typing import Literal

import msgspec
from msgspec.structs import asdict

from bot.store.database import Sql

Verdict = Literal["won", "drawn", "lost", "resigned"]


class Rating(msgspec.Struct):
    guild_id: int
    game: str
    user_id: int
    name: str
    mu: float
    sigma: float
    games: int = 0


class Result(msgspec.Struct):
    table_id: int
    user_id: int
    result: Verdict
    seconds_a_turn: float | None
    rating_change: int | None = None


class GameResult(msgspec.Struct):
    game: str
    user_id: int
    result: Verdict
    seconds_a_turn: float | None


async def rating(sql: Sql, guild_id: int, game: str, user_id: int) -> Rating | None:
    query = "SELECT * FROM ratings WHERE guild_id = ? AND game = ? AND user_id = ?"
    return await sql.one(Rating, query, guild_id, game, user_id)


async def ratings(sql: Sql, guild_id: int, game: str) -> list[Rating]:
    return await sql.all(
        Rating, "SELECT * FROM ratings WHERE guild_id = ? AND game = ?", guild_id, game
    )


async def rated_games(sql: Sql, guild_id: int) -> list[str]:
    return await sql.column(str, "SELECT DISTINCT game FROM ratings WHERE guild_id = ?", guild_id)


async def save_rating(sql: Sql, changed: Rating) -> None:
    await sql.put("ratings", asdict(changed))


async def add_result(sql: Sql, result: Result) -> None:
    await sql.run("INSERT INTO results VALUES (?, ?, ?, ?, ?)", *asdict(result).values())


async def results_at(sql: Sql, table_id: int) -> list[Result]:
    return await sql.all(Result, "SELECT * FROM results WHERE table_id = ?", table_id)


async def results_of(sql: Sql, guild_id: int, user_id: int) -> list[GameResult]:
    query = """SELECT game, results.* FROM results JOIN tables ON id = table_id
               WHERE user_id = ? AND guild_id = ?"""
    return await sql.all(GameResult, query, user_id, guild_id)
