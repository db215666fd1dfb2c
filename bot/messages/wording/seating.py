"""Seats that change hands."""

from bot.messages.card import Card
from bot.messages.names import bold
from bot.messages.wording import REASONS, note, notice_card, refusal_text
from bot.store.notices.seating import ComputerSeated, Invitation, SeatOffer, Vacancy
from bot.tables.loaded import LoadedTable
from bot.tables.seating import HostOnly, Why
from bot.text import mention

REASONS.update(
    {
        Why.THEY_ARE_SEATED: "They already have a seat in this game.",
        Why.YOU_ARE_SEATED: "You already have a seat in this game.",
        Why.CHANGED_HANDS: "That seat has changed hands already.",
        Why.LAST_PERSON: "No person would be left at the table. `/game cancel` calls the game off.",
        Why.TOO_FEW_SEATS: "Too few seats would be left. `/game cancel` calls the game off.",
        Why.NO_HOST: "Only a table with a game master takes new players once it has begun.",
        Why.SEAT_OUT: "That seat is out of the game.",
        Why.SEAT_TAKEN: "That seat has been taken.",
        Why.OFFER_LAPSED: "That offer has lapsed.",
        Why.OFFER_CLOSED: "That offer is off.",
    }
)


@refusal_text.register
def _host_only(refusal: HostOnly) -> str:
    return f"Only the game master, {bold(refusal.host)}, can add a player."


@notice_card.register
def _vacancy(notice: Vacancy, loaded: LoadedTable) -> Card:
    place = f"{loaded.table.id}:{notice.seat}"
    buttons = [("Take this seat", f"take-seat:{place}")]
    if loaded.game.refereed:
        buttons.append(("Seat a computer", f"seat-computer:{place}"))
    if notice.may_drop:
        buttons.append(("Play on without it", f"drop-seat:{place}"))
    seat = f"The seat of {bold(notice.former)}" if notice.former else "A seat"
    return note(f"{seat} is open. Anyone who is not playing may take it over.", *buttons)


@notice_card.register
def _computer_seated(notice: ComputerSeated, _loaded: LoadedTable) -> Card:
    return note(f"{bold(notice.computer)} takes over from {bold(notice.former)}.")


@notice_card.register
def _seat_offer(notice: SeatOffer, loaded: LoadedTable) -> Card:
    asked = mention(notice.user_id) if notice.user_id else "Anyone"
    terms = f"{loaded.table.id}:{notice.holder.user_id}:{notice.user_id or 0}"
    return note(
        f"{asked}: will you take over from {bold(notice.holder)}, secrets and all?",
        ("Accept", f"stand-in:{terms}:{notice.until}"),
        ("Decline" if notice.user_id else "Withdraw", f"no-offer:{terms}"),
    )


@notice_card.register
def _invitation(notice: Invitation, loaded: LoadedTable) -> Card:
    terms = f"{loaded.table.id}:{notice.host.user_id}:{notice.user_id}"
    return note(
        f"{mention(notice.user_id)}: will you join this table?",
        ("Accept", f"admit:{terms}:{notice.until}"),
        ("Decline", f"no-invitation:{terms}"),
    )
