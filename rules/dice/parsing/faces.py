"""Dice with faces of their own: typed out, built in, or offered by a game."""

import re
from collections.abc import Mapping, Sequence

from rules.catalogue import GAMES
from rules.dice import limits
from rules.dice.errors import DiceError, Span
from rules.dice.parsing.spelling import plain
from rules.dice.tree import Die

Sets = Mapping[str, Sequence[str]]

_BUILT_IN: Sets = {
    "coin": ("heads", "tails"),
    "compass": ("N", "NE", "E", "SE", "S", "SW", "W", "NW"),
    "poker": ("nine", "ten", "jack", "queen", "king", "ace"),
    "average": ("2", "3", "3", "4", "4", "5"),
}
_WHOLE = re.compile(r"[+-]?[0-9]+")
_NUMERIC = re.compile(r"[-+./0-9 ]*[0-9][-+./0-9 ]*")


def named_sets() -> Sets:
    """The built-in sets and every game's. A name that is taken gets the game's key in front."""
    sets = dict(_BUILT_IN)
    for key, game in GAMES.items():
        for name, faces in game.dice().items():
            sets[f"{key}-{name.lower()}" if name.lower() in sets else name.lower()] = faces
    return sets


def die_with(faces: Sequence[str], name: str, span: Span) -> Die:
    """Whole numbers make a die that is summed; words, one that is tallied."""
    if not all(faces):
        fix = ",".join(face for face in faces if face)
        raise DiceError("A face is empty.", span, ["{" + fix + "}"])
    if any(len(face) > limits.FACE_LENGTH for face in faces):
        raise DiceError(f"The limit is {limits.FACE_LENGTH} characters a face.", span)
    spelt = [plain(face) for face in faces]
    if all(map(_WHOLE.fullmatch, spelt)):
        values = tuple(map(int, spelt))
        if max(map(abs, values)) > limits.SIDES:
            raise DiceError(f"The limit for a face is {limits.SIDES:,}.", span)
        return Die(name, values)
    if all(map(_NUMERIC.fullmatch, spelt)):
        raise DiceError("Faces are whole numbers or words.", span, ["{1,2,3}"])
    first_spelling = {face.casefold(): face for face in reversed(faces)}
    return Die(name, (0,) * len(faces), tuple(first_spelling[face.casefold()] for face in faces))
