"""Dice that come up as a test says."""

from rules.dice import parse


class Loaded:
    def __init__(self, faces):
        self.faces = list(faces)

    def die(self, sides):
        face = self.faces.pop(0)
        assert 1 <= face <= sides
        return face


def thrown(text, *faces, **names):
    """Roll with exactly these faces, in this order."""
    chance = Loaded(faces)
    roll = parse(text, **names).roll(chance)
    assert not chance.faces, "not every face was thrown"
    return roll
