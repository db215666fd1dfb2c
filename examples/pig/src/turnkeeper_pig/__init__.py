"""The dice game Pig, for Turnkeeper."""

from turnkeeper.plugin import Plugin
from turnkeeper_pig.game import Pig
from turnkeeper_pig.picture import PigRenderer

plugin = Plugin(Pig(), PigRenderer())
