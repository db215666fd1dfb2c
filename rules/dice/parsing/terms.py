"""Scans one term of dice: the die, its modifiers and its labels."""

import re
from itertools import takewhile

from lark import Token
from rapidfuzz import process

from rules.dice import limits
from rules.dice.errors import DiceError, Span
from rules.dice.parsing import patterns
from rules.dice.parsing.faces import die_with
from rules.dice.parsing.modifiers import MODIFIER, Mark, Start, build_pool, counts_dice, sign_of
from rules.dice.parsing.names import WORD, Names
from rules.dice.parsing.phrases import dice_meant, phrase_at
from rules.dice.parsing.spelling import plain, tidy
from rules.dice.systems import system_named
from rules.dice.tree import Condition, Die

_FATE = Die("dF", range(-1, 2))


class TermScanner:
    def __init__(self, text: str, names: Names) -> None:
        self.tokens: list[Token] = []
        self._text, self._spelt = text, plain(text)
        self._names = names
        self._at = 0

    def _add(self, kind: str, value: object, span: Span) -> None:
        token = Token(kind, "")
        token.value, (token.start_pos, token.end_pos) = value, span
        self.tokens.append(token)
        self._at = span[1]

    def _is_a_name(self, dice: re.Match[str]) -> bool:
        """Whether what looks like dice starts a set's name, or is a saved roll called `w6`."""
        if dice["dice"][0] == "w":
            return bool(
                (word := WORD.match(self._spelt, dice.start("dice")))
                and word[0] in self._names.saved
            )
        return dice["sides"][0] == "f" and self._set_at(dice.start("dice")) is not None

    def _read_system(self, at: int) -> bool:
        word = WORD.match(self._spelt, at)
        if not word or word[0].isdecimal() or word[0] in self._names.saved:
            return False
        if system := system_named(word[0], word.span()):
            self._add("SYSTEM", system, word.span())
        return system is not None

    def _die(self, found: re.Match[str]) -> Die:
        sides, span = found["sides"], found.span("sides")
        if sides[0] == "f":
            return _FATE
        if sides[0] == "{":
            return self._braced(span)
        number = 100 if sides == "%" else int(sides)
        if number < 1:
            raise DiceError("A die needs at least one side.", span, ["100", "6"])
        if number > limits.SIDES:
            raise DiceError(f"The limit is {limits.SIDES:,} sides.", span, [str(limits.SIDES)])
        return Die(f"d{number}", range(1, number + 1))

    def _braced(self, span: Span) -> Die:
        inside = self._text[span[0] + 1 : span[1] - 1]
        faces = [tidy(face) for face in re.split("[,，]", inside)]
        if len(faces) > 1:
            return die_with(faces, "d{" + ",".join(faces) + "}", span)
        name, sets = plain(faces[0]).lower(), self._names.all_sets()
        if name not in sets:
            near = process.extractOne(name, list(sets))
            cause = f"Separate faces with commas, or name a set: {', '.join(sets)}."
            fixes = [",".join(name.split()), *(near[:1] if near else ())]
            raise DiceError(cause, span, ["{" + fix + "}" for fix in fixes])
        return self._named_die(name, span)

    def _named_die(self, name: str, span: Span) -> Die:
        faces = self._names.used_sets[name] = tuple(self._names.all_sets()[name])
        return die_with(faces, "d{" + name + "}", span)

    def _set_at(self, at: int) -> tuple[re.Match[str], str] | None:
        """A named set without braces: `coin`, `3 coins` or `3dcoin`."""
        found = patterns.SET.match(self._spelt, at)
        if not found:
            return None
        name = found["name"].lower()
        whole = (found["d"] or "") + name
        if whole in self._names.saved:
            return None
        if " " in found[0] and any(t.type == "DICE" and not t.value.die.words for t in self.tokens):
            return None  # `3d6*10 coins` is treasure, with a comment
        sets = self._names.all_sets()
        known = [each for each in (whole, name, whole.removesuffix("s")) if each in sets]
        return (found, known[0]) if known else None

    def _read_set(self, at: int) -> bool:
        if known := self._set_at(at):
            found, name = known
            start = Start(int(found["count"] or 1), self._named_die(name, found.span()))
            self._read_dice(start, found.span())
        return known is not None

    def _read_dice(self, start: Start, span: Span) -> None:
        alone = not self.tokens or self.tokens[-1].type in ("OPEN", "COMMA")
        first = len(self.tokens)
        self._add("DICE", start, span)
        while self._at < len(self._spelt):
            if start.die.words and self._read_face(start.die):
                continue
            if self._read_modifier() or self._read_phrase():
                alone = alone and not self._names.first_release
            elif alone and self._read_count(first):
                alone = False
            elif (found := patterns.FOLLOWER.match(self._spelt, self._at)) and found["label"]:
                self._add_label(found.span("all"))
            else:
                return

    def _read_phrase(self) -> bool:
        """An instruction in words, which joins the modifiers of the dice that it is for."""
        if self._spelt[self._at] not in " ," or self._names.first_release:
            return False
        found = phrase_at(self._spelt, self._at)
        if not found:
            return False
        mark, end = found
        place = dice_meant(self.tokens, mark)
        if place is None:
            return False
        place += 1 + len(list(takewhile(lambda t: t.type == "MODIFIER", self.tokens[place + 1 :])))
        self._add("MODIFIER", mark, (mark.span[0], end))
        self.tokens.insert(place, self.tokens.pop())
        return True

    def _read_modifier(self) -> bool:
        gap = patterns.SPACED.match(self._spelt, self._at)
        found = MODIFIER.match(self._spelt, gap.end() if gap else self._at)
        if not found or patterns.LEADING_EDGE.match(self._spelt, self._at):
            return False
        if patterns.TIMES_DICE.match(self._spelt, found.start()):
            return False
        self._add("MODIFIER", Mark.of(found, spaced=bool(gap)), found.span())
        return True

    def _read_count(self, first: int) -> bool:
        """A bare comparison counts dice when one term of several is all that is on its left."""
        found, (dice, *rest) = patterns.COUNT.match(self._spelt, self._at), self.tokens[first:]
        start: Start = dice.value
        span = (dice.start_pos or 0, self._at)
        several = start.count > 1 or start.rolled_count
        if not several and not (found and patterns.FAILURES.match(self._spelt, found.end())):
            return False
        if marks := [
            each.value for each in rest if each.type == "MODIFIER" and each.value.word != "f"
        ]:
            when = found and Condition(sign_of(found["sign"]), int(found["number"]))
            if not when or not counts_dice(build_pool(start, span, marks), when):
                return False
        term = self._text[span[0] : self._at]
        if not found or patterns.ARITHMETIC.match(self._spelt, found.end()):
            if (after := patterns.FOLLOWER.match(self._spelt, self._at)) and after["compare"]:
                cause = "This could count dice or test their total."
                span = (span[0], after.end())
                sign = after["compare"]
                raise DiceError(cause, span, [f"({term}){sign}", f"{term}cs{sign}"])
            return False
        mark = Mark("", sign_of(found["sign"]), int(found["number"]), (span[0], found.end()), term)
        self._add("MODIFIER", mark, found.span())
        return True

    def _read_face(self, die: Die) -> bool:
        found = patterns.FACE.match(self._spelt, self._at)
        if not found:
            return False
        for word in sorted(set(die.words), key=len, reverse=True):
            span = (found.start(), found.end() + len(word))
            if self._text[found.end() : span[1]].casefold() == word.casefold():
                self._add("MODIFIER", Mark("face", "=", None, span, word), span)
                return True
        span = (found.start(), len(self._text))
        raise DiceError("The die has no such face.", span, [f"={die.words[0]}"])

    def _add_label(self, span: Span) -> None:
        self._add("LABEL", tidy(self._text[span[0] + 1 : span[1] - 1]), span)
