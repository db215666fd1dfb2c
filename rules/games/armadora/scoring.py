"""Who takes each territory's gold, and who wins."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.games.armadora import grid
from rules.games.armadora.data import Layout
from rules.games.armadora.state import At, State
from rules.record import listed, who

Side = tuple[int, ...]


@dataclass(frozen=True)
class Contest:
    """One territory, scored."""

    squares: grid.Territory
    gold: int
    strengths: Mapping[Side, int]
    takers: tuple[Side, ...]

    @property
    def share(self) -> int:
        """Tied sides divide the gold evenly; a remainder goes to nobody."""
        return self.gold // len(self.takers) if self.takers else 0


def sides(players: int, options: Mapping[str, str]) -> list[Side]:
    if players == 4 and options["teams"] == "on":
        return [(0, 2), (1, 3)]
    return [(seat,) for seat in range(players)]


def contests(layout: Layout, state: State, rivals: Sequence[Side]) -> list[Contest]:
    return [_contest(state, rivals, area) for area in grid.territories(layout, state.palisades)]


def piles(at: At) -> dict[Side, list[int]]:
    """What each side takes, a pile a territory, biggest first."""
    rivals = sides(at.players, at.options)
    scored = contests(at.data.board, at.state, rivals)
    return {
        side: sorted(
            (each.share for each in scored if side in each.takers and each.share), reverse=True
        )
        for side in rivals
    }


def scores(at: At) -> list[int]:
    """Each partner's score is the team's."""
    gold = {seat: sum(taken) for side, taken in piles(at).items() for seat in side}
    return [gold[seat] for seat in range(at.players)]


def winners(at: At) -> list[int]:
    """Most gold wins; then the biggest pile, the next, and so on; then the win is shared."""
    standing = {side: (sum(taken), taken) for side, taken in _contenders(at).items()}
    best = max(standing.values())
    return [
        seat for side in standing if standing[side] == best for seat in side if seat in at.seats
    ]


def explained(at: At) -> Iterator[str]:
    for contest in contests(at.data.board, at.state, sides(at.players, at.options)):
        if contest.gold:
            mines = listed(square for square in contest.squares if square in at.state.gold)
            yield f"{mines} ({contest.gold} gold): {_verdict(contest)}"
    taken = _contenders(at)
    most = max(map(sum, taken.values()))
    level = {side: own for side, own in taken.items() if sum(own) == most}
    if len(level) > 1:
        lined_up = (f"{_named(side)} {'+'.join(map(str, own)) or 0}" for side, own in level.items())
        yield f"Level on gold, so the biggest piles decide: {'; '.join(lined_up)}."
        if list(level.values()).count(max(level.values())) > 1:
            yield "Level on every pile too, so the win is shared."


def _contenders(at: At) -> dict[Side, list[int]]:
    """The piles of the sides that have not resigned."""
    return {side: taken for side, taken in piles(at).items() if set(side) - set(at.out)}


def _contest(state: State, rivals: Sequence[Side], squares: grid.Territory) -> Contest:
    posted = [state.warriors[square] for square in squares if square in state.warriors]
    strengths = {
        side: sum(warrior.strength for warrior in own)
        for side in rivals
        if (own := [warrior for warrior in posted if warrior.seat in side])
    }
    top = max(strengths.values(), default=0)
    takers = tuple(side for side in strengths if top and strengths[side] == top)
    reinforced = tuple(
        side for side in takers if any(each.reinforced and each.seat in side for each in posted)
    )
    gold = sum(state.gold.get(square, 0) for square in squares)
    return Contest(squares, gold, strengths, reinforced or takers)


def _verdict(contest: Contest) -> str:
    if not contest.takers:
        return "nobody has any strength there."
    totals = sorted(contest.strengths.values(), reverse=True)
    fight = " to ".join(map(str, totals)) if len(totals) > 1 else "unopposed"
    if len(contest.takers) > 1:
        return f"{listed(map(_named, contest.takers))} tie, {fight}, and take {contest.share} each."
    by = ", by the reinforcement" if totals.count(totals[0]) > 1 else ""
    return f"to {_named(contest.takers[0])}, {fight}{by}."


def _named(side: Side) -> str:
    return " & ".join(map(who, side))
