"""From a position to a view, and from a view back to a position that fits it."""

from collections.abc import Mapping, Sequence

from rules.catalogue import game_of
from rules.chance import Chance
from rules.referee import AnyPlay, pending, waiting
from rules.saving import copied
from rules.view import AnyView, Queued, View


def view_of(
    at: AnyPlay,
    seat: int | None,
    orders: Mapping[str, str] | None = None,
    queue: Sequence[Queued] = (),
) -> AnyView:
    game, awaited = at.game, waiting(at)
    prompt, moves = "", []
    if seat is not None and seat in awaited:
        prompt, moves = pending(at).prompt(at, seat), pending(at).moves(at, seat)
    return View(
        game=game.key,
        data_hash=game.data_hash,
        players=at.players,
        options=dict(at.options),
        seat=seat,
        board=copied(game.see(at, seat), game.board_type),
        steps=tuple(at.steps),
        waiting=awaited,
        out=tuple(at.out),
        outcome=at.outcome,
        task=pending(at).task(at) if awaited else "",
        prompt=prompt,
        moves=tuple(moves),
        orders=dict(orders or {}),
        queue=tuple(queue),
    )


def sample_position(view: AnyView, chance: Chance | None = None) -> AnyPlay:
    """A scratch position that fits the view. Whatever is worked out on it can leak nothing."""
    game, chance = game_of(view), chance or Chance(b"imagined")
    state = copied(game.sample(view, chance), game.state_type)
    play = AnyPlay(game, view.players, view.options, state, view.steps, view.out, view.outcome)
    chance.draws.clear()
    play.start(chance)
    return play


def fork(at: AnyPlay, chance: Chance) -> AnyPlay:
    """A copy to try moves on. It forgets the draws that `chance` has logged."""
    state = copied(at.state, at.game.state_type)
    play = AnyPlay(at.game, at.players, at.options, state, at.steps, at.out, at.outcome)
    chance.draws.clear()
    play.start(chance)
    return play
