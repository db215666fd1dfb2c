"""Armadöra in words and characters."""

from collections import Counter
from collections.abc import Iterator

from renderers.games.armadora import results
from renderers.kit.pieces import seat_letter
from rules.games.armadora import grid
from rules.games.armadora.data import Layout
from rules.games.armadora.scoring import sides
from rules.games.armadora.state import Board
from rules.record import counted, listed, who
from rules.view import View

_KEY = "$ gold, ? face down, | -- palisades"


def board(view: View[Board], layout: Layout) -> str:
    state = view.board
    notes = (*_camps(view), *_teams(view), *_tokens(state), _palisades_left(state, layout))
    return "\n".join((*_grid(state, layout), _KEY, *notes))


def summary(view: View[Board], layout: Layout) -> str:
    state = view.board
    areas = counted(len(grid.territories(layout, state.palisades)), "territory", "territories")
    if view.outcome:
        scores = {seat: results.gold(view, seat) for seat in range(view.players)}
        gold = listed(f"{who(seat)} has {n}" for seat, n in scores.items() if n is not None)
        count = f"Gold: {gold}" if gold else f"No gold was counted: {view.outcome.ending}"
        return f"The final Armadöra board, of {areas}. {count}."
    posted = Counter(warrior.seat for warrior in state.warriors.values())
    armies = listed(f"{who(seat)} has {posted[seat]}" for seat in range(view.players))
    left, teams = _palisades_left(state, layout), "".join(f" {line}" for line in _teams(view))
    return f"An Armadöra board of {areas}. Warriors placed: {armies}. {left}{teams}"


def hand(view: View[Board]) -> str:
    if view.seat is None:
        return ""
    camp = view.board.camps[view.seat]
    warriors = ", ".join(f"{value} (×{count})" for value, count in Counter(camp.reserve).items())
    tokens = [counted(camp.powers, "power token")] * bool(camp.powers)
    tokens += ["your reinforcement"] * camp.reinforcement
    side = next(side for side in sides(view.players, view.options) if view.seat in side)
    sentences = [f"Your warriors: {warriors or 'none'}."]
    sentences += [f"Also {listed(tokens)}."] if tokens else []
    sentences += [f"Your partner is {who(seat)}." for seat in side if seat != view.seat]
    return " ".join(sentences)


def _grid(state: Board, layout: Layout) -> Iterator[str]:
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
    return f"{seat_letter(warrior.seat)}{warrior.value or '?'}" if warrior else ". "


def _camps(view: View[Board]) -> Iterator[str]:
    for seat, camp in enumerate(view.board.camps):
        facts = [f"{counted(len(camp.reserve), 'warrior')} left"]
        facts += [counted(camp.powers, f"{camp.faction.title()} power")] * bool(camp.powers)
        facts += ["reinforcement"] * camp.reinforcement
        facts += [f"last played {listed(camp.marks)}"] if camp.marks else []
        if view.outcome:
            gold = results.gold(view, seat)
            facts = ["resigned"] if seat in view.out else [] if gold is None else [f"{gold} gold"]
            facts += ["winner"] * (seat in view.outcome.winners)
        elif seat in view.out or camp.passed or seat in view.waiting:
            facts += ["resigned" if seat in view.out else "passed" if camp.passed else "to play"]
        yield f"{seat_letter(seat)} = {who(seat)}: {', '.join(facts) or 'not counted'}"


def _teams(view: View[Board]) -> Iterator[str]:
    teams = sides(view.players, view.options)
    if len(teams) < view.players:
        yield f"Teams: {' against '.join(listed(map(who, team)) for team in teams)}."


def _tokens(state: Board) -> Iterator[str]:
    for square, warrior in sorted(state.warriors.items()):
        tokens = [counted(warrior.arrows, "arrow")] * bool(warrior.arrows)
        tokens += ["reinforced"] * warrior.reinforced
        tokens += ["face up"] * warrior.face_up
        tokens += [f"seen by {seat_letter(seat)}" for seat in warrior.seen_by]
        if tokens:
            yield f"{square}: {listed(tokens)}"


def _palisades_left(state: Board, layout: Layout) -> str:
    return f"{counted(layout.palisades - len(state.palisades), 'palisade')} left."
