"""A match as bytes, and back."""

import operator
from collections.abc import Mapping
from functools import lru_cache, reduce
from typing import Annotated, Any, TypeVar

import msgspec

from rules import data_sets
from rules.catalogue import GAMES, game_under
from rules.errors import UnreadableMatch, UnusableData
from rules.game import ASK, AnyGame
from rules.record import Outcome
from rules.referee import AnyPlay, AnyPosition
from rules.steps import Decision
from rules.view import Queued

T = TypeVar("T")

FORMAT = 1

_Count = Annotated[int, msgspec.Meta(ge=0)]


class Taken(msgspec.Struct, frozen=True, omit_defaults=True):
    """A move that can still be taken back."""

    number: int
    seat: int
    move: str
    text: str | None = None
    picture: str = ""
    aside: bool = False
    stands_alone: bool = False


class Undo(msgspec.Struct):
    """A saved position, and the moves that lead from it to the present."""

    base: msgspec.Raw
    together: bool
    trail: Annotated[list[Taken], msgspec.Meta(min_length=1)]


class Saved(msgspec.Struct, kw_only=True):
    """Everything about a match. `position` is as `write_position` wrote it."""

    format: int = FORMAT
    game: str
    rules_version: Annotated[int, msgspec.Meta(ge=1)]
    # The version that the game began under, once that is no longer `rules_version`.
    upgraded_from: int | None = None
    data_hash: str
    # False in the first release, which kept only the hash.
    keeps_data: bool = False
    # The data that it began with was never kept, and it went on under other data.
    data_changed: bool = False
    players: int
    options: dict[str, str]
    seed: bytes
    inputs: _Count = 0
    rolls: _Count = 0
    decisions: list[int]
    orders: list[dict[str, str]]
    queues: list[list[Queued]]
    undo: Undo | None = None
    position: msgspec.Raw = msgspec.Raw(b"null")
    # A `DataSet.packed`, in a dump that must stand alone.
    data: bytes | None = None


class _Format(msgspec.Struct):
    format: int


class _DataHash(msgspec.Struct):
    data_hash: str


def copied(value: T, kind: type[T]) -> T:
    copy: T = _copier(kind).decode(msgspec.msgpack.encode(value))  # type: ignore[arg-type]
    return copy


@lru_cache(maxsize=256)
def _copier(kind: Any) -> "msgspec.msgpack.Decoder[Any]":
    """Making a decoder takes longer than most copies."""
    return msgspec.msgpack.Decoder(kind)


def write_position(at: AnyPosition) -> msgspec.Raw:
    parts = {"state": at.state, "steps": at.steps, "out": at.out, "outcome": at.outcome}
    return msgspec.Raw(msgspec.json.encode(parts))


def read_position(
    game: AnyGame, players: int, options: Mapping[str, str], written: msgspec.Raw
) -> AnyPlay:
    parts = _decoder(game).decode(written)
    return AnyPlay(game, players, options, parts.state, parts.steps, parts.out, parts.outcome)


def read(dump: bytes) -> tuple[Saved, AnyPlay]:
    """Open a dump of this or any earlier release."""
    try:
        if msgspec.json.decode(dump, type=_Format).format > FORMAT:
            raise UnreadableMatch("This game was saved by a newer release.")
        saved = msgspec.json.decode(dump, type=Saved)
        game = GAMES.get(saved.game)
        if game is None or saved.rules_version > game.version:
            raise UnreadableMatch(
                f"This release lacks the rules that saved this {saved.game} game."
            )
        game = _under_own_data(saved)
        if saved.rules_version < game.version:
            _upgrade(game, saved)
        _forget_dropped_orders(game, saved)
        return saved, _playable(game, saved)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, LookupError) as error:
        # The decoder's own message may quote a secret.
        raise UnreadableMatch(f"This saved game is damaged ({type(error).__name__}).") from None


def data_hash_in(dump: bytes) -> str | None:
    """None for a dump that is too damaged to tell."""
    try:
        return msgspec.json.decode(dump, type=_DataHash).data_hash
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _under_own_data(saved: Saved) -> AnyGame:
    if saved.data and not data_sets.find(saved.data_hash):
        data_sets.remember(data_sets.checked(saved.data_hash, saved.data))
    try:
        game = game_under(saved.game, saved.data_hash)
    except UnusableData:
        if saved.keeps_data or data_sets.find(saved.data_hash):
            raise
        # A host had edited the first release's data. Today's is the nearest that there is.
        game, saved.data_changed = GAMES[saved.game], True
    saved.data_hash, saved.keeps_data, saved.data = game.data_hash, True, None
    return game


def _playable(game: AnyGame, saved: Saved) -> AnyPlay:
    """The saved position, once the parts are known to fit together."""
    if {len(saved.decisions), len(saved.orders), len(saved.queues)} != {saved.players}:
        raise UnreadableMatch("This saved game is damaged (its seats do not add up).")
    if saved.undo:
        read_position(game, saved.players, saved.options, saved.undo.base)
    play = read_position(game, saved.players, saved.options, saved.position)
    if not play.outcome and not (play.steps and isinstance(play.steps[-1], Decision)):
        raise UnreadableMatch("This saved game is damaged (it waits for nobody).")
    return play


def _forget_dropped_orders(game: AnyGame, saved: Saved) -> None:
    """A standing order that this release no longer offers gives way to the default."""
    for orders in saved.orders:
        for key, choice in list(orders.items()):
            if key not in game.orders or choice not in (ASK, *game.orders[key].choices):
                del orders[key]


def _upgrade(game: AnyGame, saved: Saved) -> None:
    position = msgspec.json.decode(saved.position)
    for version in range(saved.rules_version, game.version):
        game.upgrade(position, version)
    saved.position = msgspec.Raw(msgspec.json.encode(position))
    saved.upgraded_from = saved.upgraded_from or saved.rules_version
    saved.rules_version = game.version
    saved.options = {key: option.default for key, option in game.options.items()} | saved.options
    saved.undo = None  # its moves were legal under the old rules only


@lru_cache(maxsize=128)
def _decoder(game: AnyGame) -> "msgspec.json.Decoder[Any]":
    step: Any = reduce(operator.or_, game.steps)
    parts: list[Any] = [
        ("state", game.state_type),
        ("steps", list[step]),
        ("out", list[int]),
        ("outcome", Outcome | None),
    ]
    return msgspec.json.Decoder(msgspec.defstruct("Position", parts))
