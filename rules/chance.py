"""Checkable randomness: whoever later learns the secret can work out every draw again."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

SECRET_BYTES = 32
_SCHEME = b"turnkeeper-chance-1"

# A draw as it is logged: the number of sides, and the face that came up, counted from 1.
Draw = tuple[int, int]


def commitment(seed: bytes) -> str:
    """The SHA-256 of a seed's secret, to be posted before any roll."""
    return hashlib.sha256(seed[:SECRET_BYTES]).hexdigest()


class Chance:
    """The draws of one numbered roll.

    A seed is a 32-byte secret followed by a public salt. The bytes of a roll are HMAC-SHA256,
    keyed by the secret, over the scheme, scope, salt, roll number and block number.
    """

    __slots__ = ("_block", "_bytes", "_message", "_read", "_secret", "draws")

    def __init__(self, seed: bytes, scope: str = "", number: int = 0) -> None:
        named, salt = scope.encode(), seed[SECRET_BYTES:]
        self._secret = seed[:SECRET_BYTES]
        self._message = b"".join(
            (
                _SCHEME,
                len(named).to_bytes(4),
                named,
                len(salt).to_bytes(4),
                salt,
                number.to_bytes(8),
            )
        )
        self._bytes = b""
        self._read = self._block = 0
        self.draws: list[Draw] = []

    def die(self, sides: int) -> int:
        """A face from 1 to `sides`, each as likely as any other."""
        if sides < 1:
            raise ValueError("a die needs at least one side")
        width = ((sides - 1).bit_length() + 7) // 8
        # Values from the last, incomplete run of faces are thrown away, or low faces would gain.
        limit = (1 << 8 * width) // sides * sides
        while True:
            while self._read + width > len(self._bytes):
                self._refill()
            value = int.from_bytes(self._bytes[self._read : self._read + width])
            self._read += width
            if value < limit:
                face = value % sides + 1
                self.draws.append((sides, face))
                return face

    def below(self, count: int) -> int:
        """A number from 0 to `count` - 1."""
        return self.die(count) - 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.die(len(items)) - 1]

    def take(self, items: list[T]) -> T:
        """Remove one of the items at random, as when a card is drawn."""
        return items.pop(self.die(len(items)) - 1)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [self.take(left) for _ in range(len(left))]

    def _refill(self) -> None:
        block = hmac.digest(self._secret, self._message + self._block.to_bytes(4), "sha256")
        self._bytes = self._bytes[self._read :] + block
        self._read = 0
        self._block += 1
