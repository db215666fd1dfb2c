"""What the picture and the text board show."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops

from renderers import describe, render
from renderers.games.border_reivers import land
from renderers.scene import OVERVIEW
from rules import GAMES
from rules.games.border_reivers import island
from rules.games.border_reivers.state import CASTLE, TOWER, Army
from rules.picker import Pick, Picker
from tests.rules.games.border_reivers.staging import BLUE, play, state, table

MAPS = GAMES["border-reivers"].data.maps


def around(tile, match, tipward=0, reach=(55, 45), across=0, **picking):
    """The middle of a tile in the picture, or a part nearer its tip."""
    x, y = land.chart(MAPS["2"]).spot(tile, across, tipward)
    picture = Image.open(BytesIO(render(match.view(BLUE), **picking))).convert("L")
    return picture.crop((x - reach[0], y - reach[1], x + reach[0], y + reach[1]))


def differ(one, other):
    """By more than the choice of a palette could explain."""
    return ImageChops.difference(one, other).getextrema()[1] > 60


@pytest.mark.parametrize("layout", MAPS.values())
def test_tiles_share_a_side_in_the_picture_just_where_the_rules_join_them(layout):
    corners = {tile: set(land.chart(layout).corners(tile)) for tile in island.tiles(layout)}
    for tile, neighbours in island.neighbours(layout).items():
        touching = {other for other in corners if len(corners[tile] & corners[other]) == 2}
        assert touching == set(neighbours)


def test_each_thing_that_can_stand_on_a_tile_looks_different():
    held = ("1", "2", "town", "city", "city market", "city guildhouses")
    matches = [
        *(table(f"c2 city, c4 {what}", "c10 city") for what in held),
        *(table("c2 city", "c10 city", forts={"c4": fort}) for fort in (TOWER, CASTLE)),
        table("c2 city", "c10 city, c4 1"),
    ]
    crops = [around("c4", match) for match in matches]
    assert all(differ(one, other) for i, one in enumerate(crops) for other in crops[:i])


@pytest.mark.parametrize("tile", ["c3", "c4"])
def test_a_fight_in_a_city_leaves_the_cost_clear_and_both_counts_in_sight(tile):
    def besieged(attackers, defenders):
        match = table(f"c2 city, {tile} {attackers}", f"{tile} city market {defenders}")
        state(match).clans[BLUE].deeds.battles.append(tile)
        return match

    assert differ(around(tile, besieged(1, 1)), around(tile, besieged(8, 1)))
    assert differ(around(tile, besieged(1, 1)), around(tile, besieged(1, 8)))
    costs = [around(tile, besieged(n, n), tipward=0.37, reach=(14, 14)) for n in (0, 8)]
    assert not differ(*costs)


def test_a_marchs_goals_are_marked_and_no_other_tile():
    match = table("c2 city 1", "c10 city")
    page = Picker(match.view(BLUE)).page(Pick(("move",)))
    picking = {"picked": page.pick.words, "offered": page.next_words, "focus": OVERVIEW}
    assert differ(around("c4", match), around("c4", match, **picking))
    assert not differ(around("c6", match), around("c6", match, **picking))


def test_a_march_leaves_a_trail():
    marched = play(table("c2 city 1", "c10 city"), "move c2 c4 1")
    assert differ(around("c3", marched), around("c3", table("c2 city, c4 1", "c10 city")))


def test_the_text_board_has_holdings_terrain_and_forts_but_no_rivals_cards():
    match = table("c2 city market 2", "c10 town 1", hands=["", "spies"], forts={"d4": CASTLE})
    text = describe(match.view(BLUE))
    for line in ("c2: 2 armies and a city (Market)", "1 card", "b6^M3", "c5^F4", "d4 castle"):
        assert line in text
    assert "Spies" not in text


def test_the_cost_of_a_march_to_a_held_tile_leaves_the_armies_beside_it_in_sight():
    # The tip of b5 lies beside the armies in b4's town.
    match = table("c2 city, b4 town 2, a5 1", "c10 city, b5 1")
    shield = {"across": 0.21, "tipward": -0.11, "reach": (22, 18)}
    picking = around("b4", match, **shield, picked=("move", "a5"), offered=("b5",), focus=OVERVIEW)
    assert not differ(around("b4", match, **shield), picking)


def test_card_labels_on_both_sides_of_an_edge_do_not_hide_each_other():
    def labelled(above, below):
        match = table("c2 city", "c10 city, b4 town, c4 town")
        state(match).armies += [Army(BLUE, "b4", above), Army(BLUE, "c4", below)]
        return around("b4", match, reach=(90, 190))

    def rows_changed(*cards):
        change = ImageChops.difference(labelled("insurrection", "insurrection"), labelled(*cards))
        _, top, _, bottom = change.point(lambda level: level > 60).getbbox()
        return set(range(top, bottom))

    above = rows_changed("reiving-party", "insurrection")
    assert not above & rows_changed("insurrection", "reiving-party")
