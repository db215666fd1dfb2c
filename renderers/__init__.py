"""A view in; a PNG or a text board out."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from renderers.games.armadora import ArmadoraRenderer
from renderers.games.battlelore import BattleLoreRenderer
from renderers.games.border_reivers import BorderReiversRenderer
from renderers.games.fifty_first_state import FiftyFirstStateRenderer
from renderers.games.freeform import FreeformRenderer
from renderers.games.north_river import NorthRiverRenderer
from renderers.kit.png import encode
from renderers.kit.text import can_draw
from renderers.scene import CARDS, AnyRenderer, Scene
from rules.catalogue import GAMES, game_of
from rules.game import AnyGame
from rules.plugins import Loaded
from rules.record import with_names
from rules.view import AnyView

__all__ = ["describe", "render"]

_LONGEST_NAME = 20


class _Renderers(dict[str, AnyRenderer]):
    """A plug-in's renderer is found by its key, but not listed: list `GAMES` instead."""

    def __missing__(self, key: str) -> AnyRenderer:
        for found in GAMES.plugins():
            if isinstance(found, Loaded) and found.plugin.game.key == key:
                return cast(AnyRenderer, found.plugin.renderer)
        raise KeyError(key)


RENDERERS = _Renderers(
    {
        "armadora": ArmadoraRenderer(),
        "battlelore": BattleLoreRenderer(),
        "border-reivers": BorderReiversRenderer(),
        "51st-state": FiftyFirstStateRenderer(),
        "freeform": FreeformRenderer(),
        "north-river": NorthRiverRenderer(),
    }
)


def render(
    view: AnyView,
    names: Sequence[str] = (),
    *,
    picked: Sequence[str] | None = None,
    offered: Sequence[str] = (),
    focus: str = "",
    backdrop: bytes = b"",
) -> bytes:
    """The board as a PNG. With `picked`, even an empty one, it marks the move being chosen."""
    renderer, scene = RENDERERS[view.game], _scene(view, names, picked, offered, focus)
    scene = replace(scene, backdrop=backdrop)
    return encode(renderer.draw_cards(scene) if focus == CARDS else renderer.draw(scene))


def describe_cards(view: AnyView, picked: Sequence[str] | None, offered: Sequence[str]) -> str:
    """The cards that bear on the choice. If there are any, the focus `CARDS` draws them."""
    return RENDERERS[view.game].describe_cards(_scene(view, (), picked, offered, ""))


def render_entry(game: AnyGame, name: str) -> bytes | None:
    """The card or piece that a glossary entry is about, as a PNG."""
    picture = RENDERERS[game.key].draw_entry(game.data, name)
    return encode(picture) if picture else None


def _scene(
    view: AnyView,
    names: Sequence[str],
    picked: Sequence[str] | None,
    offered: Sequence[str],
    focus: str,
) -> Scene[Any]:
    drawable = drawable_names(view, names)
    return Scene(view, drawable, picked is not None, tuple(picked or ()), tuple(offered), focus)


def describe(view: AnyView, names: Sequence[str] = ()) -> str:
    """The board as text, for screen readers and for channels that allow no files."""
    text = RENDERERS[view.game].describe(view)
    return with_names(text, names or game_of(view).seat_names(view))


def drawable_names(view: AnyView, names: Sequence[str]) -> tuple[str, ...]:
    """Each seat's name, or what the game calls the seat if the font cannot draw that."""
    given = dict(enumerate(names))
    return tuple(
        drawable(given.get(seat, "")) or fallback
        for seat, fallback in enumerate(game_of(view).seat_names(view))
    )


def drawable(name: str) -> str:
    """The name without ornaments that the font lacks; empty if it lacks one of the letters."""
    plain = " ".join(unicodedata.normalize("NFKC", name).split())
    kept = "".join(c for c in plain if c.isalnum() or (c.isprintable() and can_draw(c)))
    if not can_draw(kept) or (kept != plain and not any(map(str.isalnum, kept))):
        return ""
    kept = " ".join(kept.split())
    return kept if len(kept) <= _LONGEST_NAME else f"{kept[: _LONGEST_NAME - 1].rstrip()}…"
