"""Dice as people type them: read, rolled, explained and weighed."""

from rules.dice.errors import DiceError
from rules.dice.odds import Odds
from rules.dice.parsing.faces import named_sets
from rules.dice.parsing.parser import Dice, name_for_saving, parse
from rules.dice.showing import Markup, Roll

__all__ = ["Dice", "DiceError", "Markup", "Odds", "Roll", "name_for_saving", "named_sets", "parse"]
