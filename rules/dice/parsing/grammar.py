"""The grammar, which turns the scanner's tokens into a tree."""

from collections.abc import Sequence

from lark import Lark, Token, UnexpectedToken
from msgspec.structs import replace

from rules.dice import limits
from rules.dice.bounds import bounds, size
from rules.dice.errors import DiceError, Span
from rules.dice.parsing.modifiers import build_pool, group_keeps
from rules.dice.tree import (
    Constant,
    Group,
    Keep,
    Node,
    Operation,
    Pool,
    RolledCount,
    Selection,
    SystemRoll,
)

_GRAMMAR = """
?test:    sum     | sum COMPARE sum          -> test
?sum:     product | sum ADD product          -> add
?product: atom    | product MULTIPLY atom    -> multiply
        | signed  | product MULTIPLY signed  -> multiply
signed:   ADD atom
?atom:    DICE (MODIFIER | LABEL)*           -> pool
        | NUMBER LABEL*                      -> constant
        | SYSTEM LABEL*                      -> system
        | OPEN test (COMMA test)* CLOSE (MODIFIER | LABEL)*  -> group

%declare DICE MODIFIER NUMBER SYSTEM LABEL OPEN COMMA CLOSE ADD MULTIPLY COMPARE
"""


def _span(token: Token) -> Span:
    return token.start_pos or 0, token.end_pos or 0


def _label(tokens: Sequence[Token]) -> str:
    return ", ".join([token.value for token in tokens if token.type == "LABEL"]) if tokens else ""


def _check_size(number: float, token: Token) -> None:
    if number > limits.MAGNITUDE:
        raise DiceError(f"The limit for a number is {limits.MAGNITUDE:,}.", _span(token))


class _Builder:
    """A method for each rule, called with the rule's children."""

    def pool(self, children: list[Token]) -> Node:
        dice, *rest = children
        marks = [token.value for token in rest if token.type == "MODIFIER"]
        pool = build_pool(dice.value, _span(dice), marks)
        if dice.value.rolled_count:
            count, most = dice.value.rolled_count
            return RolledCount(count, replace(pool, count=most), _label(rest))
        return pool if len(marks) == len(rest) else replace(pool, label=_label(rest))

    def constant(self, children: list[Token]) -> Node:
        number, *labels = children
        _check_size(max(number.value, number.value.denominator), number)
        return Constant(number.value, _label(labels))

    def system(self, children: list[Token]) -> Node:
        system: SystemRoll = children[0].value
        return replace(system, label=_label(children[1:]))

    def group(self, children: tuple[Token, *tuple[Node | Token, ...]]) -> Node:
        opening = children[0]
        members = tuple(each for each in children if not isinstance(each, Token))
        rest = [each for each in children if isinstance(each, Token)]
        if opening.value in ("max", "min"):
            if len(members) < 2:
                cause = f"“{opening.value}” chooses between rolls, with commas between them."
                raise DiceError(cause, _span(opening))
            return Selection(members, (Keep(True, opening.value == "max", 1),), _label(rest))
        if opening.value == "{":
            marks = [token.value for token in rest if token.type == "MODIFIER"]
            return Selection(members, group_keeps(len(members), marks), _label(rest))
        return Group(opening.value, members[0], _label(rest))

    def signed(self, children: tuple[Token, Node]) -> Node:
        sign, inner = children
        return Group("-", inner) if sign.value == "-" else inner

    def add(self, children: tuple[Node, Token, Node]) -> Node:
        left, sign, right = children
        return Operation(sign.value, left, right)

    def multiply(self, children: tuple[Node, Token, Node]) -> Node:
        left, sign, right = children
        if sign.value != "*":
            low, high = bounds(right)
            if low == high == 0:
                raise DiceError("This divides by zero.", _span(sign))
            if low <= 0 <= high:
                cause = "This could divide by zero. Keep the divisor above zero, or below it."
                raise DiceError(cause, _span(sign))
        product = Operation(sign.value, left, right)
        _check_size(size(product), sign)
        return product

    def test(self, children: tuple[Node, Token, Node]) -> Node:
        left, sign, right = children
        test = Operation(sign.value, left, right)
        if isinstance(left, Pool) and not left.tallied:
            low, high = bounds(test)
            if high == 0:
                raise DiceError("This test of the total can never pass.", _span(sign))
            if low == 1 and left.modifiers and left.success is None:
                cause = "This tests the total, and always passes. “cs” counts dice one by one."
                raise DiceError(cause, _span(sign), [f"cs{sign.value}"])
        return test


_PARSER = Lark(_GRAMMAR, start="test", parser="lalr", transformer=_Builder())
_END = Token("$END", "")


def build_tree(tokens: Sequence[Token]) -> Node:
    parser = _PARSER.parse_interactive().parser_state
    opened: list[Token] = []
    try:
        for token in tokens:
            if token.type == "OPEN":
                opened.append(token)
                if len(opened) > limits.BRACKETS:
                    cause = f"The limit is {limits.BRACKETS} levels of brackets."
                    raise DiceError(cause, _span(token))
            parser.feed_token(token)
            if token.type == "CLOSE":
                opened.pop()
    except UnexpectedToken:
        raise DiceError(_OUT_OF_PLACE[token.type], _span(token), [""]) from None
    if opened:
        raise DiceError("This bracket is never closed.", _span(opened[-1]), [""])
    tree: Node = parser.feed_token(_END, is_end=True)
    return tree


# The scanner alternates operands and operators, so only these can be out of place.
_OUT_OF_PLACE = {
    "COMMA": "A comma belongs between the rolls of a group.",
    "CLOSE": "This bracket was never opened.",
    "COMPARE": "A roll can test its total only once.",
    "ADD": "There are too many signs in a row.",
}
