"""The public posts of a game in play: the turn, the end, a withdrawn turn, a question."""

from collections.abc import Collection, Sequence

from bot.messages.board import add_board, legend
from bot.messages.card import GREEN, GREY, Button, Card, confirming, primary
from bot.messages.story import story
from bot.store.log import Entry
from bot.store.outbox import Notice
from bot.store.proposals import Proposal
from bot.tables.sitting import Sitting
from bot.text import mention, plain
from rules.record import Outcome, listed, who
from rules.view import AnyView


async def turn_card(
    sitting: Sitting, view: AnyView, entries: Sequence[Entry], pings: Collection[int], picture: bool
) -> Card:
    table = sitting.table
    card = Card(colour=GREEN if view.outcome else Card().colour)
    card.text(f"-# {plain(table.name)}", story(sitting, entries, None, 1500 if picture else 700))
    await add_board(card, view, sitting.names, picture=picture)
    log, rules = Button("Log", f"log:{table.id}"), Button("Rules", f"rules:{table.game}")
    if not view.outcome:
        awaited = listed(_addressed(sitting, seat, pings) for seat in view.waiting)
        card.text(f"### {awaited} to {sitting.worded(view.task)}", legend(sitting, view))
        return card.buttons(primary("Play", f"play:{table.id}"), log, rules)
    card.text(f"## {verdict(sitting, view.outcome)}", _scores(sitting, view.outcome, pings))
    card.text(*(f"- {sitting.worded(line)}" for line in view.outcome.lines))
    card.text(
        legend(sitting, view), f"-# The secret behind the dice and draws: `{table.secret.hex()}`"
    )
    return card.buttons(primary("Rematch", f"rematch:{table.id}"), log)


def verdict(sitting: Sitting, outcome: Outcome) -> str:
    if not outcome.winners:
        return "No winner"
    if len(outcome.winners) == len(sitting.seats):
        return "A draw"
    verb = "wins" if len(outcome.winners) == 1 else "win"
    return sitting.worded(f"{listed(map(who, outcome.winners))} {verb}")


def withdrawn_card(sitting: Sitting) -> Card:
    card = Card("This turn was taken back. Play shows the game as it stands.", GREY)
    return card.buttons(Button("Play", f"play:{sitting.table.id}"))


def notice_card(notice: Notice) -> Card:
    buttons = (
        Button(label, custom_id) if index else primary(label, custom_id)
        for index, (label, custom_id) in enumerate(notice.buttons)
    )
    return Card(notice.text, GREY).buttons(*buttons)


def proposal_card(sitting: Sitting, proposal: Proposal, pings: Collection[int] = ()) -> Card:
    card = Card(sitting.worded(proposal.question), GREY)
    if proposal.verdict:
        verdicts = {
            "agreed": "Agreed.",
            "declined": "Declined.",
            "lapsed": "The game has moved on.",
        }
        return card.text(f"**{verdicts[proposal.verdict]}**")
    card.text(
        f"{listed(_addressed(sitting, seat, pings) for seat in proposal.undecided)}: do you agree?"
    )
    vote = f"vote:{proposal.table_id}:{proposal.id}"
    return card.buttons(confirming("Agree", f"{vote}:yes"), Button("Decline", f"{vote}:no"))


def _addressed(sitting: Sitting, seat: int, pings: Collection[int]) -> str:
    user_id = sitting.seats[seat].user_id
    return mention(user_id) if user_id and user_id in pings else sitting.worded(who(seat))


def _scores(sitting: Sitting, outcome: Outcome, pings: Collection[int]) -> str:
    ranked = sorted(
        enumerate(outcome.scores), key=lambda pair: (pair[0] not in outcome.winners, -pair[1])
    )
    return " · ".join(f"{_addressed(sitting, seat, pings)} {score}" for seat, score in ranked)
