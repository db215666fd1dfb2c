"""What only the game master may do."""

from itertools import count

from rules.games.freeform import rounds
from rules.games.freeform.campaign.rolls import AskedRoll
from rules.games.freeform.state import Acting, At, Figure
from rules.games.freeform.turns import SealedOrders
from rules.record import listed, who
from rules.referee import waiting
from rules.steps import Words
from rules.typed.writing import one_line

# In a longer order the new place is typed, or the list of moves would run to hundreds.
_LONGEST_ORDER_WITH_LISTED_PLACES = 12


def moves(at: At, seat: int) -> list[str]:
    table = at.state.table
    others = [figure for figure in table.order if not figure.monster and figure.seat != seat]
    removable = [*(others if len(others) > 1 else ()), *table.monsters]
    entered = {figure.initiative is not None for figure in table.order}
    dice = [f"d{sides}" for sides in at.data.initiative_dice]
    return [
        *(["call-orders"] if table.current and len(at.steps) == 1 else ()),
        *(f"skip {figure.key}" for figure in _awaited(at)),
        *(["monster"] if len(table.monsters) < at.data.most_monsters else ()),
        *(f"initiative roll {die}" for die in dice),
        *(f"initiative newcomers {die}" for die in dice if entered == {True, False}),
        *(["initiative sort"] if True in entered else ()),
        *_reorderings(at),
        *(f"sit-out {figure.key}" for figure in table.active if len(table.active) > 1),
        *(f"bring-back {figure.key}" for figure in table.order if figure.sitting_out),
        *(f"remove {figure.key}" for figure in removable),
        "round",
        *(f"appoint {figure.key}" for figure in others),
    ]


def _reorderings(at: At) -> list[str]:
    order = at.state.table.order
    if len(order) > _LONGEST_ORDER_WITH_LISTED_PLACES and not at.data.first_rulings:
        return [f"reorder {figure.key}" for figure in order]
    return [
        f"reorder {figure.key} {place}"
        for figure in order
        for place, there in enumerate(order, start=1)
        if there is not figure
    ]


def sorting_starts_a_round(at: At) -> bool:
    """It does when every player has a new result. Otherwise someone is only being sorted in."""
    table = at.state.table
    players = [f for f in table.active if not f.monster and f.seat != table.master]
    return at.data.first_rulings or all(figure.unsorted for figure in players)


def carry_out(play: Acting, seat: int, words: Words) -> None:
    table = play.state.table
    match words:
        case ("monster",):
            _add_monster(play, seat)
        case ("call-orders",):
            play.say(f"{who(seat)} calls for sealed orders.")
            play.then(SealedOrders())
        case ("initiative", "roll" | "newcomers" as kind, die):
            rolling = [f for f in table.order if kind == "roll" or f.initiative is None]
            _roll_initiative(play, rolling, int(die.removeprefix("d")))
            _sort_by_initiative(play, afresh=kind == "roll")
        case ("initiative", "sort"):
            _sort_by_initiative(play, afresh=sorting_starts_a_round(play))
        case ("round",):
            table.round = int(play.text)
            play.say(f"{who(seat)} sets the round to {table.round}.")
        case ("reorder", key, *listed_place):
            figure, place = table.figure(key), "".join(listed_place) or play.text
            table.order.remove(figure)
            table.order.insert(int(place) - 1, figure)
            play.say(f"{who(seat)} moves {figure.name} to place {place} in the order.")
        case (verb, key):
            _direct(play, seat, verb, table.figure(key))


def _direct(play: Acting, seat: int, verb: str, figure: Figure) -> None:
    match verb:
        case "skip":
            play.say(f"{who(seat)} skips {figure.name}.")
            _skip(play, figure)
        case "sit-out":
            play.say(f"{figure.name} sits out.")
            rounds.sit_out(play, figure)
        case "bring-back":
            play.say(f"{figure.name} is back in the order.")
            figure.sitting_out = False
        case "appoint":
            rounds.appoint(play, figure.seat)
        case "remove":
            play.say(f"{who(seat)} removes {figure.name} from the table.")
            _remove(play, figure)


def _awaited(at: At) -> list[Figure]:
    table = at.state.table
    if table.current and len(at.steps) == 1:
        return [table.figure(table.current)]
    return [table.player(seat) for seat in waiting(at)]


def _skip(play: Acting, figure: Figure) -> None:
    table = play.state.table
    if isinstance(play.steps[-1], AskedRoll):
        table.asked.remove(figure.seat)
    elif SealedOrders() in play.steps:
        table.sealed.append(figure.seat)
    elif table.current:
        figure.acted = True
        rounds.pass_turn(play)
    else:
        rounds.mark_done(table, figure.seat)


def _remove(play: Acting, figure: Figure) -> None:
    if figure.monster:
        rounds.remove(play, figure)
    else:
        play.dismiss(figure.seat)
        rounds.unseat(play, figure.seat)


def _add_monster(play: Acting, seat: int) -> None:
    table, wanted = play.state.table, one_line(play.text) or "Monster"
    keys, names = {m.key for m in table.monsters}, {m.monster for m in table.monsters}
    key = next(key for number in count(1) if (key := f"m{number}") not in keys)
    numbered = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    name = next(name for name in numbered if name not in names)
    done = not table.current and table.player(seat).acted
    table.order.append(Figure(key, seat, name, acted=done))
    play.say(f"{who(seat)} adds {name} to the order.")


def _roll_initiative(play: Acting, figures: list[Figure], sides: int) -> None:
    for figure in figures:
        face = play.chance.die(sides)
        figure.initiative = face + figure.bonus
        total = f" {figure.bonus:+} = {figure.initiative}" if figure.bonus else ""
        play.say(f"{figure.name} rolls a d{sides} for initiative: {face}{total}.")


def _sort_by_initiative(play: Acting, *, afresh: bool) -> None:
    """Highest first, then the higher bonus, then as they stood. Those without a number go last."""
    table = play.state.table
    table.order.sort(key=lambda f: (f.initiative is None, -(f.initiative or 0), -f.bonus))
    play.say(f"The order is now {listed(figure.name for figure in table.order)}.")
    play.announce()
    for figure in table.order:
        figure.unsorted = False
    if table.current and afresh:
        if any(figure.acted for figure in table.order):
            rounds.next_round(play)
        rounds.give_turn(play, table.active[0])
