"""51st State, first edition, by Ignacy Trzewiczek, with The New Era, Winter and Ruins."""

from collections.abc import Mapping, Sequence

from rules.chance import Chance
from rules.game import Game, Option, StandingOrder
from rules.games.fifty_first_state import gains, glossary, scoring, secrets
from rules.games.fifty_first_state.action_phase import followups, go
from rules.games.fifty_first_state.action_phase.offers import NEW_ERA_VERBS, VERBS
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.goods import pieces
from rules.games.fifty_first_state.lookout import EndLookout, Lookout, Pick, Refill, stack_kind
from rules.games.fifty_first_state.packing import PACKING
from rules.games.fifty_first_state.production import Cash, LocationsProduce, Produce
from rules.games.fifty_first_state.rounds import Cleanup, Count, Round, Store
from rules.games.fifty_first_state.state import Acting, At, Board, Player, Stack, State
from rules.games.fifty_first_state.strategy import (
    aims,
    measures,
    planning,
    rating,
    simple_plans,
    worth,
)
from rules.record import listed, who
from rules.strategy import Habits
from rules.view import View

# The actions that a mode must have a certain option for.
_NEEDS = {
    **dict.fromkeys(NEW_ERA_VERBS, ("edition", "new-era")),
    **dict.fromkeys(("store", "play"), ("ruins", "on")),
    "fetch": ("winter", "on"),
}


class FiftyFirstState(Game[State, Box, Board]):
    key = "51st-state"
    title = "51st State"
    blurb = "Build a state on the ruins of America: conquer, deal with or annex every card."
    credit = "Ignacy Trzewiczek"
    player_counts = (2, 3, 4, 5, 6)
    options = {
        "edition": Option(
            "Edition",
            {
                "base": "51st State: Leaders, first to 30 VP, up to 4 players",
                "new-era": "The New Era: attack opponents, first to 33 VP, up to 5 players",
            },
            default="base",
        ),
        "winter": Option(
            "Winter",
            {"off": "Without Winter", "on": "Frozen City, six rounds, and one more player"},
            default="off",
        ),
        "ruins": Option(
            "Ruins",
            {"on": "With the Ruins cards", "off": "Without the Ruins cards"},
            default="on",
        ),
        "factions": Option(
            "Factions",
            {
                "even": "Weaker factions get a head start, and Texas cheaper contacts",
                "plain": "Every faction starts on 0 VP",
            },
            default="plain",
            preselected="even",
        ),
    }
    orders = {
        "spoils": StandingOrder(
            "Spoils in Production", {"cash": "Cash them all", "hold": "Hold them"}, "cash"
        ),
        "storage": StandingOrder(
            "Storage at Cleanup",
            {"fill": "Store all that fits", "none": "Store nothing"},
            "fill",
        ),
        "parliament": StandingOrder(
            "If Parliament is conquered",
            {"older": "Discard my older Leader", "newer": "Discard my newer Leader"},
            "older",
        ),
    }
    open_scores = True

    version = 2
    folder = "fifty_first_state"
    data_type = Box
    packing = PACKING
    state_type = State
    board_type = Board
    steps = (
        *(Round, Lookout, Refill, Pick, EndLookout, Produce, Cash, LocationsProduce),
        *(go.NextGo, go.Go, followups.Discard, followups.Keep, followups.Arrive),
        *(followups.Redeveloped, followups.Reward, followups.Spent),
        *(followups.Dismiss, followups.DismissUnderAttack),
        *(Count, Store, Cleanup),
    )
    weights, tuning = measures.WEIGHTS, worth.TUNING
    measures = staticmethod(measures.measures)
    rate_at_a_glance = staticmethod(simple_plans.rate_at_a_glance)
    simple_plans = simple_plans.SIMPLE_PLANS
    habits = {"easy": Habits(glances=100), "medium": Habits(), "hard": Habits(searches=55)}
    aims = staticmethod(aims.aims)
    think = staticmethod(planning.think)
    rate_moves = staticmethod(rating.rate_moves)
    see = staticmethod(secrets.see)
    next_go = staticmethod(go.skip_to)

    def check(self, players: int, options: Mapping[str, str]) -> None:
        if players > (factions := len(self.data.factions_in(options))):
            raise ValueError(
                f"These options have only {factions} factions. "
                "The New Era and Winter each add one more."
            )

    def setup(self, players: int, options: Mapping[str, str]) -> State:
        box = self.data
        cards = pieces(box.cards_in(options))
        if options["winter"] == "off":
            return State(players=[], deck=list(cards))
        kinds = [stack_kind(box.cards[card]) for card in cards]
        state = State(players=[], deck=[])
        for card, kind in zip(cards, kinds, strict=True):
            (state.frozen if kind else state.deck).append(card)
        city = box.frozen_city
        for kind in ("leader",) * city.leader_stacks[options["edition"]] + ("red", "blue"):
            spare = kinds.count(kind) - sum(s.left for s in state.stacks if s.kind == kind)
            state.stacks.append(Stack(kind, min(city.stack, spare)))
        return state

    def begin(self, play: Acting) -> None:
        state, factions = play.state, self.data.factions_in(play.options)
        state.players = [Player(play.chance.take(factions)) for _ in play.seats]
        state.first = play.chance.below(play.players)
        names = (self.data.factions[player.faction].name for player in state.players)
        dealt = listed(f"{name} to {who(seat)}" for seat, name in enumerate(names))
        play.say(f"The factions are dealt: {dealt}.")
        if play.options.get("factions") == "even":
            for seat, player in enumerate(state.players):
                player.evened = True
                player.vp = self.data.head_start(player.faction, play.players, play.options)
                if player.vp:
                    play.say(f"{who(seat)} has a head start of {player.vp} VP.")
        for seat in play.seats:
            gains.draw_to_hand(play, seat, self.data.rules.opening_hand)
        play.then(Round())

    def sample(self, view: View[Board], chance: Chance) -> State:
        return secrets.sample(self.data, view, chance)

    def scores(self, at: At) -> Sequence[int]:
        return [scoring.score(player) for player in at.state.players]

    def seat_names(self, view: View[Board]) -> Sequence[str]:
        return [self.data.factions[player.faction].name for player in view.board.players]

    def glossary(self) -> Mapping[str, str]:
        return glossary.entries(self.data)

    def typical_turns(self, players: int, options: Mapping[str, str]) -> int:
        if options["winter"] == "on":
            return 75 * players - 35
        return (51 if options["edition"] == "new-era" else 43) * players

    def features(self, players: int, options: Mapping[str, str]) -> Sequence[str]:
        cards = self.data.cards_in(options)
        lacking = [verb for verb, (key, value) in _NEEDS.items() if options[key] != value]
        if not any(self.data.cards[key].kind == "leader" for key in cards):
            lacking.append("leader")
        verbs = (verb for verb in VERBS if verb not in lacking)
        return (*verbs, *(key for key in cards if self.data.cards[key].kind != "contact"))

    def traits(self, at: At) -> Mapping[str, Sequence[str]]:
        return {"faction": [player.faction for player in at.state.players]}
