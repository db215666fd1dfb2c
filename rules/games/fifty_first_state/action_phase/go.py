"""The Action phase: one action a go, clockwise, until everyone has passed."""

from msgspec.structs import replace

from rules.games.fifty_first_state import storage, wording
from rules.games.fifty_first_state.action_phase import actions, refusals
from rules.games.fifty_first_state.action_phase.followups import CardChoice, Spent
from rules.games.fifty_first_state.action_phase.offers import FREE_VERBS, Offer, Offers
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.state import Acting, At, Automatic, State
from rules.position import Position
from rules.steps import Cost, QueueRules, Words


class NextGo(Automatic, frozen=True, tag="next-go"):
    after: int

    def run(self, play: Acting) -> None:
        play.state.phase = "action"
        for seat in play.seats_after(self.after):
            if not play.state.players[seat].passed:
                play.then(Go(seat), NextGo(seat))
                return


class ActionQueue(QueueRules[State, Box]):
    too_early = "Actions can be queued in the Action phase, until you pass."

    def cost_change(self, before: Cost | str, now: Cost | str) -> str:
        return wording.discards_change(before, now) or super().cost_change(before, now)


class Go(CardChoice, frozen=True, tag="go"):
    queueable = True
    queue_rules = ActionQueue()
    task_text = "take an action"
    prompt = staticmethod(wording.prompt)
    question = staticmethod(wording.question)
    word = staticmethod(wording.word)
    move_name = staticmethod(wording.move_name)
    preview = staticmethod(wording.warning)
    refusal = staticmethod(refusals.reason)

    def moves(self, at: At, seat: int) -> list[str]:
        return list(Offers(at, seat).all())

    def cost(self, at: At, seat: int, words: Words) -> Cost:
        return wording.cost(at, seat, _offer(at, seat, words))

    def forced(self, at: At, seat: int) -> str | None:
        """Only an empty hand makes it public that a player can do nothing, not even store."""
        player = at.state.players[seat]
        if player.hand or storage.deposits(at.data, player):
            return None
        verbs = {offer.verb for offer in Offers(_with_slots_freed(at, seat), seat).all().values()}
        return "pass" if verbs <= {"pass", *FREE_VERBS} else None

    def harmless(self, at: At, seat: int) -> str:
        return "pass"

    def play(self, play: Acting, seat: int, words: Words) -> None:
        if words[0] in FREE_VERBS:
            play.then(self)
        actions.carry_out(play, seat, _offer(play, seat, words))


def _with_slots_freed(at: At, seat: int) -> At:
    """A deal that is given up can be signed again, and a card given up can be drawn back."""
    players = list(at.state.players)
    discard = [*at.state.discard, *players[seat].agreements, *players[seat].spoils]
    players[seat] = replace(players[seat], agreements=[], spoils=[], deals=[])
    state = replace(at.state, players=players, discard=discard)
    return Position(at.game, at.players, at.options, state, out=at.out)


def _offer(at: At, seat: int, words: Words) -> Offer:
    return Offers(at, seat).of(words[0])[" ".join(words)]


def skip_to(play: Acting, seat: int) -> bool:
    """Make it the seat's go, on a scratch position."""
    if play.state.phase != "action" or play.state.players[seat].passed:
        return False
    play.steps.pop()
    while not isinstance(step := play.steps.pop(), NextGo):
        if isinstance(step, Spent):
            step.run(play)
    play.then(Go(seat), NextGo(seat))
    return True
