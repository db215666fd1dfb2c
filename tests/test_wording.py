"""Tables and clocks state facts, and `bot.messages` words every one of them."""

import ast
import re
from pathlib import Path

import pytest

import bot
from bot.commands import import_all
from bot.messages.wording import REASONS, notice_card, refusal_text
from bot.store.outbox import Notice, any_post
from bot.tables.errors import Reason, Refused

MARKDOWN = re.compile(r"\*\*|`|<[@#]|<t:|^-?#+ |\]\(", re.MULTILINE)
BUTTON_ID = re.compile(r"[a-z][a-z-]*:(\S|$)")
WRITERS = {"plain", "mention", "moment", "fixed_width", "for_code", "TextNotice"}


def presentation_in(source):
    """The lines that write markdown or a button id, or give a refusal in words."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        match node:
            case ast.Constant(str(text)) if node not in docstrings:
                if MARKDOWN.search(text) or BUTTON_ID.match(text):
                    yield node.lineno
            case ast.Name(name) | ast.Attribute(attr=name) if name in WRITERS:
                yield node.lineno
            case ast.Call(ast.Name("Refused"), [ast.Constant() | ast.JoinedStr()]):
                yield node.lineno


@pytest.mark.parametrize("package", ["tables", "clocks"])
def test_no_markdown_button_id_or_worded_refusal_is_written_in(package):
    files = list((Path(bot.__file__).parent / package).rglob("*.py"))
    assert files
    found = [f"{f.name}:{line}" for f in files for line in presentation_in(f.read_text("utf-8"))]
    assert found == []


@pytest.mark.parametrize(
    "source",
    ['x = f"**{name}**"', 'x = f"play:{table}"', "x = mention(1)", 'raise Refused("No.")'],
)
def test_that_check_sees(source):
    assert set(presentation_in(source)) == {1}


def test_every_fact_has_its_words():
    import_all()
    any_post()
    assert {reason for kind in Reason.__subclasses__() for reason in kind} == set(REASONS)
    assert set(Notice.__subclasses__()) <= set(notice_card.registry)
    with_facts = {kind for kind in Refused.__subclasses__() if kind.__annotations__}
    assert with_facts <= set(refusal_text.registry)
