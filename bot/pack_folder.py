"""The host's folder of packs."""

from pathlib import Path

import data
from rules.packs.applying import MOST_BYTES

# Of one game, from a server and again from the host: with two more lines, what one menu holds.
MOST_OF_A_GAME = 11
EXAMPLES = Path(data.__file__).parent / "example_packs"


def files_in(folder: Path) -> dict[str, bytes]:
    """By name. Raises `OSError` if the folder cannot be listed. An unreadable file is empty."""
    files = {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in (".toml", ".csv") and not path.name.startswith((".", "~")):
            files[path.name] = _start_of(path)
    return files


def _start_of(path: Path) -> bytes:
    try:
        with path.open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError:
        return b""
