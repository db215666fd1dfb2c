"""How large a roll may be."""

CHARACTERS = 500
DICE = 1_000
DRAWS = 10_000
SIDES = 1_000_000
REPEATS = 20
BRACKETS = 20
# Few enough for exact odds of every outcome.
SYSTEM_DICE = 50
CHRONICLES_DICE = 25
GENESYS_DICE = 20
MODIFIERS = 10
FACE_LENGTH = 32
NAME_LENGTH = 32
# These two keep every total of every repeat within one message.
MAGNITUDE = 10**15
TALLY_CHARACTERS = 900
