"""Cuts typed text into the grammar's tokens, and finds where the comment starts.

Lark's own lexer cannot do this: whether `d1` is a die, a drop or a comment depends on what came
before it. A saved roll's tokens are spliced in, in brackets, at the place of its name.
"""

import re
from collections.abc import Mapping
from fractions import Fraction

from lark import Token
from msgspec import Struct, field
from rapidfuzz import process

from rules.dice import limits
from rules.dice.errors import DiceError, Span
from rules.dice.faces import Sets, die_with, named_sets
from rules.dice.modifiers import COMPARISON, MODIFIER, Mark, Start, sign_of
from rules.dice.spelling import comment_from, plain, tidy
from rules.dice.tree import Die, whole_if_possible

NAME = r"[^\W\d]\w*"
_EDGE = r"(?:with +)?(?P<edge>(?:dis)?advantage|disadv|adv|dis)\b"
_REPEAT = re.compile(r" *([0-9]+)(?: *x *(?=[0-9(+-]|d[0-9%f{])| *x +| +(?=\w))")
_OPERAND = re.compile(
    r"""\ *(?P<all>
      (?P<dice>(?P<count>[0-9]*) d (?P<sides>[0-9]+|%|f(?:ate|udge)?|\{[^{}]*\}))
    | (?P<number>(?:[0-9]*\.)?[0-9]+) (?![0-9]*d)
    | (?P<open>(?:floor|ceil)?\ *\() | (?P<sign>[-+]) | (?P<word>[0-9]*\w+)
    )""",
    re.VERBOSE,
)
_FOLLOWER = re.compile(
    rf" *(?P<all>(?P<add>[-+])|(?P<multiply>//|[*/])|(?P<close>\))|(?P<label>\[[^\[\]]*\])"
    rf"|(?P<compare>{COMPARISON})(?![@#:]|a:)|{_EDGE})"
)
_LEADING_EDGE = re.compile(rf" *{_EDGE}")
_SET = re.compile(rf"(?P<count>[0-9]*) *(?P<d>d ?)?(?P<name>{NAME})")
# A word made only of modifiers. The bound keeps a run such as rrrr… from backtracking for ever.
_SPACED = re.compile(
    rf" +(?=(?:{MODIFIER.pattern}){{1,12}}(?![\w'’]))(?![a-z!](?: |$)|![a-z]|[a-z]-)"
)
_COUNT = re.compile(rf" *(?P<sign>{COMPARISON}) *(?P<number>-?[0-9]+)(?![0-9]|\.[0-9]|d[0-9%f{{])")
_FACE = re.compile(r" *(?:cs)?==? *")
_ARITHMETIC = re.compile(r" *[-+*/]")
_FAILURES = re.compile(r" *f[0-9<>=≤≥]")
_FATE = Die("dF", range(-1, 2))
_D20 = Die("d20", range(1, 21))


class Names(Struct):
    """What words may stand for, and which of them a roll has used."""

    saved: Mapping[str, str]
    sets: Sets | None
    used_saved: dict[str, str] = field(default_factory=dict)
    used_sets: dict[str, tuple[str, ...]] = field(default_factory=dict)
    characters: int = 0

    def all_sets(self) -> Sets:
        if self.sets is None:
            self.sets = named_sets()
        return self.sets


