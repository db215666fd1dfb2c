"""Typed text: the characters that stand for notation, and the words that are only a comment."""

import re
import string
import unicodedata

from rules.dice.errors import DiceError

# An explicit list, since Unicode's own folding would turn 1d6² into 1d62. Each character becomes
# exactly one, so that a place in the result is the same place in what was typed.
_STAND_INS = {
    " ": "\t\n\r\u00a0\u2002\u2003\u2007\u2009\u200a\u200b\u202f\u3000\ufe0f\ufeff",
    "-": "−‐‑‒–—➖",
    "+": "➕",
    "*": "×✕✖⋅·∗",
    "/": "÷∕➗",
    "≥": "⩾≧",
    "≤": "⩽≦",
}
_PLAIN = {
    **{code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)},
    **{ord(letter): letter.lower() for letter in string.ascii_uppercase},
    **{ord(other): meant for meant, others in _STAND_INS.items() for other in others},
}

_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_MARKED = re.compile(r" *#| +!(?! *(?:$|[-+*/<>=≤≥] *[0-9d(]))")
_GAP = re.compile(r"[,.:;]?(?: +|$)")
_SPELT_SIGNS = {"x": "*", "times": "*", "plus": "+", "minus": "-"}
_SPELT_OUT = re.compile(rf"({'|'.join(_SPELT_SIGNS)}) *(?=[0-9(]|d[0-9])")
_MENTION = re.compile(r"<(?:@[!&]?|#|a?:\w+:)[0-9]+>")
_OPENS_LIKE_NOTATION = re.compile(
    r"""[-+*/^%!=<>≤≥)\[\]{}]
    | [(.,]* \ * \d
    | (?!(?:dc|ac|hp|lvl?)\ ?\d) [a-z]{1,3} [<>=]* \d
    | (?:[kdrextf]|mi|ma|min|max|cs) (?:$|\ *[\d(])
    | (?:keep|drop) \ (?:the\ )? (?:high|low|best|worst|top|\d)
    | (?:re-?roll|plus|minus|times) \ ?\d
    | explod(?:e|ing) (?:$|\ (?:on\ )?\d)
    """,
    re.VERBOSE,
)
_HOLDS_NOTATION = re.compile(
    r"\b\d*d(?:\d|%|\{|f\b)|[-+*/<>=≤≥] *\(?\d|\b(?:adv|dis|(?:dis)?advantage)\b"
    r"|\b(?:k[hl]?|d[hl]|r[or]|x)\d+\b"
)


def plain(text: str) -> str:
    """The text in lower case, with look-alikes replaced by the notation that they stand for."""
    return text.lower() if text.isascii() and text.isprintable() else text.translate(_PLAIN)


def tidy(text: str) -> str:
    """Typed words on one line."""
    return " ".join(text.split())


def check_printable(text: str) -> None:
    if found := _UNPRINTABLE.search(text):
        code, place = ord(found[0]), found.start() + 1
        raise DiceError(f"Character {place} is the control character U+{code:04X}.")


def comment_from(text: str, at: int) -> str:
    """The comment that starts where the notation ended.

    Leftover text that looks like notation is refused, or a slip would change the roll unseen.
    """
    spelt = plain(text)
    if marked := _MARKED.match(spelt, at):
        return tidy(text[marked.end() :])
    gap = _GAP.match(spelt, at)
    start = gap.end() if gap else at
    words = _MENTION.sub("@", spelt[start:].partition("#")[0]).rstrip()
    if gap and not looks_like_notation(words):
        return tidy(text[start:])
    raise _leftover(text[start:].rstrip(), words, start, attached=not gap)


def has_marked_comment(text: str) -> bool:
    return "#" in text or " ! " in text


def looks_like_notation(words: str) -> bool:
    if words and unicodedata.category(words[0]) in ("Sm", "No", "Pd"):
        return True
    return bool(_OPENS_LIKE_NOTATION.match(words) or _HOLDS_NOTATION.search(words))


def _leftover(rest: str, words: str, start: int, attached: bool) -> DiceError:
    span = (start, start + len(rest))
    if words.startswith("!") and attached:
        return DiceError("Only dice explode. Put “!” straight after them.", (start, start + 1))
    if words == "!":
        cause = "A “!” by itself could explode the dice or start a comment."
        return DiceError(cause, (start - 1, span[1]), ["!"])
    if critical := re.match(r"cf[<>=]*[0-9]+", words):
        cause = "Roll20’s marks for a critical are not needed here."
        return DiceError(cause, (start, start + critical.end()), [""])
    if spelt_out := _SPELT_OUT.match(words):
        place, sign = (start, start + spelt_out.end()), _SPELT_SIGNS[spelt_out[1]]
        return DiceError(f"“{spelt_out[1]}” is written “{sign}”.", place, [sign])
    # A comment is offered only where no die or modifier would vanish into it.
    harmless = not _HOLDS_NOTATION.search(words) and (
        not looks_like_notation(words) or re.match(r"[0-9]+(?:st|nd|rd|th)\b", words)
    )
    comment = [f"{' ' * attached}# {rest}"] if harmless else []
    if re.match(r"[0-9(]|d[0-9%{]", words):
        fixes = [f"+{rest}", f"*{rest}"] if words[0] == "(" else [f"+{rest}"]
        fixes += [f"; {rest}"] if re.match(r"[0-9]*d[0-9%{]", words) else []
        return DiceError("An operator is missing before this.", span, [*fixes, *comment])
    if attached and not re.match("[a-z]", words):
        return DiceError("This is not dice notation.", (start, start + 1), [""])
    near = re.sub(r"^([kd])[a-z]?(?=[0-9])", r"\1h" if words[0] == "k" else r"\1l", words)
    if attached:
        cause = "This is not a modifier that fits here. A comment needs a space before it."
        return DiceError(cause, span, [near, *comment])
    cause = "This looks like notation but cannot be read. If it is a comment, put # before it."
    return DiceError(cause, span, [near, *_labelled(rest, words), *comment])


def _labelled(rest: str, words: str) -> list[str]:
    """Spellings in which the words before the next notation are a label."""
    found = re.search(r"\b\d*d[0-9%{]|(?:[+*/]|(?<= )-) *\(?[0-9d]", words)
    if not found or not found.start() or looks_like_notation(words[: found.start()]):
        return []
    label, tail = rest[: found.start()].strip(" ,"), rest[found.start() :]
    label = "" if label.lower() in ("and", "then", "&") else f"[{label}] "
    return [label + tail] if tail[0] in "+-*/" else [f"{label}+ {tail}", f"{label}; {tail}"]
