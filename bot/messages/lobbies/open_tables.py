"""The pages of `/tables`."""

from collections import Counter
from collections.abc import Sequence

from bot.messages.card import GREY, Button, Card, primary
from bot.messages.list_card import ListCard
from bot.messages.lobbies.length import rounded, typical_turns
from bot.messages.lobbies.lobby import vacancies
from bot.messages.ping import game_name
from bot.messages.table_names import some
from bot.store.community.wishes import Wish
from bot.tables.loaded import LoadedTable
from bot.tables.options import seats_wanted, seconds_per_turn, table_option
from bot.tables.upkeep.installed import title_of
from bot.text import moment, plain, shortened
from rules.record import listed

TABLES_A_PAGE = 6


def tables_card(
    shown: Sequence[LoadedTable], wishes: Sequence[Wish], user_id: int, page: int, *, more: bool
) -> Card:
    card = ListCard(colour=GREY)
    lobbies = [loaded for loaded in shown if loaded.table.status == "lobby"]
    if lobbies:
        card.text("### Looking for players")
    elif not page:
        card.text("No table is looking for players. `/game new` opens one.")
    for loaded in lobbies:
        card.row(_join(loaded, user_id), *_heading(loaded), f"-# {lobby_facts(loaded)}")
    if running := [loaded for loaded in shown if loaded.table.status != "lobby"]:
        card.text("### Being played")
    for loaded in running:
        label = "Play" if loaded.plays(user_id) else "Watch"
        card.row(Button(label, f"watch:{loaded.table.id}"), *_heading(loaded), _progress(loaded))
    is_looking = any(wish.user_id == user_id for wish in wishes)
    return card.text(_others_looking([w for w in wishes if w.user_id != user_id])).buttons(
        Button("My wish", "wish") if is_looking else primary("Find me a game", "wish"),
        Button("Previous", f"tables:{page - 1}") if page else None,
        Button("More", f"tables:{page + 1}") if more else None,
        Button("Refresh", f"tables:{page}"),
    )


def lobby_facts(loaded: LoadedTable) -> str:
    table, turns = loaded.table, typical_turns(loaded)
    pace = table_option(table, "pace") + (" a turn" if seconds_per_turn(table) else "")
    length = f"about {rounded(turns)} turns" if turns else ""
    return " · ".join(filter(None, [vacancies(loaded).rstrip("."), pace, length]))


def following_card(loaded: LoadedTable, *, follows: bool) -> Card:
    name, table = game_name(loaded), loaded.table
    if not follows:
        text = f"You will hear nothing about **{name}**."
        return Card(text, GREY).buttons(Button("Follow", f"following:{table.id}:yes"))
    text = f"I will ping you once, in <#{table.channel_id}>, with the result of **{name}**."
    return Card(text, GREY).buttons(Button("Unfollow", f"following:{table.id}:no"))


def _heading(loaded: LoadedTable) -> tuple[str, str]:
    names = some([plain(shortened(name, 24)) for name in loaded.names], 4)
    return f"**{game_name(loaded)}** with {names}", f"-# <#{loaded.table.channel_id}>"


def _join(loaded: LoadedTable, user_id: int) -> Button:
    seat, join = loaded.seat_of(user_id), f"tables-join:{loaded.table.id}"
    if seat and not seat.reserved:
        return Button("Joined", join, disabled=True)
    if not seat and len(loaded.seats) >= seats_wanted(loaded):
        return Button("Full", join, disabled=True)
    return primary("Join", join)


def _progress(loaded: LoadedTable) -> str:
    since = max((seat.awaited_since or 0 for seat in loaded.seats), default=0)
    return f"-# This turn began {moment(since)}" if since else ""


def _others_looking(wishes: Sequence[Wish]) -> str:
    if not wishes:
        return ""
    wanted = Counter(
        title for wish in wishes for title in [title_of(key) for key in wish.games] or ["any game"]
    )
    who = "Someone wishes" if len(wishes) == 1 else f"{len(wishes)} people wish"
    return f"-# {who} to play {listed((title for title, _ in wanted.most_common()), 'or')}."
