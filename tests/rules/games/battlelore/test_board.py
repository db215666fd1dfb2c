"""Hexes, movement, terrain and line of sight."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.games.battlelore.board import movement
from rules.games.battlelore.board.hexes import (
    DISTANCE,
    NEIGHBOURS,
    POINTS,
    beyond,
    lines,
    on_side,
    sections,
)
from rules.games.battlelore.combat import attacks
from tests.rules.games.battlelore.staging import (
    DAQAN,
    UTHUK,
    battle,
    do,
    duel,
    ends,
    refused,
    state,
    unit,
)

HEXES = st.sampled_from(list(POINTS))
PAIRS = st.lists(HEXES, min_size=2, max_size=2, unique=True)
quick = settings(max_examples=80, derandomize=True, deadline=None, database=None)


def reachable(daqan, uthuk="vipers a1", turn=DAQAN, **rest):
    match = do(battle(daqan, uthuk, turn=turn, **rest), "single patrol-left")
    return ends(match, f"move {(daqan, uthuk)[turn].split(',')[0].split()[1]}")


def test_the_board_has_nine_rows_of_twelve_and_eleven():
    assert len(POINTS) == 104
    assert set(NEIGHBOURS["e5"]) == {"d4", "e4", "d5", "f5", "d6", "e6"}
    assert set(NEIGHBOURS["k2"]) == {"k1", "l1", "j2", "k3", "l3"}


def test_left_and_right_are_the_players_own_and_a_dividing_hex_is_in_both():
    assert (sections("d5", DAQAN), sections("d5", UTHUK)) == (("left",), ("right",))
    assert sections("e5", DAQAN) == sections("h5", UTHUK) == ("centre",)
    assert sections("d4", DAQAN) == sections("h4", UTHUK) == ("left", "centre")


def test_row_five_is_on_both_sides():
    assert [on_side(f"a{row}", DAQAN) for row in (4, 5, 6)] == [False, True, True]
    assert [on_side(f"a{row}", UTHUK) for row in (4, 5, 6)] == [True, True, False]


def test_a_unit_moves_up_to_its_move_value():
    assert reachable("guards e5") == {p for p in POINTS if 0 < DISTANCE["e5"][p] <= 2}


@pytest.mark.parametrize("sides", [("guards e5, archers f5",), ("guards e5", "vipers f5")])
def test_no_unit_can_be_entered_or_crossed(sides):
    found = reachable(*sides)
    assert not {"f5", "g5"} & found
    assert "f4" in found


@pytest.mark.parametrize("terrain", ["forest", "building", "ford", "cave", "tent"])
def test_terrain_that_stops_a_move(terrain):
    assert reachable("guards e5", **{terrain: "f5"}) & {"f5", "g5"} == {"f5"}


@pytest.mark.parametrize("terrain", ["hill", "bridge"])
def test_terrain_that_is_crossed_freely(terrain):
    assert {"f5", "g5"} <= reachable("guards e5", **{terrain: "f5"})


def test_a_unit_that_stopped_in_a_cave_may_still_attack_and_advance_out_of_it():
    match = do(battle("riders d5", "vipers f5", cave="e5"), "single patrol-left", "move d5 e5")
    assert unit(do(match, "attack e5 f5", "advance", roll="MH"), "f5").seat == DAQAN


def test_water_cannot_be_entered():
    assert not {"f5", "g5"} & reachable("guards e5", water="f5")


def test_a_flyer_crosses_units_and_terrain_but_lands_on_an_empty_hex():
    found = reachable("razorwings e5", "vipers f5", cave="g5", water="d5")
    assert {"g5", "h5", "d5", "b5"} <= found
    assert "f5" not in found


@pytest.mark.parametrize("terrain", ["building", "tent"])
def test_a_massive_unit_keeps_out_of_buildings(terrain):
    assert "f5" not in reachable("guards a9", "lord e5", UTHUK, **{terrain: "f5"})


def test_closing_step_goes_one_further_only_to_reach_an_enemy():
    assert reachable("guards h5", "obscenes e5", UTHUK) == {*NEIGHBOURS["e5"], "g5"}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("move e5 h5", "moves 2 hexes, and H5 is 3 away"),
        ("move e5 f5", "cannot enter the water"),
        ("move e5 g5", "blocked"),
        ("move e5 d5", "occupied"),
        ("move e5 l4", "Even rows end at K"),
        ("move d5 c5", "no unit on D5"),
        ("attack e5 d5", "before any attack"),
    ],
)
def test_a_wrong_move_is_explained(move, reason):
    refused(do(battle("guards e5", "vipers d5", water="f5"), "single patrol-left"), move, reason)


def test_archers_shoot_up_to_their_range_even_beside_an_enemy():
    match = duel("archers e5", "vipers d5, vipers i5, vipers h1")
    assert ends(match, "attack e5") == {"d5", "i5"}
    refused(match, "attack e5 h1", "range of 4")


@pytest.mark.parametrize(
    ("terrain", "blocks"),
    [
        *((terrain, True) for terrain in ("forest", "hill", "building", "tent", "cave")),
        *((terrain, False) for terrain in ("water", "ford", "bridge")),
    ],
)
def test_terrain_in_between(terrain, blocks):
    assert bool(ends(duel("archers e5", "vipers g5", **{terrain: "f5"}), "attack")) != blocks


def test_the_end_hexes_never_block():
    assert ends(duel("archers e5", "vipers g5", forest="e5 g5"), "attack") == {"g5"}


def test_a_hill_sees_past_units_but_not_past_terrain_and_only_outwards():
    sides = "archers e5, guards f5", "vipers g5, vipers c5"
    refused(duel(*sides), "attack e5 g5", "line of sight")
    assert ends(duel(*sides, hill="e5", forest="d5"), "attack") == {"g5"}
    assert "g5" not in ends(duel(*sides, hill="g5"), "attack")


def test_a_line_along_an_edge_is_blocked_only_from_both_sides():
    assert ends(duel("archers e5", "vipers e3", forest="d4"), "attack") == {"e3"}
    assert ends(duel("archers e5", "vipers e3", forest="e4"), "attack") == {"e3"}
    assert not ends(duel("archers e5", "vipers e3", forest="d4 e4"), "attack")


@pytest.mark.parametrize("occupant", ["vipers", "razorwings"])
def test_a_unit_in_a_cave_is_attacked_only_from_next_to_it(occupant):
    refused(duel("archers e5", f"{occupant} g5", cave="g5"), "attack e5 g5", "Only a neighbour")
    assert ends(duel("archers f5", f"{occupant} g5", cave="g5"), "attack") == {"g5"}


def test_a_cave_is_no_hill_to_see_from():
    assert not ends(duel("archers e5, guards f5", "vipers g5", cave="e5"), "attack")


def walked(start, end, side):
    """The hexes under a slightly shifted line, found by taking the nearest centre at each step."""

    def centre(point):
        return complex(point[0] * math.sqrt(3) / 2, point[1] * 1.5)

    a, b = centre(POINTS[start]), centre(POINTS[end])
    shift, here, passed = (b - a) / abs(b - a) * 1e-2j * side, POINTS[start], []
    for step in range(steps := round(abs(b - a) * 60)):
        spot, (x, y) = a + (b - a) * step / steps + shift, here
        around = [(x + dx, y + dy) for dx, dy in ((0, 0), (2, 0), (1, 1), (1, -1))]
        around += [(2 * x - u, 2 * y - v) for u, v in around]
        here = min(around, key=lambda point: abs(centre(point) - spot))
        passed.append(here)
    names = {point: place for place, point in POINTS.items()}
    return {names[point] for point in passed if point in names} - {start, end}


@quick
@given(PAIRS.filter(lambda pair: DISTANCE[pair[0]][pair[1]] <= 5))
def test_a_line_of_sight_crosses_the_hexes_that_a_ruler_would(pair):
    found = {frozenset(line.between) for line in lines(*pair)}
    assert found == {frozenset(walked(*pair, side)) for side in (1, -1)}


@quick
@given(PAIRS)
def test_sight_is_mutual_and_a_retreat_leads_away(pair):
    start, end = pair
    assert {line.between for line in lines(start, end)} == {
        line.between[::-1] for line in lines(end, start)
    }
    for line in lines(start, end):
        if behind := beyond(end, line.onward):
            assert DISTANCE[start][behind] == DISTANCE[start][end] + 1


@quick
@given(
    st.sampled_from(["vipers", "razorwings", "lord"]),
    st.sampled_from(NEIGHBOURS["f3"]),
    st.integers(1, 5),
    st.lists(st.sampled_from(["", "", "", "friend", "foe", "forest", "water"]), min_size=5),
)
def test_every_retreat_is_made_or_cancelled_or_paid_for(kind, origin, retreats, obstacles):
    match = battle(f"guards {origin}", f"{kind} f3")
    at, target, path = match.position, unit(match, "f3"), ["f3"]
    (way,) = attacks.pushes(at, unit(match, origin), target)
    while len(path) < 6 and (place := beyond(path[-1], way)):
        obstacle = obstacles[len(path) - 1]
        if obstacle in ("friend", "foe"):
            state(match).units[place] = target if obstacle == "friend" else unit(match, origin)
        elif obstacle:
            state(match).terrain[place] = obstacle
        path.append(place)

    flight = movement.retreat(at, target, way, retreats)
    made = path.index(flight.place)
    assert not made or flight.place not in state(match).units
    if flight.supported:
        assert (flight.damage, obstacles[made]) == (0, "friend")
    else:
        assert made + flight.damage == retreats
    if kind != "razorwings":
        assert not any(obstacles[: max(0, made - 1)])
        assert not made or obstacles[made - 1] != "water"
    if flight.damage and made + 1 < len(path):
        assert obstacles[made] or obstacles[made - 1] == "forest"
