"""Checking a finished game's export: the seed, the seats, every draw, and then every move."""

import reprlib
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules.catalogue import GAMES, has_todays_values
from rules.chance import Chance, commitment
from rules.errors import IllegalMove
from rules.export.layout import Entry, Export, read
from rules.export.own_data import NoReplay, WrongData, game_in
from rules.export.writing import entry_of, result_of
from rules.files.errors import Uncheckable
from rules.files.reading import Document, opened
from rules.game import AnyGame
from rules.inputs import enter_for_seat
from rules.match import Match
from rules.record import Input, Record, counted, with_names

# Quotes the file's text so that it can neither flood a terminal nor steer it.
_QUOTER = reprlib.Repr()
_QUOTER.maxstring = 160
_quoted = _QUOTER.repr


@dataclass(frozen=True)
class Verdict:
    """What was found, a sentence each, and then the first thing that does not fit, if any."""

    findings: tuple[str, ...]
    misfit: str = ""


class _Misfit(Exception):
    pass


def verify(data: bytes | Document) -> Verdict:
    """Check an export, or raise `Uncheckable`."""
    export = read(opened(data))
    if export.seed is None:
        raise Uncheckable(
            "This export has no seed, as it was made before the game ended. "
            "Export the game again once it is over."
        )
    if len(export.seed) % 2:
        raise Uncheckable("The file is damaged: its seed lacks a digit.")
    for place, entry in enumerate(export.log, 1):
        if entry.number is None or entry.input is None:
            raise Uncheckable(f"The file is damaged: log entry {place} lacks its number or input.")
    findings: list[str] = []
    try:
        for finding in _findings(export, bytes.fromhex(export.seed)):
            findings.append(finding)
    except _Misfit as misfit:
        return Verdict(tuple(findings), str(misfit))
    return Verdict(tuple(findings))


def _findings(export: Export, seed: bytes) -> Iterator[str]:
    if commitment(seed) != export.commitment:
        raise _Misfit("The seed is not the one that the commitment was made to.")
    yield f"The seed fits the commitment {export.commitment}."
    yield "Compare that commitment with the one posted before the game began."

    players = len(export.names) - sum(entry.input == "admit" for entry in export.log)
    if export.seat_order is not None:
        if list(export.seat_order) != Chance(seed, "seats").shuffled(range(players)):
            raise _Misfit("The order of the seats is not the one that the seed gives.")
        yield "The order of the seats fits the seed."

    yield _check_draws(export, seed)
    if reason := _against_replaying(export):
        yield f"The moves were not replayed: {reason}."
    else:
        yield from _replayed(export, players, seed)


def _replayed(export: Export, players: int, seed: bytes) -> Iterator[str]:
    try:
        game = game_in(export)
    except WrongData as error:
        raise _Misfit(str(error)) from None
    except NoReplay as reason:
        yield f"The moves were not replayed: {reason}."
        return
    if has_todays_values(game):
        yield from _Replay(export).findings(game, players, seed)
        return
    yield "The game had other maps, cards or units than this release, and is checked under its own."
    if game.pack:
        yield f"They are from a pack, which the file calls {_quoted(game.pack.name)}."
    try:
        yield from _Replay(export).findings(game, players, seed)
    except _Misfit:
        raise
    except Exception as error:
        # Values of the right types may still be ones that no rule was written for.
        name = type(error).__name__
        raise Uncheckable(f"The maps and cards in this file cannot be played ({name}).") from None


def _check_draws(export: Export, seed: bytes) -> str:
    if not export.log or export.log[0].input != "start":
        raise _Misfit("The log does not begin with the start of the game.")
    rolls = draws = 0
    for number, entry in enumerate(export.log, 1):
        if entry.number != number:
            raise _Misfit(f"Input {number} is missing or out of place.")
        if entry.roll is None and not entry.draws:
            continue
        if entry.roll != rolls or not entry.draws:
            raise _Misfit(f"{_named(entry)} should hold roll {rolls}: rolls count up without gaps.")
        chance = Chance(seed, "game", rolls)
        for place, (sides, face) in enumerate(entry.draws, 1):
            if (due := chance.die(sides)) != face:
                raise _Misfit(
                    f"{_named(entry)}, draw {place}: the file has {face} out of {sides}, "
                    f"but the seed gives {due}."
                )
        rolls, draws = rolls + 1, draws + len(entry.draws)
    return f"Every draw fits the seed: {counted(draws, 'draw')} in {counted(rolls, 'roll')}."


