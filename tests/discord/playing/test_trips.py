"""The count of trips against real clicks, and the panel's shortcuts."""

import pytest

from bot.commands.request import Request
from rules import GAMES, Match
from rules.computer import choose
from rules.picker import Pick
from rules.picker.trips import goes, shortest_way
from rules.record import Input
from tests.playing import play_all
from tests.rules.games.battlelore.staging import battle, duel
from tests.rules.games.border_reivers.staging import table

REFEREED = [key for key, game in GAMES.items() if game.refereed]


@pytest.fixture
def requests(monkeypatch):
    """Every interaction that reaches the bot."""
    seen, init = [], Request.__init__
    monkeypatch.setattr(Request, "__init__", lambda *args: (seen.append(args[1]), init(*args))[1])
    return seen


async def match_of(server):
    return (await server.loaded()).match


async def staged(server, match):
    """Its people by seat, at a table where this match is being played."""
    seated = await server.start(match.game.key)
    async with server.bot.manager.change((await server.loaded()).table.id) as change:
        match.last = None
        change.set_match(match)
    return seated


def next_go(match):
    """The computer's next go, and the match after it."""
    after, inputs, seat = Match.load(match.dump()), [], match.waiting()[0]
    while seat in after.waiting():
        inputs.append(Input("move", seat, choose(after.view(seat), seconds=0)))
        after.play(seat, inputs[-1].move)
    (go,) = goes(Match.load(match.dump()), inputs)
    return go, after


async def make_trip(server, person, panel, trip):
    """Use the control on the screen that the trip names."""
    if trip.control == "menu":
        menus = (part for part in panel.parts if part.get("custom_id", "").startswith("m:menu"))
        menu = next(m for m in menus if {o["value"] for o in m["options"]} >= set(trip.keys))
        assert len(trip.keys) <= menu["max_values"]
        return await server.select(person, panel, menu["custom_id"], *trip.keys)
    start = {"pick": "m:pick:", "confirm": "m:confirm:", "back": "panel:"}[trip.control]
    ids = {label: each for label, each in panel.buttons.items() if each.startswith(start)}
    label = next(label for label, each in ids.items() if each.split(":")[-2] == trip.keys[0])
    return await server.press(person, label, panel)


@pytest.mark.parametrize("key", REFEREED)
async def test_the_counted_trips_are_the_clicks_that_play_a_go(server, requests, key):
    match = Match.start(key, 2, seed=b"trips")
    for _ in range(8):
        match = next_go(match)[1]
    seated = await staged(server, match)
    for _ in range(3):
        go, after = next_go(await match_of(server))
        person, (_, *trips) = seated[go[0][1].seat], shortest_way(go)
        requests.clear()
        panel = await server.tap(person)
        for trip in trips:
            await make_trip(server, person, panel, trip)
        assert len(requests) == 1 + len(trips)
        assert (await match_of(server)).view(None) == after.view(None)


async def test_a_form_counts_at_both_ends(server, requests):
    first, _ = await server.start("freeform")
    (go,) = goes(Match.load((await match_of(server)).dump()), [Input("move", 0, "end-turn", "Hi")])
    requests.clear()
    await server.fill_in(first, "Note (optional)…", await server.tap(first, "End turn"), "Hi")
    assert [trip.control for trip in shortest_way(go)] == ["play", "pick", "open-form", "send-form"]
    assert len(requests) == 4


async def test_units_picked_in_one_menu_are_moved_in_any_order(server):
    army = "guards d7, guards e7, guards f7, guards g7, guards h7, guards e8"
    first, _ = await staged(server, play_all(battle(army, "vipers a1"), "card battlelore"))
    panel = await server.tap(first)
    (menu, d7), (_, e7), (_, f7) = (panel.choices[f"{at} Guards"] for at in ("D7", "E7", "F7"))
    await server.select(first, panel, menu, d7, e7, f7)
    await server.restart()
    await server.tap(first, "F7 Guards → F6", "D6", "Order in place", on=panel)
    state = (await match_of(server)).position.state
    assert len(state.turn.orders) == 3
    assert {"d6", "e7", "f6"} <= set(state.units)


