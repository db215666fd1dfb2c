"""A table with no rules: turns, scores, cards, counters and a map for any other game."""

from collections.abc import Mapping, Sequence

from rules.chance import Chance
from rules.game import Game, Option
from rules.games.freeform import rounds, secrets
from rules.games.freeform.any_time import Aside
from rules.games.freeform.campaign.rolls import AskedRoll
from rules.games.freeform.cards import decks, lists
from rules.games.freeform.data import Box
from rules.games.freeform.state import Acting, At, Board, Figure, State, Table, player_key
from rules.games.freeform.turns import Round, SealedOrders, Turn
from rules.games.freeform.typed import Phrases
from rules.record import Record, who
from rules.view import View


class Freeform(Game[State, Box, Board]):
    key = "freeform"
    title = "Any other game"
    blurb = "No rules: turns, scores, cards, counters and a map, for a campaign or any other game."
    credit = "Turnkeeper"
    player_counts = tuple(range(2, 13))
    options = {
        "turns": Option(
            "Turns",
            {"in-order": "One seat after another", "at-once": "Everyone at once, each round"},
            default="in-order",
        ),
        "master": Option(
            "Game master",
            {"off": "No game master", "on": "Whoever opened the table runs it"},
            default="off",
        ),
        "winner": Option(
            "Winner",
            {"highest": "The highest score wins", "lowest": "The lowest score wins"},
            default="highest",
        ),
        "deck": Option(
            "Cards", {"none": "None yet: more can be added in play", **lists.PACKS}, default="none"
        ),
    }
    refereed = False
    open_scores = True

    folder = "freeform"
    data_type = Box
    state_type = State
    board_type = Board
    steps = (Turn, Round, SealedOrders, AskedRoll)
    see = staticmethod(secrets.see)

    def setup(self, players: int, options: Mapping[str, str]) -> State:
        order = [Figure(player_key(seat), seat) for seat in range(players)]
        master = 0 if options["master"] == "on" else None
        current = order[0].key if options["turns"] == "in-order" else ""
        return State(Table(order, [0] * players, master, current), orders={})

    def begin(self, play: Acting) -> None:
        table = play.state.table
        if table.master is not None:
            play.say(f"{who(table.master)} is the game master.")
        if (pack := play.options.get("deck", "none")) != "none":
            decks.add_pack(play, pack)
        play.say("Round 1 begins.")
        play.then(Turn() if table.current else Round())

    def sample(self, view: View[Board], chance: Chance) -> State:
        return secrets.sample(view, chance)

    def scores(self, at: At) -> Sequence[int]:
        return tuple(at.state.table.scores)

    def ranking(self, at: At) -> Sequence[int]:
        return rounds.ranking(at)

    def rate_moves(self, at: At, seat: int, moves: Sequence[str]) -> Sequence[float]:
        """There is nothing to judge, but a program that plays by `choose` must come to an end."""
        return [{"finish": 2, "end-turn": 1}.get(move, 0) for move in moves]

    def rephrase(self, at: At, seat: int, typed: str, names: Sequence[str]) -> str:
        return Phrases(at, seat, names).listed(typed)

    def saved_rolls(self, at: At) -> Mapping[str, str]:
        return at.state.table.rolls

    def redacted(self, records: Sequence[Record]) -> Sequence[Record]:
        return secrets.redacted(records)

    def resign(self, play: Acting, seat: int) -> None:
        rounds.unseat(play, seat)

    def aside(self, at: At) -> Aside:
        return Aside()

    def host(self, at: At) -> int | None:
        return at.state.table.master

    def host_title(self, options: Mapping[str, str]) -> str:
        return "game master" if options.get("master") == "on" else ""

    def admit(self, play: Acting, seat: int) -> None:
        play.state.table.order.append(Figure(player_key(seat), seat))
        play.state.table.scores.append(0)
        play.say(f"{who(seat)} joins the table.")
        play.announce()
