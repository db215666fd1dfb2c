"""Small packs for tests."""

from bot.pack_folder import EXAMPLES
from rules.packs.applying import apply
from rules.packs.mistakes import BadPack

TWIN_DALES = (EXAMPLES / "twin-dales.toml").read_bytes()
LIGHTHOUSE = (EXAMPLES / "lighthouse.toml").read_bytes()


def file_of(game, body, name="Test", about=""):
    """The body begins on line 5."""
    return f"[pack]\nname = '{name}'\ngame = '{game}'\nabout = '{about}'\n{body}".encode()


def packed(game, body):
    return apply(file_of(game, body), "test.toml")


def mistakes_in(content, name="test.toml"):
    try:
        apply(content, name)
    except BadPack as bad:
        return [str(mistake) for mistake in bad.mistakes]
    return []
