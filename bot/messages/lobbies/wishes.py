"""The pages of "Find me a game"."""

from collections.abc import Sequence

from bot.community.wishes import MOST_AT_ONCE, Found, sizes_by_game
from bot.messages.card import GREY, Button, Card, Choice, confirming
from bot.messages.game_menus import game_menus
from bot.messages.list_card import ListCard
from bot.messages.lobbies.length import about
from bot.store.community.bookings import Booking
from bot.store.community.wishes import DAYS_KEPT, Wish
from bot.tables.options import TABLE_OPTIONS
from bot.tables.upkeep.installed import title_of
from bot.text import moment, plain
from rules import GAMES, length
from rules.record import counted, listed

_BACK = Button("All tables", "tables:0")


def draft_card(wish: Wish, waiting: Sequence[Booking]) -> Card:
    card = ListCard(colour=GREY).text(
        "### Find me a game",
        "When others wish for the same, the game starts at once and I ping you.",
        *map(_waiting, waiting),
    )
    by_game = sizes_by_game()
    games = (
        Choice(GAMES[key].title, key, _length(key, min(sizes)), chosen=key in wish.games)
        for key, sizes in by_game.items()
    )
    paces = (
        Choice(f"{option.label}: {key}", key, detail, chosen=key in wish.paces)
        for option in [TABLE_OPTIONS["pace"]]
        for key, detail in option.choices.items()
    )
    sizes = (
        Choice(f"{size} players", str(size), chosen=size in wish.sizes)
        for size in sorted({size for each in by_game.values() for size in each})
    )
    counts = (
        Choice(_at_once(count).capitalize(), str(count), chosen=count == wish.tables)
        for count in range(1, MOST_AT_ONCE + 1)
    )
    for menu in game_menus("wish-for:games", "Any game", games):
        card.menu_of_several(*menu)
    card.menu_of_several("wish-for:paces", "Any pace", paces)
    card.menu_of_several("wish-for:sizes", "Any number of players", sizes)
    card.menu("wish-for:tables", "How many at once", counts)
    card.text(f"-# A wish lapses after {DAYS_KEPT} days.")
    return card.buttons(confirming("Start looking", "wish-place"), _BACK)


def wish_card(
    wish: Wish | None, found: Sequence[Found] = (), waiting: Sequence[Booking] = ()
) -> Card:
    card = Card(colour=GREY)
    for each in found:
        others = listed(plain(other.name) for other in each.wishes[:-1])
        where = f"Pace: {each.pace}. I am opening it in <#{each.channel_id}>."
        card.text(f"Found: **{GAMES[each.game].title}** with {others}. {where}")
    card.text(*map(_waiting, waiting))
    if wish is None or wish.lapses_at is None:
        news = "" if found else "You are not looking for a game. `/turns` lists those you have."
        return card.text(news).buttons(_BACK)
    games = listed(map(title_of, wish.games), "or") or "any game"
    facts = (
        f"Pace: {listed(wish.paces, 'or') or 'any'}",
        f"{listed(wish.sizes, 'or') or 'any number of'} players",
        _at_once(wish.tables),
        f"lapses {moment(wish.lapses_at)}",
    )
    card.text(f"You are looking for **{games}**. I will ping you.", f"-# {' · '.join(facts)}")
    return card.buttons(Button("Change", "wish-change"), Button("Withdraw", "wish-withdraw"), _BACK)


def _waiting(booking: Booking) -> str:
    why = " Discord refused its thread, so I will try again." if booking.refusal else ""
    return f"**{plain(booking.name)}** waits for a place in <#{booking.channel_id}>.{why}"


def _at_once(count: int) -> str:
    return counted(count, "game") + (" at once" if count > 1 else "")


def _length(key: str, players: int) -> str:
    turns = length.turns(GAMES[key], players, GAMES[key].lobby_options({}))
    return f"For {players}, {about(turns)}" if turns else ""
