"""Set the chances that Review shows against how self-play games really end.

Run it as `python -m benchmarks.calibration`. It prints the table in docs/computer.md.
"""

import argparse
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from rules import GAMES, Chance, Match
from rules.computer.evaluation import share_of_win
from rules.computer.player import Skill, decide
from rules.computer.review import chance_then
from rules.view import AnyView

_POSITIONS_A_GAME, _BANDS, _MOST_MOVES = 10, 5, 3000
# Without a few slips, the games would be much alike.
_SKILL = Skill(slips=3)


class Forecast(NamedTuple):
    chance: float
    won: float


def forecasts(key: str, players: int, seed: str, number: int) -> list[Forecast]:
    """From random hand-overs of one game, through each seat's eyes. None if it never ends."""
    secret = f"{seed} {number}".encode()
    match = Match.start(key, players, GAMES[key].lobby_options({}), seed=secret)
    views: list[list[AnyView]] = []
    for count in range(_MOST_MOVES):
        mover = match.waiting()[0]
        record = match.play(mover, decide(match.view(mover), _SKILL, secret + count.to_bytes(4)))
        if outcome := match.outcome():
            won = [share_of_win(match.position, outcome, seat) for seat in range(players)]
            kept = Chance(secret).shuffled(views)[:_POSITIONS_A_GAME]
            return [
                Forecast(chance_then(v), won[seat]) for row in kept for seat, v in enumerate(row)
            ]
        if record.handed_over:
            views.append([match.view(seat) for seat in range(players)])
    return []


def cells(found: Sequence[Forecast], players: int) -> Iterator[str]:
    for band in range(_BANDS):
        inside = [each for each in found if min(int(each.chance * _BANDS), _BANDS - 1) == band]
        if inside:
            said, won = (fmean(column) for column in zip(*inside, strict=True))
            yield f"{said:.0%} → {won:.0%} ({len(inside)})"
        else:
            yield "None"
    brier = fmean((each.chance - each.won) ** 2 for each in found)
    guessing = fmean((1 / players - each.won) ** 2 for each in found)
    yield f"{brier:.3f} / {guessing:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("keys", nargs="*", help="games; by default, all that have rules")
    parser.add_argument("--games", type=int, default=80)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--seed", default="calibration", help="not one that a fit has used")
    given = parser.parse_args()
    bands = [f"{100 * band // _BANDS}–{100 * (band + 1) // _BANDS}%" for band in range(_BANDS)]
    print("| Game | Games |", " | ".join(bands), "| Brier score / guessing |")
    print("|---" * (_BANDS + 3) + "|")
    for key in given.keys or [key for key, game in GAMES.items() if game.refereed]:
        if given.players in GAMES[key].player_counts:
            games = [forecasts(key, given.players, given.seed, n) for n in range(given.games)]
            row = " | ".join(cells([each for game in games for each in game], given.players))
            print(f"| {GAMES[key].title} | {sum(map(bool, games))} | {row} |", flush=True)


if __name__ == "__main__":
    main()
