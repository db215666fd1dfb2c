"""Armadöra's picture and text board."""

from PIL.Image import Image

from renderers.games.armadora import picture, sprites, text
from renderers.kit import cards
from renderers.scene import Renderer, Scene
from rules.catalogue import game_of
from rules.games.armadora.data import Box, Layout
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

    def draw_entry(self, data: Box, name: str) -> Image | None:
        faction = name.lower()
        if faction not in data.factions:
            return None
        warrior = sprites.warrior(list(data.factions).index(faction), faction, 300)
        return cards.portrait(name, warrior, sprites.power(faction, 180))


def _layout(view: View[Board]) -> Layout:
    layout: Layout = game_of(view).data.board
    return layout
