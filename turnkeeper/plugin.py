"""All that a game in another package imports. `docs/adding-a-game.md` teaches it."""

from data import Entry, Source
from renderers.kit.frame import plate, row, status, table, title_bar
from renderers.kit.text import READABLE, Style, write
from renderers.scene import Renderer, Scene
from rules import decks
from rules.chance import Chance
from rules.game import Game, Option, StandingOrder
from rules.plugins import Plugin
from rules.position import Play, Position
from rules.record import who
from rules.steps import Auto, Cost, Decision, Field, SeatDecision, Shortcuts, Word, Words
from rules.view import View
from turnkeeper.testing.contract import check_contract
from turnkeeper.testing.secrecy import redeal, secret

__all__ = [  # noqa: RUF022 (by purpose)
    "Plugin",
    # Data
    "Entry",
    "Source",
    # Rules
    "Game",
    "Option",
    "StandingOrder",
    "Position",
    "Play",
    "View",
    "Chance",
    "decks",
    "who",
    # Steps
    "Auto",
    "Decision",
    "SeatDecision",
    "Words",
    "Word",
    "Field",
    "Cost",
    "Shortcuts",
    # Pictures
    "Renderer",
    "Scene",
    "table",
    "title_bar",
    "status",
    "row",
    "plate",
    "write",
    "Style",
    "READABLE",
    # Tests
    "check_contract",
    "secret",
    "redeal",
]
