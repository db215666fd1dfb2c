"""Armadöra in words and characters."""

from collections import Counter
from collections.abc import Iterator

from rules import GAMES
from rules.armadora import grid
from rules.armadora.pieces import Board, Layout
from rules.record import counted, listed, who
from rules.view import View

_LETTERS = "ABCD"


def board(view: View[Board]) -> str:
    key = "$ gold, ? face down, | and -- palisades"
    return "\n".join((*_grid(view), key, *_camps(view), *_tokens(view), _palisades_left(view)))


def summary(view: View[Board]) -> str:
    state = view.board
    areas = counted(
        len(grid.territories(_layout(view), state.palisades)), "territory", "territories"
    )
    posted = Counter(warrior.seat for warrior in state.warriors.values())
    armies = listed(f"{who(seat)} has {posted[seat]}" for seat in range(view.players))
    return f"An Armadöra board of {areas}. Warriors placed: {armies}. {_palisades_left(view)}"


def hand(view: View[Board]) -> str:
    if view.seat is None:
        return ""
    camp = view.board.camps[view.seat]
    warriors = ", ".join(f"{value} (×{count})" for value, count in Counter(camp.reserve).items())
    tokens = [counted(camp.powers, "power token")] * bool(camp.powers)
    tokens += ["your reinforcement"] * camp.reinforcement
    return f"Your warriors: {warriors or 'none'}." + (f" Also {listed(tokens)}." if tokens else "")


def _layout(view: View[Board]) -> Layout:
    layout: Layout = GAMES[view.game].data.board
    return layout


def _grid(view: View[Board]) -> Iterator[str]:
    state, layout = view.board, _layout(view)
    columns = sorted({square[0] for square in grid.squares(layout)})
    yield "  " + "  ".join(columns)
    for row in range(1, layout.rows + 1):
        cells, below = "", ""
        for column in columns:
            square, east = f"{column}{row}", f"{chr(ord(column) + 1)}{row}"
            cells += _cell(state, square) + ("|" if f"{square}-{east}" in state.palisades else " ")
            below += "-- " if f"{square}-{column}{row + 1}" in state.palisades else "   "
        yield f"{row} {cells}".rstrip()
        yield f"  {below}".rstrip()


def _cell(state: Board, square: str) -> str:
    if square in state.gold:
        return f"${state.gold[square]}"
    warrior = state.warriors.get(square)
    return f"{_LETTERS[warrior.seat]}{warrior.value or '?'}" if warrior else ". "


def _camps(view: View[Board]) -> Iterator[str]:
    for seat, camp in enumerate(view.board.camps):
        facts = [f"{counted(len(camp.reserve), 'warrior')} left"]
        facts += [counted(camp.powers, f"{camp.faction} power")] * bool(camp.powers)
        facts += ["reinforcement"] * camp.reinforcement
        if view.outcome:
            facts = [f"{view.outcome.scores[seat]} gold"]
        elif seat in view.out or camp.passed or seat in view.waiting:
            facts += ["resigned" if seat in view.out else "passed" if camp.passed else "to play"]
        yield f"{_LETTERS[seat]} = {who(seat)}: {', '.join(facts)}"


def _tokens(view: View[Board]) -> Iterator[str]:
    for square, warrior in sorted(view.board.warriors.items()):
        tokens = [counted(warrior.arrows, "arrow")] * bool(warrior.arrows)
        tokens += ["reinforced"] * warrior.reinforced
        if tokens:
            yield f"{square}: {listed(tokens)}"


def _palisades_left(view: View[Board]) -> str:
    return f"{counted(_layout(view).palisades - len(view.board.palisades), 'palisade')} left."
