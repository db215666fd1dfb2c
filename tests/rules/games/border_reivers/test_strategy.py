"""The computer's judgement."""

import itertools
import random

import pytest

from rules import GAMES, Match
from rules.computer import choose
from rules.computer.player import Skill, decide, rank_moves
from rules.computer.selfplay import Series, play_game
from rules.data_sets import DataSet
from rules.games.border_reivers.combat import odds
from rules.games.border_reivers.state import TOWER
from rules.games.border_reivers.strategy import drafts, orders
from rules.games.border_reivers.strategy.simple_plans import SIMPLE_PLANS
from rules.games.border_reivers.strategy.sketch import sketch_of
from rules.games.border_reivers.turn import Actions
from tests.playing import random_move
from tests.rules.games.border_reivers.staging import BLUE, ORANGE, play, table


def choice(match):
    return choose(match.view(match.waiting()[0]), seconds=0)


@pytest.mark.parametrize("seed", range(4))
def test_it_beats_random_play(seed):
    match, rng = Match.start("border-reivers", 2, seed=bytes([seed])), random.Random(seed)
    while not match.outcome():
        (seat,) = match.waiting()
        match.play(seat, choice(match) if seat == seed % 2 else random_move(match, seat, rng))
    assert match.outcome().winners == (seed % 2,)


def test_it_saves_when_it_is_about_to_win():
    assert choice(table("c2 city 1", "c10 city 1", gold=[38, 20], muster=True)) == "roll"


def test_it_buys_a_card_when_a_rival_is_about_to_win():
    match = table("c2 city 1", "c10 city", gold=[30, 35], muster=True)
    assert choice(match) == "card c2 9"


def test_it_turns_on_the_leader():
    forces, gold = ("e2 city 1", "d9 city 1", "a4 city 1"), [0, 5, 38]
    match = table(*forces, gold=gold, hands=["insurrection"], muster=True)
    assert choice(match) == "play insurrection a4"


def test_it_leaves_its_miner_idle():
    assert choice(table("c2 city, b6 1", "c10 city 1")) == "end"


def test_it_batters_a_fort_first_and_gives_up_a_lost_cause():
    hands, forts = ["siege-engines"], {"c4": TOWER}
    match = table("c2 city, c3 1", "c4 3", gold=[20], hands=hands, forts=forts)
    assert choice(play(match, "move c3 c4 1", "end")) == "play siege-engines c4"
    assert (
        choice(play(match, "play siege-engines c4", "fight c4 once", dice=[4, 1])) == "retreat c3"
    )


@pytest.mark.parametrize(
    ("blue", "extras"),
    [
        ("c2 city 1", {"gold": [9]}),
        ("c2 city 3", {}),
        ("c2 city 1, c3 town", {}),
        ("c2 city, b6 1", {}),
    ],
)
def test_gold_armies_and_income_each_count_as_a_lead(blue, extras):
    at, game = table(blue, "c10 city 1", **extras).position, GAMES["border-reivers"]
    assert game.evaluate(at, BLUE) > 0.5 > game.evaluate(at, ORANGE)


def test_the_survivors_of_a_battle_agree_with_its_odds():
    for sides in itertools.product((1, 2, 5), (1, 3), (0, 2)):
        ends = drafts.survivors(*sides)
        wins = sum(chance for (left, _), chance in ends.items() if left)
        assert (wins, ends.get((0, 0), 0)) == pytest.approx(odds.to_the_end(*sides)[::2])


@pytest.mark.parametrize("players", [2, 3])
def test_every_order_that_it_weighs_is_legal_and_does_what_it_expects(players):
    match, rng = Match.start("border-reivers", players, seed=b"sketch"), random.Random(players)
    verbs = set()
    while not match.outcome() and match.position.state.turn.round < 12:
        at, seat = match.position, match.waiting()[0]
        draft = drafts.draft_of(at, seat)
        aims = orders.offers(draft) if isinstance(at.steps[-1], Actions) else ()
        offered = [
            order for aim in aims for each in orders.manned(draft, aim, True) for order in each
        ]
        if not offered:
            match.play(seat, "roll" if "roll" in match.moves(seat) else match.moves(seat)[-1])
            continue
        assert {order.move for order in offered} <= set(match.moves(seat))
        order = min(offered, key=lambda each: rng.random() - (not each.goal) * 0.6)
        match.play(seat, order.move)
        verbs.add(order.verb)
        if isinstance(match.position.steps[-1], Actions) and match.waiting() == (seat,):
            expected, real = (
                orders.carried_out(draft, (order,)).sketch,
                sketch_of(match.position, seat),
            )
            assert (expected.clans, expected.forts) == (real.clans, real.forts)
    assert verbs >= {"move", "cultivate", "town", "tower"}


