"""Armadöra, by Christwart Conrad."""

from collections.abc import Mapping, Sequence

from rules.chance import Chance
from rules.game import SEAT_COLOURS, Game, Option
from rules.games.armadora import glossary, scoring, secrets
from rules.games.armadora.data import Box
from rules.games.armadora.packing import PACKING
from rules.games.armadora.state import Acting, At, Board, Camp, State
from rules.games.armadora.strategy import aims, measures, outlook, rating, search, simple_plans
from rules.games.armadora.turn import AfterPower, NextTurn, SecondPalisade, Turn
from rules.record import listed
from rules.strategy import Habits
from rules.view import View

_PILES = "3,4,4,5,5,6,6,7"


class Armadora(Game[State, Box, Board]):
    key = "armadora"
    title = "Armadöra"
    blurb = "Fence off the gold mines, and bluff for them with face-down warriors."
    credit = "Christwart Conrad"
    player_counts = (2, 3, 4)
    options = {
        "rules": Option(
            "Rules",
            {"basic": "Warriors and palisades", "advanced": "With powers and reinforcements"},
            default="basic",
        ),
        "teams": Option(
            "Teams",
            {"on": "Four players play two against two", "off": "Everyone plays alone"},
            default="on",
            players=(4,),
        ),
        "gold": Option(
            "Gold",
            {"random": "Dealt to the mines at random", _PILES: "The same piles every game"},
            default="random",
            also_accepts=lambda piles: sorted(piles.split(",")) == _PILES.split(","),
        ),
    }

    version = 2
    folder = "armadora"
    data_type = Box
    packing = PACKING
    state_type = State
    board_type = Board
    steps = (NextTurn, Turn, AfterPower, SecondPalisade)
    weights, tuning = measures.WEIGHTS, outlook.TUNING
    evaluate = staticmethod(measures.evaluate)
    measures = staticmethod(measures.measures)
    aims = staticmethod(aims.aims)
    think = staticmethod(search.think)
    simple_plans = simple_plans.SIMPLE_PLANS
    habits = {"easy": Habits(glances=70), "medium": Habits(glances=35), "hard": Habits(searches=55)}
    rate_moves = staticmethod(rating.rate_moves)
    rate_at_a_glance = staticmethod(rating.rate_at_a_glance)
    see = staticmethod(secrets.see)
    scores = staticmethod(scoring.scores)

    def check(self, players: int, options: Mapping[str, str]) -> None:
        if options["gold"] != "random" and len(self.data.board.mines) != len(_PILES.split(",")):
            raise ValueError("Those piles are for a board of eight mines. Deal the gold at random.")

    def setup(self, players: int, options: Mapping[str, str]) -> State:
        advanced = options["rules"] == "advanced"
        army = self.data.armies.values[str(players)]
        camps = [
            Camp("" if advanced else faction, list(army), reinforcement=advanced)
            for faction in list(self.data.factions)[:players]
        ]
        return State(gold={}, palisades=[], warriors={}, camps=camps)

    def begin(self, play: Acting) -> None:
        layout, chosen = play.data.board, play.options["gold"]
        fixed = [] if chosen == "random" else [int(pile) for pile in chosen.split(",")]
        piles = fixed or play.chance.shuffled(layout.piles)
        play.state.gold = dict(zip(layout.mines, piles, strict=True))
        dealt = listed(f"{pile} on {mine}" for mine, pile in play.state.gold.items())
        play.say(f"The gold is dealt: {dealt}.")
        play.then(NextTurn(play.players - 1))

    def sample(self, view: View[Board], chance: Chance) -> State:
        return secrets.sample(self.data, view, chance)

    def plays_as(self, version: int, options: Mapping[str, str]) -> bool:
        """Version 1 differs only in how arrows and a reinforcement add up."""
        return version == self.version or options.get("rules") != "advanced"

    def sides(self, at: At) -> Sequence[Sequence[int]]:
        return scoring.sides(at.players, at.options)

    def seat_names(self, view: View[Board]) -> Sequence[str]:
        camps = view.board.camps
        return [camp.faction.title() or SEAT_COLOURS[seat] for seat, camp in enumerate(camps)]

    def glossary(self) -> Mapping[str, str]:
        return glossary.entries(self.data)

    def typical_turns(self, players: int, options: Mapping[str, str]) -> int:
        return 42 if players == 2 else 46

    def features(self, players: int, options: Mapping[str, str]) -> Sequence[str]:
        return (*self.data.factions, "reinforcement") if options["rules"] == "advanced" else ()

    def traits(self, at: At) -> Mapping[str, Sequence[str]]:
        return {"faction": [camp.faction for camp in at.state.camps]}
