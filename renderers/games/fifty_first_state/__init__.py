"""51st State's pictures and text board."""

from collections.abc import Mapping

from PIL.Image import Image

from renderers.games.fifty_first_state import faces, hand, picture, text
from renderers.scene import Renderer, Scene
from rules.catalogue import game_of
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.state import Board
from rules.view import View


class FiftyFirstStateRenderer(Renderer[Board]):
    def draw(self, scene: Scene[Board]) -> Image:
        return picture.draw(game_of(scene.view).data, scene)

    def describe_cards(self, scene: Scene[Board]) -> str:
        return text.cards(game_of(scene.view).data, hand.on_show(scene))

    def draw_cards(self, scene: Scene[Board]) -> Image:
        return hand.draw(game_of(scene.view).data, scene)

    def draw_entry(self, data: Box, name: str) -> Image | None:
        keys = [key for key, card in data.cards.items() if card.name == name]
        return faces.explained(data, keys[0]) if keys else None

    def describe(self, view: View[Board]) -> str:
        return text.board(game_of(view).data, view)

    def summary(self, view: View[Board]) -> str:
        return text.summary(game_of(view).data, view)

    def hand(self, view: View[Board]) -> str:
        return text.hand(game_of(view).data, view)

    def focuses(self, view: View[Board]) -> Mapping[str, str]:
        board, factions = view.board, game_of(view).data.factions
        return {
            **{
                str(seat): factions[player.faction].name
                for seat, player in enumerate(board.players)
            },
            **({"city": "Frozen City"} if board.stacks else {}),
            **{
                key: f"Discards {page.start + 1} to {page.stop}"
                for key, page in picture.pile_pages(board).items()
            },
        }
