"""A whole game as an animated GIF."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageOps

from renderers import render
from renderers.kit.colours import TABLE
from rules.view import AnyView

MOST_FRAMES = 120
_WIDTH = 800
_FRAME_MS, _LAST_FRAME_MS = 700, 4000


def spread(count: int, most: int) -> list[int]:
    """Up to `most` of `count` indexes, evenly apart, with the first and the last."""
    kept = min(count, most)
    return [round(step * (count - 1) / max(kept - 1, 1)) for step in range(kept)]


def animate(views: Sequence[AnyView], names: Sequence[str], most_bytes: int) -> bytes:
    """Where the file would be too large, frames are left out until it is not."""
    frames: list[Image.Image] = []
    # Backwards, since a board that grows is largest at the end.
    for view in reversed(views):
        board = Image.open(BytesIO(render(view, names[: view.players]))).convert("RGB")
        size = frames[0].size if frames else (_WIDTH, board.height * _WIDTH // board.width)
        fitted = ImageOps.pad(board, size, color=TABLE)
        frames.insert(0, fitted.quantize(256, Image.Quantize.FASTOCTREE))
    while len(gif := _encode(frames)) > most_bytes and len(frames) > 2:
        frames = [frames[index] for index in spread(len(frames), max(2, len(frames) * 2 // 3))]
    return gif


def _encode(frames: Sequence[Image.Image]) -> bytes:
    file, durations = BytesIO(), [_FRAME_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
