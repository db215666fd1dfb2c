"""The turn order in words."""

from enum import StrEnum

from rules.games.freeform.state import Board, Figure
from rules.games.freeform.turns import SealedOrders
from rules.record import counted, listed, who
from rules.view import View


class Status(StrEnum):
    """Where a figure stands in this round. The values are only shown."""

    UP = "up now"
    WINNER = "winner"
    SEALED = "sealed"
    SITTING_OUT = "sitting out"
    DONE = "done"


def is_up(view: View[Board], figure: Figure) -> bool:
    table = view.board.table
    if figure.seat not in view.waiting or figure.sitting_out:
        return False
    if SealedOrders() in view.steps:
        return not figure.monster
    return figure.key == table.current if table.current else not figure.acted


def status(view: View[Board], figure: Figure) -> Status | None:
    if view.outcome:
        won = not figure.monster and figure.seat in view.outcome.winners
        return Status.WINNER if won else None
    if is_up(view, figure):
        return Status.UP
    if not figure.monster and figure.seat in view.board.table.sealed:
        return Status.SEALED
    if figure.sitting_out:
        return Status.SITTING_OUT
    return Status.DONE if figure.acted else None


def roles(view: View[Board], figure: Figure) -> list[str]:
    table = view.board.table
    if figure.monster:
        return ["monster"]
    agreed = figure.seat in table.agreed and not view.outcome
    return ["game master"] * (figure.seat == table.master) + ["agrees to end"] * agreed


def board(view: View[Board]) -> str:
    table = view.board.table
    lines = [f"Round {table.round}"]
    for figure in table.order:
        facts = [
            "" if figure.monster else counted(table.scores[figure.seat], "point"),
            *roles(view, figure),
            "" if figure.initiative is None else f"initiative {figure.initiative}",
            status(view, figure),
        ]
        mark = ">" if is_up(view, figure) else " "
        lines.append(f"{mark} {figure.key:>3} {figure.name}: {', '.join(filter(None, facts))}")
    if view.out:
        lines.append(f"Left the table: {listed(map(who, view.out))}")
    return "\n".join(lines)


def summary(view: View[Board]) -> str:
    table = view.board.table
    up = listed(figure.name for figure in table.order if is_up(view, figure))
    now = f"Up now: {up}." if up else "The game is over."
    return f"Round {table.round}. {now} The order is {listed(f.name for f in table.order)}."


def hand(view: View[Board]) -> str:
    orders = None if view.seat is None else view.board.orders.get(view.seat)
    return f"Your sealed orders: “{orders}”" if orders else ""
