"""One store for every sprite, label and ground, bounded by memory and safe across threads.

Put `@cached` on a function that makes an image from hashable arguments. What it returns is
shared: paste it, or `copy()` it before drawing on it. The arguments must hold every value that is
drawn: tables of one game may have different data, so a card's key does not say what is on it.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from threading import Lock
from typing import Generic, ParamSpec, Self, TypeVar

from PIL import Image

from renderers.kit.deflate import compress, decompress

P = ParamSpec("P")
T = TypeVar("T")

# What an entry costs besides its pixels, so that tiny labels cannot pile up.
_OVERHEAD = 1024


@dataclass(frozen=True)
class _Packed:
    mode: str
    size: tuple[int, int]
    pixels: bytes
    palette: bytes

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        # A copy: keeping the compressor's shrunken buffers leaves the heap full of holes.
        pixels = bytes(memoryview(compress(image.tobytes(), 1)))
        return cls(image.mode, image.size, pixels, bytes(image.getpalette() or ()))

    def unpacked(self) -> Image.Image:
        pixels = decompress(self.pixels)
        image = Image.frombuffer(self.mode, self.size, pixels, "raw", self.mode, 0, 1)
        if self.palette:
            image.putpalette(self.palette)
        return image


class _Shelf(Generic[T]):
    """Holds the most recently used things that fit in `room` bytes."""

    def __init__(self, room: int, weigh: Callable[[T], int]) -> None:
        self._room, self._weigh = room, weigh
        self._things: OrderedDict[Hashable, T] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            if (thing := self._things.get(key)) is not None:
                self._things.move_to_end(key)
            return thing

    def put(self, key: Hashable, thing: T) -> list[tuple[Hashable, T]]:
        """Gives what had to make way."""
        dropped = []
        with self._lock:
            if key not in self._things:
                self._things[key] = thing
                self._room -= self._weigh(thing) + _OVERHEAD
            while self._room < 0:
                dropped.append(self._things.popitem(last=False))
                self._room += self._weigh(dropped[-1][1]) + _OVERHEAD
        return dropped


class ImageStore:
    """Keeps `budget` bytes of images ready, and `packed` bytes of older ones compressed.

    Busy tables of every game need more sprites than fit in memory as they are. Compressed, they
    take a fraction of the room, and unpacking one is far quicker than painting it again.
    """

    def __init__(self, budget: int, packed: int = 0) -> None:
        self._ready = _Shelf(budget, _weight)
        self._packed = _Shelf[_Packed](packed, lambda each: len(each.pixels))

    def cached(self, paint: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        @wraps(paint)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
            key = (paint, args, tuple(kwargs.items()))
            if (image := self._ready.get(key)) is None:
                packed = self._packed.get(key)
                image = packed.unpacked() if packed else paint(*args, **kwargs)
                self._keep(key, image)
            return image

        return fetch

    def _keep(self, key: Hashable, image: Image.Image) -> None:
        for old_key, old in self._ready.put(key, image):
            if self._packed.get(old_key) is None:
                self._packed.put(old_key, _Packed.of(old))


def compact(ground: Image.Image) -> Image.Image:
    """A large ground of few colours, in a quarter of the room. `convert("RGB")` it to draw on."""
    return ground.quantize(dither=Image.Dither.NONE)


def _weight(image: Image.Image) -> int:
    return image.width * image.height * (1 if image.mode in ("1", "L", "P") else 4)


# Each drawing process has its own, and two of them and the bot must fit in 500 MB.
cached = ImageStore(budget=22 * 2**20, packed=22 * 2**20).cached
