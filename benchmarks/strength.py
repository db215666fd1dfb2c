"""Play the computer against weaker ones, and print each win rate beside its target.

It takes hours for every game, so it is not among those that `python -m benchmarks` runs.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules import GAMES
from rules.computer import tally
from rules.computer.player import STRENGTHS, Skill, plan_names
from rules.computer.selfplay import Failure, Series, play_game

_THINKING = Skill(seconds=0.1)
_SHORTER = {"north-river": {"tiles": "24"}}
_PARTS = ("thinking", "plans", "crowds", "ladder", "expert")


class Contest(NamedTuple):
    """With `surely`, the whole 95% interval must lie above `least`."""

    part: str
    name: str
    skill: Skill
    rivals: Skill
    least: float
    most: float = 1.0
    players: int = 2
    surely: bool = False


def contests(key: str) -> Iterator[Contest]:
    game = GAMES[key]
    yield Contest("thinking", "0.1 s against no search", _THINKING, Skill(), 0.5, surely=True)
    for plan in plan_names(game):
        yield Contest("plans", f"0.1 s against {plan}", _THINKING, Skill(plan=plan), 0.8)
    for players in sorted({3, 4}.intersection(game.player_counts)):
        name, medium = f"0.1 s against Medium, {players} players", STRENGTHS["medium"].skill
        yield Contest("crowds", name, _THINKING, medium, 1 / players, players=players)
    for weaker, stronger in pairwise(STRENGTHS.values()):
        part = "expert" if stronger is STRENGTHS["expert"] else "ladder"
        name = f"{stronger.label} against {weaker.label}"
        yield Contest(part, name, stronger.skill, weaker.skill, 0.65, 0.85)


def is_met(key: str, contest: Contest, games: int, seed: str) -> bool:
    game = GAMES[key]
    alone = {"teams": "off"} if "teams" in game.options else {}
    options = game.lobby_options(_SHORTER.get(key, {}) | alone)
    options = game.full_options(contest.players, options)
    series = Series(key, contest.players, options, seed, contest.skill, contest.rivals)
    played = []
    for number in range(1, games + 1):
        if isinstance(result := play_game(series, number), Failure):
            print(f"FAILED {key}, {contest.name}, game {number}: {result.problem}", flush=True)
            return False
        played.append(result)
    wins = tally.wins_of_contender(series, played)["all seats"]
    low, high = wins.interval
    met = contest.least <= (low if contest.surely else wins.rate) and wins.rate <= contest.most
    print(
        f"{'ok' if met else 'MISSED':6} {key:15} {contest.name:33} {wins.wins:g} of {games}, "
        f"{wins.rate:.0%} ({low:.0%}–{high:.0%}); target {contest.least:.0%}–{contest.most:.0%}",
        flush=True,
    )
    return met


def main() -> int:
    refereed = [key for key, game in GAMES.items() if game.refereed]
    parser = argparse.ArgumentParser("python -m benchmarks.strength", description=__doc__)
    parser.add_argument("--game", action="append", choices=refereed, help="by default, all")
    parser.add_argument("--part", action="append", choices=_PARTS, help="by default, all")
    parser.add_argument("--games", type=int, default=100, help="for each contest")
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    met = [
        is_met(key, contest, args.games, args.seed)
        for key in args.game or refereed
        for contest in contests(key)
        if contest.part in (args.part or _PARTS)
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
