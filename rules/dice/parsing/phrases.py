"""Instructions given in words, such as `drop lowest`, and words that only label a term."""

import re
from collections.abc import Sequence

from lark import Token

from rules.dice.errors import DiceError
from rules.dice.parsing.modifiers import Mark

_NUMBERS = ("one", "two", "three", "four", "five", "six")
_NUMBER = rf"[0-9]{{1,4}}|{'|'.join(_NUMBERS)}"
_HIGH, _LOW = "highest|higher|best|better|largest|biggest", "lowest|lower|worst|worse|smallest"
# Where a phrase is plainly over, and not the start of a comment such as `take high ground`.
_OVER = r"(?=\ *(?:$|[-+*/)},\#!<>=≤≥\[]))"
_PHRASE = re.compile(
    rf""",?\ +(?:and\ |then\ )?(?P<all>
      (?:(?P<verb>keep|take|use|pick|drop|discard|remove|ignore)\ +(?:the\ )?)?
      (?:(?P<before>{_NUMBER})\ +)?
      (?P<end>{_HIGH}|{_LOW}|high|top|low|bottom)
      (?:\ *(?P<after>{_NUMBER})(?!\ (?:out\ )?of\b))?
      (?:\ (?:dice|die|rolls?|results?))?
    | (?P<plain_verb>keep|drop)\ +(?P<count>{_NUMBER}){_OVER}
    | (?P<explode>ie|explod(?:e|es|ing)(?:\ (?:on\ )?(?=[0-9])|{_OVER}))
      (?:(?P<on>[0-9]{{1,7}})s?(?P<up>\+{_OVER})?)?
    | (?P<reroll>ir(?=[0-9])|re-?roll\ +(?:all\ |the\ )?)(?P<face>[0-9]{{1,7}}|one)
      (?:'?s)?(?:\ once)?
    )(?![\w'’])""",
    re.VERBOSE,
)
_AT_THE_END = re.compile(_OVER)
_WORD = re.compile(r",? +[^\W\d_]+(?:['’-][^\W\d_]+)*(?![\w'’])")
# After these, `advantage` is part of a sentence and no instruction.
_UNSURE = frozenset(("no", "not", "without", "if", "unless", "against", "vs", "plus", "minus"))


def phrase_at(spelt: str, at: int) -> tuple[Mark, int] | None:
    """The modifier that the words from here spell out, and where they end."""
    found = _PHRASE.match(spelt, at)
    if not found:
        return None
    span = found.span("all")
    if found["explode"]:
        # Dice Maiden's `ie8` is 8 or more.
        sign = ">=" if found["on"] and (found["up"] or found["explode"] == "ie") else ""
        return Mark("!", sign, _number(found["on"]), span), found.end()
    if found["reroll"]:
        word, sign = ("rr", "<=") if found["reroll"] == "ir" else ("ro", "")
        return Mark(word, sign, _number(found["face"]), span), found.end()
    if found["plain_verb"]:
        word = "kh" if found["plain_verb"] == "keep" else "dl"
        return Mark(word, "", _number(found["count"]), span), found.end()
    count = _number(found["after"] or found["before"])
    sure = found["verb"] and found["end"].endswith(("est", "rst"))
    if not (
        sure or (count and (found["verb"] or found["after"])) or _AT_THE_END.match(spelt, span[1])
    ):
        return None
    if not (found["verb"] or count or found["end"] in ("highest", "lowest")):
        return None
    if not found["verb"] and found["end"] in ("high", "low"):
        return None
    keeps = found["verb"] in (None, "keep", "take", "use", "pick")
    high = found["end"] in (*_HIGH.split("|"), "high", "top")
    return Mark(("k" if keeps else "d") + ("h" if high else "l"), "", count, span), found.end()


def dice_meant(tokens: Sequence[Token], mark: Mark) -> int | None:
    """The place of the dice that an instruction is for. None where it must be a comment."""
    dice = [
        at for at, token in enumerate(tokens) if token.type == "DICE" and not token.value.die.words
    ]
    if mark.word[0] in "kd":
        dice = [at for at in dice if tokens[at].value.count > 1]
    if dice and all(token.type in ("MODIFIER", "LABEL") for token in tokens[dice[-1] + 1 :]):
        return dice[-1]
    if len(dice) > 1:
        raise DiceError("Put this straight after the dice that it is for.", mark.span)
    return dice[0] if dice else None


def word_ends(spelt: str, at: int) -> list[int]:
    """Where each of the plain words from here ends."""
    ends = []
    while (found := _WORD.match(spelt, at)) and found[0].strip(", ") not in _UNSURE:
        ends.append(at := found.end())
    return ends


def _number(text: str | None) -> int | None:
    if text is None:
        return None
    return int(text) if text.isdecimal() else _NUMBERS.index(text) + 1
