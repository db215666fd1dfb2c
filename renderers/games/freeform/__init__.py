"""A table with no rules, as a picture and as text."""

from renderers.games.freeform import cards, picture, text
from renderers.scene import Renderer
from rules.games.freeform.state import Board
from rules.view import View


class FreeformRenderer(Renderer[Board]):
    draw = staticmethod(picture.draw)
    focuses = staticmethod(picture.focuses)
    describe = staticmethod(text.board)
    summary = staticmethod(text.summary)
    hand = staticmethod(text.hand)
    describe_cards = staticmethod(cards.describe_hand)
    draw_cards = staticmethod(cards.draw_hand)

    def backdrop(self, view: View[Board]) -> str:
        return view.board.map.picture if view.board.map else ""
