"""Runs the step stack: plays a move, then whatever needs nobody, until someone must be asked."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rules.errors import MalformedMove
from rules.game import ASK, AnyGame
from rules.position import Play, Position
from rules.record import as_typed
from rules.steps import Auto, Decision, Field
from rules.view import Queued

AnyPosition = Position[Any, Any]
AnyDecision = Decision[Any, Any]

# Far more than any input causes; a rule that loops must fail, not hang the bot.
_MOST_STEPS = 20_000
# A lone surrogate, as from an emoji cut in two. It cannot be saved as UTF-8.
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")


class AnyPlay(Play[Any, Any]):
    """A play as the engine holds it, with every hook of its game."""

    game: AnyGame


def pending(at: AnyPosition) -> AnyDecision:
    """The decision that an unfinished game rests at."""
    step = at.steps[-1]
    assert isinstance(step, Decision)
    return step


def waiting(at: AnyPosition) -> tuple[int, ...]:
    if at.outcome:
        return ()
    return tuple(seat for seat in pending(at).awaits(at) if seat not in at.out)


def legal_moves(at: AnyPosition, seat: int) -> list[str]:
    return pending(at).moves(at, seat) if seat in waiting(at) else []


def asides(at: AnyPlay, seat: int) -> list[str]:
    """The moves that the seat may make whether or not it is awaited."""
    step = None if at.outcome or seat in at.out else at.game.aside(at)
    return step.moves(at, seat) if step and seat in step.awaits(at) else []


def filled_in(field: Field | None, text: str | None) -> str:
    """What a move's free field holds, given what was typed for it."""
    if not text or text.isspace():
        return field.default if field else ""
    if field is None:
        raise MalformedMove("That move takes no text.")
    if _HALF_A_CHARACTER.search(text):
        raise MalformedMove(f"{field.label}: the text has a broken character.")
    if field.kind != "number":
        if len(text) > field.longest:
            raise MalformedMove(
                f"{field.label}: that is {len(text)} characters; the most is {field.longest}."
            )
        return as_typed(text)
    try:
        number = int(text.strip().replace("−", "-").replace("–", "-").removesuffix("."))
    except ValueError:
        number = None
    if number is None or not field.least <= number <= field.most:
        raise MalformedMove(
            f"{field.label}: give a whole number from {field.least} to {field.most}."
        )
    return str(number)


