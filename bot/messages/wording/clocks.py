"""Refusals, notices and answers about breaks, nudges and overdue seats."""

from collections.abc import Sequence

from bot.clocks.due_times import AWAY_DAYS, DAYS_UNTIL_SLEEP, SILENT_DAYS, DueTimes
from bot.clocks.errors import JustNudged, Why
from bot.clocks.overdue import REMEDIES
from bot.clocks.table_clocks import LOBBY_DAYS
from bot.messages.card import RED, Card, danger
from bot.messages.names import bold, mentions
from bot.messages.wording import REASONS, note, notice_card, refusal_text
from bot.store.clocks import Remedy
from bot.store.notices import clocks as notices
from bot.tables.loaded import LoadedTable
from bot.text import moment, plain
from rules.record import listed

REASONS.update(
    {
        Why.TIME_PASSED: "That time has already passed.",
        Why.NOT_AWAY: "You are not away. `/turns` shows your games.",
        Why.LEAGUE_WAITS: (
            "A league is waiting for this game, so it cannot be paused. `/away` stops your clock."
        ),
        Why.ALREADY_PAUSED: "This game is paused already. `/game resume` starts it again.",
        Why.NOT_PAUSED: "This game is not paused.",
        Why.TOO_ACTIVE_TO_SHELVE: "Only a game that is asleep or paused can be shelved.",
        Why.NOT_SHELVED: "This game is not shelved.",
        Why.MAY_NOT_TAKE_UP: "Only its players can take this game up again.",
        Why.CHANNEL_REUSED: (
            "Another game has that channel now. Use `/turns` in a free channel or thread of the "
            "same server, and take this one up there."
        ),
        Why.VOTE_SETTLED: "That has been settled, and the game has moved on.",
        Why.NOT_A_VOTER: "This is for the other players to decide. Playing your turn ends it.",
        Why.REMEDY_IMPOSSIBLE: "That is no longer possible. Choose something else.",
        Why.PAUSED: "This game is paused. `/game resume` starts it again.",
        Why.UNREACHABLE: "My posts are not reaching this channel, so a nudge would not either.",
        Why.YOUR_OWN_TURN: "This game is waiting for you.",
        Why.NOBODY_TO_NUDGE: "There is nobody to nudge.",
    }
)
_LABELS: dict[Remedy, str] = {
    "wait": "Wait",
    "skip": "Skip",
    "open": "Open the seat",
    "computer": "Computer takes over",
    "end": "End unrated",
}
# The verb for one seat and for several, and the rest of the sentence.
_CAUSES = {
    "time": ("is", "are", "out of time"),
    "silent": ("has", "have", f"not moved for {SILENT_DAYS} days"),
    "away": ("is", "are", f"away, and the game has waited {AWAY_DAYS} days"),
}


def nudge_answer(loaded: LoadedTable, due: DueTimes, now: float) -> str:
    name, person = bold(loaded.names[due.wait.seat]), due.person
    if back_at := person.back_at(now):
        return f"{name} is away until {moment(back_at, 'f')}, so I did not nudge them."
    if person.is_quiet(now):
        return f"{name} has quiet hours, so I will nudge them {moment(person.awake(now))}."
    return f"I will nudge {name} by DM." if person.takes_dms else f"I have nudged {name}."


def confirm_vote_card(table_id: int, ballot: int, remedy: Remedy) -> Card:
    card = Card(f"Vote to {REMEDIES[remedy]}? Once that is decided, it cannot be taken back.", RED)
    return card.buttons(danger(_LABELS[remedy], f"ballot-sure:{table_id}:{ballot}:{remedy}"))


def vote_answer(vote: notices.Vote, subject: str = "You vote") -> str:
    if vote.closes_at is None:
        return f"Decided: {REMEDIES[vote.remedy]}."
    return f"{subject} to {REMEDIES[vote.remedy]}. The vote closes {moment(vote.closes_at)}."


