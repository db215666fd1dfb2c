"""BattleLore's picture and text board."""

from collections.abc import Mapping

from PIL.Image import Image

from renderers.games.battlelore import picture, reference, text
from renderers.scene import Renderer, Scene
from rules.games.battlelore.state import Board
from rules.sampling import sample_position
from rules.view import View


class BattleLoreRenderer(Renderer[Board]):
    def draw(self, scene: Scene[Board]) -> Image:
        at = sample_position(scene.view)
        match scene.focus:
            case "units":
                return reference.unit_cards(at.data)
            case "cards":
                return reference.large_print(at, scene.view.seat)
        return picture.draw(scene, at)

    def describe(self, view: View[Board]) -> str:
        return text.board(sample_position(view), view.seat)

    def summary(self, view: View[Board]) -> str:
        return text.summary(sample_position(view))

    def hand(self, view: View[Board]) -> str:
        return "" if view.seat is None else text.hand(sample_position(view), view.seat)

    def focuses(self, view: View[Board]) -> Mapping[str, str]:
        return {"cards": "Goals and lore cards", "units": "Unit cards"}
