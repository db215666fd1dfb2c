"""The turn order of a table with no rules, as a picture and as text."""

from renderers.games.freeform import picture, text
from renderers.scene import Renderer
from rules.games.freeform.state import Board


class FreeformRenderer(Renderer[Board]):
    draw = staticmethod(picture.draw)
    describe = staticmethod(text.board)
    summary = staticmethod(text.summary)
    hand = staticmethod(text.hand)