@refusal_text.register
def _just_nudged(refusal: JustNudged) -> str:
    return f"This table has just had a nudge. You can send another {moment(refusal.again_at)}."


@notice_card.register
def _away(notice: notices.Away, _loaded: LoadedTable) -> Card:
    name, until = bold(notice.player), notice.until
    if until is None:
        return note(f"{name} will not be away after all." if notice.start else f"{name} is back.")
    if notice.start:
        span = f"from {moment(notice.start, 'f')} until {moment(until, 'f')}"
        return note(f"{name} will be away {span}. Their clock will stop then.")
    return note(f"{name} is away until {moment(until, 'f')}, and their clock is stopped.")


@notice_card.register
def _break(notice: notices.Break, loaded: LoadedTable) -> Card:
    name, table = bold(notice.by), loaded.table
    match notice.action:
        case "pause":
            text = f"{name} pauses the game: no clocks and no reminders. Moves still count."
            return note(text, ("Resume", f"resume:{table.id}"))
        case "resume":
            return note(f"{name} resumes the game.")
        case "shelve":
            text = f"{name} shelves {bold(table.name)}, so this channel is free."
            return note(text, ("Take up again", f"take-up:{table.id}"))
        case "take up":
            return note(f"{name} takes this game up again.")


@notice_card.register
def _forfeited(notice: notices.Forfeited, _loaded: LoadedTable) -> Card:
    return note(f"{_lateness(notice.late)} That forfeits the game.")


@notice_card.register
def _lobby_expired(_notice: notices.LobbyExpired, loaded: LoadedTable) -> Card:
    return note(
        f"The lobby of {bold(loaded.table.name)} has closed after {LOBBY_DAYS} idle days. "
        "`/game new` opens another."
    )


@notice_card.register
def _asleep(_notice: notices.Asleep, loaded: LoadedTable) -> Card:
    table = loaded.table
    text = (
        f"{bold(table.name)} is asleep after {DAYS_UNTIL_SLEEP} days without a move, so its "
        "reminders have stopped. Any move wakes it. Shelving keeps the game and frees this channel."
    )
    return note(text, ("Play", f"play:{table.id}"), ("Shelve", f"shelve:{table.id}"))


@notice_card.register
def _seat_reserved(notice: notices.SeatReserved, loaded: LoadedTable) -> Card:
    guests, name = listed(mentions(notice.guests)), bold(loaded.table.name)
    return note(f"{guests}, a seat is reserved for you at {name}: press Join above.")


@notice_card.register
def _out_of_time(notice: notices.OutOfTime, _loaded: LoadedTable) -> Card:
    return note(_lateness(notice.late))


@notice_card.register
def _ballot(notice: notices.Ballot, loaded: LoadedTable) -> Card:
    table, news, asked = loaded.table, notice.news, mentions(notice.asked)
    if isinstance(news, notices.Vote):
        text = vote_answer(news, f"{bold(news.voter)} votes")
    else:
        text = _lateness(news)
    question = f"{listed(asked)}: what now?" if asked else "The others may decide what now."
    buttons = ((_LABELS[r], f"ballot:{table.id}:{notice.number}:{r}") for r in notice.remedies)
    heading = "" if notice.pings else f"-# {plain(table.name)}\n"  # a ping starts with the name
    return note(f"{heading}{text}\n{question}", *buttons)


@notice_card.register
def _kept_waiting(_notice: notices.KeptWaiting, _loaded: LoadedTable) -> Card:
    return note(f"The waiting players decide to {REMEDIES['wait']}.")


def _lateness(late: Sequence[notices.Late]) -> str:
    sentences = []
    for cause, (one, several, rest) in _CAUSES.items():
        if names := [bold(each.holder) for each in late if each.holder and each.cause == cause]:
            sentences.append(f"{listed(names)} {several if names[1:] else one} {rest}.")
    if vacant := sum(each.holder is None for each in late):
        sentences.append(f"Nobody has taken the open {'seats' if vacant > 1 else 'seat'}.")
    return " ".join(sentences)
