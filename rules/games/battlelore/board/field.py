"""Placing, moving and wounding units, and the points and victories that follow."""

from collections import Counter

from rules.games.battlelore.board.hexes import DAQAN, NEIGHBOURS, SEATS, UTHUK, on_side, row
from rules.games.battlelore.board.movement import is_exit
from rules.games.battlelore.board.units import has, kind_of, named
from rules.games.battlelore.cards.effects import Hold, Invade, Slay, Terrain
from rules.games.battlelore.data import RAZORWING
from rules.games.battlelore.state import Acting, At, Mark, Unit, is_dash
from rules.record import counted, who

_COUNTS_AS: dict[Terrain, Terrain] = {"cave": "hill", "tent": "building"}


def enlist(at: At, seat: int, kind: str, place: str) -> Unit:
    state = at.state
    state.mustered += 1
    state.units[place] = Unit(state.mustered, seat, kind, place, at.data.units[kind].health)
    return state.units[place]


def relocate(play: Acting, unit: Unit, place: str, pushed: bool = False) -> None:
    """However a Daqan unit comes to enter an exit, it leaves the board and scores."""
    state = play.state
    state.marks.append(Mark("retreat" if pushed else "move", unit.seat, unit.place, place))
    del state.units[unit.place]
    unit.place = place
    if is_exit(play, unit, place):
        play.use("escape")
        score(play, unit.seat, 1, f"as the {kind_of(play, unit).name} escapes")
    else:
        state.units[place] = unit


def wound(play: Acting, unit: Unit, damage: int, by: int = 0, cause: str = "") -> None:
    """`by` is the number of the enemy whose roll did it: 0 for a card or the unit's own attack."""
    if not damage:
        return
    unit.health = max(0, unit.health - damage)
    left = f"has {unit.health} left" if unit.health else "is eliminated"
    play.say(f"The {named(play, unit)} takes {damage} damage{cause} and {left}.")
    if not unit.health:
        _eliminate(play, unit, by)


def heal(play: Acting, unit: Unit, health: int, cause: str = "") -> None:
    if gain := min(health, kind_of(play, unit).health - unit.health):
        unit.health += gain
        play.say(f"The {named(play, unit)} regains {gain} health{cause}.")


def stun(play: Acting, unit: Unit) -> None:
    unit.stunned = True
    play.say(f"The {named(play, unit)} is stunned.")


def poison(play: Acting, unit: Unit) -> None:
    unit.poisoned = True
    play.say(f"The {named(play, unit)} is poisoned.")


def _eliminate(play: Acting, unit: Unit, by: int) -> None:
    state, enemy = play.state, 1 - unit.seat
    del state.units[unit.place]
    state.marks.append(Mark("fall", unit.seat, unit.place, unit.place))
    state.turn.losses.append(unit.seat)
    if (slayer := state.survivor(by)) and has(play, slayer, "bloodthirst"):
        play.use("bloodthirst")
        heal(play, slayer, has(play, slayer, "bloodthirst"), " by Bloodthirst")
    if is_dash(play):
        if by and unit.kind == RAZORWING:
            score(play, DAQAN, 1, "for the Razorwing")
        return
    card = play.data.scenarios[state.camps[enemy].scenario]
    around = [_counts_as(play, place) for place in (unit.place, *NEIGHBOURS[unit.place])]
    if isinstance(card.goal, Slay) and card.goal.beside in around:
        play.use(state.camps[enemy].scenario)
        score(play, enemy, card.goal.points, f"from {card.name}")


def score(play: Acting, seat: int, points: int, reason: str) -> None:
    camp = play.state.camps[seat]
    camp.points += points
    play.say(f"{who(seat)} gains {points} VP {reason}, and has {camp.points}.")


def banners_held(at: At, seat: int) -> list[str]:
    return [unit.place for unit in at.state.army(seat) if unit.place in at.state.banners]


def _counts_as(at: At, place: str) -> Terrain:
    """The hex's terrain in a scenario card's goal."""
    terrain = at.state.terrain_at(place)
    return _COUNTS_AS.get(terrain, terrain)


def goal_ground(at: At, place: str) -> Terrain | None:
    """What a hex counts as for a goal of holding ground, which looks only at the middle rows."""
    return _counts_as(at, place) if 4 <= row(place) <= 6 else None


def meets_goal(at: At, seat: int) -> bool:
    """Whether the seat's scenario card would score in its VP step."""
    places = [unit.place for unit in at.state.army(seat)]
    match at.data.scenarios[at.state.camps[seat].scenario].goal:
        case Hold(ground):
            return Counter(ground) <= Counter(goal_ground(at, place) for place in places)
        case Invade(units):
            return sum(not on_side(place, seat) for place in places) >= units
    return False


def points_to_win(at: At) -> int:
    return at.data.dash.points_to_win if is_dash(at) else at.data.limits.points_to_win


def finish_if_won(play: Acting) -> bool:
    """End the game if a side has won in one of the ways that count at once."""
    if not play.outcome and (result := _dash_result(play) if is_dash(play) else _rout(play)):
        finish(play, *result)
    return play.outcome is not None


def finish(play: Acting, winners: list[int], ending: str) -> None:
    lines = [
        f"{who(seat)}: {camp.points} VP, {counted(len(play.state.army(seat)), 'unit')} on the field"
        for seat, camp in enumerate(play.state.camps)
    ]
    play.finish(winners, ending, lines)


def _rout(at: At) -> tuple[list[int], str] | None:
    standing = [seat for seat in SEATS if at.state.army(seat)]
    if standing:
        return None if len(standing) == 2 else (standing, "army destroyed")
    points = [camp.points for camp in at.state.camps]
    return [seat for seat in SEATS if points[seat] == max(points)], "both armies destroyed"


def _dash_result(at: At) -> tuple[list[int], str] | None:
    needed = points_to_win(at) - at.state.camps[DAQAN].points
    if needed <= 0:
        return [DAQAN], "Daqan broke through"
    if all(unit.kind == RAZORWING for unit in at.state.army(UTHUK)):
        return [DAQAN], "army destroyed"
    if needed > len(at.state.army(DAQAN)):
        return [UTHUK], "too few Daqan left"
    return None
