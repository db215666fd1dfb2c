"""North River's picture and text board."""

from collections.abc import Mapping

from PIL.Image import Image

from renderers.games.north_river import framing, goods, land, picture, text
from renderers.kit.cards import portrait
from renderers.scene import Renderer, Scene
from rules.catalogue import game_of
from rules.games.north_river.data import Box
from rules.games.north_river.grid import table_of
from rules.games.north_river.state import State
from rules.view import View


class NorthRiverRenderer(Renderer[State]):
    def draw(self, scene: Scene[State]) -> Image:
        return picture.draw(game_of(scene.view).data, scene)

    def describe(self, view: View[State]) -> str:
        return text.board(game_of(view).data, view)

    def summary(self, view: View[State]) -> str:
        return text.summary(game_of(view).data, view)

    def hand(self, view: View[State]) -> str:
        return text.hand(view)

    def draw_entry(self, data: Box, name: str) -> Image | None:
        key = name.lower().replace(" ", "-")
        if kind := data.terrains.get(key):
            items = (goods.sprite(item, 200) for item in (kind.animal, kind.herb))
            return portrait(name, land.terrain(key, 280), *items)
        if key in (*data.recipes, *data.sources("meat"), *data.sources("herb")):
            return portrait(name, goods.sprite(key, 300))
        return None

    def focuses(self, view: View[State]) -> Mapping[str, str]:
        """A look is keyed by the tile at its centre, so it stays good as the table grows."""
        if not picture.is_crowded(view.board):
            return {}
        whole = framing.around(picture.cells_in_play(view.board))
        looks = framing.closer_looks(table_of(view.board.tiles).numbers, whole)
        return {str(number): f"{bearing}, by tile {number}" for number, bearing in looks}
