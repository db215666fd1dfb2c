"""Border Reivers' picture and text board."""

from PIL.Image import Image

from renderers.games.border_reivers import picture, text
from renderers.scene import Renderer, Scene
from rules.catalogue import game_of
from rules.games.border_reivers.state import At, Board
from rules.position import Position
from rules.view import View


class BorderReiversRenderer(Renderer[Board]):
    def draw(self, scene: Scene[Board]) -> Image:
        return picture.draw(scene, _position(scene.view))

    def describe(self, view: View[Board]) -> str:
        return text.board(_position(view))

    def summary(self, view: View[Board]) -> str:
        return text.summary(_position(view))

    def hand(self, view: View[Board]) -> str:
        return "" if view.seat is None else text.hand(_position(view), view.seat)


def _position(view: View[Board]) -> At:
    """The board as it is seen, in a form that the rules can count and measure."""
    game = game_of(view)
    return Position(game, view.players, view.options, view.board, view.steps, view.out)
