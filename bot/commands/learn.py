"""`/learn`: a game's lesson, played on the panel's own controls."""

from dataclasses import replace

from discord import app_commands

from bot.commands import places
from bot.commands.clicks import click
from bot.commands.game_option import game_named, game_option
from bot.commands.groups import offered
from bot.commands.lobbies.lobby import open_game
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.lesson import (
    LessonSpot,
    finished_card,
    lesson_card,
    lesson_picker,
    lessons_card,
    wrong_move_text,
)
from bot.store.people import lessons, preferences
from bot.tables.errors import Refused
from bot.tables.upkeep.installed import installed_game
from rules import GAMES
from rules.game import AnyGame
from rules.lessons import START, Place, Scene, has_lesson, lesson_of, scenes
from rules.picker import Confirming, key_of_picks, move_with_key

_FIRST_OPPONENT = "easy"


@offered(in_dms=True)
@app_commands.command(description="Learn a game by playing it for a few minutes, in private")
@app_commands.describe(game="What to learn")
@game_option(has_lesson)
async def learn(interaction: Interaction, game: str | None = None) -> None:
    async with answering(interaction) as request:
        await (take_up(request, game_named(game).key) if game else request.show(lessons_card()))


@click("learn", Reply.PRIVATE)
async def take_up(request: Request, key: str) -> None:
    stored = await lessons.place(request.manager.database.reads, request.person.id, key)
    place = lesson_of(_taught(key)).nearest(stored)
    await _show(request, LessonSpot(game=key, place=place), resumed=place != START)


@click("learn-game", Reply.IN_PLACE)
async def choose_game(request: Request, _menu: str = "") -> None:
    await take_up(request, request.values[0])


@click("lesson", Reply.IN_PLACE)
async def use_control(
    request: Request, action: str, key: str, step: str, tasks_done: str, picks: str, _: str
) -> None:
    """The id says where its page stood, so a second or an old click plays no move twice."""
    game = _taught(key)
    place = lesson_of(game).nearest(Place(int(step), int(tasks_done)))
    picks = key_of_picks(request.values) if action == "menu" else picks
    spot, scene, remark = LessonSpot(game=key, place=place, key=picks), scenes(game)[place], ""
    if scene.task and (move := await _move_made(request, action, scene, picks)):
        if move == scene.task.move:
            place = Place(place.step, place.tasks_done + 1)
        else:
            remark = wrong_move_text(scene.task, move)
        spot = replace(spot, place=place, key="")
    manager, user_id = request.manager, request.person.id
    if spot.place != await lessons.place(manager.database.reads, user_id, key):
        async with manager.database.transaction() as sql:
            await lessons.save(sql, user_id, key, spot.place)
    await _show(request, spot, remark)


@click("lesson-end", Reply.IN_PLACE)
async def finish(request: Request, key: str) -> None:
    async with request.manager.database.transaction() as sql:
        await lessons.remove(sql, request.person.id, key)
    await request.show(finished_card(_taught(key), on_server=not places.in_dm(request)))


@click("learn-play", Reply.PRIVATE)
async def play_a_computer(request: Request, key: str) -> None:
    await open_game(request, _taught(key), computer=_FIRST_OPPONENT)


def _taught(key: str) -> AnyGame:
    if not has_lesson(installed_game(key)):
        raise Refused("That game has no lesson. `/rules` explains it.")
    return GAMES[key]


async def _move_made(request: Request, action: str, scene: Scene, key: str) -> str | None:
    """The move that this click would play at a table."""
    if action == "confirm":
        return move_with_key(scene.view.moves, key)
    if action not in ("pick", "menu"):
        return None
    picker = lesson_picker(scene, await _confirming(request))
    pick = picker.find(key)
    return picker.played_at_once(pick) if pick else None


async def _show(
    request: Request, spot: LessonSpot, remark: str = "", *, resumed: bool = False
) -> None:
    name, confirming = request.person.name, await _confirming(request)
    card = await lesson_card(
        spot, name, confirming, picture=request.pictures, remark=remark, resumed=resumed
    )
    await request.show(card.name_pictures_by_content())


async def _confirming(request: Request) -> Confirming:
    return (await preferences.get(request.manager.database.reads, request.person.id)).confirming
