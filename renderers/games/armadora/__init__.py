"""Armadöra's picture and text board."""

from PIL.Image import Image

from renderers.games.armadora import picture, text
from renderers.scene import Renderer, Scene
from rules.catalogue import game_of
from rules.games.armadora.data import Layout
from rules.games.armadora.state import Board
from rules.view import View


class ArmadoraRenderer(Renderer[Board]):
    def draw(self, scene: Scene[Board]) -> Image:
        return picture.draw(scene, _layout(scene.view))

    def describe(self, view: View[Board]) -> str:
        return text.board(view, _layout(view))

    def summary(self, view: View[Board]) -> str:
        return text.summary(view, _layout(view))

    def hand(self, view: View[Board]) -> str:
        return text.hand(view)


def _layout(view: View[Board]) -> Layout:
    layout: Layout = game_of(view).data.board
    return layout
