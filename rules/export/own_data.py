"""The maps and cards that an export was played with."""

from data import DataError
from rules import data_sets
from rules.catalogue import GAMES, game_under
from rules.errors import UnusableData
from rules.export.layout import Export
from rules.game import AnyGame


class WrongData(Exception):
    """The file's data is not what its hash names."""


class NoReplay(Exception):
    """The message is the reason, as a clause."""


def has_other_data(export: Export) -> bool:
    """Whether it carries maps and cards that did not come with this installation."""
    if export.data is None or export.game not in GAMES:
        return False
    try:
        return export.data_hash not in (*data_sets.released(), GAMES[export.game].data_hash)
    except DataError:
        return True


def game_in(export: Export) -> AnyGame:
    if export.data is not None:
        try:
            carried = data_sets.checked(export.data_hash, export.data)
            largest = _largest(carried.contents().values)
        except UnusableData as error:
            raise WrongData(str(error)) from None
        if largest > (limit := _number_limit(export.game)):
            raise NoReplay(f"the game's data has a number over {limit:,}")
        data_sets.remember(carried)
    try:
        return game_under(export.game, export.data_hash)
    except UnusableData:
        if export.data is not None:
            raise NoReplay("the game's maps and cards do not fit this release's rules") from None
        raise NoReplay(
            "the game had other maps, cards or units than this release (the data hash differs)"
        ) from None


def _number_limit(key: str) -> int:
    """A made-up file must not have the check lay out a board of a billion squares."""
    try:
        return max(100, 4 * _largest(GAMES[key].data_set.contents().values))
    except DataError:
        return 1000


def _largest(values: object) -> int:
    unseen, largest = [values], 0
    while unseen:
        value = unseen.pop()
        if isinstance(value, dict | list):
            unseen.extend(value.values() if isinstance(value, dict) else value)
        elif isinstance(value, int | float):
            largest = max(largest, int(abs(value)))
    return largest
