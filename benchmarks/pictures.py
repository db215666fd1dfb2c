"""Draw and encode a late board of each game, beside Pillow's default PNG of the same picture.

    python -m benchmarks.pictures [GAME ...]

The two take turns, with the caches warm, and are timed in CPU seconds.
"""

import statistics
import sys
import time
from contextlib import suppress
from io import BytesIO

from renderers import RENDERERS, render
from renderers.scene import Scene
from rules import GAMES, Match
from rules.computer import choose

ROUNDS = 9
MOST_MOVES = 600
LATE = 0.85


def fullest_table(key):
    """The default options may seat fewer than the game's most."""
    *more, fewest = sorted(GAMES[key].player_counts, reverse=True)
    for players in more:
        with suppress(ValueError):
            return Match.start(key, players, seed=b"late board")
    return Match.start(key, fewest, seed=b"late board")


def late_view(key):
    """A seat's view, most of the way through a computer game with the most players."""
    match = fullest_table(key)
    views = []
    while not match.outcome() and len(views) < MOST_MOVES:
        views.append(match.view(match.waiting()[0]))
        match.play(views[-1].seat, choose(views[-1], seconds=0))
    return views[int(len(views) * LATE)]


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def report(key):
    view = late_view(key)
    first = seconds(lambda: render(view))
    scene = Scene(view, tuple(GAMES[key].seat_names(view)))
    picture = RENDERERS[key].draw(scene).convert("RGB")
    pairs = [
        (seconds(lambda: render(view)), seconds(lambda: picture.save(BytesIO(), "PNG")))
        for _ in range(ROUNDS)
    ]
    ours, pillows = (statistics.median(times) for times in zip(*pairs, strict=True))
    return (
        f"{key}: {ours * 1000:.0f} ms against {pillows * 1000:.0f} ms, ratio {ours / pillows:.2f};"
        f" {len(render(view)) // 1000} KB; first picture {first * 1000:.0f} ms"
    )


if __name__ == "__main__":
    for key in sys.argv[1:] or [key for key, game in GAMES.items() if game.refereed]:
        print(report(key))
