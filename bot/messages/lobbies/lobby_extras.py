"""The lobby's private page: a player's seat, and whether the game starts by itself."""

from bot.messages.card import GREY, Card, Choice
from bot.store.tables import Seat
from bot.tables.loaded import LoadedTable
from bot.tables.lobbies import seat_choices
from bot.tables.options import BY_HAND, WHEN_FULL, playable_counts, start_choices, start_option
from rules.record import listed

ANY_SEAT = "any"


def extras_card(loaded: LoadedTable, mine: Seat) -> Card:
    table, card = loaded.table, Card(colour=GREY)
    if loaded.game.refereed:
        card.text("**Your seat**", "-# It decides your side and partner. The rest are shuffled.")
        card.menu(f"seat:{table.id}", "Your seat", _seat_choices(loaded, mine))
    if mine.user_id == table.opener_id:
        choices = (
            Choice(start_label(value), value, chosen=value == start_option(table))
            for value in start_choices(loaded)
        )
        card.text("**Starting**").menu(f"start-when:{table.id}", "Starting", choices)
    elif not loaded.game.refereed:
        card.text("This game seats its players in the order of joining.")
    return card


def start_label(value: str) -> str:
    labels = {BY_HAND: "Start by hand", WHEN_FULL: "Start when full"}
    return labels.get(value, f"Start with {value} players")


def seat_labels(loaded: LoadedTable) -> list[str]:
    """Such as "Seat 1, Daqan" or "Seat 3, team A", for each seat of a full table."""
    game, partners = loaded.game, seat_choices.partners(loaded)
    sides = game.side_names(len(partners), game.lobby_options(loaded.table.options))
    teams = sorted({min(seat, *others) for seat, others in partners.items() if others})

    def side(seat: int) -> str:
        if sides:
            return f", {sides[seat]}"
        others = partners[seat]
        return f", team {chr(ord('A') + teams.index(min(seat, *others)))}" if others else ""

    return [f"Seat {seat + 1}{side(seat)}" for seat in range(len(partners))]


def _seat_choices(loaded: LoadedTable, mine: Seat) -> list[Choice]:
    holders = {seat.wants_seat: seat.name for seat in loaded.seats if seat is not mine}
    partners, counts = seat_choices.partners(loaded), playable_counts(loaded)

    def detail(seat: int) -> str:
        if seat in holders:
            return f"{holders[seat]} has chosen it"
        if others := [holders.get(other, f"seat {other + 1}") for other in partners[seat]]:
            return f"Partner of {listed(others)}, in a game of {max(counts)}"
        return f"In a game of {seat + 1} or more" if seat >= min(counts) else ""

    return [
        Choice("Any seat", ANY_SEAT, chosen=mine.wants_seat is None),
        *(
            Choice(label, str(seat), detail(seat), chosen=seat == mine.wants_seat)
            for seat, label in enumerate(seat_labels(loaded))
        ),
    ]
