"""How a match names an uploaded picture. The picture itself is kept elsewhere."""

import hashlib
import re


def key_of(content: bytes, width: int, height: int) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:20]}-{width}x{height}"


def proportion(key: str) -> float | None:
    """The picture's height over its width."""
    size = re.search(r"-([1-9][0-9]{0,4})x([1-9][0-9]{0,4})$", key)
    return int(size[2]) / int(size[1]) if size else None
