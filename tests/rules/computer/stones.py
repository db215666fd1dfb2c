"""A game small enough to solve by eye: take one to three stones, and the last stone wins."""

from types import MappingProxyType

import msgspec

from rules.game import Game, Option
from rules.steps import Decision


def break_down():
    raise KeyError("three")


class Heap(msgspec.Struct):
    stones: int
    bids: dict[int, int] = {}


class Take(Decision, frozen=True, tag="take"):
    seat: int
    queueable = True

    def awaits(self, at):
        return [self.seat]

    def prompt(self, at, seat):
        return "Take some stones."

    def moves(self, at, seat):
        if at.options["twist"] == "dead-end" and at.state.stones == 3:
            return []
        return [f"take {count}" for count in (1, 2, 3) if count <= at.state.stones]

    def play(self, play, seat, words):
        twist, count = play.options["twist"], int(words[1])
        play.use(f"take {count}")
        play.state.stones -= 0 if twist == "endless" else count
        if twist == "crash" and play.state.stones == 3:
            break_down()
        following = (seat + 1) % play.players
        if not play.state.stones:
            (side,) = (side for side in play.game.sides(play) if seat in side)
            play.finish(side, "last stone")
        elif twist == "nods":
            play.then(Nod(following), Take(following))
        else:
            play.then(Take(seat if twist == "alone" else following))


class Nod(Take, frozen=True, tag="nod"):
    interrupts = True

    def moves(self, at, seat):
        return ["nod"]

    def play(self, play, seat, words):
        pass


class Bid(Take, frozen=True, tag="bid"):
    """All at once. Whoever bids 3 wins."""

    together = True

    def awaits(self, at):
        return [seat for seat in at.seats if seat not in at.state.bids]

    def play(self, play, seat, words):
        play.state.bids[seat] = int(words[1])

    def close(self, play):
        play.finish([seat for seat, bid in play.state.bids.items() if bid == 3], "bids")


class Stones(Game):
    """Its ratings always favour taking one stone, so only a search plays it well."""

    key, title, player_counts = "stones", "Stones", (2, 4)
    options = MappingProxyType(
        {
            "stones": Option("Stones", {}, "7", also_accepts=str.isdigit),
            "twist": Option("Twist", {}, "none", also_accepts=bool),
        }
    )
    data, data_hash = None, "none"
    state_type = board_type = Heap
    steps = (Take, Nod, Bid)

    def setup(self, players, options):
        return Heap(int(options["stones"]))

    def begin(self, play):
        play.then(Bid(0) if play.options["twist"] == "bids" else Take(0))

    def see(self, at, seat):
        return at.state

    def sample(self, view, chance):
        return view.board

    def scores(self, at):
        return [0] * at.players

    def sides(self, at):
        return [(0, 1), (2, 3)] if at.players == 4 else [(0,), (1,)]

    def rate_moves(self, at, seat, moves):
        return None if at.options["twist"] == "unrated" else [-n for n in range(len(moves))]

    def features(self, players, options):
        return ["take 1", "take 2", "take 3"]

    def traits(self, at):
        return {"hand": ["left", "right"] * (at.players // 2)}

    def next_go(self, play, seat):
        play.steps[:] = [Take(seat)]
        return True
