"""A freeform table with all that it can hold: a turn after 50 and after 5,000, and its map.

A turn is five moves, stored as one change. The two databases take turns, and are timed in CPU
seconds over all threads.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from io import BytesIO
from pathlib import Path

from PIL import Image

from benchmarks.figures import Figure, ratio
from benchmarks.games import Moment
from benchmarks.pictures import board_figures
from benchmarks.stock import seat, stocking
from bot import photos
from bot.tables.manager import TableManager
from tests.rules.games.freeform.full_table import full_table, take_a_turn
from tests.wire.stand_in import StandIn

TURNS = (50, 5_000)
ROUNDS = 49
MOST_RATIO = 1.5


def grainy_photo() -> photos.Photo:
    """Colours and grain all over: harder to pack than any drawn map."""
    size, file = (1600, 1600), BytesIO()
    bands = [Image.effect_noise((60, 60), 70).resize(size) for _ in "RGB"]
    grain = Image.effect_noise(size, 60).convert("RGB")
    Image.blend(Image.merge("RGB", bands), grain, 0.3).save(file, "JPEG")
    photo = photos.cleaned(file.getvalue())
    assert isinstance(photo, photos.Photo)
    return photo


async def play(manager: TableManager, table_id: int, rng: random.Random) -> float:
    start = time.process_time()
    async with manager.change(table_id) as change:
        take_a_turn(change.match, rng)
    return time.process_time() - start


async def measure(folder: Path) -> list[float]:
    rng, match = random.Random(1), full_table()
    async with AsyncExitStack() as stack:
        discord, tables = await stack.enter_async_context(StandIn()), []
        for turns in TURNS:
            manager = await stack.enter_async_context(stocking(folder / f"{turns}.db"))
            table = await seat(manager, discord, [Moment(match.last, match.dump())])
            for _ in range(turns):
                await play(manager, table.id, rng)
            tables.append((manager, table.id))
        pairs = [[await play(*table, rng) for table in tables] for _ in range(ROUNDS)]
    return [statistics.median(times) for times in zip(*pairs, strict=True)]


def figures() -> Iterator[Figure]:
    photo = grainy_photo()
    view = full_table(photo.key).view(1)
    yield from board_figures("a full table over a photo", view, backdrop=photo.jpeg)
    yield from board_figures("its map alone", view, "map", photo.jpeg)
    with tempfile.TemporaryDirectory() as folder:
        early, late = asyncio.run(measure(Path(folder)))
        stored = sum(file.stat().st_size for file in Path(folder).glob(f"{TURNS[1]}.db*"))
    yield ratio(f"A turn after {TURNS[1]:,}, against one after {TURNS[0]}", late, early, MOST_RATIO)
    yield Figure("Stored for each turn", stored / TURNS[1] / 1000, "KB")
