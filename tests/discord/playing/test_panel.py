"""The panel's parts that Armadöra does not use, and every game by buttons alone."""

import random

import pytest

from bot.messages.card import Card
from bot.messages.playing.picker import Spot, add_picker
from rules import GAMES
from rules.computer import choose
from rules.game import ASK
from rules.picker import Offer, Page, Pick, Section


def move_controls(panel):
    ids = panel.buttons | {label: menu for label, (menu, _) in panel.choices.items()}
    return [label for label, custom_id in ids.items() if custom_id.startswith("m:")]


@pytest.mark.parametrize("key", GAMES)
async def test_every_game_is_played_by_buttons(server, key):
    seated, rng = await server.start(key), random.Random(key)
    panels = {}
    for _ in range(40):
        match = (await server.loaded()).match
        if match.outcome():
            break
        person = seated[match.waiting()[0]]
        if person.id not in panels or not move_controls(panels[person.id]):
            panels[person.id] = await server.tap(person)
        await server.press(person, rng.choice(move_controls(panels[person.id])), panels[person.id])
    assert match.inputs > 1


async def test_a_note_is_asked_for_in_a_form_and_stays_text(server):
    first, second = await server.start("freeform")
    panel = await server.tap(first, "End turn")
    await server.restart()
    await server.fill_in(first, "Note (optional)…", panel, "@everyone **run**\n⟦1⟧ resigns.")
    post = server.posts()[-1]
    assert "ends the turn:\n> @\u200beveryone **run**\n> \\[1\\] resigns." in post.text
    assert "**birch** resigns" not in post.text
    assert post.pinged == {second.id}


async def test_text_for_a_turn_that_has_passed_is_handed_back(server):
    first, _ = await server.start("freeform")
    panel = await server.tap(first, "End turn")
    shown = await first.click(panel.handle, label="Note (optional)…")
    await server.move(first, "end-turn")
    assert "a long speech" in (await server.submit(first, shown, "a long speech")).text


async def test_sealed_orders_are_revealed_together(server):
    first, second = await server.start("freeform", 2, "Turns: at-once")
    seconds_panel = await server.tap(second, "Seal orders")
    await server.move(first, "seal fleet to the north")
    assert "north" not in (await server.slash(second, "log")).text
    await server.press(second, "Confirm with nothing written", seconds_panel)
    assert "fleet to the north" in server.posts()[-1].text
    assert server.posts()[-1].pinged == {first.id}


async def test_a_player_who_is_not_awaited_can_keep_score(server):
    _, second = await server.start("freeform")
    panel = await server.tap(second, "More")
    assert not move_controls(panel)
    await server.move(second, "score 2 -5")
    loaded = await server.loaded()
    assert list(loaded.game.scores(loaded.match.position)) == [0, -5]


async def test_a_game_master_adds_a_player_in_mid_game(server):
    master, player = await server.start("freeform", 2, "Game master: on")
    assert (
        "Only the game master" in (await server.slash(player, "game add", player=server.dune)).text
    )
    await server.slash(master, "game add", player=server.dune)
    await server.press(server.dune, "Accept")
    assert (await server.loaded()).names == ["amber", "birch", "dune"]
    assert "More" in (await server.tap(server.dune)).labels


async def test_standing_orders_are_set_in_private_and_kept(server):
    first, _ = await server.start("border-reivers")
    posts = len(server.posts())
    orders = await server.tap(first, "Standing orders")
    key = orders.choices["Ask me each time"][0].split(":")[-1]
    await server.press(first, "Ask me each time", orders)
    await server.restart()
    match = (await server.loaded()).match
    assert (match.view(0).orders[key], match.view(1).orders[key] == ASK) == (ASK, False)
    assert len(server.posts()) == posts


async def test_a_queue_is_built_in_the_panel_and_played_without_a_hand_over(server):
    seated = await server.start("51st-state")
    while "pass" not in (match := (await server.loaded()).match).moves(match.waiting()[0]):
        await server.move(seated[match.waiting()[0]], choose(match.view(match.waiting()[0]), 0))
    (up,) = match.waiting()
    waiter = seated[1 - up]
    panel = await server.tap(waiter, "Queue moves")
    assert not move_controls(panel)
    await server.tap(waiter, "Pass", "Add to queue", on=panel)
    assert "Your queue: `pass`" in panel.text
    assert "queue" not in (await server.tap(seated[up])).text

    too_late = await server.slash(waiter, "move", move="pass", queue=True)
    assert "Nothing can follow a pass" in too_late.text

    await server.move(seated[up], "pass")
    assert "Your queue played" in (await server.slash(waiter, "log")).text


@pytest.mark.real_pictures
async def test_the_panel_looks_closer(server):
    first, _ = await server.start("51st-state")
    panel = await server.tap(first)
    overview = await panel.files()
    assert await (await server.press(first, "Overview", panel)).files() != overview


async def test_finishing_a_turn_offers_the_next_game_that_waits(server):
    other = server.guild.create_text_channel("other")
    await server.start("freeform", channel=other)
    first, _ = await server.start("freeform")
    panel = await server.move(first, "end-turn")
    await server.tap(first, "Next: Any other game", "End turn", "Confirm", on=panel)
    assert (await server.loaded(other)).match.waiting() == (1,)


async def test_secret_inputs_do_not_crowd_out_what_others_read(server):
    await server.start("border-reivers")
    before = (await server.tap(server.dune)).text, (await server.slash(server.dune, "log")).text
    async with server.bot.manager.change((await server.loaded()).table.id) as change:
        for _ in range(60):
            change.match.set_order(0, "retreat", ASK)
    after = (await server.tap(server.dune)).text, (await server.slash(server.dune, "log")).text
    assert after == before


def offering(*details, filled_in=(), menu=""):
    """The first page of a move, with an offer for each detail."""
    offers = tuple(Offer(f"Card {n}", text, Pick((str(n),))) for n, text in enumerate(details))
    page = Page(Pick(filled_in), filled_in, "", (Section(offers, menu),), (), None, None)
    card = Card()
    add_picker(card, [], None, page, Spot(1))
    return list(card.view().walk_children())


def test_a_long_explanation_is_whole_beside_buttons_and_cut_only_in_a_menu():
    detail = "word " * 30 + "end"
    assert any(detail in getattr(part, "content", "") for part in offering(detail, "short"))
    (menu,) = (part for part in offering(*[detail] * 6, menu="Which?") if hasattr(part, "options"))
    assert all(90 < len(option.description) <= 100 for option in menu.options)


def test_a_word_that_was_filled_in_does_not_stand_alone_above_the_buttons():
    parts = offering("", "", filled_in=("Discard",))
    assert [part.content for part in parts if hasattr(part, "content")] == []
