"""The table in words."""

from enum import StrEnum

from renderers.kit.text import can_draw
from rules.games.freeform.cards.piles import named
from rules.games.freeform.state import TABLE, Board, Figure, player_key
from rules.record import counted, listed, who
from rules.view import View

_LONGEST_BOARD, _LONGEST_HAND = 2400, 1200


class Status(StrEnum):
    """Where a figure stands in this round. The values are only shown."""

    UP = "up now"
    WINNER = "winner"
    SEALED = "sealed"
    SITTING_OUT = "sitting out"
    DONE = "done"


def is_up(view: View[Board], figure: Figure) -> bool:
    table = view.board.table
    if figure.seat not in view.waiting:
        return False
    if len(view.steps) > 1:  # everyone has been asked for orders or a roll
        return not figure.monster
    return (
        figure.key == table.current if table.current else not (figure.acted or figure.sitting_out)
    )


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


def facts(view: View[Board], owner: str) -> list[str]:
    """Counters, conditions and cards. What is hidden from the players stands in brackets."""
    board, seat = view.board, int(owner) - 1 if owner.isdecimal() else -1
    found = [
        f"[{each.name} {each.reading}]" if each.hidden else f"{each.name} {each.reading}"
        for each in board.counters.get(owner, {}).values()
    ]
    for condition in board.table.conditions.get(owner, {}).values():
        found.append(condition.name + f" ({condition.rounds})" * bool(condition.rounds))
    if held := board.cards.hand(seat):
        found.append(counted(len(held), "card"))
    if won := board.cards.won.get(seat):
        found.append(f"{len(won)} won")
    return found


def drawable(parts: list[str]) -> str:
    """On one line, without the words that the font lacks."""
    return " · ".join(" ".join(filter(can_draw, part.split())) or "?" for part in parts)


def board(view: View[Board]) -> str:
    table = view.board.table
    lines = [f"Round {table.round}"]
    for figure in table.order:
        about = [
            "" if figure.monster else counted(table.scores[figure.seat], "point"),
            *roles(view, figure),
            "" if figure.initiative is None else f"initiative {figure.initiative}",
            status(view, figure),
            _place(view, figure.key),
            *facts(view, figure.key),
        ]
        mark = ">" if is_up(view, figure) else " "
        lines.append(f"{mark} {figure.key:>3} {figure.name}: {', '.join(filter(None, about))}")
    if view.out:
        lines.append(f"Left the table: {listed(map(who, view.out))}")
    return _fitted([*lines, *_on_the_table(view)], _LONGEST_BOARD)


def summary(view: View[Board]) -> str:
    table = view.board.table
    up = listed(figure.name for figure in table.order if is_up(view, figure))
    now = f"Up now: {up}." if up else "The game is over."

    def entry(figure: Figure) -> str:
        about = ", ".join(filter(None, [_place(view, figure.key), *facts(view, figure.key)]))
        return f"{figure.name} ({about})" if about else figure.name

    order = f"Round {table.round}. {now} The order is {listed(map(entry, table.order))}."
    return " ".join([order, *(f"{line}." for line in _on_the_table(view))])


def hand(view: View[Board]) -> str:
    cards, lines = view.board.cards, []
    if view.seat is None:
        return ""
    if orders := view.board.orders.get(view.seat):
        lines.append(f"Your sealed orders: “{orders}”")
    own = player_key(view.seat)
    if own in view.board.counters or view.board.table.conditions.get(own):
        # The picture has room for only a few.
        lines.append(f"You have: {', '.join(facts(view, own))}")
    if held := cards.hand(view.seat):
        # The second picture has the cards, unless the font lacks their letters.
        written = (cards.faces[card] for card in dict.fromkeys(held))
        lines.append(f"Your hand: {named(cards, held)}")
        lines += [
            f"{f.name}: {f.text}" for f in written if f.text and not can_draw(f.name + f.text)
        ]
    if lying := [e.card for e in cards.played if e.seat == view.seat and not e.face_up]:
        lines.append(f"You have played face down: {named(cards, lying)}")
    if won := cards.won.get(view.seat):
        lines.append(f"You have won: {named(cards, cards.in_order(won))}")
    for deck in cards.decks.values():
        if any(each.card for each in deck.top):
            top = (named(cards, [each.card]) if each.card else "?" for each in deck.top)
            lines.append(f"On top of {deck.name}: {', '.join(top)}")
    return _fitted(lines, _LONGEST_HAND)


def _place(view: View[Board], key: str) -> str:
    token = view.board.tokens.get(key)
    return f"{'hidden ' * token.hidden}on {token.cell}" if token and token.cell else ""


def _on_the_table(view: View[Board]) -> list[str]:
    board, cards, lines = view.board, view.board.cards, []
    if own := facts(view, TABLE):
        lines.append(f"The table: {', '.join(own)}")
    if board.map:
        cells = "hexes" if board.map.grid.hexes else "squares"
        markers = [f"{t.marker} {_place(view, k)}" for k, t in board.tokens.items() if t.marker]
        lines.append(", ".join([f"Map: {cells} from a1 to {board.map.grid.last}", *markers]))
    for deck in cards.decks.values():
        lines.append(f"{deck.name}: {counted(deck.size, 'card')}")
        if deck.discards:
            top = named(cards, deck.discards[-1:])
            lines[-1] += f", and {counted(len(deck.discards), 'discard')} with {top} on top"
    played = [
        (named(cards, [each.card]) if each.face_up else "face down")
        + ("" if each.seat is None else f" ({who(each.seat)})")
        for each in cards.played
    ]
    lines += [f"Played: {', '.join(played)}"] * bool(played)
    return lines + [f"{who(s)} has won: {named(cards, won)}" for s, won in cards.won.items() if won]


def _fitted(lines: list[str], room: int) -> str:
    """The longest lines lose their last words until all fit."""
    while sum(len(line) + 1 for line in lines) > room:
        longest = max(range(len(lines)), key=lambda place: len(lines[place]))
        kept = lines[longest][: len(lines[longest]) * 9 // 10]
        lines[longest] = f"{kept.rpartition(' ')[0] or kept[:-1]}…"
    return "\n".join(lines)
