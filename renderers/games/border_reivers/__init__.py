"""Border Reivers' picture and text board."""

from PIL.Image import Image

from renderers.games.border_reivers import picture, sprites, text
from renderers.kit import cards
from renderers.scene import Renderer, Scene
from rules.catalogue import game_of
from rules.games.border_reivers.data import Box
from rules.games.border_reivers.state import At, Board
from rules.position import Position
from rules.record import title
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

    def draw_entry(self, data: Box, name: str) -> Image | None:
        for key, card in data.cards.items():
            if title(key) == name and card.building:
                return cards.portrait(name, sprites.building(key, 280))
            if title(key) == name:
                face = cards.text_card(name, f"{card.brief}.", "#7d2f3a", cards.card_width(1))
                return cards.sheet("Card", [face])
        pieces = {
            "Army": lambda: sprites.army(0, 200, 3),
            "Town": lambda: sprites.town(0, 300),
            "City": lambda: sprites.city(0, 300),
            "Tower": lambda: sprites.tower(300),
            "Castle": lambda: sprites.castle(300),
            "Mine": lambda: sprites.mine(300),
        }
        return cards.portrait(name, pieces[name](), ground="#4f6b3c") if name in pieces else None


def _position(view: View[Board]) -> At:
    """The board as it is seen, in a form that the rules can count and measure."""
    game = game_of(view)
    return Position(game, view.players, view.options, view.board, view.steps, view.out)
