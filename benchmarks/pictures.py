"""Draw and encode a late board of each game, beside Pillow's default PNG of the same picture.

The two take turns, with the caches warm, and are timed in CPU seconds.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from io import BytesIO

from benchmarks.figures import Figure, ratio
from benchmarks.games import history, late
from renderers import RENDERERS, render
from renderers.scene import Scene
from rules import GAMES

ROUNDS = 9


def figures() -> Iterator[Figure]:
    for key in GAMES:
        yield from _late_board(key)


def _late_board(key: str) -> Iterator[Figure]:
    match = history(key)[late(key)].match()
    view = match.view(match.waiting()[0])
    first = _seconds(lambda: render(view))
    picture = RENDERERS[key].draw(Scene(view, tuple(match.game.seat_names(view)))).convert("RGB")
    pairs = [
        (_seconds(lambda: render(view)), _seconds(lambda: picture.save(BytesIO(), "PNG")))
        for _ in range(ROUNDS)
    ]
    ours, pillows = (statistics.median(times) for times in zip(*pairs, strict=True))
    yield ratio(f"Against Pillow's encoding: {key}", ours, pillows, 1.5)
    yield Figure(f"Size: {key}", len(render(view)) / 1000, "KB", 400)
    yield Figure(f"First picture: {key}", first * 1000, "ms")


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
