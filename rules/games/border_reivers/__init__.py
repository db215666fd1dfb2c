"""Border Reivers, by Jackson Pope."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.chance import Chance
from rules.game import Game, Option, StandingOrder
from rules.games.border_reivers import (
    actions,
    cards,
    ending,
    glossary,
    muster,
    secrets,
    setup,
    strategy,
    turn,
)
from rules.games.border_reivers.combat import attack, battle, defence
from rules.games.border_reivers.data import Box
from rules.games.border_reivers.packing import PACKING
from rules.games.border_reivers.state import Acting, At, Board, State
from rules.games.border_reivers.strategy import aims, foresight, judgement
from rules.games.border_reivers.strategy.simple_plans import SIMPLE_PLANS
from rules.position import Position
from rules.view import View


class BorderReivers(Game[State, Box, Board]):
    key = "border-reivers"
    title = "Border Reivers"
    blurb = "Settle, mine and raid your way to 40 gold, or drive every rival off the island."
    credit = "Jackson Pope"
    player_counts = (2, 3, 4)
    options = {
        "setup": Option(
            "Set-up",
            {
                "basic": "A ready-made island",
                "advanced": "Players place the forests, mountains and mine",
            },
            default="basic",
        ),
        "retreat": Option(
            "Defender's retreat",
            {
                "adjacent": "To a neighbouring tile with no enemy",
                "anywhere": "To any tile with no enemy, as the rulebook's words allow",
            },
            default="adjacent",
        ),
        "gold": Option(
            "Starting gold",
            {
                "fair": "Later players start with a little, to make up for it (house rule)",
                "none": "Nobody starts with any, as in the rulebook",
            },
            default="none",
            preselected="fair",
        ),
    }
    orders = {
        "retreat": StandingOrder(
            "When attacked",
            {
                "last": "Stand and fight, but save my last armies",
                "never": "Never retreat",
                "losing": "Retreat if likely to lose, except from a settlement",
                "always": "Retreat as soon as possible",
            },
            default="last",
        ),
        "militia": StandingOrder(
            "Militia",
            {"all": "Play all I hold", "one": "Play one a battle", "never": "Keep them back"},
            default="all",
        ),
        "counter-siege": StandingOrder(
            "Enemy Siege Engines",
            {"always": "Cancel them if I can", "never": "Allow them"},
            default="always",
        ),
        "counter-spies": StandingOrder(
            "Enemy Spies",
            {"always": "Cancel them if I can", "never": "Allow them"},
            default="always",
        ),
        "losses": StandingOrder(
            "Losses",
            {"card": "Lose a card's army first", "army": "Lose my own armies first"},
            default="card",
        ),
        "raid": StandingOrder(
            "A town won by my Reiving Party",
            {"capture": "Capture it, unless the loot decides the game", "burn": "Burn it"},
            default="capture",
        ),
    }
    open_scores = True

    version = 2
    folder = "border_reivers"
    data_type = Box
    packing = PACKING
    state_type = State
    board_type = Board
    steps = (
        *(setup.PlaceTile, setup.PlaceMountain, setup.ChooseStart),
        *(turn.NextTurn, turn.Actions, turn.Taxation, turn.LastCards),
        *(cards.CounterSpies, cards.Verdict),
        *(muster.Muster, muster.Recruit, muster.OpenDeck, muster.ChooseCard),
        *(attack.Combat, attack.Round, attack.Losses, attack.PressOn),
        *(attack.Spoils, attack.RaidersSpoils, attack.Aftermath),
        *(defence.CallMilitia, defence.CounterSiege, defence.Casualty, defence.HoldGround),
    )
    evaluate = staticmethod(strategy.evaluate)
    rate_moves = staticmethod(strategy.rate_moves)
    rate_at_a_glance = staticmethod(strategy.rate_at_a_glance)
    aims = staticmethod(aims.aims)
    think = staticmethod(foresight.think)
    playout_goes = 1
    weights = judgement.WEIGHTS
    training = strategy.TRAINING
    simple_plans = SIMPLE_PLANS
    see = staticmethod(secrets.see)

    def setup(self, players: int, options: Mapping[str, str]) -> State:
        return setup.bare_island(self.data.maps[str(players)])

    def begin(self, play: Acting) -> None:
        play.then(turn.NextTurn(play.players - 1))
        if play.options["setup"] == "advanced":
            play.then(*setup.advanced_steps(play))
        else:
            setup.set_up_basic(play)

    def sample(self, view: View[Board], chance: Chance) -> State:
        seen: At = Position(self, view.players, view.options, view.board)
        return secrets.sample(seen, view, chance)

    def scores(self, at: At) -> Sequence[int]:
        return [clan.gold for clan in at.state.clans]

    def resign(self, play: Acting, seat: int) -> None:
        """Whatever the seat was part of stops: a look at a hand, a battle, their own turn."""
        state, asked = play.state, play.steps[-1]
        if isinstance(asked, cards.Verdict) and seat in (asked.seat, asked.target):
            play.steps.pop()
            state.glimpse = ""
        fight = state.battle
        interrupted = fight is not None and seat in (fight.attacker, fight.defender)
        while interrupted and not isinstance(play.steps[-1], attack.Combat):
            play.steps.pop()
        ending.withdraw(play, seat)
        if interrupted:
            battle.close(play)
            ending.remove_the_beaten(play)

    def upgrade(self, saved: dict[str, Any], version: int) -> None:
        if version == 1 and saved["steps"]:
            saved["state"]["turn"]["taxed"] = saved["steps"][-1]["step"] == "last-cards"

    def glossary(self) -> Mapping[str, str]:
        return glossary.entries(self.data)

    def dice(self) -> Mapping[str, Sequence[str]]:
        return {"reinforcement": [str(face) for face in range(muster.DIE_FACES)]}

    def typical_turns(self, players: int, options: Mapping[str, str]) -> int:
        return {2: 26, 3: 90, 4: 70}[players]

    def features(self, players: int, options: Mapping[str, str]) -> Sequence[str]:
        tactics = ("mine", "retreat", "capture", "burn", "counter-siege", "counter-spies")
        return (*self.data.cards, *actions.WORKS, *tactics)

    def traits(self, at: At) -> Mapping[str, Sequence[str]]:
        return {"start": [clan.start for clan in at.state.clans]}
