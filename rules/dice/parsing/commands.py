"""A whole command: what other tools put around a roll, and the `;` between several rolls.

Text is blanked and never cut, so that a place in an error is a place in what was typed.
"""

import re
from collections.abc import Callable, Container

from rules.dice.parsing.spelling import has_marked_comment, plain

_PREFIX = re.compile(
    r"(?: *(?:[/!.?$]\w{0,6}roll|[/!.?$][gbs]?r|(?P<bare>roll))(?: +dice:| +)|[ `]+)+"
)
_INLINE = re.compile(r"\[\[([^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*)\]\]")
_OPERATOR = re.compile(r" *[-+*/]")
_BRACKETED_OR_SEMICOLON = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|(;)")


def unwrapped(text: str, saved: Container[str]) -> str:
    """Without another bot's command, code marks, or Roll20's double brackets."""
    if text[:1].isdigit() and "[[" not in text:
        return text
    notation, mark, comment = text.partition("#")
    if notation.lstrip().startswith("`"):
        notation, comment = notation.replace("`", " "), comment.rstrip().rstrip("`")
    if "[[" in notation:
        notation = _INLINE.sub(_inline, notation)
    return _without_prefix(notation, saved) + mark + comment


def _without_prefix(text: str, saved: Container[str]) -> str:
    found = _PREFIX.match(plain(text))
    if not found or (found["bare"] and "roll" in saved):
        return text
    return " " * found.end() + text[found.end() :]


def _inline(found: re.Match[str]) -> str:
    text, inside = found.string, _without_prefix(found[1], ())
    in_a_sum = _OPERATOR.match(text, found.end()) or text[: found.start()].rstrip().endswith(
        tuple("+-*/")
    )
    return f" ({inside}) " if in_a_sum else f"  {inside}  "


def rolls_in(text: str, starts_a_roll: Callable[[str], bool]) -> list[str]:
    """Each roll, with blanks for all before it. A `;` that no roll follows is part of a comment."""
    cuts = [found.start() for found in _BRACKETED_OR_SEMICOLON.finditer(plain(text)) if found[1]]
    rolls = [text[: cuts[0]] if cuts else text]
    for cut, end in zip(cuts, [*cuts[1:], len(text)], strict=False):
        piece = " " * (cut + 1) + text[cut + 1 : end]
        # After `#` all is a comment, unless the next roll has a marked comment of its own.
        commented = has_marked_comment(rolls[-1]) and not has_marked_comment(piece)
        if not commented and starts_a_roll(piece):
            rolls.append(piece)
        else:
            rolls[-1] += text[cut:end]
    return rolls