def _against_replaying(export: Export) -> str:
    game = GAMES.get(export.game)
    if game is None:
        return f"this release has no game {_quoted(export.game)}"
    return "" if 1 <= export.rules_version <= game.version else _versions(export, game)


def _versions(export: Export, game: AnyGame) -> str:
    return (
        f"the game had version {export.rules_version} of the rules, "
        f"and this release has version {game.version}"
    )


def _other_rules(export: Export, game: AnyGame) -> str:
    """Why an honest game might go otherwise under this release's rules, as a clause."""
    if export.rules_changed:
        return "the bot's rules or data changed while the game was being played"
    return "" if game.plays_as(export.rules_version, export.options) else _versions(export, game)


def _named(entry: Entry) -> str:
    move = f" ({_quoted(entry.move)})" if entry.move else ""
    return f"Input {entry.number}{move}"


class _Replay:
    def __init__(self, export: Export) -> None:
        self._export = export
        self._rewound_to = {entry.move for entry in export.log if entry.input == "rewind"}
        self._moments: dict[str, bytes] = {}
        self._reworded = ""
        self._replayed = 0

    def findings(self, game: AnyGame, players: int, seed: bytes) -> Iterator[str]:
        if other_rules := _other_rules(self._export, game):
            yield f"{other_rules.capitalize()}."
        try:
            self._run(game, players, seed)
        except _Misfit as misfit:
            if not other_rules:
                raise
            yield from self._unconfirmed(misfit)
            return
        rules = "this release's rules" if other_rules else "the same rules"
        yield f"All {self._replayed} inputs replay under {rules}, to the same result."
        if self._reworded:
            yield f"{self._reworded} Its text was edited, or another release words it differently."

    def _unconfirmed(self, misfit: _Misfit) -> Iterator[str]:
        """A changed rule and an edited file look alike, so neither is claimed."""
        inputs, cause = len(self._export.log), "a changed rule or an edited file would explain this"
        yield (
            f"Under this release's rules the game replays up to input {self._replayed} "
            f"of {inputs}. {misfit}"
        )
        if self._replayed < inputs:
            yield f"The later moves and the result were not checked: {cause}."
        else:
            yield f"The result was not confirmed: {cause}."

    def _run(self, game: AnyGame, players: int, seed: bytes) -> None:
        export = self._export
        try:
            match = Match.start(game, players, export.options, seed=seed)
        except ValueError as error:
            raise _Misfit(f"The game cannot be set up: {_quoted(str(error))}") from None
        for entry in export.log:
            try:
                record = match.last if entry.number == 1 else self._enter(match, entry)
            except IllegalMove as error:
                reason = with_names(str(error), [f"seat {seat}" for seat in range(match.players)])
                raise _Misfit(f"{_named(entry)} is not allowed: {_quoted(reason)}") from None
            assert record is not None
            self._compare(entry, entry_of(record, export.names))
            self._replayed += 1
            if str(entry.number) in self._rewound_to:
                self._moments[str(entry.number)] = match.dump(with_data=False)
        self._check_result(match)

    def _enter(self, match: Match, entry: Entry) -> Record:
        if entry.seat is not None and entry.input:
            given = Input(entry.input, entry.seat, entry.move, entry.text, entry.picture)
            return enter_for_seat(match, given)
        match entry.input:
            case "rewind" if entry.move in self._moments:
                return match.rewind(Match.load(self._moments[entry.move]))
            case "admit":
                return match.admit()
            case "draw":
                return match.agree_draw()
            case "abandon":
                return match.abandon()
        raise IllegalMove("The game has no such input here.")

    def _compare(self, filed: Entry, replayed: Entry) -> None:
        if filed.draws != replayed.draws:
            raise _Misfit(f"{_named(filed)} has other draws than the rules call for.")
        if filed.withdraws != replayed.withdraws:
            raise _Misfit(f"{_named(filed)} takes back other inputs than the rules do.")
        if replace(filed, remarks=()) != replayed and not self._reworded:
            self._reworded = f"But input {filed.number} reads differently in the replay."

    def _check_result(self, match: Match) -> None:
        filed, outcome = self._export.result, match.outcome()
        if outcome is None:
            raise _Misfit("The log stops before the game is over.")
        due = result_of(outcome, self._export.names)
        for part in ("winners", "scores", "ending"):
            if (claimed := getattr(filed, part, None)) != getattr(due, part):
                raise _Misfit(
                    f"The result gives the {part} as {_quoted(claimed)}, "
                    f"but the moves lead to {_quoted(getattr(due, part))}."
                )
        if filed != due and not self._reworded:
            self._reworded = "But the result reads differently in the replay."
