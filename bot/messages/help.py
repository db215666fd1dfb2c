"""The pages of `/rules` and `/help`."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache, partial

from bot.logs import log_failure
from bot.messages import packs
from bot.messages.board import add_board
from bot.messages.card import Button, Card, Choice, primary
from bot.messages.game_menus import game_menus
from bot.messages.lobbies.lobby import player_range
from bot.services.drawing import in_thread
from bot.text import plain, shortened
from renderers import render_entry
from rules import GAMES, Match
from rules.catalogue import has_todays_values
from rules.computer import choose
from rules.game import AnyGame
from rules.lessons import has_lesson
from rules.record import listed
from rules.view import AnyView

_EXAMPLE_HAND_OVERS, _EXAMPLE_MOVES = 16, 150

_HELP = """## Turnkeeper
Play board games here, a turn whenever you have a minute.
1. `/game new` opens a lobby. Friends press **Join**, or you add a computer.
2. I ping you when you are up. Press **Play** on any post for your private panel.
3. Pick your move from its buttons and menus. A **green** button plays what it names, for good; \
**blue** ones lead on, or can be taken back with **Undo**.

In every picture, a dashed outline is on offer, and a thick yellow one is what you have picked. \
`/rules` explains the other signs, and looks up any card or word.

`/learn` teaches a game in a few minutes of play. `/tables` finds you opponents, and in a DM with \
me you can play against computers.
`/turns` lists all your games, `/settings` sets your reminders, and `/roll` rolls dice anywhere. \
If you would rather type, `/move` takes a whole go, with `;` between its moves."""


def help_card() -> Card:
    return _with_games(Card(_HELP)).buttons(Button("All commands", "commands"))


def games_card() -> Card:
    return _with_games(Card("Which game's rules would you like? `/learn` teaches one by playing."))


def rules_key(game: str, table_id: int | None) -> str:
    """How a control names the rules to show: a table's own, or else today's."""
    return f"{game}@{table_id or ''}"


async def rules_card(game: AnyGame, page: int, picture: bool, table_id: int | None = None) -> Card:
    control = f"rules-page:{rules_key(game.key, table_id)}"
    pages = list(game.help_pages().items())
    if game.pack:
        warning = packs.help_warning(game.pack)
        pages = [packs.help_page(game.pack), *((n, f"{warning}\n{text}") for n, text in pages)]
    page = min(page, len(pages) - 1)
    title, text = pages[page]
    card = Card().text(f"-# {_title(game)} · {page + 1} of {len(pages)}", f"### {title}", text)
    if page == 0 and picture:
        view = await asyncio.to_thread(_example, game)
        await add_board(card, view, game.seat_names(view), picture=True)
    contents = (Choice(name, str(n), chosen=n == page) for n, (name, _) in enumerate(pages))
    card.menu(control, "Contents", contents)
    return card.buttons(
        Button("Previous", f"{control}:{page - 1}") if page else None,
        primary("Next", f"{control}:{page + 1}") if page + 1 < len(pages) else None,
        Button("Learn by playing", f"learn:{game.key}") if not page and has_lesson(game) else None,
    )


async def entry_card(
    game: AnyGame, name: str, picture: bool, typed: str = "", others: Sequence[str] = ()
) -> Card:
    """`typed` is what was asked for, where this entry is only a guess at it."""
    card = Card(
        f"I know nothing called “{plain(shortened(typed, 100))}”. My best guess:" * bool(typed)
    )
    card.text(f"-# {_title(game)}", f"### {plain(name)}")
    text = game.glossary()[name]
    if picture:
        try:
            png = await in_thread(partial(render_entry, game, name))
        except Exception as error:
            log_failure(f"drawing a card of {game.key}", error)
        else:
            if png:
                card.picture(png, f"{name}. {text}", "card.png", lambda: "-# No picture here.")
    nearby = f"-# Or did you mean {listed(map(plain, others), 'or')}?" if others else ""
    return card.text(*map(plain, text.splitlines()), nearby)


def _title(game: AnyGame) -> str:
    if game.pack:
        return f"{game.title}, with the pack {plain(game.pack.name)}"
    return game.title if has_todays_values(game) else f"{game.title}, as this table began it"


def _with_games(card: Card) -> Card:
    games = (
        Choice(game.title, key, f"{player_range(game)}. {game.blurb}")
        for key, game in GAMES.items()
    )
    for menu in game_menus("rules-game", "Read a game's rules", games):
        card.menu(*menu)
    return card


@lru_cache(maxsize=32)
def _example(game: AnyGame) -> AnyView:
    """A position a few turns in, as its first seat sees it."""
    match = Match.start(game, min(game.player_counts), seed=b"example")
    view, hand_overs = match.view(0), 0
    for _ in range(_EXAMPLE_MOVES if game.refereed else 0):
        seat = match.waiting()[0]
        hand_overs += match.play(seat, choose(match.view(seat), seconds=0)).handed_over
        if match.outcome() or hand_overs > _EXAMPLE_HAND_OVERS:
            break
        view = match.view(0)
    return view
