"""An option that the lobby starts from another value than programs do."""

from dataclasses import replace

import pytest

from rules import GAMES, Match


@pytest.fixture(autouse=True)
def _advanced_is_preselected(monkeypatch):
    options = GAMES["armadora"].options
    monkeypatch.setitem(options, "rules", replace(options["rules"], preselected="advanced"))


def test_a_program_still_gets_the_default():
    assert Match.start("armadora", 2, seed=b"").options["rules"] == "basic"


async def test_the_lobby_starts_what_it_preselects(server):
    await server.start("armadora", 2)
    assert (await server.loaded()).match.options["rules"] == "advanced"
    assert "Rules: advanced" in server.posts()[0].text


async def test_the_opener_can_choose_the_default_instead(server):
    await server.start("armadora", 2, "Rules: basic")
    assert (await server.loaded()).match.options["rules"] == "basic"
