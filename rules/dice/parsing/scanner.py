"""Cuts typed text into the grammar's tokens, and finds where the comment starts.

Lark's own lexer cannot do this: whether `d1` is a die, a drop or a comment depends on what came
before it. A saved roll's tokens are spliced in, in brackets, at the place of its name.
"""

import re
from fractions import Fraction

from rapidfuzz import process

from rules.dice import limits
from rules.dice.errors import DiceError, Span
from rules.dice.parsing import patterns
from rules.dice.parsing.commands import unwrapped
from rules.dice.parsing.grammar import build_tree
from rules.dice.parsing.modifiers import Start, counted_start, sign_of
from rules.dice.parsing.names import Names
from rules.dice.parsing.phrases import dice_meant, phrase_at, word_ends
from rules.dice.parsing.spelling import comment_from, looks_like_notation, plain, tidy
from rules.dice.parsing.terms import TermScanner
from rules.dice.systems import BUILT_IN_ROLLS
from rules.dice.tree import Die, whole_if_possible

_D20 = Die("d20", range(1, 21))


class Scanner(TermScanner):
    """Scans one text when it is made; its public attributes hold what it found."""

    def __init__(self, text: str, names: Names, within: tuple[str, ...] = ()) -> None:
        super().__init__(text, names)
        self.repeat = 1
        self.comment = ""
        self._within = within
        self._open: list[tuple[str, int]] = []  # each bracket, and the place of its token
        self._remarks: list[str] = []
        self._edge: tuple[str, Span] | None = None
        self._inner: list[tuple[Scanner, Span]] = []

        self._read_repeat()
        if not self._read_leading_edge():
            self._read_operand()
        while self._read_followers():
            self._read_operand()
        self.notation = tidy(text[: self._at])
        if self._at < len(text):
            self.comment = comment_from(text, self._at)
        if self._remarks:
            self.comment = " ".join([*self._remarks, self.comment]).strip()
        if self._edge:
            self._give_edge(*self._edge)
        if self._inner:
            self._inherit()

    def _read_repeat(self) -> None:
        found = patterns.REPEAT.match(self._spelt)
        if not found:
            return
        number, rest = found[1], self._spelt[found.end() :]
        if "x" not in found[0]:
            if re.match(r"d[0-9%f{]|w[0-9]+\b", rest) and rest not in self._names.saved:
                cause = "This could be one roll of several dice, or several rolls."
                raise DiceError(cause, found.span(), [number, f"{number}x "])
            if self._set_at(found.start(1)):
                return
        if not 1 <= int(number) <= limits.REPEATS:
            cause = f"The limit is 1 to {limits.REPEATS} repeats."
            raise DiceError(cause, found.span(1), [str(limits.REPEATS)])
        self.repeat, self._at = int(number), found.end()

    def _read_leading_edge(self) -> bool:
        """Whether `adv` or `dis` opens the roll with no dice after it, and so stands for a d20."""
        found = patterns.LEADING_EDGE.match(self._spelt, self._at)
        if not found:
            return False
        self._note_edge(found)
        after = patterns.OPERAND.match(self._spelt, self._at)
        if after and (after["dice"] or (after["word"] or "").lower() in self._names.saved):
            return False
        self._add("DICE", Start(1, _D20), found.span("edge"))
        return True

    def _note_edge(self, found: re.Match[str]) -> None:
        if self._edge:
            raise DiceError("Give advantage or disadvantage once.", found.span())
        self._edge, self._at = (found["edge"][:3], found.span("edge")), found.end()

    def _give_edge(self, edge: str, span: Span) -> None:
        starts: list[Start] = [token.value for token in self.tokens if token.type == "DICE"]
        if not starts and self.tokens[0].type == "ADD":
            starts.append(Start(1, _D20))
            self._add("DICE", starts[0], span)
            self.tokens.insert(0, self.tokens.pop())
        single = next((start for start in starts if (start.count, start.die) == (1, _D20)), None)
        if single is None:
            first = min(self.tokens[0].start_pos or 0, span[0])
            rest = tidy(self._text[first : span[0]] + self._text[span[1] : self._at])
            twice = f"{'max' if edge == 'adv' else 'min'}({rest}, {rest})"
            cause = "Advantage and disadvantage need a single d20."
            raise DiceError(cause, (first, self._at), [twice])
        if single.edge:
            raise DiceError("That d20 already has advantage or disadvantage.", span)
        single.edge = edge

    def _read_operand(self) -> None:
        while found := patterns.OPERAND.match(self._spelt, self._at):
            span = found.span("all")
            if found["sign"]:
                self._add("ADD", found["sign"], span)
            elif found["open"]:
                self._open.append((found["open"].rstrip("( "), len(self.tokens)))
                self._add("OPEN", self._open[-1][0], span)
            elif found["dice"] and not self._is_a_name(found):
                return self._read_dice(Start(int(found["count"] or 1), self._die(found)), span)
            elif self._read_system(span[0]) or self._read_set(span[0]):
                return None
            elif number := found["number"]:
                value = whole_if_possible(Fraction(number)) if "." in number else int(number)
                return self._add("NUMBER", value, span)
            else:
                return self._read_saved(span)
        raise self._missing_operand()

    def _missing_operand(self) -> DiceError:
        if not self.tokens:
            return DiceError("No dice found." if self._spelt.strip() else "Nothing to roll.")
        span = (self.tokens[-1].start_pos or 0, self._at)
        return DiceError("A number or dice must follow this.", span, [""])

    def _read_followers(self) -> bool:
        """Read on from an operand; True if an operator or a comma now calls for another."""
        while self._at < len(self._spelt):
            found = patterns.FOLLOWER.match(self._spelt, self._at)
            in_group = self._open and self._open[-1][0] in ("{", "max", "min")
            if not found or (found["comma"] and not in_group):
                if self._read_phrase() or self._read_words():
                    continue
                break
            span = found.span("all")
            if found["close"]:
                self._close(found["close"], span)
            elif found["label"]:
                self._add_label(span)
            elif found["edge"]:
                self._note_edge(found)
            else:
                kinds = {
                    "add": "ADD",
                    "multiply": "MULTIPLY",
                    "comma": "COMMA",
                    "compare": "COMPARE",
                }
                self._add(next(kinds[k] for k in kinds if found[k]), sign_of(found["all"]), span)
                return True
        return False

    def _close(self, bracket: str, span: Span) -> None:
        function, first = self._open.pop() if self._open else ("", None)
        if (function == "{") != (bracket == "}"):
            raise DiceError("This bracket was never opened.", span, ["", ")", "}"])
        self._add("CLOSE", "", span)
        if function == "{":
            while self._read_modifier():
                pass
            if (after := patterns.FOLLOWER.match(self._spelt, self._at)) and after["compare"]:
                whole = (self.tokens[first or 0].start_pos or 0, self._at)
                cause = "This could count the group's rolls or test its total."
                raise DiceError(cause, whole, [f"({self._text[whole[0] : whole[1]]})"])
        elif first is not None and (die := patterns.AFTER_A_COUNT.match(self._spelt, self._at)):
            whole = (self.tokens[first].start_pos or 0, die.end())
            start = counted_start(build_tree(self.tokens[first:]), self._die(die), whole)
            del self.tokens[first:]
            self._read_dice(start, whole)

    def _read_words(self) -> bool:
        """Words that notation follows: a label before an operator, or else part of the comment."""
        for end in () if self._names.first_release else word_ends(self._spelt, self._at):
            words = tidy(self._text[self._at : end].lstrip(","))
            after = patterns.FOLLOWER.match(self._spelt, end)
            closes = after and self._open and (after["close"] or after["comma"])
            if looks_like_notation(plain(words)):
                return False
            if closes or patterns.OPERATOR_AHEAD.match(self._spelt, end):
                self._add("LABEL", words, (self._at, end))
                return True
            phrase = phrase_at(self._spelt, end)
            if (after and after["edge"]) or (
                phrase and dice_meant(self.tokens, phrase[0]) is not None
            ):
                self._remarks.append(words)
                self._at = end
                return True
        return False

    def _read_saved(self, span: Span) -> None:
        name, names = self._spelt[span[0] : span[1]].lower(), self._names
        if name not in names.saved and name not in BUILT_IN_ROLLS:
            raise self._unknown(name, span)
        if name in self._within:
            raise DiceError(f"The saved roll “{name}” uses itself.", span)
        text = names.spend(name, span)
        if names.has_several(name):
            raise DiceError("A saved roll with several rolls cannot be part of another.", span)
        if len(self._within) >= limits.BRACKETS:
            raise DiceError(f"The limit is {limits.BRACKETS} levels of brackets.", span)
        try:
            inner = Scanner(unwrapped(text, names.saved), names, (*self._within, name))
        except DiceError as error:
            cause = error.cause if self._within else f"In the saved roll “{name}”: {error.cause}"
            raise DiceError(cause, span) from None
        self._add("OPEN", "", span)
        for token in inner.tokens:
            value = token.value.moved_to(span) if token.type == "MODIFIER" else token.value
            self._add(token.type, value, span)
        self._add("CLOSE", "", span)
        self._add("LABEL", name, span)
        self._inner.append((inner, span))

    def _unknown(self, word: str, span: Span) -> DiceError:
        if sideless := re.match(r"[0-9]+d|d$", word):
            if self._spelt[span[1] :].startswith("{"):
                return DiceError("A “{” is never closed.", (span[1], len(self._text)))
            return DiceError("The number of sides is missing.", span, [f"{sideless[0]}6"])
        known = [*self._names.saved, *self._names.all_sets()]
        near = process.extractOne(word, known, score_cutoff=80)
        cause = "This is neither dice nor a saved roll."
        fixes = near[:1] if near else ()
        later = re.search(r"(?<= )[0-9]*d[0-9%](?!.* !).*", self._spelt.partition("#")[0])
        if later and not fixes and not self.tokens:
            words = self._text[: later.start()].strip(" :")
            return DiceError(
                "Dice come first, and words after.",
                (0, later.end()),
                [f"{self._text[later.start() : later.end()]} {words}"],
            )
        return DiceError(cause if self.tokens else f"No dice found. {cause}", span, fixes)

    def _inherit(self) -> None:
        """A saved roll that stands alone brings its repeats and its comment."""
        for inner, span in self._inner:
            alone = len(self.tokens) == len(inner.tokens) + len(("OPEN", "CLOSE", "LABEL"))
            if inner.repeat > 1 and not (alone and self.repeat == 1):
                raise DiceError("A saved roll with repeats cannot be part of another roll.", span)
            if alone:
                self.repeat *= inner.repeat
                self.comment = self.comment or inner.comment
