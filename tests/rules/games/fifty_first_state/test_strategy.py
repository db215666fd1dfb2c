"""The computer's plans for a round."""

import pytest

from rules import Chance
from rules.computer import evaluation
from rules.computer.player import Skill, decide
from rules.games.fifty_first_state.action_phase.go import Go
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.strategy.sequels import Sequels
from rules.sampling import fork
from tests.playing import played_at_random
from tests.rules.computer.clock import Ticks
from tests.rules.games.fifty_first_state.staging import GAME, NEW_ERA, WINTER, player, table


def round_played(match, skill):
    while not match.outcome() and match.position.state.round == 1:
        match.play(0, decide(match.view(0), skill, clock=Ticks()))
    return score(match.position.state.players[0])


def test_it_chains_redevelopments_in_the_last_round():
    mine = player("excavator brickworks rubble", "quarry", "brick", vp=22)
    match = table(mine, player(vp=30, passed=True))
    # Excavator over Quarry, whose token pays for Rubble over Excavator: 2 + 2 + 1 VP.
    assert round_played(match, Skill(seconds=1)) == 28


def test_it_gathers_twice_for_an_action_that_wins():
    match = table(player("", "gun-shop", "worker " * 5, vp=27), player(vp=29, passed=True))
    match.position.state.players[0].hand = ["pilgrims"]
    round_played(match, Skill(seconds=1))
    assert match.outcome().winners == (0,)


@pytest.mark.parametrize("options", [{}, NEW_ERA | WINTER])
def test_each_move_on_paper_gives_the_goods_and_sites_that_the_rules_give(options):
    checked = set()
    for moves in range(20, 140, 9):
        at = played_at_random(GAME.key, 3, options, moves=moves).position
        if at.outcome or not isinstance(step := at.steps[-1], Go):
            continue
        sequels = Sequels(at, step.seat, 2)
        for move, offer in sequels.offers.all().items():
            evaluation.advance(play := fork(at, Chance(b"")), step.seat, move)
            robs = offer.verb == "use" and offer.names[1:]
            if offer.verb == "pass" or robs or not isinstance(play.steps[-1], Go):
                continue
            on_paper, real = sequels.first(offer).stage(), Sequels(play, step.seat, 2).start
            assert [good for good in on_paper.goods if good != "card"] == list(real.goods), move
            assert on_paper.sites == real.sites, move
            checked.add(offer.verb)
    assert len(checked) >= 5
