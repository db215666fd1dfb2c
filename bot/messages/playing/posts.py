"""The public posts of a game in play: the turn, the end, a withdrawn turn, a question."""

from collections.abc import Collection, Sequence

from bot.messages.board import add_board, backdrop_of, legend
from bot.messages.card import GREY, Button, Card, confirming, primary
from bot.messages.clocks.reminders import clock_line
from bot.messages.help import rules_key
from bot.messages.names import worded
from bot.messages.ping import Ping, game_name
from bot.messages.playing.questions import details, question
from bot.messages.playing.results import scores_line
from bot.messages.playing.story import ENTRIES_A_PAGE, story
from bot.store import log
from bot.store.community import standings
from bot.store.community.standings import Result
from bot.store.database import Sql
from bot.store.log import Entry, Turn
from bot.store.proposals import Proposal
from bot.tables.loaded import LoadedTable
from bot.text import mention, plain, shortened
from rules.record import AGREED_DRAW, Outcome, listed, who, with_names

# About what a phone's notification has room for.
_NEWS_CHARACTERS = 140


async def turn_ping(sql: Sql, loaded: LoadedTable, turn: Turn) -> Ping:
    """What `turn_card` replaces. It is made of what a spectator sees, and is enough to play by."""
    view, game = turn.match().view(None), game_name(loaded)
    if view.outcome:
        return Ping(f"{game} is over. {verdict(loaded, view.outcome)}.", _afterwards(loaded))
    entries = await log.latest(
        sql, loaded.table.id, None, ENTRIES_A_PAGE, turn.after_entry, turn.last_entry
    )
    task = plain(with_names(view.task.replace(" their ", " your "), loaded.names))
    news = _news(loaded, entries)
    text = f"Your turn in {game}: {news}\nIt is time to" if news else f"Your turn in {game}, to"
    return Ping(f"{text} {task}.", _in_play(loaded))


async def turn_card(
    sql: Sql, loaded: LoadedTable, turn: Turn, pings: Collection[int], *, picture: bool
) -> Card:
    table, view = loaded.table, turn.match().view(None)
    entries = await log.latest(
        sql, table.id, None, ENTRIES_A_PAGE, turn.after_entry, turn.last_entry
    )
    card = Card()
    card.text(
        f"-# {plain(table.name)}",
        story(loaded, entries, None, 1500 if picture else 700, posted=False),
    )
    backdrop = await backdrop_of(sql, table.id, view)
    await add_board(card, view, loaded.names, picture=picture, backdrop=backdrop, for_post=True)
    if view.outcome:
        names = [_addressed(loaded, seat, pings) for seat in range(view.players)]
        resigned, ranking = (
            await log.resigned_seats(sql, table.id),
            loaded.game.ranking(loaded.match.position),
        )
        scores = scores_line(view.outcome, names, view.out, resigned, ranking)
        card.text(f"## {verdict(loaded, view.outcome)}", scores)
        card.text(*(f"- {worded(line, loaded.names)}" for line in view.outcome.lines))
        ratings = _rating_changes(loaded, await standings.results_at(sql, table.id))
        secret = f"-# The secret behind the dice and draws: `{table.secret.hex()}`"
        return card.text(legend(loaded, view), ratings, secret).buttons(*_afterwards(loaded))
    awaited = listed(_addressed(loaded, seat, pings) for seat in view.waiting)
    clock = await clock_line(sql, loaded) if turn.last_entry == table.posted_through else ""
    card.text(f"### {awaited} to {worded(view.task, loaded.names)}", clock, legend(loaded, view))
    return card.buttons(*_in_play(loaded))


def bare_turn_ping(loaded: LoadedTable) -> Ping:
    """For a post that cannot be sent: it holds no word that a player chose."""
    text = f"{loaded.game.title} has news for you, but I could not post it."
    return Ping(text, [primary("Play", f"play:{loaded.table.id}")])


def invitation_ping(loaded: LoadedTable) -> Ping:
    """What the lobby replaces."""
    text = f"A seat is reserved for you in {game_name(loaded)}: press Join."
    return Ping(text, [primary("Join", f"join:{loaded.table.id}")])


def verdict(loaded: LoadedTable, outcome: Outcome) -> str:
    if not outcome.winners:
        return "No winner"
    if len(outcome.winners) == len(loaded.seats):
        return "A draw"
    if outcome.ending == AGREED_DRAW:
        return worded(f"A draw between {listed(map(who, outcome.winners))}", loaded.names)
    verb = "wins" if len(outcome.winners) == 1 else "win"
    return worded(f"{listed(map(who, outcome.winners))} {verb}", loaded.names)


def withdrawn_card(loaded: LoadedTable) -> Card:
    card = Card("This turn was taken back. Play shows the game as it stands.", GREY)
    return card.buttons(Button("Play", f"play:{loaded.table.id}"))


def proposal_card(loaded: LoadedTable, proposal: Proposal, pings: Collection[int] = ()) -> Card:
    card = Card(question(loaded, proposal), GREY).text(details(loaded, proposal))
    if proposal.verdict:
        verdicts = {
            "agreed": "Agreed.",
            "declined": "Declined.",
            "lapsed": "The game has moved on.",
        }
        return card.text(f"**{verdicts[proposal.verdict]}**")
    card.text(
        f"{listed(_addressed(loaded, seat, pings) for seat in proposal.undecided)}: do you agree?"
    )
    vote = f"vote:{proposal.table_id}:{proposal.id}"
    return card.buttons(confirming("Agree", f"{vote}:yes"), Button("Decline", f"{vote}:no"))


def _addressed(loaded: LoadedTable, seat: int, pings: Collection[int]) -> str:
    user_id = loaded.seats[seat].user_id
    return mention(user_id) if user_id and user_id in pings else worded(who(seat), loaded.names)


def _rating_changes(loaded: LoadedTable, results: Sequence[Result]) -> str:
    changes = [
        f"{plain(seat.name)} {result.rating_change:+}"
        for result in results
        if result.rating_change is not None and (seat := loaded.seat_of(result.user_id))
    ]
    return f"-# Ratings: {' · '.join(changes)}" if changes else ""


def _news(loaded: LoadedTable, entries: Sequence[Entry]) -> str:
    """The latest public events that fit, on one line."""
    events = (event for entry in entries if entry.record for event in entry.record.events)
    texts = [with_names(text, loaded.names) for event in events if (text := event.at_a_glance)]
    while len(texts) > 1 and len(" ".join(texts)) > _NEWS_CHARACTERS:
        del texts[0]
    return plain(shortened(" ".join(" ".join(texts).split()), _NEWS_CHARACTERS))


def _in_play(loaded: LoadedTable) -> list[Button]:
    table = loaded.table
    return [
        primary("Play", f"play:{table.id}"),
        Button("Log", f"log:{table.id}"),
        Button("Rules", f"rules:{rules_key(table.game, table.id)}"),
    ]


def _afterwards(loaded: LoadedTable) -> list[Button]:
    table_id = loaded.table.id
    charted = loaded.game.running_score(loaded.match.position) is not None
    return [
        primary("Rematch", f"rematch:{table_id}"),
        *([Button("Review", f"review:{table_id}")] if loaded.game.refereed else []),
        Button("Replay", f"replay:{table_id}"),
        Button("Animation", f"animation:{table_id}"),
        *([Button("Score chart", f"chart:{table_id}")] if charted else []),
        Button("Log", f"log:{table_id}"),
        Button("Export", f"export:{table_id}"),
    ]
