"""A second scorer, which reads a game's moves and shares no code or data with the rules."""

from collections import Counter

MINES = ["d1", "b2", "f2", "h2", "a4", "e4", "c5", "g5"]
SQUARES = [column + row for column in "abcdefgh" for row in "12345"]


def territories(walls):
    """Start with each square alone, and merge neighbours that no palisade parts."""
    area = {square: {square} for square in SQUARES}
    for one in SQUARES:
        for other in (chr(ord(one[0]) + 1) + one[1], one[0] + str(int(one[1]) + 1)):
            if other in area and f"{one}-{other}" not in walls:
                merged = area[one] | area[other]
                area.update(dict.fromkeys(merged, merged))
    return {frozenset(squares) for squares in area.values()}


def scores(moves, piles, side_of):
    """Each seat's gold. `moves` are pairs of a seat and its move; `side_of` is by seat."""
    walls, owner, value, reinforced = set(), {}, {}, set()
    for seat, move in moves:
        match move.removeprefix("extra ").split():
            case "palisade", line:
                walls.add(line)
            case "warrior", strength, square:
                owner[square], value[square] = side_of[seat], int(strength)
            case "arrow", square:
                value[square] = max(0, value[square] - 1)
            case "reinforce", square:
                value[square] += 1
                reinforced.add(square)

    taken = Counter()
    for squares in territories(walls):
        totals = Counter()
        for square in squares & owner.keys():
            totals[owner[square]] += value[square]
        top = {side for side in totals if 0 < totals[side] == max(totals.values())}
        top = top & {owner[square] for square in squares & reinforced} or top
        gold = sum(pile for mine, pile in zip(MINES, piles, strict=True) if mine in squares)
        for side in top:
            taken[side] += gold // len(top)
    return tuple(taken[side] for side in side_of)
