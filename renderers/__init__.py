"""A view in; a PNG or a text board out."""

from collections.abc import Sequence

from renderers.armadora import ArmadoraRenderer
from renderers.kit.png import encode
from renderers.scene import AnyRenderer, Scene
from rules import GAMES
from rules.record import with_names
from rules.view import AnyView

__all__ = ["describe", "render"]

RENDERERS: dict[str, AnyRenderer] = {
    "armadora": ArmadoraRenderer(),
}


def render(
    view: AnyView,
    names: Sequence[str] = (),
    *,
    picked: Sequence[str] | None = None,
    offered: Sequence[str] = (),
    focus: str = "",
) -> bytes:
    """The board as a PNG. With `picked`, even an empty one, it marks the move being chosen."""
    scene = Scene(
        view,
        _drawable_names(view, names),
        picked is not None,
        tuple(picked or ()),
        tuple(offered),
        focus,
    )
    return encode(RENDERERS[view.game].draw(scene))


def describe(view: AnyView, names: Sequence[str] = ()) -> str:
    """The board as text, for screen readers and for channels that allow no files."""
    text = RENDERERS[view.game].describe(view)
    return with_names(text, names or GAMES[view.game].seat_names(view))


def _drawable_names(view: AnyView, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(names or GAMES[view.game].seat_names(view))
