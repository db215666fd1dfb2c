"""The Lookout phase: two picks each from a display, then one card unseen."""

from rules.games.fifty_first_state import gains
from rules.games.fifty_first_state.action_phase.followups import CardChoice, card_moves
from rules.games.fifty_first_state.data import Card
from rules.games.fifty_first_state.state import Acting, At, Automatic, turn_order
from rules.record import listed, who
from rules.steps import Words


def display_sizes(players: int) -> list[int]:
    """How many cards lie face up before each pick."""
    return [5, *[4] * (players - 1), *[3] * (players - 1), 2]


def stack_kind(card: Card) -> str:
    """The kind of Frozen City stack that a card belongs in, if any."""
    if card.kind == "contact" and card.contact[0] in ("red", "blue"):
        return card.contact[0]
    return "leader" if card.kind == "leader" else ""


def _hand_is_full(at: At, seat: int) -> bool:
    return len(at.state.players[seat].hand) >= at.data.rules.hand_limit


class Lookout(Automatic, frozen=True, tag="lookout"):
    def run(self, play: Acting) -> None:
        state, order = play.state, turn_order(play)
        state.phase = "lookout"
        for stack in state.stacks:
            if stack.left:
                cards = [c for c in state.frozen if stack_kind(play.data.cards[c]) == stack.kind]
                stack.top, stack.left = play.chance.pick(cards), stack.left - 1
                state.frozen.remove(stack.top)
        if tops := [stack.top for stack in state.stacks if stack.top]:
            play.say(f"Frozen City offers {gains.names(play.data, tops)}.")
        picks = zip(order * 2, display_sizes(len(order)), strict=True)
        play.then(*(Refill(seat, size) for seat, size in picks), EndLookout())


class Refill(Automatic, frozen=True, tag="refill"):
    seat: int
    size: int

    def run(self, play: Acting) -> None:
        if drawn := gains.draw(play, self.size - len(play.state.display)):
            play.state.display += drawn
            play.say(f"The Lookout turns up {gains.names(play.data, drawn)}.")
        if play.state.display:
            play.then(Pick(self.seat))


class Pick(CardChoice, frozen=True, tag="pick"):
    task_text = "take a Lookout card"

    def prompt(self, at: At, seat: int) -> str:
        if _hand_is_full(at, seat):
            return "Lookout: your hand is full, so the card that you take is discarded."
        return "Lookout: take one of the face-up cards into your hand."

    def question(self, at: At, seat: int, picked: Words) -> str:
        return "Which card?"

    def moves(self, at: At, seat: int) -> list[str]:
        return card_moves("take", at.state.display)

    def forced(self, at: At, seat: int) -> str | None:
        moves = self.moves(at, seat)
        return moves[0] if len(moves) == 1 else None

    def refusal(self, at: At, seat: int, words: Words) -> str:
        shown = listed((at.data.cards[key].name for key in dict.fromkeys(at.state.display)), "or")
        return f"This is the Lookout phase: take {shown}."

    def play(self, play: Acting, seat: int, words: Words) -> None:
        card, name = words[1], play.data.cards[words[1]].name
        play.state.display.remove(card)
        gains.note(play, seat, "take", card)
        if _hand_is_full(play, seat):
            play.state.discard.append(card)
            play.say(f"{who(seat)} has a full hand, and discards {name}.")
        else:
            gains.take_openly(play.state.players[seat], card)
            play.say(f"{who(seat)} takes {name}.")


class EndLookout(Automatic, frozen=True, tag="end-lookout"):
    def run(self, play: Acting) -> None:
        state = play.state
        if state.display:
            play.say(f"The Lookout discards {gains.names(play.data, state.display)}.")
        state.discard += state.display
        state.display = []
        for seat in turn_order(play):
            if not _hand_is_full(play, seat):
                gains.draw_to_hand(play, seat, 1)
