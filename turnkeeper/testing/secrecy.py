"""The check that a game keeps its secrets: change one in the true state, and nobody else can tell.

It names no game and needs no pytest. A game states its secrets from its rulebook, apart from its
own `see` and `sample`, which are what is being checked.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, product
from typing import Any

import msgspec

from renderers import RENDERERS, render
from rules import Chance, Match, saving
from rules.game import ASK
from rules.referee import AnyPosition, pending
from rules.sampling import sample_position
from turnkeeper.testing.playing import Mode, every_mode, random_move

Change = Callable[[AnyPosition, int | None, random.Random], None]

_LEAST_GAMES, _GAMES_TO_MEET_A_RARE_SECRET, _MOST_MOVES = 3, 40, 300


class Leak(AssertionError):
    """A seat or a spectator can tell apart two games that differ only in a secret."""


class UnstatedSecret(AssertionError):
    """A view hides a part of the state that no stated secret covers."""


@dataclass(frozen=True)
class Secret:
    fields: tuple[str, ...]
    change: Change


def secret(*fields: str) -> Callable[[Change], Secret]:
    """Decorates `change(at, viewer, rng)`, which alters what the viewer may not know, in place.

    It must leave a state that could have come about. `viewer` is None for a spectator. `fields`
    say where the secret is kept, without keys or indexes: `camps.hand`.
    """
    return lambda change: Secret(fields, change)


def redeal(rng: random.Random, *piles: list[Any]) -> None:
    """Shuffle the piles together, and give each as many as it had."""
    pool = [card for pile in piles for card in pile]
    rng.shuffle(pool)
    for pile in piles:
        pile[:] = sorted(pool.pop() for _ in range(len(pile)))


def check_secrecy(
    key: str, secrets: Sequence[Secret] = (), *, long: bool = False, modes: Sequence[Mode] = ()
) -> None:
    """Holds the game to its secrets in random games, for every seat and a spectator."""
    rng, met, tried = random.Random(key), Counter[object](), Counter[Secret]()
    modes = list(modes or every_mode(key))
    if not long:
        modes = _covering(modes)
    least = max(len(modes), _LEAST_GAMES)
    for number, mode in enumerate(islice(cycle(modes), least + _GAMES_TO_MEET_A_RARE_SECRET)):
        for match in _random_game(key, *mode, number):
            kind = type(pending(match.position)), len(match.waiting()) > 1
            met[kind] += 1
            # Each kind of decision is checked when it first comes up, however rare.
            if met[kind] in (1, 4) or (number < least and rng.random() < (0.1 if long else 0.02)):
                for viewer in (None, *range(match.players)):
                    _check_viewer(match, viewer, secrets, tried, rng)
        untried = [each.change.__name__ for each in secrets if not tried[each]]
        if number + 1 >= least and not untried:
            return
    raise AssertionError(f"{key}: these secrets never changed anything: {untried}")


def _covering(modes: list[Mode]) -> list[Mode]:
    """A few modes that use each value of each option, at the fullest tables that allow it."""
    chosen: list[Mode] = []
    unused = {value for _, options in modes for value in options.items()}
    while unused or not chosen:
        chosen.append(max(modes, key=lambda mode: (len(unused & mode[1].items()), mode[0])))
        unused -= chosen[-1][1].items()
    return chosen


def _random_game(key: str, players: int, options: dict[str, str], number: int) -> Iterator[Match]:
    rng = random.Random(f"{key} {number}")
    match = Match.start(key, players, options, seed=rng.randbytes(40))
    if number % 2 == 0:
        for seat, order in product(range(players), match.game.orders):
            match.set_order(seat, order, ASK)
    for _ in range(_MOST_MOVES):
        if match.outcome():
            return
        yield match
        seat = rng.choice(match.waiting())
        match.play(seat, random_move(match, seat, rng))


def _check_viewer(
    match: Match,
    viewer: int | None,
    secrets: Sequence[Secret],
    tried: Counter[Secret],
    rng: random.Random,
) -> None:
    _check_all_is_stated(match, viewer, secrets)
    _compare(match, _with_other_plans(match, viewer, rng), viewer, "the seed or a standing order")
    for each in secrets:
        if twin := _with_other_secret(match, viewer, each, rng):
            tried[each] += 1
            # A picture is made from the view alone and is slow to draw, so a few stand for all.
            _compare(match, twin, viewer, each.change.__name__, picture=tried[each] % 100 == 2)
            _compare_after_a_move(match, twin, viewer, each.change.__name__, rng)


def _with_other_secret(
    match: Match, viewer: int | None, secret: Secret, rng: random.Random
) -> Match | None:
    """None where this position has nothing of the kind to change."""
    twin = Match.load(match.dump())
    twin.close_undo()
    secret.change(twin.position, viewer, rng)
    return None if twin.position.state == match.position.state else twin


def _with_other_plans(match: Match, viewer: int | None, rng: random.Random) -> Match:
    """Every game has these secrets: the seed, and the other seats' standing orders."""
    saved, position = saving.read(match.dump())
    saved.seed = rng.randbytes(40)
    for seat in set(range(match.players)) - {viewer}:
        for key, order in match.game.orders.items():
            saved.orders[seat][key] = rng.choice([ASK, *order.choices])
    return Match(saved, position)


