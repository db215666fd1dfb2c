"""Starting a lobby's game: by its opener, by another player, or by itself once it is full."""

from dataclasses import dataclass

from bot.store.notices.lobby import LobbyFull, Seated
from bot.store.outbox import Named
from bot.store.people.preferences import DAY
from bot.store.tables import Table, user_ids
from bot.tables.change import Change
from bot.tables.errors import AgainstRules, Refused, StillReserved
from bot.tables.loaded import Person
from bot.tables.lobbies import lobby, seat_choices
from bot.tables.options import BY_HAND, playable_counts, seats_wanted, start_option
from rules import Chance, Match


@dataclass
class OpenerStarts(Refused):
    opener: str
    until: float


def others_may_start_at(table: Table) -> float:
    return (table.opener_seen_at or table.opened_at) + DAY


def start(change: Change, person: Person, salt: int) -> None:
    """`salt` is the id of the click, which nobody knew when the secret's hash was posted."""
    lobby.require_lobby(change)
    seat, opener = change.seat_of(person.id), change.seat_of(change.table.opener_id)
    if seat and opener and seat is not opener and not seat.reserved:
        if change.now < (until := others_may_start_at(change.table)):
            raise OpenerStarts(opener.name, until)
        # Only the opener could remove a guest who never came.
        change.seats[:] = [each for each in change.seats if not each.reserved]
    else:
        lobby.require_opener(change, person, "start")
    if absent := [each.name for each in change.seats if each.reserved]:
        raise StillReserved(absent)
    begin(change, salt)


def proceed_if_full(change: Change, salt: int) -> None:
    """Start if the opener asked for that, and otherwise tell them, once until they answer."""
    table, taken = change.table, len(change.seats)
    if table.status != "lobby" or any(seat.reserved for seat in change.seats):
        return
    if taken < seats_wanted(change):
        return
    openers = [s for s in change.seats if s.user_id == table.opener_id != change.actor_id]
    if start_option(table) != BY_HAND and taken in playable_counts(change):
        begin(change, salt)
        if idle := [seat for seat in openers if seat.number not in change.match.waiting()]:
            change.post(Seated(tuple(map(Named.of, idle)), pings=user_ids(idle)))
    elif openers and not table.told_full:
        table.told_full = True
        change.post(LobbyFull(pings=user_ids(openers)))


def begin(change: Change, salt: int, *, shuffled: bool = True) -> None:
    table, game = change.table, change.game
    seed = table.secret + str(salt).encode()
    options = game.lobby_options(table.options)
    try:
        change.set_match(Match.start(game, len(change.seats), options, seed=seed))
    except ValueError as error:
        raise AgainstRules(str(error), change.names) from None
    table.options |= {key: options[key] for key, each in game.options.items() if each.preselected}
    if not game.refereed:
        first = lobby.first_seat(change)
        change.seats.sort(key=lambda seat: seat is not first)
    elif shuffled:
        change.seats[:] = seat_choices.as_chosen(Chance(seed, "seats").shuffled(change.seats))
    for number, seat in enumerate(change.seats):
        seat.number = number
    table.status = "playing"
    table.pack = table.pack if game.pack else None
    table.rated = (
        game.refereed and not game.pack and not any(seat.computer for seat in change.seats)
    )
