"""Taking a league's result in the transaction that ends its game, so that none can be lost."""

from collections.abc import Iterable, Mapping

from bot.community.leagues.season import Season, editing
from bot.community.ratings import placings
from bot.store import log
from bot.store.community import leagues
from bot.store.community.bookings import Booking
from bot.store.community.league_posts import Replayed, Withdrew
from bot.store.community.leagues import Decided, Pairing
from bot.store.notices.clocks import Forfeited
from bot.tables.change import Change
from bot.tables.saving import Effects

MOST_REPLAYS = 2
FORFEITS_UNTIL_WITHDRAWN = 2
# Places behind any that a game gives: for those who missed a play-off, and for forfeits.
_BEHIND, _LAST = 100, 101


async def note_table(change: Change, booking: Booking) -> None:
    await leagues.note_table(change.sql, booking.id, change.table.id)


async def take_result(change: Change, effects: Effects) -> None:
    late = [seat for post in change.posts if isinstance(post, Forfeited) for seat in post.seats]
    if not (late or effects.just_ended):
        return
    league_id = await leagues.playing_at(change.sql, change.table.id)
    if league_id is None:
        return
    async with editing(change.sql, league_id) as season:
        pairing = next(each for each in season.undecided if each.table_id == change.table.id)
        _note_late(season, pairing, [pairing.playing[seat] for seat in late])
        if effects.just_ended:
            await _settle(change, season, pairing)


def decide(pairing: Pairing, how: Decided, places: Mapping[int, int]) -> None:
    pairing.decided = how
    pairing.places = {
        player: _LAST if player in pairing.forfeits else places.get(player, _BEHIND)
        for player in pairing.players
    }


def rule(pairing: Pairing, places: Mapping[int, int] | None) -> None:
    """An organiser's ruling, which also forgives forfeits. None counts for nobody."""
    pairing.forfeits, pairing.late = [], []
    decide(pairing, "void" if places is None else "corrected", places or {})


def forfeit(pairing: Pairing, players: Iterable[int]) -> None:
    pairing.forfeits = sorted({*pairing.forfeits, *players})


def contenders(pairing: Pairing) -> list[int]:
    return [player for player in pairing.playing if player not in pairing.forfeits]


def _note_late(season: Season, pairing: Pairing, late: list[int]) -> None:
    forfeit(pairing, late)
    pairing.late += late
    for player in late:
        # Someone who takes over a place starts afresh: `organising.replace` clears these.
        times = sum(player in each.late for each in season.pairings)
        if times >= FORFEITS_UNTIL_WITHDRAWN and player not in season.out:
            season.league.withdrawn.append(player)
            season.post(Withdrew(player, vanished=True))


async def _settle(change: Change, season: Season, pairing: Pairing) -> None:
    """Whoever has withdrawn, or has let someone else play their seat, forfeits."""
    entered, out = {(member.player, member.user_id) for member in season.members}, season.out
    seats = zip(pairing.playing, change.seats, strict=False)
    forfeit(pairing, (p for p, seat in seats if p in out or (p, seat.user_id) not in entered))
    left = contenders(pairing)
    if len(left) < 2:
        decide(pairing, "forfeit", dict.fromkeys(left, 0))
    elif change.table.status == "cancelled":
        if not _replay(season, pairing, left, tied=False):
            is_knock_out = season.league.format == "knock-out"
            decide(pairing, "seed" if is_knock_out else "void", dict.fromkeys(left, 0))
    else:
        await _count_game(change, season, pairing)


async def _count_game(change: Change, season: Season, pairing: Pairing) -> None:
    match, players = change.match, pairing.playing
    resigned = await log.resigned_seats(change.sql, change.table.id)
    places = {players[seat]: place for team, place in placings(match, resigned) for seat in team}
    best = min(places[player] for player in contenders(pairing))
    level = [player for player in contenders(pairing) if places[player] == best]
    if season.league.format != "knock-out":
        teams = (side for side in match.game.sides(match.position) if len(side) > 1)
        pairing.teams = [[players[seat] for seat in side] for side in teams]
        decide(pairing, "played", places)
    elif len(level) == 1:
        decide(pairing, "played", places)
    elif not _replay(season, pairing, level, tied=True):
        decide(pairing, "seed", places)


def _replay(season: Season, pairing: Pairing, players: list[int], *, tied: bool) -> bool:
    """Whether they may play again. After a tie, the next of them goes first."""
    if pairing.replays >= MOST_REPLAYS:
        return False
    pairing.playing = players[1:] + players[:1] if tied else players
    pairing.replays += 1
    pairing.table_id = pairing.stuck_since = None
    season.post(Replayed(pairing.playing, tied))
    return True
