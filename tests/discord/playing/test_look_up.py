"""`/rules card:`, and the pictures and words that stand beside a board."""

import pytest


@pytest.mark.parametrize(
    ("game", "typed", "heading"),
    [
        ("51st-state", "Spoils", "Spoils"),
        ("51st-state", "categories", "Category"),
        ("armadora", "palisades", "Palisade"),
        ("battlelore", "cleave", "Cleave"),
        ("border-reivers", "stakes", "Stake"),
        ("north-river", "area", "Area"),
    ],
)
async def test_the_games_own_words_are_defined(server, game, typed, heading):
    entry = await server.slash(server.amber, "rules", game=game, card=typed)
    assert f"### {heading}\n" in entry.text
    assert "guess" not in entry.text
    assert entry.alt_text is None


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        ("51st-state", "petes district"),
        ("armadora", "elf"),
        ("battlelore", "roc warrior"),
        ("border-reivers", "ambush"),
        ("north-river", "pickled eggs"),
    ],
)
async def test_a_card_comes_with_its_picture(server, game, typed):
    entry = await server.slash(server.amber, "rules", game=game, card=typed)
    assert entry.alt_text.lower().replace("'", "").startswith(typed)
    assert "guess" not in entry.text


async def test_a_guess_is_called_a_guess(server):
    entry = await server.slash(server.amber, "rules", game="51st-state", card="oil trdr")
    assert entry.text.startswith("I know nothing called “oil trdr”. My best guess:")
    assert "### Oil Trader" in entry.text


async def test_a_hand_has_a_picture_of_its_own_or_else_every_use_in_words(server):
    first, _ = await server.start("51st-state")
    assert len(await (await server.slash(first, "board")).files()) == 2
    assert len(await (await server.slash(server.dune, "board")).files()) == 1
    assert " · Agreement " in (await server.slash(first, "board", style="text")).text


async def test_partners_are_named_under_the_board(server):
    seated = await server.start("armadora", 4)
    names = (await server.loaded()).names
    teams = f"Teams: {names[0]} and {names[2]} against {names[1]} and {names[3]}"
    assert teams in (await server.slash(seated[0], "board")).text