def test_it_foresees_the_tax_and_the_raiders_share():
    match = table("c2 city market, c3 town, b6 1", "c10 city 1", hands=["", "reiving-party"])
    play(match, "end", "roll", "play reiving-party c2", "roll")
    ((_, foreseen),) = drafts.outcomes(drafts.draft_of(match.position, BLUE))
    play(match, "end")
    assert [clan.gold for clan in foreseen.clans] == [12, 7]
    assert [clan.gold for clan in match.position.state.clans] == [12, 7]


def test_it_knows_no_more_of_a_rivals_hand_than_it_has_seen():
    def hand(card):
        return (
            sketch_of(table("c2 city", "c10 city", hands=["", card]).position, BLUE).clans[1].hand
        )

    assert hand("militia") == hand("insurrection")


def test_it_spies_and_destroys_a_card_that_could_take_its_city():
    match = table("c2 city", "c10 city 1", gold=[30], hands=["spies", "insurrection"], muster=True)
    assert choice(match) == "play spies orange"
    assert choice(play(match, "play spies orange")) == "discard"


@pytest.mark.parametrize(("hand", "answer"), [("spies ambush", "play spies"), ("spies", "allow")])
def test_it_counters_spies_only_to_shield_another_card(hand, answer):
    match = table("c2 city", "c10 city", hands=["spies", hand], muster=True, ask=True)
    assert choice(play(match, "play spies orange")) == answer


def test_asked_as_a_defender_it_leaves_a_lost_battle():
    match = table("c2 city, c3 6", "c10 city, c4 2", ask=True)
    assert choice(play(match, "move c3 c4 6", "end", "fight c4 out", dice=[1, 4])).startswith(
        "retreat"
    )


def test_it_raids_an_unguarded_city_and_not_a_guarded_one():
    match = table("c2 city", "c10 city 3, a3 city", hands=["reiving-party"])
    assert choice(match) == "play reiving-party a3"


def test_it_gathers_an_attack_from_two_sides():
    match = table("c2 city, b10 2, c9 2", "c10 city 1", gold=[10, 40])
    while (move := choice(match)) != "end":
        play(match, move)
    assert sum(army.tile == "c10" for army in match.position.state.armies) == 5


def test_thinking_values_any_two_moves():
    view = table("c2 city, c9 4", "c10 city", gold=[10, 40]).view(BLUE)
    ticks = itertools.count()
    among = ["end", "move c9 c10 4"]
    better, worse = rank_moves(view, 1, among, clock=lambda: next(ticks) / 30)
    assert (better.move, worse.value) == ("move c9 c10 4", 0)


@pytest.mark.parametrize("plan", SIMPLE_PLANS)
def test_a_simple_plan_plays_a_whole_game(plan):
    series = Series("border-reivers", 2, {}, skill=Skill(plan=plan), rivals=Skill(plan="settle"))
    assert sum(play_game(series, 1).wins) == 1


def test_it_mostly_beats_the_plan_of_a_second_city_and_the_mine():
    series = Series("border-reivers", 2, {}, rivals=Skill(plan="settle"))
    assert sum(play_game(series, n).wins[series.contender(n)] for n in range(1, 7)) >= 4


def test_it_plays_on_another_map_with_other_values():
    game = GAMES["border-reivers"]
    contents = game.data_set.contents()
    contents.values["figures"] |= {"winning_gold": 70, "allowance": 3, "mine_yield": 6}
    contents.values["maps"]["2"] |= {"starts": ["a3", "d9"], "mine": "c6", "mountains": []}
    other = game.under(DataSet.of(contents.values, contents.help))
    match = Match.start(other, 2, seed=b"elsewhere")
    while not match.outcome():
        seat = match.waiting()[0]
        match.play(seat, decide(match.view(seat), Skill(plan="turtle" * (seat == BLUE))))
    assert match.outcome().winners == (ORANGE,)


@pytest.mark.parametrize("armies", [1, 2, 3])
def test_clans_with_nothing_to_tax_do_not_circle_for_ever(armies):
    match = table(f"b4 {armies}", f"b8 {armies}")
    match.position.state.turn.round = 20
    while not match.outcome() and match.position.state.turn.round < 50:
        match.play(match.waiting()[0], choice(match))
    assert match.outcome()


def test_late_in_a_game_it_saves_what_it_would_have_staked():
    def opening(rounds):
        match = table("c2 city 4", "c10 city, b5 4", gold=[9, 0], muster=True)
        match.position.state.turn.round = rounds
        return choice(match)

    assert opening(2) != opening(40) == "roll"
