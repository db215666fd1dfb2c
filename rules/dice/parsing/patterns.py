"""The patterns by which the scanner knows each piece of notation."""

import re

from rules.dice.parsing.modifiers import COMPARISON, MODIFIER

NAME = r"[^\W\d]\w*"
EDGE = r"(?:with +)?(?P<edge>(?:dis)?advantage|disadv|adv|dis)\b"
# `w` is the German spelling.
DIE = r"(?:d|w(?=[0-9]))(?P<sides>[0-9]+|%|f(?:ate|udge)?|\{[^{}]*\})"
AFTER_A_COUNT = re.compile(DIE)
REPEAT = re.compile(r" *([0-9]+)(?: *x *(?=[0-9(+-]|d[0-9%f{])| *x +| +(?=\w))")
OPERAND = re.compile(
    rf"""\ *(?P<all>
      (?P<dice>(?P<count>[0-9]*) {DIE})
    | (?P<number>(?:[0-9]*\.)?[0-9]+) (?![0-9]*d)
    | (?P<open>(?:floor|ceil|max|min)?\ *\( | \{{) | (?P<sign>[-+]) | (?P<word>[0-9]*\w+)
    )""",
    re.VERBOSE,
)
FOLLOWER = re.compile(
    rf" *(?P<all>(?P<add>[-+])|(?P<multiply>//|[*/])|(?P<close>[)}}])|(?P<comma>,)"
    r"|(?P<label>\[[^\[\]]*\])"
    rf"|(?P<compare>{COMPARISON})(?![@#:]|a:)|{EDGE})"
)
LEADING_EDGE = re.compile(rf" *{EDGE}")
SET = re.compile(rf"(?P<count>[0-9]*) *(?P<d>d ?)?(?P<name>{NAME})")
# A word made only of modifiers. The bound keeps a run such as rrrr… from backtracking for ever.
SPACED = re.compile(
    rf" +(?=(?:{MODIFIER.pattern}){{1,12}}(?![\w'’]))(?![a-z!](?: |$)|![a-z]|[a-z]-)"
)
COUNT = re.compile(rf" *(?P<sign>{COMPARISON}) *(?P<number>-?[0-9]+)(?![0-9]|\.[0-9]|d[0-9%f{{])")
FACE = re.compile(r" *(?:cs)?==? *")
ARITHMETIC = re.compile(r" *[-+*/]")
FAILURES = re.compile(r" *f[0-9<>=≤≥]")
OPERATOR_AHEAD = re.compile(r"(?: +-| *[+*/]) *(?:[0-9(]|d[0-9%{])")
TIMES_DICE = re.compile(r"x[0-9]+d[0-9]")
