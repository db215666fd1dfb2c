"""The things a player can do: where each is allowed, why not elsewhere, and what it does."""

from rules.games.armadora import grid
from rules.games.armadora.scoring import sides
from rules.games.armadora.state import Acting, At, Warrior
from rules.record import who

# The words with which each faction's power begins.
POWERS = {"orc": "extra palisade", "goblin": "extra warrior", "elf": "arrow", "mage": "look"}


def empty_squares(at: At) -> list[str]:
    state = at.state
    return [
        s for s in grid.squares(at.data.board) if s not in state.gold and s not in state.warriors
    ]


def territory_of(at: At, square: str) -> grid.Territory:
    areas = grid.territories(at.data.board, at.state.palisades)
    return next(area for area in areas if square in area)


def is_full(at: At, territory: grid.Territory) -> bool:
    return all(square in at.state.gold or square in at.state.warriors for square in territory)


def free_factions(at: At) -> list[str]:
    taken = {camp.faction for camp in at.state.camps}
    return [faction for faction in at.data.factions if faction not in taken]


def warrior_moves(at: At, seat: int) -> list[str]:
    values, empty = sorted(set(at.state.camps[seat].reserve)), empty_squares(at)
    return [f"warrior {value} {square}" for value in values for square in empty]


def palisade_moves(at: At) -> list[str]:
    return [f"palisade {line}" for line in grid.free_lines(at.data.board, at.state.palisades)]


def action_moves(at: At, seat: int) -> list[str]:
    """The normal actions, of which a turn has one."""
    reinforceable = at.state.warriors if at.state.camps[seat].reinforcement else ()
    return [
        *warrior_moves(at, seat),
        *palisade_moves(at),
        *(f"reinforce {s}" for s in sorted(reinforceable) if not why_not_reinforcing(at, seat, s)),
    ]


def can_act(at: At, seat: int) -> bool:
    placeable = at.state.camps[seat].reserve and empty_squares(at)
    return bool(placeable or action_moves(at, seat))


def power_moves(at: At, seat: int) -> list[str]:
    camp, posted = at.state.camps[seat], sorted(at.state.warriors)
    match camp.faction if camp.powers else None:
        case "orc":
            return [f"extra {move}" for move in palisade_moves(at)]
        case "goblin":
            return [f"extra {move}" for move in warrior_moves(at, seat)]
        case "elf":
            return [f"arrow {s}" for s in posted if not why_not_arrow(at, seat, s)]
        case "mage":
            return [f"look {s}" for s in posted if not why_not_look(at, seat, s)]
    return []


def why_not_warrior(at: At, seat: int, value: int, square: str) -> str:
    if value not in at.state.camps[seat].reserve:
        return f"You have no warrior of strength {value} left."
    if square in at.state.gold:
        return f"{square} is a mine."
    return f"A warrior already stands on {square}." if square in at.state.warriors else ""


def why_not_palisade(at: At, line: str) -> str:
    layout, built = at.data.board, at.state.palisades
    if len(built) >= layout.palisades:
        return f"All {layout.palisades} palisades have been built."
    if line not in grid.lines(layout):
        return "A palisade goes between two squares that share a side."
    if line in built:
        return f"There is already a palisade on {line}."
    size, least = grid.smallest_side(layout, built, line), layout.least_territory
    if size < least:
        plural = "s" * (size > 1)
        return f"That would close a territory of {size} square{plural}; the least is {least}."
    return ""


def why_not_reinforcing(at: At, seat: int, square: str) -> str:
    warriors = at.state.warriors
    if not at.state.camps[seat].reinforcement:
        return "You have no reinforcement."
    if square not in warriors or warriors[square].seat != seat:
        return "A reinforcement goes on one of your own warriors."
    territory = territory_of(at, square)
    if not is_full(at, territory):
        return "A reinforcement can only go in a full territory."
    if any(warriors[other].reinforced for other in territory if other in warriors):
        return "That territory already has a reinforcement."
    return ""


def why_not_arrow(at: At, seat: int, square: str) -> str:
    if reason := _why_not_target(at, seat, square):
        return reason
    territory, warriors = territory_of(at, square), at.state.warriors
    if not any(warriors[other].seat == seat for other in territory if other in warriors):
        return "You need a warrior of your own in that territory."
    return "No arrow can be shot in a full territory." if is_full(at, territory) else ""


def why_not_look(at: At, seat: int, square: str) -> str:
    if reason := _why_not_target(at, seat, square):
        return reason
    warrior = at.state.warriors[square]
    return "You already know that warrior." if warrior.face_up or seat in warrior.seen_by else ""


def _why_not_target(at: At, seat: int, square: str) -> str:
    if square not in at.state.warriors:
        return f"No warrior stands on {square}."
    own_side = next(side for side in sides(at.players, at.options) if seat in side)
    if at.state.warriors[square].seat in own_side:
        return "A power can only be aimed at an opponent's warrior."
    return ""


def take_faction(play: Acting, seat: int, faction: str) -> None:
    camp = play.state.camps[seat]
    camp.faction, camp.powers = faction, play.data.factions[faction].tokens
    play.say(f"{who(seat)} plays the {faction.title()}: {play.data.factions[faction].power}.")


def place_warrior(play: Acting, seat: int, value: int, square: str, face_up: bool = False) -> None:
    camp = play.state.camps[seat]
    camp.reserve.remove(value)
    camp.marks.append(square)
    play.state.warriors[square] = Warrior(seat, value, face_up)
    if face_up:
        play.say(f"{who(seat)} uses the Goblin's power: an extra {value}, face up, on {square}.")
    else:
        play.say(
            f"{who(seat)} places a warrior on {square}.",
            {seat: f"{who(seat)} places a warrior of strength {value} on {square}."},
        )


def build_palisade(play: Acting, seat: int, line: str, extra: bool = False) -> None:
    layout, built = play.data.board, play.state.palisades
    before = len(grid.territories(layout, built))
    built.append(line)
    play.state.camps[seat].marks.append(line)
    deed = "uses the Orc's power: an extra palisade" if extra else "builds a palisade"
    split = ", which splits a territory" if len(grid.territories(layout, built)) > before else ""
    play.say(f"{who(seat)} {deed} on {line}{split}.")


def reinforce(play: Acting, seat: int, square: str) -> None:
    play.state.camps[seat].reinforcement = False
    play.state.camps[seat].marks.append(square)
    play.state.warriors[square].reinforced = True
    play.use("reinforcement")
    play.say(f"{who(seat)} reinforces the warrior on {square}: +1, and ties there are theirs.")


def shoot_arrow(play: Acting, seat: int, square: str) -> None:
    target = play.state.warriors[square]
    target.arrows += 1
    play.state.camps[seat].marks.append(square)
    play.say(f"{who(seat)} shoots an arrow at {who(target.seat)}'s warrior on {square}: −1.")


def look(play: Acting, seat: int, square: str) -> None:
    target = play.state.warriors[square]
    target.seen_by.append(seat)
    play.state.camps[seat].marks.append(square)
    deed = f"{who(seat)} looks at {who(target.seat)}'s warrior on {square}"
    play.reveal(f"{deed}.", {seat: f"{deed}: it is a {target.value}."})
