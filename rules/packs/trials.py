"""Computers play a pack, to show that its games can be set up, move briskly, and end."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from rules.computer.player import Skill, decide
from rules.game import AnyGame
from rules.match import Match
from rules.packs.applying import Pack
from rules.packs.mistakes import BadPack, Mistake, quoted
from rules.packs.packing import Place, Trial
from rules.record import counted
from rules.view import AnyView

MOST_MOVES = 5000
# CPU seconds. The bot lists and plays moves itself, while every other table waits.
_SLOWEST_MOVE = 0.5
_MOVES_BETWEEN_VIEWS = 150
# A careless move now and then reaches cards that the computer would leave alone.
_CARELESS_EVERY = 7


@dataclass(frozen=True)
class Tried:
    mode: str
    moves: int
    ending: str
    # Some positions on the way, for drawing.
    views: list[AnyView]


def play_all(game: AnyGame) -> Iterator[Tried]:
    """Raises `BadPack`."""
    for trial in game.packing.trials if game.packing else ():
        options = (f"{key}={value}" for key, value in trial.options.items())
        mode = ", ".join([counted(trial.players, "player"), *options])
        try:
            yield _play(_start(game, trial, 0), mode)
        except BadPack:
            raise
        except Exception as error:  # values of the right types may be ones that no rule expects
            cause = f"{type(error).__name__}: {quoted(error)}"
            raise _failure(mode, f"the rules cannot play these values ({cause})") from None


def changed_maps(pack: Pack) -> Iterator[tuple[Place, AnyView]]:
    """For each map that the pack draws, a game that has just been set up on it."""
    maps = pack.game.packing.maps if pack.game.packing else {}
    for change in pack.changes:
        if change.new and (text_map := maps.get(change.place[0])):
            key = change.place[-1]
            for seed in range(60):
                match = _start(pack.game, text_map.shown_in(key), seed)
                if not text_map.chosen_by or _choose(match, f"{text_map.chosen_by} {key}"):
                    yield change.place, match.view(None)
                    break


def _choose(match: Match, wanted: str) -> bool:
    if not any(wanted in match.moves(seat) for seat in match.waiting()):
        return False
    for seat in match.waiting():
        moves = match.moves(seat)
        match.play(seat, wanted if wanted in moves else moves[0])
    return True


def _start(game: AnyGame, trial: Trial, seed: int) -> Match:
    return Match.start(game, trial.players, game.lobby_options(trial.options), seed=bytes([seed]))


def _play(match: Match, mode: str) -> Tried:
    views: list[AnyView] = []
    for number in range(MOST_MOVES):
        if outcome := match.outcome():
            return Tried(mode, number, outcome.ending, [*views[:3], match.view(None)])
        seat, started = match.waiting()[0], time.process_time()
        view = match.view(seat)
        spent = time.process_time() - started
        if not view.moves:
            raise _failure(mode, f"a player must {view.task}, and has no move")
        if number % _MOVES_BETWEEN_VIEWS == 0:
            views.append(view)
        careless = number % _CARELESS_EVERY == _CARELESS_EVERY - 1
        move = decide(view, Skill(aimless=careless), number.to_bytes(4), time.process_time)
        started = time.process_time()
        match.play(seat, move)
        if spent + time.process_time() - started > _SLOWEST_MOVE:
            raise _failure(mode, "a move takes too long to work out. Use smaller numbers")
    raise _failure(mode, f"the game is not over after {MOST_MOVES} moves")


def _failure(mode: str, what: str) -> BadPack:
    return BadPack([Mistake(0, f"In a computer game ({mode}), {what}.")])
