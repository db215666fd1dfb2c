"""Passing the turn, counting rounds, revealing orders and agreeing the end."""

from rules.games.freeform.state import Acting, Figure, Table
from rules.games.freeform.wording import one_line
from rules.record import counted, who


def end_turn(play: Acting, figure: Figure, ending: str = "ends the turn") -> None:
    figure.acted, figure.note = True, one_line(play.text)
    note = f": “{figure.note}”" if figure.note else "."
    play.say(f"{figure.name} {ending}{note}")


def mark_done(table: Table, seat: int) -> None:
    """Where all play at once, the game master's one turn counts for the monsters too."""
    for figure in table.order:
        if figure.seat == seat:
            figure.acted = True


def pass_turn(play: Acting, chosen: Figure | None = None) -> None:
    """To the chosen figure, or else the next that has not acted in this round."""
    table = play.state.table
    place = table.order.index(table.figure(table.current)) + 1
    around = table.order[place:] + table.order[:place]
    due = [figure for figure in around if not figure.acted and not figure.sitting_out]
    if not due:
        next_round(play)
    give_turn(play, chosen or (due or table.active)[0])


def give_turn(play: Acting, figure: Figure) -> None:
    play.state.table.current = figure.key
    if figure.monster:
        play.say(f"{figure.name} is up.")
    play.announce()


def next_round(play: Acting) -> None:
    table = play.state.table
    table.round += 1
    for figure in table.order:
        figure.acted = False
    play.say(f"Round {table.round} begins.")
    play.announce()


def sit_out(play: Acting, figure: Figure) -> None:
    """Pass the figure over from now on. If it was the last one playing, the others come back."""
    table = play.state.table
    if table.active == [figure]:
        for other in table.order:
            other.sitting_out = False
    figure.sitting_out = True
    if table.current == figure.key:
        pass_turn(play)


def remove(play: Acting, figure: Figure) -> None:
    sit_out(play, figure)
    play.state.table.order.remove(figure)


def unseat(play: Acting, seat: int) -> None:
    """A player has left. Their orders and their vote go with them, and their score stays."""
    table = play.state.table
    if seat == table.master:
        appoint(play, play.seats_after(seat)[0])
    play.state.orders.pop(seat, None)
    table.sealed = [other for other in table.sealed if other != seat]
    table.agreed = [other for other in table.agreed if other != seat]
    remove(play, table.player(seat))
    _finish_if_agreed(play)


def appoint(play: Acting, seat: int) -> None:
    table = play.state.table
    table.master = seat
    for monster in table.monsters:
        monster.seat = seat
    play.say(f"{who(seat)} is now the game master.")


def seal(play: Acting, seat: int) -> None:
    orders = play.state.orders[seat] = one_line(play.text)
    play.state.table.sealed.append(seat)
    own = f"You seal your orders: “{orders}”" if orders else "You seal an empty envelope."
    play.say(f"{who(seat)} seals orders.", {seat: own})


def reveal_orders(play: Acting) -> None:
    state = play.state
    for figure in state.table.order:
        if not figure.monster and figure.seat in state.table.sealed:
            figure.note = state.orders.get(figure.seat, "")
            orders = f"’s orders: “{figure.note}”" if figure.note else " gave no orders."
            play.reveal(f"{figure.name}{orders}")
    state.orders.clear()
    state.table.sealed.clear()


def agree_to_finish(play: Acting, seat: int) -> None:
    agreed = play.state.table.agreed
    if agreed:
        play.say(f"{who(seat)} agrees to end the game.")
    else:
        play.say(f"{who(seat)} proposes to end the game. It goes on until everyone agrees.")
        play.announce()
    agreed.append(seat)
    _finish_if_agreed(play)


def _finish_if_agreed(play: Acting) -> None:
    table = play.state.table
    if set(play.seats) - set(table.agreed):
        return
    reveal_orders(play)
    play.say(f"The game ends in round {table.round}.")
    lowest_wins = play.options["winner"] == "lowest"
    ranked = sorted(play.seats, key=table.scores.__getitem__, reverse=not lowest_wins)
    winners = [seat for seat in ranked if table.scores[seat] == table.scores[ranked[0]]]
    lines = [f"{who(seat)}: {counted(table.scores[seat], 'point')}" for seat in ranked]
    play.finish(winners, "agreed end", lines)
