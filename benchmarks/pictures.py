"""Draw and encode a late board of each game, beside Pillow's default PNG of the same picture.

The two take turns, with the caches warm, and are timed in CPU seconds.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO

from benchmarks.figures import Figure, ratio
from benchmarks.games import history, late
from renderers import RENDERERS, render
from renderers.scene import Scene
from rules import GAMES
from rules.catalogue import game_of
from rules.view import AnyView

ROUNDS = 9


def figures() -> Iterator[Figure]:
    for key in GAMES:
        yield from _late_board(key)


def _late_board(key: str) -> Iterator[Figure]:
    match = history(key)[late(key)].match()
    yield from board_figures(key, match.view(match.waiting()[0]))


def board_figures(
    key: str, view: AnyView, focus: str = "", backdrop: bytes = b""
) -> Iterator[Figure]:
    draw = partial(render, view, focus=focus, backdrop=backdrop)
    first = _seconds(draw)
    scene = Scene(view, tuple(game_of(view).seat_names(view)), focus=focus, backdrop=backdrop)
    picture = RENDERERS[view.game].draw(scene).convert("RGB")
    pairs = [
        (_seconds(draw), _seconds(lambda: picture.save(BytesIO(), "PNG"))) for _ in range(ROUNDS)
    ]
    ours, pillows = (statistics.median(times) for times in zip(*pairs, strict=True))
    yield ratio(f"Against Pillow's encoding: {key}", ours, pillows, 1.5)
    yield Figure(f"Size: {key}", len(draw()) / 1000, "KB", 400)
    yield Figure(f"First picture: {key}", first * 1000, "ms")


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
