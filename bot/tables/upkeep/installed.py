"""Games that tables and leagues name, whose plug-in the host may since have removed."""

from dataclasses import dataclass

from bot.tables.errors import Refused
from rules import GAMES
from rules.errors import UnreadableMatch
from rules.game import AnyGame
from rules.record import title


@dataclass
class NotInstalled(Refused, UnreadableMatch):
    """Nothing is damaged. Whatever can do without a damaged match can do without this one too."""

    key: str


def installed_game(key: str) -> AnyGame:
    if key not in GAMES:
        raise NotInstalled(key)
    return GAMES[key]


def title_of(key: str) -> str:
    return GAMES[key].title if key in GAMES else title(key)