async def test_a_double_tap_on_a_run_of_moves_plays_it_once(server):
    match = play_all(battle("guards e5", "lord f5"), "single patrol-left")
    first, _ = await staged(server, match)
    panel, before = await server.tap(first), (await match_of(server)).inputs
    (label,) = (label for label in panel.buttons if "Hold E5 Guards + E5 attacks F5" in label)
    await server.at_once((first, label, panel), (first, label, panel))
    assert (await match_of(server)).inputs == before + 2


@pytest.mark.parametrize(
    ("setting", "labels"),
    [
        ("always", ["Palisade", "c4-d4", "End turn", "Confirm"]),
        ("menus", ["Palisade", "c4-d4", "End turn"]),
        ("menus", ["Palisade", "c4-d4", "Palisade c3-d3", "Confirm"]),
        ("warnings", ["Palisade", "c4-d4", "Palisade c3-d3"]),
        ("warnings", ["Pass for good", "Confirm"]),
    ],
)
async def test_each_person_chooses_how_much_to_confirm(server, setting, labels):
    first, _ = await server.start()
    await server.slash(first, "settings", confirm=setting)
    panel = await server.tap(first, *labels[:-1])
    assert (await match_of(server)).waiting() == (0,)
    await server.press(first, labels[-1], panel)
    assert (await match_of(server)).waiting() == (1,)


async def test_the_first_releases_buttons_lead_to_the_same_moves(server):
    first, _ = await server.start()
    panel = await server.tap(first)
    place = ":".join(panel.buttons["Palisade"].split(":")[2:-2])

    async def click(action, *words, group=""):
        panel._stored.components[-1]["components"][0]["custom_id"] = old = (
            f"m:{action}:{place}:{Pick(words).key}{group}:"
        )
        await first.click(panel.handle, custom_id=old)

    await click("pick", "palisade", group="3")
    assert "c4-d4" in panel.labels
    assert "a1-a2" not in panel.labels
    await click("pick", "warrior", "3")
    assert "c4" in panel.labels
    await click("pick", "warrior", "3", "c4")
    assert "strength 3 on c4" in panel.text
    await click("confirm", "warrior", "3", "c4")
    assert (await match_of(server)).position.state.warriors["c4"].value == 3


@pytest.mark.real_pictures
async def test_a_closer_look_lasts_until_the_next_click(server):
    first, _ = await staged(server, play_all(battle("guards e5", "lord l1"), "single patrol-left"))
    panel = await server.tap(first, "End moves", "Undo")
    usual = await panel.files()
    closer = next(label for label, (menu, _) in reversed(panel.choices.items()) if "focus" in menu)
    assert await (await server.press(first, closer, panel)).files() != usual
    await server.tap(first, "End moves", "Undo", on=panel)
    assert await panel.files() == usual


async def test_no_final_move_is_played_over_a_closer_look(server):
    first, _ = await staged(server, duel("guards e5", "lord f5"))
    panel = await server.tap(first)
    attack = next(label for label in panel.buttons if label.startswith("E5 attacks"))
    assert panel.buttons[attack].startswith("m:confirm")
    await server.tap(first, "Overview", attack, on=panel)
    assert panel.labels == ["Confirm", "Back"]


async def test_a_picture_that_has_not_changed_is_not_sent_again(server):
    await server.start()
    panel = await server.tap(server.dune)
    (before,) = panel.handle.attachments
    await server.press(server.dune, "Refresh", panel)
    assert [each.id for each in panel.handle.attachments] == [before.id]


async def test_a_picture_that_cannot_be_kept_is_sent_again(server):
    await server.start()
    panel = await server.tap(server.dune)
    (before,) = panel.handle.attachments
    server.env.inject_error("PATCH", "/webhooks/*", status=400, code=50035, times=1)
    await server.press(server.dune, "Refresh", panel)
    (after,) = panel.handle.attachments
    assert (after.filename, after.id != before.id) == (before.filename, True)


async def test_an_only_move_is_named_by_its_button_alone(server):
    first, _ = await staged(server, table("c2 city", "c10 city 1"))
    panel = await server.tap(first)
    assert ("End turn" in panel.labels, "End turn" in panel.text) == (True, False)
