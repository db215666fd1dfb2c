"""Armadöra's picture and text board."""

from PIL import Image, ImageDraw

from renderers.armadora import text
from renderers.scene import Renderer, Scene
from rules.armadora.pieces import Board
from rules.record import with_names
from rules.view import View


class ArmadoraRenderer(Renderer[Board]):
    def draw(self, scene: Scene[Board]) -> Image.Image:
        picture = Image.new("RGB", (1280, 900), "white")
        board = with_names(self.describe(scene.view), scene.names)
        ImageDraw.Draw(picture).text((40, 40), board, "black", font_size=28)
        return picture

    def describe(self, view: View[Board]) -> str:
        return text.board(view)

    def summary(self, view: View[Board]) -> str:
        return text.summary(view)

    def hand(self, view: View[Board]) -> str:
        return text.hand(view)
