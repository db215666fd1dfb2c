"""The buttons of a league's organiser. An admin of the server may use them too."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

from bot.commands.clicks import click
from bot.commands.lobbies.league import OPENED, change, changing_sign_up, read, require_place
from bot.commands.request import Reply, Request
from bot.community.leagues import organising, results, sign_up
from bot.community.leagues.errors import Why
from bot.community.leagues.season import Season
from bot.messages.league import cards, organiser
from bot.services.posting.threads import Parent, lacking_for_threads
from bot.store.community.leagues import Pairing
from bot.store.database import Sql
from bot.tables.errors import Refused
from bot.tables.loaded import Person
from bot.text import one_line
from rules.record import as_typed, listed
from rules.saving import copied


@click("league-manage", Reply.PRIVATE)
@click("league-panel", Reply.IN_PLACE)
async def show_panel(request: Request, league: str, news: str = "") -> None:
    await request.show(organiser.panel(await _read(request, league), news))


@click("league-option", Reply.IN_PLACE)
@click("league-pace", Reply.IN_PLACE)
async def set_option(request: Request, league: str, key: str = "") -> None:
    async with changing_sign_up(request, league) as (_, season):
        _require_organiser(request, season)
        sign_up.choose(season, key or "pace", request.values[0], of_table=not key)
    await show_panel(request, league)


@click("league-remove", Reply.IN_PLACE)
async def remove(request: Request, league: str, _menu: str) -> None:
    async with changing_sign_up(request, league) as (_, season):
        _require_organiser(request, season)
        if season.member(user_id := int(request.values[0])):
            sign_up.leave(season, user_id)
    await show_panel(request, league, "They are off the list.")


@click("league-start", Reply.IN_PLACE)
async def start(request: Request, league: str) -> None:
    parent = request.bot.get_channel((await _read(request, league)).league.parent_id)
    if not isinstance(parent, Parent):
        raise Refused("The channel for this league's games has gone. Open a new league.")
    if missing := lacking_for_threads(parent):
        raise Refused(
            f"I can no longer open threads in {parent.mention}. "
            f"Ask an admin to give me {listed(missing)}."
        )
    async with changing_sign_up(request, league) as (sql, season):
        await sign_up.start(sql, season)
    await request.show(cards.sign_up_card(season))


@click("league-again", Reply.PRIVATE)
async def open_next_season(request: Request, league: str) -> None:
    await _read(request, league)
    place = request.channel_id, await require_place(request)
    async with _change(request, league) as (sql, season):
        person, now = request.person, request.manager.now()
        league_id = await sign_up.open_next_season(sql, season, person.id, place, now)
    await show_panel(request, str(league_id), OPENED)


@click("league-cancel", Reply.IN_PLACE)
async def ask_before_cancelling(request: Request, league: str) -> None:
    await request.show(organiser.cancelling_card((await _read(request, league)).league))


@click("league-cancelled", Reply.IN_PLACE)
async def cancel(request: Request, league: str) -> None:
    async with _change(request, league) as (sql, season):
        await organising.cancel(sql, season, request.person.id)
    await request.show("The league is cancelled.")


@click("league-players", Reply.IN_PLACE)
async def show_players(request: Request, league: str) -> None:
    await request.show(organiser.players_card(await _read(request, league)))


@click("league-player", Reply.IN_PLACE)
async def show_player(request: Request, league: str, _menu: str) -> None:
    await request.show(organiser.player_card(await _read(request, league), int(request.values[0])))


@click("league-replace", Reply.IN_PLACE)
async def replace(request: Request, league: str, player: str) -> None:
    heir = _chosen_person(request)
    async with _change(request, league) as (sql, season):
        await organising.replace(sql, season, int(player), heir, request.person.id)
    await show_panel(request, league, "The place is theirs.")


@click("league-drop", Reply.IN_PLACE)
async def withdraw(request: Request, league: str, player: str) -> None:
    async with _change(request, league) as (_, season):
        organising.withdraw(season, int(player), request.person.id)
    await show_panel(request, league, "They are withdrawn.")


@click("league-results", Reply.IN_PLACE)
async def show_results(request: Request, league: str, number: str) -> None:
    await request.show(organiser.results_card(await _read(request, league), int(number)))


@click("league-result", Reply.IN_PLACE)
async def ask_for_winner(request: Request, league: str, number: str, _menu: str) -> None:
    season = await _read(request, league)
    pairing = season.of_round(int(number))[int(request.values[0])]
    await request.show(organiser.order_card(season, pairing, []))


@click("league-order", Reply.IN_PLACE)
async def ask_for_next(
    request: Request, league: str, number: str, table: str, *chosen: str
) -> None:
    season, order = await _read(request, league), [*chosen, request.values[0]]
    pairing = season.of_round(int(number))[int(table)]
    unplaced = len(organiser.sides(pairing)) - len(order)
    if order[-1].isdigit() and unplaced > 1 and season.league.format != "knock-out":
        await request.show(organiser.order_card(season, pairing, order))
        return
    ruled = copied(pairing, Pairing)
    results.rule(ruled, _places(pairing, order))
    await request.show(organiser.ruling_card(season, pairing, ruled, order))


@click("league-rule", Reply.IN_PLACE)
async def set_result(request: Request, league: str, number: str, table: str, *order: str) -> None:
    async with _change(request, league) as (sql, season):
        pairing = season.of_round(int(number))[int(table)]
        await organising.correct(sql, season, pairing, _places(pairing, order), request.person.id)
    await show_panel(request, league, "The result is set.")


def _places(pairing: Pairing, order: Sequence[str]) -> dict[int, int] | None:
    """Those who are not in the order share the place after it."""
    if organiser.VOID in order:
        return None
    placed = [int(each) for each in order if each != organiser.LEVEL]
    if not set(placed) <= set(pairing.players):
        raise Refused(Why.PAIRING_CHANGED)
    return {
        player: placed.index(side[0]) if side[0] in placed else len(placed)
        for side in organiser.sides(pairing)
        for player in side
    }


def _chosen_person(request: Request) -> Person:
    data: Mapping[str, Any] = request.interaction.data or {}
    user_id, resolved = request.values[0], data.get("resolved", {})
    user, member = (resolved.get(kind, {}).get(user_id) for kind in ("users", "members"))
    if not user or user.get("bot") or member is None:
        raise Refused("Only a person who is on this server can play in its league.")
    name = member.get("nick") or user.get("global_name") or user["username"]
    return Person(int(user_id), as_typed(one_line(name, 32)) or "Player")


def _require_organiser(request: Request, season: Season) -> None:
    is_admin = request.interaction.permissions.manage_guild
    if request.person.id != season.organiser_id and not is_admin:
        raise Refused(Why.ORGANISER_ONLY)


async def _read(request: Request, league: str) -> Season:
    season = await read(request, league)
    _require_organiser(request, season)
    return season


@asynccontextmanager
async def _change(request: Request, league: str) -> AsyncIterator[tuple[Sql, Season]]:
    async with change(request, league) as (sql, season):
        _require_organiser(request, season)
        yield sql, season
