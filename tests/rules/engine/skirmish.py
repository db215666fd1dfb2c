"""A tiny game with one of everything: a draft, dice, a hidden hand and an interruption."""

from types import MappingProxyType

import msgspec

from rules import Match
from rules.game import Game, StandingOrder
from rules.record import who
from rules.steps import Auto, Decision, Field

CARDS = ("shield", "sword", "spear", "bow", "axe", "club")


class State(msgspec.Struct):
    points: list[int]
    hands: list[list[str]]
    stakes: list[int]
    ready: list[int]


def deck(hands):
    return [card for card in CARDS if not any(card in hand for hand in hands)]


class Stakes(Decision, frozen=True, tag="stakes"):
    together = True

    def awaits(self, at):
        return [seat for seat in at.seats if seat not in at.state.ready]

    def prompt(self, at, seat):
        return "Choose a stake."

    def moves(self, at, seat):
        return ["raise", "ready"]

    def play(self, play, seat, words):
        if words == ("raise",):
            play.state.stakes[seat] += 1
        else:
            play.state.ready.append(seat)

    def close(self, play):
        play.state.points, play.state.stakes = play.state.stakes, [0] * play.players
        play.state.ready.clear()


class Turn(Decision, frozen=True, tag="turn"):
    seat: int

    def awaits(self, at):
        return [self.seat]

    def prompt(self, at, seat):
        return "Play."

    def moves(self, at, seat):
        return ["step", "roll", "draw", "peek", "bid", "shout", "attack", "push", "stakes", "end"]

    def field(self, at, seat, words):
        fields = {"bid": Field("Bid", "number", "1", least=-5, most=5)}
        return (fields | {"shout": Field("Cry", default="Ho", longest=10)}).get(words[0])

    def harmless(self, at, seat):
        return "end"

    def play(self, play, seat, words):
        (verb,), state, rival = words, play.state, play.seats_after(seat)[0]
        play.say(f"{who(seat)}: {verb} {play.text}".strip())
        if verb == "end":
            return
        play.then(self)
        if verb in ("step", "bid"):
            state.points[seat] += int(play.text or 1)
        elif verb == "roll":
            state.points[seat] += (face := play.chance.die(1000))
            play.say(f"It shows {face}.")
        elif verb == "draw":
            state.hands[seat].append(play.chance.pick(deck(state.hands)))
        elif verb == "peek":
            play.reveal("", {seat: f"You see {state.hands[rival][0]}."})
        elif verb != "shout":
            play.then({"attack": Defend(rival), "push": Pushed(rival), "stakes": Stakes()}[verb])


class Defend(Decision, frozen=True, tag="defend"):
    interrupts = True
    seat: int

    def awaits(self, at):
        return [self.seat]

    def prompt(self, at, seat):
        return "Block?"

    def moves(self, at, seat):
        return ["yield", *(f"block {card}" for card in at.state.hands[seat])]

    def standing_order(self, at, seat):
        return "defence"

    def answer(self, at, seat, choice):
        return self.moves(at, seat)[-1 if choice == "always" else 0]

    def play(self, play, seat, words):
        play.say(f"{who(seat)}: {' '.join(words)}")
        if words[0] == "block":
            play.state.hands[seat].remove(words[1])


class Pushed(Defend, frozen=True, tag="pushed"):
    def forced(self, at, seat):
        return "yield"


class NextTurn(Auto, frozen=True, tag="next-turn"):
    after: int

    def run(self, play):
        seat = play.seats_after(self.after)[0]
        play.then(Turn(seat), NextTurn(seat))


class Skirmish(Game):
    key = title = "skirmish"
    player_counts = (2, 3)
    orders = MappingProxyType(
        {"defence": StandingOrder("Block", {"never": "Never", "always": "Always"}, "never")}
    )
    data = None
    state_type = board_type = State
    steps = (Stakes, Turn, Defend, Pushed, NextTurn)

    def setup(self, players, options):
        return State([0] * players, [[] for _ in range(players)], [0] * players, [])

    def begin(self, play):
        for hand in play.state.hands:
            hand.append(play.chance.pick(deck(play.state.hands)))
        play.then(NextTurn(play.players - 1))

    def see(self, at, seat):
        state = at.state
        hands = [hand if s == seat else [""] * len(hand) for s, hand in enumerate(state.hands)]
        stakes = [stake if s == seat else 0 for s, stake in enumerate(state.stakes)]
        return State(state.points, hands, stakes, state.ready)

    def sample(self, view, chance):
        unseen = deck(view.board.hands)
        hands = [[card or chance.take(unseen) for card in hand] for hand in view.board.hands]
        return msgspec.structs.replace(view.board, hands=hands)

    def scores(self, at):
        return at.state.points


def after(*moves, players=2, asking=False):
    """A skirmish in which the first awaited seat has played each move."""
    match = Match.start("skirmish", players, seed=b"skirmish")
    for seat in range(players if asking else 0):
        match.set_order(seat, "defence", "ask")
    for move in moves:
        match.play(match.waiting()[0], move)
    return match
