"""BattleLore Second Edition, with the Razorwings pack."""

from collections.abc import Mapping, Sequence

from rules.chance import Chance
from rules.game import ASK, Game, Option, StandingOrder
from rules.games.battlelore import glossary, secrets, strategy, turn, upkeep
from rules.games.battlelore.board import night
from rules.games.battlelore.board.hexes import DAQAN, SEATS
from rules.games.battlelore.combat import advance, assault, fight, sequence
from rules.games.battlelore.combat.dice import FACES
from rules.games.battlelore.data import FACTIONS, Box
from rules.games.battlelore.features import features
from rules.games.battlelore.packing import PACKING
from rules.games.battlelore.setup import armies, muster, scenarios
from rules.games.battlelore.state import Acting, At, Board, Camp, State, Turn
from rules.games.battlelore.strategy import aims, chances, foresight
from rules.games.battlelore.strategy.simple_plans import SIMPLE_PLANS
from rules.strategy import Habits
from rules.view import View


class BattleLore(Game[State, Box, Board]):
    key = "battlelore"
    title = "BattleLore"
    blurb = "Command a fantasy army with cards, dice and lore, and hold the banners."
    credit = "Richard Borg and Robert A. Kouba"
    player_counts = (2,)
    options = {
        "scenario": Option(
            "Scenario",
            {
                "skirmish": "Ready armies on a ready map",
                "campaign": "Choose the ground, muster and deploy",
                "dash": "Dash into the Darkness: Daqan runs for home",
            },
            default="skirmish",
        ),
        "packs": Option(
            "Razorwings packs",
            {
                "1": "One unit of Razorwings",
                "2": "Two, so both sides can field them (not in Dash)",
            },
            default="1",
        ),
        "points": Option(
            "Starting VP",
            {
                "fair": "The side that the ready battle favours less starts with some",
                "none": "Both sides start with none",
            },
            default="none",
            preselected="fair",
            only_with={"scenario": "skirmish"},
        ),
        "night": Option(
            "Night limits",
            {
                "all": "At night every unit attacks adjacent hexes only",
                "razorwings": "Only Razorwings are limited, as the rulebook's words say",
            },
            default="all",
            only_with={"scenario": "dash"},
        ),
    }
    orders = {
        "counter": StandingOrder(
            "Counters",
            {"always": "Counter, unless that could give away a VP", "never": "Never counter"},
            "always",
        ),
        "immovable": StandingOrder(
            "Immovable",
            {"always": "Stand firm, unless giving ground scores", "never": "Always give ground"},
            "always",
        ),
        "reactions": StandingOrder(
            "Lore cards in the enemy's turn",
            {"always": "Play one when it helps and is safe", "never": "Never play one"},
            "always",
        ),
        "details": StandingOrder(
            "Dice and advances in the enemy's turn", {"best": "Choose the best for me"}, "best"
        ),
        "dice": StandingOrder(
            "Committing dice in your own turn", {"best": "Choose the best for me"}, ASK
        ),
    }
    open_scores = True

    version = 2
    folder = "battlelore"
    data_type = Box
    packing = PACKING
    state_type = State
    board_type = Board
    steps = (
        *(
            scenarios.ChooseScenario,
            scenarios.Ford,
            scenarios.Recruit,
            scenarios.CallToArms,
            muster.Muster,
        ),
        *(scenarios.Caves, scenarios.Cave, scenarios.Deal, scenarios.OpeningHands, scenarios.Begin),
        *(upkeep.NextTurn, night.Roost, turn.Command, turn.MoveStep, turn.Move),
        *(turn.FurtherStep, turn.Further, assault.AttackStep, assault.Attack, assault.FollowUp),
        *(
            sequence.Commit,
            sequence.CommitInReply,
            sequence.Doom,
            sequence.Suffer,
            sequence.StandFirm,
        ),
        *(sequence.Retreat, fight.Steer, sequence.Recover, sequence.Counter, advance.AfterCombat),
        *(advance.Advance, advance.AdvanceInReply, advance.Sweep, advance.SweepInReply),
        *(assault.Aftermath, assault.Avenge, assault.AvengeInReply),
        *(upkeep.Upkeep, upkeep.LoreStep, upkeep.Discard),
    )
    weights = chances.WEIGHTS
    simple_plans = SIMPLE_PLANS
    habits = {"easy": Habits(glances=100), "medium": Habits(glances=40)}
    measures = staticmethod(chances.measures)
    aims = staticmethod(aims.aims)
    think = staticmethod(foresight.think)
    rate_at_a_glance = staticmethod(strategy.rate_at_a_glance)
    rate_moves = staticmethod(strategy.rate_moves)
    see = staticmethod(secrets.see)

    def setup(self, players: int, options: Mapping[str, str]) -> State:
        dash = options["scenario"] == "dash"
        camps = [Camp(lore_deck=armies.own_lore(self.data, seat, dash)) for seat in SEATS]
        return State(camps, Turn(DAQAN), self.data.command_deck())

    def begin(self, play: Acting) -> None:
        battles = {
            "skirmish": scenarios.skirmish,
            "campaign": scenarios.campaign,
            "dash": scenarios.dash,
        }
        battles[play.options["scenario"]](play)

    def lobby_note(self, options: Mapping[str, str]) -> str:
        if options["scenario"] == "campaign":
            return "Either side may draft Razorwings."
        if options["scenario"] == "dash":
            return "Uthuk, the second seat, has a Razorwing each night."
        if options["packs"] == "2":
            return "Both sides have Razorwings."
        side = self.data.skirmish.razorwings
        seat = "first" if side == FACTIONS[DAQAN] else "second"
        return f"{side.title()}, the {seat} seat, has the Razorwings."

    def sample(self, view: View[Board], chance: Chance) -> State:
        return secrets.sample(self, view, chance)

    def scores(self, at: At) -> Sequence[int]:
        return [camp.points for camp in at.state.camps]

    def seat_names(self, view: View[Board]) -> Sequence[str]:
        return [faction.title() for faction in FACTIONS]

    def side_names(self, players: int, options: Mapping[str, str]) -> Sequence[str]:
        return [faction.title() for faction in FACTIONS]

    def glossary(self) -> Mapping[str, str]:
        return glossary.entries(self.data)

    def dice(self) -> Mapping[str, Sequence[str]]:
        return {"battle": [face.title() for face in FACES]}

    def typical_turns(self, players: int, options: Mapping[str, str]) -> int:
        return 20 if options["scenario"] == "campaign" else 15

    def features(self, players: int, options: Mapping[str, str]) -> Sequence[str]:
        return features(self.data, options)

    def traits(self, at: At) -> Mapping[str, Sequence[str]]:
        if at.options["scenario"] != "campaign":
            return {"faction": FACTIONS}
        return {"faction": FACTIONS, "scenario card": [camp.scenario for camp in at.state.camps]}
