"""Seats changing hands in mid-game. A seat's secrets go with it, and the game becomes unrated."""

from dataclasses import dataclass
from enum import auto
from math import inf

from bot.store import offers
from bot.store.notices.seating import ComputerSeated, Invitation, SeatOffer, Vacancy
from bot.store.outbox import Named
from bot.store.proposals import Proposal
from bot.store.tables import Seat
from bot.tables import consent, ending, errors
from bot.tables.change import Change
from bot.tables.errors import Reason, Refused
from bot.tables.loaded import Person
from bot.tables.lobbies.lobby import check_room, computer_name
from rules.record import who

FORMER_PLAYER = "Former player"
# The weaker strengths slip on purpose, which would hand the game to whoever sits next.
_STAND_IN = "hard"


class Why(Reason):
    THEY_ARE_SEATED = auto()
    YOU_ARE_SEATED = auto()
    CHANGED_HANDS = auto()
    LAST_PERSON = auto()
    TOO_FEW_SEATS = auto()
    NO_HOST = auto()
    SEAT_OUT = auto()
    SEAT_TAKEN = auto()
    OFFER_LAPSED = auto()
    OFFER_CLOSED = auto()


@dataclass
class HostOnly(Refused):
    host: str


def open_seat(change: Change, number: int) -> None:
    """Its holder loses the seat, and anyone may take it."""
    notice = _vacancy(change, number)
    # Nothing ties the name to its owner any more, so they could not erase it later.
    _hand_over(change, change.seats[number], None, FORMER_PLAYER)
    if change.people():
        change.post(notice)
    ending.stop_if_deserted(change)


def advertise_open_seats(change: Change) -> None:
    for seat in change.seats:
        if not (seat.user_id or seat.computer or seat.has_left):
            change.post(_vacancy(change, seat.number))


def hand_to_computer(change: Change, number: int) -> None:
    seat = change.seats[number]
    former = Named.of(seat)
    _hand_over(change, seat, None, computer_name(change, _STAND_IN), _STAND_IN)
    change.post(ComputerSeated(seat.name, former))
    ending.stop_if_deserted(change)


async def take_open_seat(change: Change, number: int, person: Person) -> None:
    _require_newcomer(change, person)
    seat = change.seats[number]
    _require_open(seat)
    await seat_person(change, seat, person)


async def offer_seat(change: Change, holder: Person, heir_id: int | None) -> None:
    """Offer one's seat to a person, or to anyone. It changes hands only once they accept."""
    seat = change.player(holder.id)
    if heir_id and change.seat_of(heir_id):
        raise Refused(Why.THEY_ARE_SEATED)
    until = await offers.next_expiry(change.sql, change.table.id, change.now)
    change.post(SeatOffer(Named.of(seat), heir_id, until, pings=(heir_id,) if heir_id else ()))


async def accept_seat(
    change: Change, holder_id: int, heir: Person, until: int, *, for_anyone: bool
) -> None:
    scopes = (None,) if for_anyone else (None, heir.id)
    seat = await _offering_seat(change, holder_id, until, *scopes)
    _require_newcomer(change, heir)
    await seat_person(change, seat, heir)


async def close_offers(change: Change, maker_id: int, addressee_id: int | None) -> None:
    """Close what was offered to one person, or without one, every offer of the maker's seat."""
    seat = change.seat_of(maker_id)
    if seat is None:
        raise Refused(Why.CHANGED_HANDS)
    await offers.close(change.sql, change.table.id, seat.number, addressee_id, change.now)


async def propose_computer(change: Change, proposer: int, number: int) -> Proposal:
    if not change.game.refereed:
        raise Refused(errors.Why.NO_RULES_FOR_COMPUTER)
    seat = change.seats[number]
    if number != proposer:
        _require_open(seat)
    if change.people() == [seat]:
        raise Refused(Why.LAST_PERSON)
    return await consent.propose(change, "computer", proposer, str(number))


async def propose_dropping(change: Change, proposer: int, number: int) -> Proposal:
    """Otherwise a seat that nobody takes would hold up each of its turns."""
    _require_open(change.seats[number])
    if not _can_go_on_without_one(change):
        raise Refused(Why.TOO_FEW_SEATS)
    return await consent.propose(change, "drop", proposer, str(number))


async def invite(change: Change, host: Person, guest_id: int) -> None:
    """Offer a new seat, in a game that has a host."""
    _require_host(change, host.id)
    if change.seat_of(guest_id):
        raise Refused(Why.THEY_ARE_SEATED)
    check_room(change.game, len(change.seats) + 1)
    until = await offers.next_expiry(change.sql, change.table.id, change.now)
    change.post(Invitation(Named(host.id, host.name), guest_id, until, pings=(guest_id,)))


async def admit(change: Change, host_id: int, guest: Person, until: int) -> None:
    await _offering_seat(change, host_id, until, guest.id)
    _require_newcomer(change, guest)
    change.match.admit()
    change.seats.append(Seat(number=len(change.seats), user_id=guest.id, name=guest.name))


def _vacancy(change: Change, number: int) -> Vacancy:
    seat = change.seats[number]
    return Vacancy(number, Named.of(seat) if seat.user_id else None, _can_go_on_without_one(change))


def _can_go_on_without_one(change: Change) -> bool:
    return len(change.seats_in_play()) > 2


def _require_host(change: Change, user_id: int) -> None:
    seat, host = change.player(user_id).number, change.game.host(change.match.position)
    if host is None:
        raise Refused(Why.NO_HOST)
    if seat != host:
        raise HostOnly(change.names[host])


def _require_newcomer(change: Change, person: Person) -> None:
    change.require_playing()
    if change.seat_of(person.id):
        raise Refused(Why.YOU_ARE_SEATED)


def _require_open(seat: Seat) -> None:
    if seat.has_left:
        raise Refused(Why.SEAT_OUT)
    if seat.user_id or seat.computer:
        raise Refused(Why.SEAT_TAKEN)


async def _offering_seat(change: Change, maker_id: int, until: int, *scopes: int | None) -> Seat:
    """The seat that made an offer, unless it has lapsed or is closed in one of these scopes."""
    seat = change.seat_of(maker_id)
    if seat is None or seat.has_left or change.now > until:
        raise Refused(Why.OFFER_LAPSED)
    for user_id in scopes:
        if await offers.is_closed(change.sql, change.table.id, seat.number, user_id, until):
            raise Refused(Why.OFFER_CLOSED)
    return seat


async def seat_person(change: Change, seat: Seat, person: Person) -> None:
    # Or an offer that they made before they left would stand again.
    await offers.close(change.sql, change.table.id, seat.number, None, change.now)
    _hand_over(change, seat, person.id, person.name)


def _hand_over(
    change: Change, seat: Seat, user_id: int | None, name: str, computer: str | None = None
) -> None:
    seat.user_id, seat.name, seat.computer = user_id, name, computer
    seat.note, seat.turns_taken, seat.seconds_taken = "", 0, 0
    change.table.rated = False
    # The log names a seat by its present holder, so that an erased name is gone from it.
    change.remark(
        f"{who(seat.number)} takes over a seat." if user_id or computer else "A seat is opened."
    )
    if seat.awaited_since is not None:
        change.start_turn(seat)


async def _seat_computer(change: Change, number: str) -> None:
    hand_to_computer(change, int(number))


async def _drop_seat(change: Change, number: str) -> None:
    ending.resign(change, int(number))


consent.MOTIONS["drop"] = consent.Motion(_drop_seat, outlasts=inf)
consent.MOTIONS["computer"] = consent.Motion(_seat_computer, outlasts=inf)