def shown(match: Match, viewer: int | None, picture: bool) -> dict[str, object]:
    view = match.view(viewer)
    renderer = RENDERERS[view.game]
    parts: dict[str, object] = {
        "awaited seats": match.waiting(),
        "prompt": (view.task, view.prompt),
        "moves": view.moves,
        "view": msgspec.json.encode(view),
        "text board": (renderer.describe(view), renderer.summary(view), renderer.hand(view)),
        "running score": match.game.running_score(match.position),
    }
    if viewer is not None:
        parts["other moves"] = (match.asides(viewer), match.harmless(viewer))
    if picture:
        parts["picture"] = render(view)
    return parts


def _compare(
    match: Match, twin: Match, viewer: int | None, name: str, picture: bool = False
) -> None:
    here, there = shown(match, viewer, picture), shown(twin, viewer, picture)
    if telling := [part for part in here if here[part] != there[part]]:
        raise _leak(match, viewer, name, telling[0])


def _compare_after_a_move(
    match: Match, twin: Match, viewer: int | None, name: str, rng: random.Random
) -> None:
    """A move that can be taken back has revealed nothing, by the log or by who is asked next."""
    seat = rng.choice(match.waiting())
    move = random_move(match, seat, rng)
    if move not in twin.moves(seat):
        return
    real = Match.load(match.dump())
    real.close_undo()
    # A move may show what its player knew, as a discard does. It must not show anyone else's.
    movers_own = viewer != seat and match.view(seat) != twin.view(seat)
    logs = [
        [text for event in each.play(seat, move).events if (text := event.seen_by(viewer))]
        for each in (real, twin)
    ]
    if real.can_undo(seat) and twin.can_undo(seat):
        if logs[0] == logs[1]:
            _compare(real, twin, viewer, f"{name}, after “{move}”,")
        elif not movers_own:
            raise _leak(match, viewer, name, f"log of “{move}”")


def _leak(match: Match, viewer: int | None, name: str, part: str) -> Leak:
    reader = "a spectator" if viewer is None else f"seat {viewer}"
    return Leak(
        f"{match.game.key}: {name} shows to {reader} in the {part}, at "
        f"{pending(match.position)} after {match.inputs} inputs with {match.options}."
    )


def _check_all_is_stated(match: Match, viewer: int | None, secrets: Sequence[Secret]) -> None:
    """What cannot be rebuilt from a view is hidden by it, so it must be a stated secret."""
    rebuilt = sample_position(match.view(viewer), Chance(b"rebuilt")).state
    stated = tuple(f".{field}." for each in secrets for field in each.fields)
    hidden = {f for f in _differences(match.position.state, rebuilt) if not f.startswith(stated)}
    if hidden:
        fields = ", ".join(sorted(field.strip(".") for field in hidden))
        raise UnstatedSecret(f"{match.game.key} hides {fields}, but states no such secret.")


def _differences(one: Any, other: Any, path: str = ".") -> Iterator[str]:
    if one == other:
        return
    if isinstance(one, msgspec.Struct) and isinstance(other, msgspec.Struct):
        for name in one.__struct_fields__:
            yield from _differences(getattr(one, name), getattr(other, name), f"{path}{name}.")
    elif isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for key in one:
            yield from _differences(one[key], other[key], path)
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for pair in zip(one, other, strict=True):
            yield from _differences(*pair, path)
    else:
        yield path
