"""Passing the turn, counting rounds, revealing orders and agreeing the end."""

from rules.games.freeform.campaign import conditions
from rules.games.freeform.cards import piles
from rules.games.freeform.state import Acting, At, Figure, Table
from rules.record import Event, as_typed, counted, who
from rules.typed.writing import one_line, paragraphs, unmarked

# In characters. Longer writing could crowd other news out of a turn's post, so it gets its own.
_FITS_A_TURN_POST = 200
_NOTE_IN_THE_PICTURE = 100


def end_turn(play: Acting, figure: Figure, ending: str = "ends the turn") -> None:
    figure.acted = True
    write(play, figure, ending)


def write(play: Acting, figure: Figure, doing: str) -> None:
    """Log the move's note, with its photo."""
    note = paragraphs(play.text)
    figure.note = unmarked(note)[:_NOTE_IN_THE_PICTURE]
    posted = bool(play.picture) or len(note) > _FITS_A_TURN_POST
    play.quote(f"{figure.name} {doing}", note, picture=play.picture, posted=posted)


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
    conditions.count_down(play)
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
    state = play.state
    state.table.order.remove(figure)
    for owned in (state.counters, state.table.conditions, state.tokens):
        owned.pop(figure.key, None)


def unseat(play: Acting, seat: int) -> None:
    """A player has left. Their orders and their vote go with them, and their score stays."""
    table = play.state.table
    if seat == table.master:
        appoint(play, play.seats_after(seat)[0])
    play.state.orders.pop(seat, None)
    table.sealed = [other for other in table.sealed if other != seat]
    table.agreed = [other for other in table.agreed if other != seat]
    piles.give_back(play, seat)
    remove(play, table.player(seat))
    _finish_if_agreed(play)


def appoint(play: Acting, seat: int) -> None:
    table = play.state.table
    table.master = seat
    for monster in table.monsters:
        monster.seat = seat
    play.say(f"{who(seat)} is now the game master.")
    counters = [each for owned in play.state.counters.values() for each in owned.values()]
    if any(each.hidden for each in counters) or any(t.hidden for t in play.state.tokens.values()):
        play.reveal()


def seal(play: Acting, seat: int) -> None:
    orders = play.state.orders[seat] = one_line(play.text)
    play.state.table.sealed.append(seat)
    play.say(f"{who(seat)} seals orders.", {seat: own_orders(orders)})


def own_orders(orders: str) -> str:
    return f"You seal your orders: “{orders}”" if orders else "You seal an empty envelope."


def revealed(seat: int, orders: str) -> Event:
    written = one_line(as_typed(orders))
    return Event(
        f"{who(seat)}’s orders" if written else f"{who(seat)} gave no orders", quote=written
    )


def reveal_orders(play: Acting) -> None:
    state = play.state
    posted = sum(map(len, state.orders.values())) > _FITS_A_TURN_POST or len(state.orders) > 4
    for figure in state.table.order:
        if not figure.monster and figure.seat in state.table.sealed:
            told = revealed(figure.seat, state.orders.get(figure.seat, ""))
            figure.note = unmarked(told.quote)[:_NOTE_IN_THE_PICTURE]
            play.reveal()
            play.quote(told.text, told.quote, posted=posted)
    state.orders.clear()
    state.table.sealed.clear()


def agree_to_finish(play: Acting, seat: int) -> None:
    agreed = play.state.table.agreed
    if agreed:
        play.say(f"{who(seat)} agrees to end the game.")
    else:
        others = (other for other in play.seats if other != seat)
        play.call(
            f"{who(seat)} proposes to end the game. It goes on until everyone agrees.", others
        )
        play.announce()
    agreed.append(seat)
    _finish_if_agreed(play)


def ranking(at: At) -> list[int]:
    """The best score first. A game master who has never scored is no contestant."""
    table = at.state.table
    seats = [seat for seat in range(at.players) if at.data.first_rulings or table.competes(seat)]
    return sorted(seats, key=table.scores.__getitem__, reverse=at.options["winner"] != "lowest")


def _finish_if_agreed(play: Acting) -> None:
    table = play.state.table
    if set(play.seats) - set(table.agreed):
        return
    reveal_orders(play)
    play.say(f"The game ends in round {table.round}.")
    ranked = [seat for seat in ranking(play) if seat in play.seats]
    winners = [seat for seat in ranked if table.scores[seat] == table.scores[ranked[0]]]
    lines = [f"{who(seat)}: {counted(table.scores[seat], 'point')}" for seat in ranked]
    play.finish(winners, "agreed end", lines)
