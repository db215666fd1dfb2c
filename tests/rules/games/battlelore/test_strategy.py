"""The computer's planning."""

import itertools

import pytest

from rules.computer import choose
from rules.computer.player import Skill, decide, rank_moves
from rules.computer.selfplay import Series, play_game
from rules.games.battlelore.combat import dice
from rules.games.battlelore.strategy import rolls
from rules.games.battlelore.strategy.fighting import together
from rules.games.battlelore.strategy.planning import Planner
from rules.games.battlelore.strategy.simple_plans import SIMPLE_PLANS
from rules.games.battlelore.strategy.worths import SEASONED
from tests.rules.games.battlelore.staging import DAQAN, UTHUK, battle, camp, do, duel


def quick(match):
    return choose(match.view(match.waiting()[0]), seconds=0)


def thought(match):
    """The clock stands still, so the planning runs to its end."""
    return decide(match.view(match.waiting()[0]), Skill(seconds=1), clock=lambda: 0)


def orders_given(match, player):
    given = []
    while (move := player(match)).split()[0] in ("card", "single", "move", "hold"):
        given.append(move)
        do(match, move)
    return given


@pytest.mark.parametrize(
    ("attacker", "target", "terrain"),
    [
        ("riders e5", "vipers f5 1", {}),
        ("riders e5", "vipers f5 2", {"water": "g5"}),
        ("archers d5", "vipers f5 1", {"building": "f5"}),
        ("roc e5", "lord f5 2", {"water": "g5"}),
        ("roc e5", "vipers f5 2, vipers g5", {}),
    ],
)
def test_the_quick_odds_of_a_kill_are_the_true_ones(attacker, target, terrain):
    at = duel(attacker, target, **terrain).position
    unit, enemy = at.state.army(DAQAN)[0], at.state.units["f5"]
    shot = Planner(at, DAQAN, SEASONED).fights.shot(unit, enemy, dice.PLAIN)
    assert shot.against(enemy.health)[1].kills == pytest.approx(dice.kill_chance(at, unit, enemy))


def test_a_target_falls_retreats_or_stays():
    for count, health, room, shoves in itertools.product(range(5), (1, 3), (-1, 0, 2), (0, 1)):
        result = rolls.result(rolls.Roll(count, 2, 1, shoves=shoves), health, 0, 0, room)
        stays = sum(chance for _, chance in result.stays)
        assert result.kills + result.pushes + stays == pytest.approx(1)
        assert not (result.pushes and room < 1)


def test_a_second_attack_on_a_dying_unit_adds_less_than_the_first():
    at = duel("roc e5", "vipers f5 1").position
    shots = Planner(at, DAQAN, SEASONED).fights.shots(at.state.units["e5"], "e5")
    assert together([shots]) < together([shots, shots]) < 1.5 * together([shots])


@pytest.mark.parametrize("player", [quick, thought])
def test_it_picks_the_card_and_the_two_moves_that_meet_its_goal(player):
    match = battle("guards j7, guards k7, guards b9", "lord a1", forest="j5", hill="k5")
    camp(match, DAQAN).hand = ["patrol-left", "patrol-centre", "patrol-right"]
    assert orders_given(match, player)[0] == "card patrol-right"
    assert {"j5", "k5"} < set(match.position.state.units)


def test_thinking_puts_a_friend_behind_a_banner_under_threat():
    def helper_ends_on(player):
        match = battle("golems e5, archers c7", "lord g5", banners="e5", water="e4 e6 g4 g6")
        orders_given(do(match, "card battlelore"), player)
        return next(u.place for u in match.position.state.army(DAQAN) if "archer" in u.kind)

    assert helper_ends_on(thought) == "d5" != helper_ends_on(quick)


def test_it_attacks_the_holder_of_a_banner_first():
    match = duel("guards e5", "vipers d5, vipers f5", banners="f5")
    assert quick(match) == "attack e5 f5"


def test_it_buys_a_point_and_saves_up_for_one():
    hand = (["raise-the-colours"], [])
    rich = battle("guards e5", "lord l1", banners="e5", lore=hand, tokens=(6, 0))
    assert quick(rich) == "lore raise-the-colours"
    poor = battle("guards e5", "lord l1", banners="e5", lore=hand, tokens=(2, 0))
    assert quick(do(poor, "single patrol-left", "done", "done")) == "tokens"


def test_it_gives_no_order_that_gains_nothing():
    match = do(battle("guards e5", "lord l1", banners="e5"), "card battlelore")
    assert quick(match) == thought(match) == "done"


def test_any_two_marches_can_be_compared():
    view = do(battle("guards e5", "lord l1", banners="g5"), "card battlelore").view(DAQAN)
    better, worse = rank_moves(view, among=["move e5 d5", "move e5 g5"], clock=lambda: 0)
    assert (better.move, worse.move) == ("move e5 g5", "move e5 d5")
    assert 1 > better.value > worse.value > 0


@pytest.mark.parametrize("plan", SIMPLE_PLANS)
def test_a_simple_plan_plays_a_whole_game(plan):
    series = Series("battlelore", 2, {}, skill=Skill(plan=plan), rivals=Skill(plan="rush"))
    assert sum(play_game(series, UTHUK).wins) == 1
