"""What a renderer is given, and what it must supply."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic

from PIL.Image import Image

from rules.view import B, View

# The focus that shows the whole table, whatever is being chosen.
OVERVIEW = "-"
# The focuses that give the usual picture as two, so that the cards can be larger.
WITHOUT_CARDS, CARDS = "-cards", "+cards"


@dataclass(frozen=True)
class Scene(Generic[B]):
    """A view, and what the panel around it is doing.

    `names` has a drawable name for every seat. `picked` holds the words of the move being chosen
    and `offered` the words that may come next; `choosing` is set whenever a move is being chosen,
    also before its first word. `focus` is one of the above, a key of `Renderer.focuses`, or empty
    to frame the picture for the choice. `backdrop` is the upload that `Renderer.backdrop` names,
    as a JPEG, or empty if that is gone.
    """

    view: View[B]
    names: tuple[str, ...]
    choosing: bool = False
    picked: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()
    focus: str = ""
    backdrop: bytes = b""


class Renderer(ABC, Generic[B]):
    """One game's pictures and text boards. Text is plain, and names a seat with `who`."""

    @abstractmethod
    def draw(self, scene: Scene[B]) -> Image:
        """The board: about 1280 px wide, and no taller than wide."""

    @abstractmethod
    def describe(self, view: View[B]) -> str:
        """The whole board as text for a fixed-width font, in at most 3000 characters."""

    @abstractmethod
    def summary(self, view: View[B]) -> str:
        """The picture's alt text, in a few sentences."""

    def hand(self, view: View[B]) -> str:
        """What the viewing seat holds, in a few short lines for its panel."""
        return ""

    def describe_cards(self, scene: Scene[B]) -> str:
        """The cards that bear on the choice, a line each. Any at all get a second picture."""
        return ""

    def draw_cards(self, scene: Scene[B]) -> Image:
        """The cards that `describe_cards` names."""
        raise NotImplementedError

    def draw_entry(self, data: Any, name: str) -> Image | None:
        """The card or piece that has this name in the glossary, from the game's `data`."""
        return None

    def backdrop(self, view: View[B]) -> str:
        """The key of the uploaded picture that the board is drawn over, if there is one."""
        return ""

    def focuses(self, view: View[B]) -> Mapping[str, str]:
        """Closer looks that the panel offers: up to 24 labels, by keys of up to 12 characters."""
        return {}


AnyRenderer = Renderer[Any]