class Referee:
    """Resolves one input. Without `orders` and `queues`, it asks wherever there is a choice."""

    def __init__(
        self,
        play: AnyPlay,
        orders: Sequence[Mapping[str, str]] | None = None,
        queues: Sequence[list[Queued]] | None = None,
    ) -> None:
        self.play = play
        self._orders = orders
        self._queues = queues
        self.movers: set[int] = set()
        # Whether a standing order or a queue has spoken for someone.
        self.answered = False
        # Whether the game rested at a `together` step, and this input has closed it.
        self.drafts_closed = False
        # An order may answer every round of a battle; its owner need hear of it only once.
        self._orders_told: set[tuple[int, str]] = set()
        self._began_at = play.steps[-1] if play.steps else None
        # The seat whose queue has just moved, and how many draws had been made before that.
        self._queue_moved: tuple[int, int] | None = None

    def move(self, seat: int, move: str, text: str | None = None, picture: str = "") -> None:
        """Play a move that is known to be legal."""
        self.carry_out(seat, move, text, picture)
        self.settle()

    def aside(self, seat: int, move: str, text: str | None = None, picture: str = "") -> None:
        """Play an aside that is known to be legal."""
        play, words = self.play, tuple(move.split())
        step = play.game.aside(play)
        assert step
        self._fill(step.field(play, seat, words), text, picture)
        step.play(play, seat, words)
        self.settle()

    def carry_out(self, seat: int, move: str, text: str | None = None, picture: str = "") -> None:
        """Play the move itself, and nothing that follows from it."""
        play, words = self.play, tuple(move.split())
        step = pending(play)
        self._fill(step.field(play, seat, words), text, picture)
        if not step.together:
            play.steps.pop()
        self.movers.add(seat)
        step.play(play, seat, words)

    def settle(self) -> None:
        play = self.play
        for _ in range(_MOST_STEPS):
            if play.outcome:
                return
            step = play.steps[-1]
            if isinstance(step, Auto):
                play.steps.pop()
                step.run(play)
            elif not (seats := waiting(play)):
                decision = pending(play)
                play.steps.pop()
                self.drafts_closed |= decision.together and decision is self._began_at
                decision.close(play)
            elif not any(self._move_unasked(seat) for seat in seats):
                return
        raise RuntimeError(f"{play.game.key} never comes to rest")

    def _fill(self, field: Field | None, text: str | None, picture: str) -> None:
        if picture and not (field and field.upload == "picture"):
            raise MalformedMove("That move takes no picture.")
        self.play.text, self.play.picture = filled_in(field, text), picture

    def _move_unasked(self, seat: int) -> bool:
        self._stop_stale_queues(seat)
        forced = pending(self.play).forced(self.play, seat)
        if forced is None:
            return self._follow_order(seat) or self._follow_queue(seat)
        if self._queues and self._queues[seat][:1] and self._queues[seat][0].move == forced:
            del self._queues[seat][0]
        self.carry_out(seat, forced)
        return True

    def _follow_order(self, seat: int) -> bool:
        play, step = self.play, pending(self.play)
        if self._orders is None or (key := step.standing_order(play, seat)) is None:
            return False
        order = play.game.orders[key]
        choice = self._orders[seat].get(key, order.default)
        if choice == ASK:
            return False
        move = step.answer(play, seat, choice)
        self.answered = True
        # With no card to play, say, the order has decided nothing that its owner need hear of.
        if (seat, key) not in self._orders_told and len(step.moves(play, seat)) > 1:
            self._orders_told.add((seat, key))
            told = f"Your standing order answered. {order.label}: {order.choices[choice]}."
            play.tell(seat, told, key)
        self.carry_out(seat, move)
        return True

    def _follow_queue(self, seat: int) -> bool:
        play, step = self.play, pending(self.play)
        if not self._queues or not step.queueable or not (queue := self._queues[seat]):
            return False
        legal = step.moves(play, seat)
        while queue[1:] and queue[0].move not in legal:
            if not (done := step.queue_rules.why_skip(play, seat, tuple(queue[0].move.split()))):
                break
            play.tell(seat, f"Your queue skipped “{queue.pop(0).move}”. {done}")
        if reason := self._why_stop(seat, queue[0], legal):
            self._stop_queue(seat, reason)
            return False
        move = queue.pop(0).move
        self.answered = True
        self._queue_moved = (seat, len(play.chance.draws))
        play.tell(seat, f"Your queue played “{move}”.")
        self.carry_out(seat, move)
        return True

    def _stop_stale_queues(self, asked: int) -> None:
        """Stop a queue after a draw, or once the game leaves the steps that it was planned for."""
        if self._queue_moved:
            (seat, draws), self._queue_moved = self._queue_moved, None
            if len(self.play.chance.draws) > draws:
                self._stop_queue(seat, "A draw came first.")
        step = pending(self.play)
        if not step.queueable and not step.interrupts:
            self._stop_queue(asked, "The game has moved on.")

    def _stop_queue(self, seat: int, reason: str) -> None:
        if self._queues and (queue := self._queues[seat]):
            told = f"Your queue stopped at “{queue[0].move}”. {reason}"
            self.play.tell_queue_stopped(seat, told)
            self.answered = True
            queue.clear()

    def _why_stop(self, seat: int, queued: Queued, legal: Sequence[str]) -> str:
        play, step, words = self.play, pending(self.play), tuple(queued.move.split())
        if queued.move not in legal:
            return step.refusal(play, seat, words) or "That is no longer legal."
        reason = step.queue_rules.why_stop(play, seat, words, queued.terms)
        return reason or why_worse(play, seat, queued)


def why_worse(at: AnyPosition, seat: int, queued: Queued) -> str:
    """How a legal move differs from what its player accepted in queueing it; empty if not."""
    step, words = pending(at), tuple(queued.move.split())
    if not queued.still_costs(cost := step.cost(at, seat, words)):
        return step.queue_rules.cost_change(queued.cost, cost)
    return step.queue_rules.why_worse(at, seat, words, queued.terms)
