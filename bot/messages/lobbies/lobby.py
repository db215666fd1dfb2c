"""The lobby, and what it becomes once the game has started."""

from collections.abc import Iterator, Mapping

from bot.messages import packs
from bot.messages.card import GREY, Button, Card, Choice, confirming, primary
from bot.messages.lobbies.length import length_lines
from bot.messages.lobbies.lobby_extras import seat_labels
from bot.store.tables import Seat
from bot.tables.loaded import LoadedTable
from bot.tables.lobbies.lobby import first_seat, holder_of
from bot.tables.options import (
    BY_HAND,
    TABLE_OPTIONS,
    playable_counts,
    seats_wanted,
    seconds_per_turn,
    start_option,
    table_option,
)
from bot.text import mention, plain
from rules.chance import commitment
from rules.game import AnyGame, Option
from rules.record import listed


def lobby_card(loaded: LoadedTable) -> Card:
    table, game = loaded.table, loaded.game
    title = f"## {plain(table.name)}"
    fairness = f"-# Dice commitment (`/fairness`): `{commitment(table.secret)}`"
    if table.status != "lobby":
        return _closed(loaded, title, fairness)
    card = Card().text(title, plain(game.blurb), f"-# {player_range(game)} · {plain(game.credit)}")
    if note := game.lobby_note(game.lobby_options(table.options)):
        card.text(plain(note))
    card.text(*(_seat_line(loaded, seat) for seat in loaded.seats), f"-# {vacancies(loaded)}")
    card.text(*length_lines(loaded))
    packs.add_to_lobby(card, loaded)
    for kind, key, option, value in _settings(loaded):
        choices = (
            Choice(f"{option.label}: {each}", each, detail, chosen=each == value)
            for each, detail in option.choices.items()
        )
        card.menu(f"{kind}:{table.id}:{key}", option.label, choices)
    if others := [seat for seat in loaded.seats if seat.user_id != table.opener_id]:
        removable = (Choice(seat.name, holder_of(seat)) for seat in others)
        card.menu(f"remove:{table.id}", "Remove a player", removable)
    card.buttons(
        None if table.in_dm else primary("Join", f"join:{table.id}"),
        Button("Leave", f"leave:{table.id}"),
        Button("Add computer", f"computer:{table.id}") if game.refereed else None,
        Button("Rules", f"rules:{game.key}@{table.id}" if table.pack else f"rules:{game.key}"),
        Button("More", f"lobby-more:{table.id}"),
        confirming("Start", f"start:{table.id}"),
    )
    return card.text(fairness)


def player_range(game: AnyGame) -> str:
    least, most = min(game.player_counts), max(game.player_counts)
    return f"{least} players" if least == most else f"{least} to {most} players"


def _closed(loaded: LoadedTable, title: str, fairness: str) -> Card:
    if not loaded.table.posted_through:
        return Card(f"{title}\nThis lobby closed without a game.", GREY)
    players = listed(f"**{plain(name)}**" for name in loaded.names)
    settings = " · ".join(f"{option.label}: {value}" for _, _, option, value in _settings(loaded))
    if pack := loaded.game.pack:
        settings = f"Pack: {plain(pack.name)} (unrated) · {settings}"
    return Card(colour=GREY).text(title, f"Started, with {players}.", f"-# {settings}", fairness)


def _settings(loaded: LoadedTable) -> Iterator[tuple[str, str, Option, str]]:
    """The game's and the table's options that matter here, with their values."""
    table, game = loaded.table, loaded.game
    options: Mapping[str, Option] = game.options
    # A table keeps what was preselected as it starts, so a later lack of a value is the default.
    values = game.lobby_options(table.options) if table.status == "lobby" else table.options
    for key, option in options.items():
        if any(values.get(other) != value for other, value in option.only_with.items()):
            continue
        if not option.players or len(loaded.seats) in option.players or key in table.options:
            yield "option", key, option, values.get(key, option.default)
    matters = {
        "pace": not table.in_dm,  # a computer does not mind waiting
        "timeout": seconds_per_turn(table) is not None,
        "hints": game.refereed,
    }
    for key, option in TABLE_OPTIONS.items():
        if matters[key]:
            yield "custom", key, option, table_option(table, key)


def _seat_line(loaded: LoadedTable, seat: Seat) -> str:
    title = loaded.game.host_title(loaded.game.lobby_options(loaded.table.options))
    role = f" · **{plain(title)}**" if title and seat is first_seat(loaded) else ""
    if seat.reserved and seat.user_id:
        return f"- {mention(seat.user_id)}, a seat is reserved for you: press Join{role}"
    opener = " (starts the game)" if seat.user_id == loaded.table.opener_id else ""
    return f"- **{plain(seat.name)}**{opener}{role or _chosen_seat(loaded, seat)}"


def _chosen_seat(loaded: LoadedTable, seat: Seat) -> str:
    if seat.wants_seat is None or seat.wants_seat >= len(labels := seat_labels(loaded)):
        return ""
    return f" · {plain(labels[seat.wants_seat])}"


def vacancies(loaded: LoadedTable) -> str:
    taken, least, most = len(loaded.seats), min(playable_counts(loaded)), seats_wanted(loaded)
    if taken >= most:
        return "Full."
    if start_option(loaded.table) != BY_HAND:
        return f"Starts by itself with {most - taken} more."
    return f"Needs {least - taken} more." if taken < least else f"Room for {most - taken} more."
