"""The pages of `/learn`: a step's task, what came of it, and the end."""

from dataclasses import dataclass, replace

from bot.messages.board import add_board
from bot.messages.card import Button, Card, Choice, primary
from bot.messages.game_menus import game_menus
from bot.messages.lobbies.lobby import player_range
from bot.messages.names import worded
from bot.messages.playing.picker import Spot, add_picker
from bot.text import plain
from renderers import RENDERERS
from rules import GAMES
from rules.game import AnyGame
from rules.lessons import START, Place, Scene, Task, has_lesson, lesson_of, scenes
from rules.picker import Confirming, Pick, Picker

TUTOR = "Tutor"
_HOW_TO_MOVE = "-# Use the menus and buttons below, as in a real game. **Show me** finds the move."


@dataclass(frozen=True)
class LessonSpot(Spot):
    """Where a lesson's panel stands. It has no table, so its controls have their own handler."""

    table: int = 0
    game: str = ""
    place: Place = START

    def control(self, action: str) -> str:
        step, tasks_done = self.place
        return f"lesson:{action}:{self.game}:{step}:{tasks_done}:{self.key}:"

    def page_id(self) -> str:
        return self.control("page")


def lessons_card() -> Card:
    games = (
        Choice(game.title, key, f"{player_range(game)}. {game.blurb}")
        for key, game in GAMES.items()
        if has_lesson(game)
    )
    text = "### Learn by playing\nA lesson takes a few minutes, and only you see it."
    card = Card(text)
    for menu in game_menus("learn-game", "Choose a game", games):
        card.menu(*menu)
    return card


def wrong_move_text(task: Task, move: str) -> str:
    remark = task.remark_on(move) or "That is a legal move, but this step needs another."
    return f"{remark} Have another go."


def lesson_picker(scene: Scene, confirming: Confirming) -> Picker:
    """No button plays two moves, which could run on into the next idea."""
    return Picker(scene.view, confirming=confirming, one_at_a_time=True)


async def lesson_card(
    spot: LessonSpot,
    learner: str,
    confirming: Confirming,
    *,
    picture: bool,
    remark: str = "",
    resumed: bool = False,
) -> Card:
    game, place, names = GAMES[spot.game], spot.place, (learner, TUTOR)
    steps, scene = lesson_of(game).step, scenes(game)[spot.place]
    step, side = steps[place.step], game.seat_names(scene.view)[0]
    heading = f"{game.title} lesson, {place.step + 1} of {len(steps)} · you are {side}"
    card = Card(f"-# {plain(heading)}\n### {step.title}")
    restart = (
        Button("Start over", replace(spot, place=START).control("restart")) if resumed else None
    )
    card.text("*Welcome back. This is where you left off.*" * resumed)
    if scene.task is None:
        await add_board(card.text(_story(scene, names)), scene.view, names, picture=picture)
        onward = replace(spot, place=Place(place.step + 1), key="").page_id()
        is_last = place.step + 1 == len(steps)
        return card.text(f"✓ {step.result}").buttons(
            primary("Finish", f"lesson-end:{game.key}") if is_last else primary("Next", onward),
            restart,
        )
    picker = lesson_picker(scene, confirming)
    page = picker.page(picker.find(spot.key))
    if not page.back:
        page = replace(page, question="")  # the task asks it
        card.text(_story(scene, names) if place.tasks_done and not resumed else step.idea)
    await add_board(
        card, scene.view, names, picture=picture, picked=page.picked, offered=page.next_words
    )
    if not page.back:
        card.text(worded(RENDERERS[game.key].hand(scene.view), names))
    is_first = place == START and not page.back
    card.divider().text(remark and f"*{remark}*", f"👉 {scene.task.ask}", _HOW_TO_MOVE * is_first)
    add_picker(card, names, picker, page, spot)
    wanted = Pick(picker.tree.paths[scene.task.move], whole=True)
    return card.buttons(
        None
        if page.move == scene.task.move
        else Button("Show me", spot.at(wanted).control("show")),
        restart,
    )


def finished_card(game: AnyGame, *, on_server: bool) -> Card:
    card = Card().text(f"### You are ready for {plain(game.title)}", lesson_of(game).closing)
    card.text(
        "-# At a table, **Play** opens your panel. `/rules` looks up any card or word.",
        "" if on_server else "-# To play with people, use `/tables` on a server.",
    )
    return card.buttons(
        primary("Play a computer", f"learn-play:{game.key}"),
        primary("Find a table", "tables:0") if on_server else None,
        Button("Rules", f"rules:{game.key}"),
    )


def _story(scene: Scene, names: tuple[str, str]) -> str:
    """The log's own sentences, so that they are familiar in a real game."""
    outcome = scene.view.outcome
    lines = [event.seen_by(scene.view.seat) for event in scene.events]
    lines += outcome.lines if outcome else ()
    return "\n".join(f"-# {worded(line, names)}" for line in lines)
