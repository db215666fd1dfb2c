"""BattleLore Second Edition, with the Razorwings pack."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from rules.battlelore import (
    advance,
    armies,
    assault,
    combat,
    computer,
    fight,
    glossary,
    muster,
    night,
    secrets,
    setup,
    turn,
    upkeep,
)
from rules.battlelore.box import FACTIONS, Box
from rules.battlelore.choices import ORDERS
from rules.battlelore.dice import FACES
from rules.battlelore.features import features
from rules.battlelore.hexes import DAQAN, SEATS
from rules.battlelore.state import Acting, At, Board, Camp, State, Turn
from rules.chance import Chance
from rules.game import Game, Option
from rules.view import View


class BattleLore(Game[State, Box, Board]):
    key = "battlelore"
    title = "BattleLore"
    blurb = "Command a fantasy army with cards, dice and lore, and hold the banners."
    credit = "Richard Borg and Robert A. Kouba"
    player_counts = (2,)
    options = MappingProxyType(
        {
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
        }
    )
    orders = ORDERS

    folder = "battlelore"
    data_type = Box
    state_type = State
    board_type = Board
    steps = (
        *(setup.ChooseScenario, setup.Ford, setup.Recruit, setup.CallToArms, muster.Muster),
        *(setup.Caves, setup.Cave, setup.Deal, setup.OpeningHands, setup.Begin),
        *(upkeep.NextTurn, night.Roost, turn.Command, turn.MoveStep, turn.Move),
        *(turn.FurtherStep, turn.Further, assault.AttackStep, assault.Attack, assault.FollowUp),
        *(combat.Commit, combat.CommitInReply, combat.Doom, combat.Suffer, combat.StandFirm),
        *(combat.Retreat, fight.Steer, combat.Recover, combat.Counter, advance.AfterCombat),
        *(advance.Advance, advance.AdvanceInReply, advance.Sweep, advance.SweepInReply),
        *(assault.Aftermath, assault.Avenge, assault.AvengeInReply),
        *(upkeep.Upkeep, upkeep.LoreStep, upkeep.Discard),
    )

    def setup(self, players: int, options: Mapping[str, str]) -> State:
        dash = options["scenario"] == "dash"
        camps = [Camp(lore_deck=armies.own_lore(self.data, seat, dash)) for seat in SEATS]
        return State(camps, Turn(DAQAN), self.data.command_deck())

    def begin(self, play: Acting) -> None:
        battles = {"skirmish": setup.skirmish, "campaign": setup.campaign, "dash": setup.dash}
        battles[play.options["scenario"]](play)

    def see(self, at: At, seat: int | None) -> Board:
        return secrets.see(at, seat)

    def sample(self, view: View[Board], chance: Chance) -> State:
        return secrets.sample(self, view, chance)

    def scores(self, at: At) -> Sequence[int]:
        return [camp.points for camp in at.state.camps]

    def running_score(self, at: At) -> Sequence[int]:
        return self.scores(at)

    def seat_names(self, view: View[Board]) -> Sequence[str]:
        return [faction.title() for faction in FACTIONS]

    def glossary(self) -> Mapping[str, str]:
        return glossary.entries(self.data)

    def dice(self) -> Mapping[str, Sequence[str]]:
        return {"battle": [face.title() for face in FACES]}

    def evaluate(self, at: At, seat: int) -> float:
        return computer.evaluate(at, seat)

    def rate_moves(self, at: At, seat: int, moves: Sequence[str]) -> Sequence[float]:
        return computer.rate(at, seat, moves)

    def features(self, players: int, options: Mapping[str, str]) -> Sequence[str]:
        return features(self.data, options)

    def traits(self, at: At) -> Mapping[str, Sequence[str]]:
        if at.options["scenario"] != "campaign":
            return {"faction": FACTIONS}
        return {"faction": FACTIONS, "scenario card": [camp.scenario for camp in at.state.camps]}
