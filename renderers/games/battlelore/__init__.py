"""BattleLore's picture and text board."""

from collections.abc import Mapping

from PIL.Image import Image

from renderers.games.battlelore import picture, reference, text
from renderers.scene import Renderer, Scene
from rules.catalogue import game_of
from rules.games.battlelore.data import Box
from rules.games.battlelore.state import Board
from rules.record import listed
from rules.sampling import sample_position
from rules.view import View


class BattleLoreRenderer(Renderer[Board]):
    def draw(self, scene: Scene[Board]) -> Image:
        at = sample_position(scene.view)
        if units := reference.unit_pages(at.data).get(scene.focus):
            return reference.unit_cards(at.data, units)
        if scene.focus == "cards":
            return reference.goals_and_lore(at, scene.view.seat)
        return picture.draw(scene, at)

    def describe_cards(self, scene: Scene[Board]) -> str:
        if scene.view.seat is None:
            return ""
        shown = reference.for_choice(scene, sample_position(scene.view))
        return "\n".join(dict.fromkeys(card.words for card in shown))

    def draw_cards(self, scene: Scene[Board]) -> Image:
        return reference.choice_sheet(scene, sample_position(scene.view))

    def draw_entry(self, data: Box, name: str) -> Image | None:
        return reference.entry(data, name)

    def describe(self, view: View[Board]) -> str:
        return text.board(sample_position(view), view.seat)

    def summary(self, view: View[Board]) -> str:
        return text.summary(sample_position(view))

    def hand(self, view: View[Board]) -> str:
        return "" if view.seat is None else text.hand(sample_position(view), view.seat)

    def focuses(self, view: View[Board]) -> Mapping[str, str]:
        box = game_of(view).data
        return {"cards": "Goals and lore cards"} | {
            focus: listed(box.units[key].short for key in keys)
            for focus, keys in reference.unit_pages(box).items()
        }