class Scanner:
    """Scans one text when it is made; its public attributes hold what it found."""

    def __init__(self, text: str, names: Names, within: tuple[str, ...] = ()) -> None:
        self.tokens: list[Token] = []
        self.repeat = 1
        self.comment = ""
        self._text, self._spelt = text, plain(text)
        self._names, self._within = names, within
        self._at = 0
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
        if self._edge:
            self._give_edge(*self._edge)
        if self._inner:
            self._inherit()

    def _add(self, kind: str, value: object, span: Span) -> None:
        token = Token(kind, "", span[0], end_pos=span[1])
        token.value = value
        self.tokens.append(token)
        self._at = span[1]

    def _read_repeat(self) -> None:
        found = _REPEAT.match(self._spelt)
        if not found:
            return
        number, rest = found[1], self._spelt[found.end() :]
        if "x" not in found[0]:
            if re.match(r"d[0-9%f{]", rest):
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
        found = _LEADING_EDGE.match(self._spelt, self._at)
        if not found:
            return False
        self._note_edge(found)
        after = _OPERAND.match(self._spelt, self._at)
        if after and (after["dice"] or (after["word"] or "").lower() in self._names.saved):
            return False
        self._add("DICE", Start(1, _D20), found.span("edge"))
        return True

    def _note_edge(self, found: re.Match[str]) -> None:
        if self._edge:
            raise DiceError("Give advantage or disadvantage once.", found.span(), [""])
        self._edge, self._at = (found["edge"][:3], found.span("edge")), found.end()

    def _give_edge(self, edge: str, span: Span) -> None:
        starts: list[Start] = [token.value for token in self.tokens if token.type == "DICE"]
        if not starts and self.tokens[0].type == "ADD":
            starts.append(Start(1, _D20))
            self._add("DICE", starts[0], span)
            self.tokens.insert(0, self.tokens.pop())
        single = next((start for start in starts if (start.count, start.die) == (1, _D20)), None)
        if single is None:
            raise DiceError("Advantage and disadvantage need a single d20.", span, [""])
        if single.edge:
            raise DiceError("That d20 already has advantage or disadvantage.", span, [""])
        single.edge = edge

    def _read_operand(self) -> None:
        while found := _OPERAND.match(self._spelt, self._at):
            span = found.span("all")
            if found["sign"]:
                self._add("ADD", found["sign"], span)
            elif found["open"]:
                self._add("OPEN", found["open"].rstrip("( "), span)
            elif found["dice"] and not (found["sides"][0] == "f" and self._set_at(span[0])):
                return self._read_dice(found["count"], self._die(found), span)
            elif self._read_set(span[0]):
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
        found = _SET.match(self._spelt, at)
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
            self._read_dice(found["count"], self._named_die(name, found.span()), found.span())
        return known is not None

    def _read_dice(self, count: str, die: Die, span: Span) -> None:
        alone = not self.tokens or self.tokens[-1].type == "OPEN"
        start = Start(int(count or 1), die)
        self._add("DICE", start, span)
        while self._at < len(self._spelt):
            if die.words and self._read_face(die):
                continue
            if self._read_modifier() or (alone and self._read_count(start, span)):
                alone = False
            elif (found := _FOLLOWER.match(self._spelt, self._at)) and found["label"]:
                self._add_label(found.span("all"))
            else:
                return

    def _read_modifier(self) -> bool:
        gap = _SPACED.match(self._spelt, self._at)
        found = MODIFIER.match(self._spelt, gap.end() if gap else self._at)
        if not found or _LEADING_EDGE.match(self._spelt, self._at):
            return False
        self._add("MODIFIER", Mark.of(found, spaced=bool(gap)), found.span())
        return True

    def _read_count(self, start: Start, dice: Span) -> bool:
        """A bare comparison counts dice when one unmodified term is all that is on its left."""
        found = _COUNT.match(self._spelt, self._at)
        if start.count == 1 and not (found and _FAILURES.match(self._spelt, found.end())):
            return False
        term = self._text[dice[0] : self._at]
        if not found or _ARITHMETIC.match(self._spelt, found.end()):
            if (after := _FOLLOWER.match(self._spelt, self._at)) and after["compare"]:
                cause = "This could count dice or test their total."
                span = (dice[0], after.end())
                sign = after["compare"]
                raise DiceError(cause, span, [f"({term}){sign}", f"{term}cs{sign}"])
            return False
        mark = Mark("", sign_of(found["sign"]), int(found["number"]), (dice[0], found.end()), term)
        self._add("MODIFIER", mark, found.span())
        return True

    def _read_face(self, die: Die) -> bool:
        found = _FACE.match(self._spelt, self._at)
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

    def _read_followers(self) -> bool:
        """Read on from an operand; True if an operator now calls for another."""
        while found := _FOLLOWER.match(self._spelt, self._at):
            span = found.span("all")
            if found["close"]:
                self._add("CLOSE", "", span)
            elif found["label"]:
                self._add_label(span)
            elif found["edge"]:
                self._note_edge(found)
            else:
                kind = "ADD" if found["add"] else "MULTIPLY" if found["multiply"] else "COMPARE"
                self._add(kind, sign_of(found["all"]), span)
                return True
        return False

    def _read_saved(self, span: Span) -> None:
        name, names = self._spelt[span[0] : span[1]].lower(), self._names
        if name not in names.saved:
            raise self._unknown(name, span)
        if name in self._within:
            raise DiceError(f"The saved roll “{name}” uses itself.", span)
        text = names.used_saved[name] = names.saved[name]
        names.characters += len(text)
        if names.characters > limits.CHARACTERS:
            cause = f"The limit is {limits.CHARACTERS} characters, saved rolls included."
            raise DiceError(cause, span)
        if len(self._within) >= limits.BRACKETS:
            raise DiceError(f"The limit is {limits.BRACKETS} levels of brackets.", span)
        try:
            inner = Scanner(text, names, (*self._within, name))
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
