"""Tries out saved games and data files, on copies, to find what would fail under a player."""

from collections.abc import Iterator

from data import DataError
from renderers import describe, render
from rules import GAMES, Match, data_sets
from rules.errors import UnreadableMatch
from rules.game import AnyGame


def fault_in(state: bytes, *, draw: bool = False) -> str | None:
    """Why the match cannot go on, in words that give no secret away.

    Raises `DataError` where the match needs a data file that is at fault.
    """
    failure = "The rules cannot go on from this saved game"
    try:
        match = Match.load(state)
        views = {seat: match.view(seat) for seat in (None, *range(match.players))}
        if draw:
            failure = "The game cannot be drawn"
            for seat in (None, *match.waiting()[:1]):
                describe(views[seat])
                render(views[seat])
        failure = "A move that the game offers fails"
        for seat in match.waiting():
            if not views[seat].moves:
                return "The game waits for a seat that has no move."
            for move in {move.split()[0]: move for move in views[seat].moves}.values():
                Match.load(state).play(seat, move)
    except DataError:
        raise
    except UnreadableMatch as error:
        return str(error)
    except Exception as error:
        return f"{failure} ({type(error).__name__})."
    return None


def data_faults(*, draw: bool = False) -> list[str]:
    """What is wrong in the data files as they are on disk: a sentence for each game affected."""
    return [
        f"{fault.rstrip('.')}. New games of {game.title} need that corrected."
        for game in GAMES.values()
        if (fault := next(_faults_in_files(game, draw), None))
    ]


def _faults_in_files(game: AnyGame, draw: bool) -> Iterator[str]:
    if not hasattr(game, "folder"):
        return
    try:
        game = game.under(data_sets.read(game.folder, game.data_type, game.package))
    except DataError as error:
        yield str(error)
        return
    for players in game.player_counts:
        where = f"{game.package}/{game.folder}: with these values and {players} seated"
        try:
            options = game.full_options(players, {})
        except ValueError:
            continue  # this many players need other options than the defaults
        try:
            state = Match.start(game, players, options, seed=b"check").dump(with_data=False)
        except Exception as error:
            # Nothing here is secret, and the message may name the value.
            yield f"{where}, the game cannot be set up ({type(error).__name__}: {error})"
            continue
        if fault := fault_in(state, draw=draw and players == game.player_counts[0]):
            yield f"{where}, a new game fails. {fault}"
