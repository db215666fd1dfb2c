"""The maps and cards that an export was played with."""

from rules import data_sets
from rules.catalogue import game_under
from rules.errors import UnusableData
from rules.export.layout import Export
from rules.game import AnyGame

# A made-up file must not have the check deal a billion cards.
_LARGEST_NUMBER = 10_000


class WrongData(Exception):
    """The file's data is not what its hash names."""


class NoReplay(Exception):
    """The message is the reason, as a clause."""


def game_in(export: Export) -> AnyGame:
    if export.data is not None:
        try:
            carried = data_sets.checked(export.data_hash, export.data)
            too_large = _has_large_number(carried.contents().values)
        except UnusableData as error:
            raise WrongData(str(error)) from None
        if too_large:
            raise NoReplay(f"the game's data has a number over {_LARGEST_NUMBER:,}")
        data_sets.remember(carried)
    try:
        return game_under(export.game, export.data_hash)
    except UnusableData:
        if export.data is not None:
            raise NoReplay("the game's maps and cards do not fit this release's rules") from None
        raise NoReplay(
            "the game had other maps, cards or units than this release (the data hash differs)"
        ) from None


def _has_large_number(values: object) -> bool:
    unseen = [values]
    while unseen:
        value = unseen.pop()
        if isinstance(value, dict | list):
            unseen.extend(value.values() if isinstance(value, dict) else value)
        elif isinstance(value, int | float) and abs(value) > _LARGEST_NUMBER:
            return True
    return False
