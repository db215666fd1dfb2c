"""North River: one reading of a loose rulebook."""

from collections.abc import Mapping, Sequence

from rules.chance import Chance
from rules.game import Game, Option
from rules.games.north_river import glossary, scoring, turn
from rules.games.north_river.data import Box
from rules.games.north_river.packing import PACKING
from rules.games.north_river.state import Acting, At, Player, State
from rules.games.north_river.strategy import aims, measures, rating, search, simple_plans
from rules.strategy import Habits
from rules.view import View


class NorthRiver(Game[State, Box, State]):
    key = "north-river"
    title = "North River"
    blurb = "Lay the land, stock it with animals and herbs, and be the one to ring it with roads."
    credit = "an unnamed designer"
    player_counts = (2, 3, 4, 5, 6)
    options = {
        "tiles": Option(
            "Tiles",
            {"72": "The whole box", "48": "A shorter game", "24": "A quick game"},
            default="72",
        )
    }
    open_scores = True

    folder = "north_river"
    data_type = Box
    packing = PACKING
    state_type = board_type = State
    steps = (
        turn.NextTurn,
        turn.ChooseTile,
        turn.Place,
        turn.BeginWork,
        turn.Work,
        turn.Carry,
        turn.Regroup,
    )
    weights = measures.WEIGHTS
    measures = staticmethod(measures.measures)
    rate_moves = staticmethod(rating.rate_moves)
    rate_at_a_glance = staticmethod(simple_plans.rate_at_a_glance)
    aims = staticmethod(aims.aims)
    think = staticmethod(search.think)
    simple_plans = simple_plans.SIMPLE_PLANS
    habits = {
        "easy": Habits(glances=15),
        "medium": Habits(searches=30),
        "hard": Habits(searches=75),
    }

    def setup(self, players: int, options: Mapping[str, str]) -> State:
        supply, each = self.data.supply, self.data.stack.of_each_terrain[options["tiles"]]
        return State(
            stack=dict.fromkeys(self.data.terrains, each),
            roads_left=supply.roads,
            bank=supply.coins - players * supply.starting_coins,
            players=[Player(supply.starting_coins) for _ in range(players)],
        )

    def begin(self, play: Acting) -> None:
        play.then(turn.NextTurn(play.players - 1))

    def see(self, at: At, seat: int | None) -> State:
        """Tiles are drawn face up and the stack has no order, so everyone sees everything."""
        return at.state

    def sample(self, view: View[State], chance: Chance) -> State:
        return view.board

    def next_go(self, play: Acting, seat: int) -> bool:
        return turn.skip_to(play, seat)

    def scores(self, at: At) -> Sequence[int]:
        return scoring.scores(at.data, at.state)

    def glossary(self) -> Mapping[str, str]:
        return glossary.entries(self.data)

    def typical_turns(self, players: int, options: Mapping[str, str]) -> int:
        return round((10 + 1.8 * int(options["tiles"])) * (1.15 if players == 2 else 1))

    def features(self, players: int, options: Mapping[str, str]) -> Sequence[str]:
        return (
            *self.data.recipes,
            *("area of one tile", "area of several tiles", "closing by a tile"),
            *("keep", "held tile", "mate", "birth", "move", "make", "regroup"),
        )
