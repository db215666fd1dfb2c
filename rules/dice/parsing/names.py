"""What the words in a roll may stand for: saved rolls, named dice and game systems."""

import re
from collections.abc import Mapping

from msgspec import Struct, field

from rules.dice import limits
from rules.dice.errors import DiceError, Span
from rules.dice.parsing.commands import rolls_in
from rules.dice.parsing.faces import Sets, named_sets
from rules.dice.parsing.spelling import plain
from rules.dice.systems import BUILT_IN_ROLLS, is_system

WORD = re.compile(r"\w+")
_HOLDS_DICE = re.compile(r"\b[0-9]*d(?:[0-9%{]|f\b)|\b[0-9]+(?:d\b|w[0-9])|^(?:adv|dis)\b")


class Names(Struct):
    """What words may stand for, and which of them a roll has used."""

    saved: Mapping[str, str]
    sets: Sets | None
    used_saved: dict[str, str] = field(default_factory=dict)
    used_sets: dict[str, tuple[str, ...]] = field(default_factory=dict)
    characters: int = 0
    # Read as the first release did, so that its files of rolls can be checked.
    first_release: bool = False

    def starts_a_roll(self, text: str) -> bool:
        """Whether text after a `;` is meant as a roll, even one with a slip in it."""
        spelt = plain(text).partition("#")[0].strip()
        word = first[0] if (first := WORD.search(spelt)) else ""
        if word in self.saved or word in BUILT_IN_ROLLS or word in self.all_sets():
            return True
        # A system that is spelt as a plain word needs its modifier: `d20; iron door` is a comment.
        return bool(_HOLDS_DICE.search(spelt)) or (
            is_system(word) and not spelt.replace(" ", "").isalpha()
        )

    def spend(self, name: str, span: Span) -> str:
        """A saved roll's text, which counts towards the limit of characters."""
        if name not in self.saved:
            return BUILT_IN_ROLLS[name]
        text = self.used_saved[name] = self.saved[name]
        self.characters += len(text)
        if self.characters > limits.CHARACTERS:
            cause = f"The limit is {limits.CHARACTERS} characters, saved rolls included."
            raise DiceError(cause, span)
        return text

    def has_several(self, name: str) -> bool:
        text = "" if self.first_release else self.saved.get(name, "")
        return ";" in text and len(rolls_in(text, self.starts_a_roll)) > 1

    def all_sets(self) -> Sets:
        if self.sets is None:
            self.sets = named_sets()
        return self.sets
