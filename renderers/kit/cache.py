"""One store for every sprite, label and ground, bounded by memory and safe across threads.

Put `@cached` on a function that makes an image from hashable arguments. What it returns is
shared: paste it, or `copy()` it before drawing on it.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from PIL.Image import Image

P = ParamSpec("P")

# What an entry costs besides its pixels, so that tiny labels cannot pile up.
_OVERHEAD = 1024


class ImageStore:
    """Keeps the most recently used images that fit in `budget` bytes."""

    def __init__(self, budget: int) -> None:
        self._room = budget
        self._images: OrderedDict[Hashable, Image] = OrderedDict()
        self._lock = Lock()

    def cached(self, paint: Callable[P, Image]) -> Callable[P, Image]:
        @wraps(paint)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Image:
            key = (paint, args, tuple(kwargs.items()))
            with self._lock:
                if key in self._images:
                    self._images.move_to_end(key)
                    return self._images[key]
            # Painted outside the lock: sprites are made of other sprites, and a ground is slow.
            return self._keep(key, paint(*args, **kwargs))

        return fetch

    def _keep(self, key: Hashable, image: Image) -> Image:
        with self._lock:
            if key not in self._images:
                self._images[key] = image
                self._room -= _weight(image)
            while self._room < 0:
                self._room += _weight(self._images.popitem(last=False)[1])
        return image


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _OVERHEAD


cached = ImageStore(budget=80 * 2**20).cached
