import random

import pytest

from rules import GAMES, Chance, Match
from rules.computer import STRENGTHS, choose, tally
from rules.computer.player import Skill, decide
from rules.computer.selfplay import Series, play_game
from rules.games.armadora import grid
from rules.games.armadora.state import Warrior
from rules.games.armadora.strategy import cuts
from rules.sampling import sample_position
from tests.playing import every_mode, play_all, played_at_random
from tests.rules.computer.clock import Ticks

GAME = GAMES["armadora"]
LAYOUT = GAME.data.board


def after(*moves):
    return play_all(Match.start("armadora", 2, {"gold": "3,4,4,5,5,6,6,7"}, seed=b""), *moves)


@pytest.mark.parametrize("seed", range(6))
def test_the_short_cuts_are_just_those_that_trying_every_palisade_finds(seed):
    rng, walls = random.Random(seed), []
    while len(walls) < 12 + 3 * seed:
        walls.append(rng.choice(grid.free_lines(LAYOUT, walls)))

    def count(*more):
        return len(grid.territories(LAYOUT, [*walls, *more]))

    free = grid.free_lines(LAYOUT, walls)
    alone = {line for line in free if count(line) > count()}
    pairs = {
        frozenset((one, other))
        for one in set(free) - alone
        for other in set(grid.free_lines(LAYOUT, [*walls, one])) - alone
        if count(one, other) > count()
    }
    short = cuts.fences_of(LAYOUT, walls).short_cuts
    found = {frozenset(cuts.line_names(LAYOUT, lines)) for lines, *_ in short}
    assert found == pairs | {frozenset([line]) for line in alone}


@pytest.mark.parametrize("count", [0, 7, 14, 21])
def test_each_cut_splits_one_territory_into_the_two_parts_that_it_names(count):
    rng, walls = random.Random(count), []
    while len(walls) < count:
        walls.append(rng.choice(grid.free_lines(LAYOUT, walls)))

    def areas(*more):
        return {cuts.area_of(LAYOUT, each) for each in grid.territories(LAYOUT, [*walls, *more])}

    fences = cuts.fences_of(LAYOUT, walls)
    assert set(fences.areas) == areas()
    assert fences.long_cuts
    for lines, part, rest, whole in (*fences.short_cuts, *fences.long_cuts):
        assert areas(*cuts.line_names(LAYOUT, lines)) == areas() - {whole} | {part, rest}


def test_it_closes_the_fence_round_a_mine_that_it_holds():
    match = after(
        *("warrior 1 h5", "palisade h2-h3", "done", "warrior 1 h4", "warrior 1 g2"),
        *("warrior 1 g4", "warrior 1 h3", "warrior 1 a1", "warrior 1 f3"),
        *("palisade f4-g4", "palisade f5-g5", "warrior 1 g3"),
    )
    before, built = GAME.evaluate(match.position, 0), set()
    while match.waiting() == (0,):
        built.add(move := choose(match.view(0), seconds=0))
        match.play(0, move)
    assert built == {"palisade g3-g4", "palisade h3-h4"}
    assert GAME.evaluate(match.position, 0) > before


def test_its_judgement_does_not_depend_on_what_lies_face_down():
    view = played_at_random("armadora", moves=20).view(0)
    one, other = (sample_position(view, Chance(seed)) for seed in (b"one", b"other"))
    assert one.state != other.state
    assert GAME.evaluate(one, 0) == pytest.approx(GAME.evaluate(other, 0))


@pytest.mark.parametrize(
    ("rivals", "least"), [(Skill(aimless=True), 0.95), (STRENGTHS["easy"].skill, 0.65)]
)
def test_it_beats_weaker_play_from_both_seats(rivals, least):
    series = Series("armadora", 2, GAME.full_options(2, {}), rivals=rivals)
    games = [play_game(series, number) for number in range(1, 41)]
    assert tally.wins_of_contender(series, games)["all seats"].rate >= least


def test_it_finishes_every_mode_and_uses_every_power():
    used = set()
    for number, (players, options) in enumerate(every_mode("armadora")):
        used |= play_game(
            Series("armadora", players, GAME.full_options(players, options)), number
        ).used
    assert used == {"orc", "goblin", "elf", "mage", "reinforcement"}


def test_the_search_takes_all_the_gold_from_a_rival_who_has_passed():
    match = after("warrior 1 h5", "warrior 5 f4", "palisade f4-g4", "palisade f5-g5", "pass")
    while not match.outcome():
        match.play(0, decide(match.view(0), Skill(seconds=0.2), clock=Ticks()))
    assert match.outcome().scores == (40, 0)


def test_it_rates_moves_while_a_rival_can_split_a_full_territory():
    at = after().position
    at.state.palisades += [*(f"{c}2-{c}3" for c in "abcd"), "d1-e1", "d2-e2"]
    for square in ("a1", "a2", "b1", "c1", "c2", "d2"):
        at.state.warriors[square] = Warrior(int(square > "c"), 1 + (square < "c"), face_up=True)
    # All but the last two palisades, out of the way.
    at.state.palisades += [line for line in grid.lines(LAYOUT) if line[1] > "2"][:27]
    warrior, passing = GAME.rate_moves(at, 0, ["warrior 1 g2", "pass"])
    assert warrior > passing
