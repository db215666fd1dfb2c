"""Print each figure against its target, and fail if one is missed. It needs Linux."""

import argparse
import os
import platform
import sys

from benchmarks import (
    automatic,
    cores,
    dice,
    leagues,
    length,
    load,
    long_game,
    moves,
    pictures,
    questions,
    replies,
    scheduler,
    storage,
    tabletop,
    week,
)

BENCHMARKS = {
    "pictures": pictures.figures,
    "moves": moves.figures,
    "growth": moves.growth,
    "load": load.figures,
    "cores": cores.figures,
    "replies": replies.figures,
    "storage": storage.figures,
    "week": week.figures,
    "many-tables": load.many_tables,
    "scheduler": scheduler.figures,
    "questions": questions.figures,
    "long-game": long_game.figures,
    "leagues": leagues.figures,
    "tabletop": tabletop.figures,
    "dice": dice.figures,
    "automatic": automatic.figures,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; by default, all")
    parser.add_argument("--short", action="store_true", help="shorter runs, with rougher figures")
    arguments = parser.parse_args()
    names, length.SHORT = arguments.names or list(BENCHMARKS), arguments.short
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]!r}; choose from {', '.join(BENCHMARKS)}")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    missed = 0
    for name in names:
        print(f"\n{name} (load average {os.getloadavg()[0]:.1f})", flush=True)
        for figure in BENCHMARKS[name]():
            print(figure, flush=True)
            missed += figure.missed
    print(f"\nTargets missed: {missed}")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
