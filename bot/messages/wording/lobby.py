"""Notices and refusals of a table before its first move."""

from bot.messages.card import Card
from bot.messages.names import bold, mentions
from bot.messages.ping import game_name
from bot.messages.wording import note, notice_card, refusal_text
from bot.store.notices.lobby import LobbyFull, Seated
from bot.tables.loaded import LoadedTable
from bot.tables.lobbies.lobby import SeatChosen
from bot.tables.lobbies.starting import OpenerStarts, others_may_start_at
from bot.text import mention, moment


@notice_card.register
def _seated(notice: Seated, _loaded: LoadedTable) -> Card:
    return note(" ".join(("your game has begun.", *mentions(notice.players))))


@notice_card.register
def _full(notice: LobbyFull, loaded: LoadedTable) -> Card:
    table = loaded.table
    lead = f"{mention(notice.pings[0])}, your table" if notice.pings else game_name(loaded)
    others = f"-# From {moment(others_may_start_at(table), 'f')}, any of its players can."
    return note(f"{lead} is full: press Start.\n{others}", ("Start", f"start-now:{table.id}"))


@refusal_text.register
def _seat_chosen(refusal: SeatChosen) -> str:
    return f"{bold(refusal.name)} has chosen that seat."


@refusal_text.register
def _opener_starts(refusal: OpenerStarts) -> str:
    return (
        f"Only {bold(refusal.opener)}, who opened this table, can start the game for now. "
        f"If they stay silent, you can {moment(refusal.until)}."
    )
