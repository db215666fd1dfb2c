import json
import traceback

import pytest

from rules import Match
from rules.errors import UnreadableMatch
from rules.game import Option
from tests.rules.engine.skirmish import after

pytestmark = pytest.mark.usefixtures("skirmish")


def edited(match, path, value):
    saved = part = json.loads(match.dump())
    *parents, last = path.split(".")
    for parent in parents:
        part = part[parent]
    part[last] = value
    return json.dumps(saved).encode()


@pytest.mark.parametrize("moves", [[], ["roll", "step"], ["attack"], ["stakes", "raise"]])
def test_a_match_can_be_saved_anywhere_and_plays_on_alike(moves):
    match = after(*moves, asking=True)
    loaded = Match.load(match.dump())
    assert loaded.dump() == match.dump()
    seat = match.waiting()[0]
    for move in match.moves(seat)[:2]:
        if seat in match.waiting():
            assert loaded.play(seat, move) == match.play(seat, move)


def test_a_dump_cut_short_anywhere_is_damaged():
    dump = after("step").dump()
    for length in range(len(dump)):
        with pytest.raises(UnreadableMatch, match="damaged"):
            Match.load(dump[:length])


@pytest.mark.parametrize(
    "dump", [b"\xff\xfe", b"null", b"[]", b'{"format":1}', b'{"a":' * 50_000], ids=len
)
def test_other_bytes_are_damaged(dump):
    with pytest.raises(UnreadableMatch, match="damaged"):
        Match.load(dump)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("players", 3),
        ("decisions", []),
        ("orders", [{}]),
        ("queues", []),
        ("rolls", -1),
        ("rules_version", 0),
        ("position", None),
        ("position.steps", []),
        ("position.steps", [{"step": "next-turn", "after": 0}]),
        ("position.steps", [{"step": "unknown"}]),
        ("undo.base", 7),
        ("undo.trail", []),
    ],
)
def test_parts_that_do_not_fit_together_are_damaged(path, value):
    with pytest.raises(UnreadableMatch, match="damaged"):
        Match.load(edited(after("step"), path, value))


def test_the_error_quotes_nothing_from_the_dump():
    dump = edited(after(), "position.steps", [{"step": "hidden-sword"}])
    with pytest.raises(UnreadableMatch) as refused:
        Match.load(dump)
    assert "hidden-sword" not in "".join(traceback.format_exception(refused.value))


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [("format", 2, "newer release"), ("rules_version", 2, "lacks"), ("game", "chess", "lacks")],
)
def test_a_newer_save_is_told_from_a_damaged_one(path, value, reason):
    with pytest.raises(UnreadableMatch, match=reason):
        Match.load(edited(after(), path, value))


def test_an_old_save_is_upgraded_a_version_at_a_time_and_only_once(skirmish):
    dump = after("step").dump()

    def upgrade(saved, version):
        saved["state"]["points"][0] = saved["state"]["points"][0] * 10 + version

    skirmish.version, skirmish.upgrade = 3, upgrade
    skirmish.options = {"fog": Option("Fog", {"on": "", "off": ""}, "off")}
    match = Match.load(Match.load(dump).dump())
    assert match.position.state.points == [112, 0]
    assert match.options == {"fog": "off"}
    assert not match.can_undo(0)


def test_an_old_save_that_cannot_be_upgraded_is_damaged(skirmish):
    dump = edited(after(), "position", {})
    skirmish.version, skirmish.upgrade = 2, lambda saved, version: saved["state"].clear()
    with pytest.raises(UnreadableMatch, match="damaged"):
        Match.load(dump)


def test_a_standing_order_that_the_game_has_dropped_gives_way_to_the_default():
    match = Match.load(edited(after(), "orders", [{"gone": "ask"}, {"defence": "sometimes"}]))
    assert match.view(0).orders == match.view(1).orders == {"defence": "never"}
    match.play(0, "attack")
    assert match.waiting() == (0,)
