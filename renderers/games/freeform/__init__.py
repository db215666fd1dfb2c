"""The turn order of a table with no rules, as a picture and as text."""

from PIL.Image import Image

from renderers.games.freeform import picture, text
from renderers.scene import Renderer, Scene
from rules.games.freeform.state import Board
from rules.view import View


class FreeformRenderer(Renderer[Board]):
    def draw(self, scene: Scene[Board]) -> Image:
        return picture.draw(scene)

    def describe(self, view: View[Board]) -> str:
        return text.board(view)

    def summary(self, view: View[Board]) -> str:
        return text.summary(view)

    def hand(self, view: View[Board]) -> str:
        return text.hand(view)
