"""`/move`, `/undo`, `/play`, the ways to end a game, and votes on them."""

from discord import Attachment, app_commands

from bot.commands.clicks import click
from bot.commands.groups import MOST_SUGGESTIONS, game_group, offered
from bot.commands.playing import uploads
from bot.commands.playing.panel import show_panel
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import RED, Button, Card, danger
from bot.messages.playing.picker import stopped_text
from bot.messages.playing.posts import proposal_card
from bot.messages.playing.questions import details, taken_back
from bot.messages.wording import refusal_text
from bot.store.proposals import Proposal
from bot.tables import consent, ending, moves, undoing, uploading
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable
from bot.text import fixed_width, plain
from rules.errors import UnreadableMatch

_QUICK_TO_RETYPE = 60  # characters
_LONGEST_SUGGESTION = 100
_CLOSED = "The table is closed."


@offered(in_dms=True)
@app_commands.command(description="Open your private panel for this channel's game")
async def play(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await show_panel(request, await request.here())


@offered(in_dms=True)
@app_commands.command(name="move", description="Play a move by typing it")
@app_commands.describe(
    move="Start typing to see the legal moves; put ; between several",
    queue="Keep it for your next go",
    file="A picture or a list, for a move that takes one",
)
async def typed_move(
    interaction: Interaction, move: str, queue: bool = False, file: Attachment | None = None
) -> None:
    async with answering(interaction) as request:
        try:
            upload = await _fetched(request, file, queue) if file else None
            async with request.change_here() as change:
                seat = change.player(request.person.id).number
                await uploading.keep(change, request.person.id, upload)
                stopped = None if queue else moves.play_typed(change, seat, move, upload)
                if queue:
                    moves.queue_typed(change, seat, move)
        except Refused as refusal:
            echo = f"\nYou wrote:\n{fixed_width(move)}" if len(move) > _QUICK_TO_RETYPE else ""
            raise Refused(f"{refusal_text(refusal)}{echo}") from None
        await show_panel(request, change, notice=stopped_text(stopped) if stopped else "")


async def _fetched(request: Request, file: Attachment, queue: bool) -> uploading.Upload:
    (await request.here()).player(request.person.id)
    if queue:
        raise Refused(uploading.Why.TAKES_NO_FILE)
    return await uploads.fetch(request, file.url, file.filename, file.size)


@typed_move.autocomplete("move")
async def suggest_moves(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    try:
        loaded = await Request(interaction).here()
        seat = loaded.player(interaction.user.id).number
        mode: moves.Mode = "q" if interaction.namespace.queue else "m"
        found = moves.suggestions(loaded, seat, mode, typed, MOST_SUGGESTIONS)
    except (Refused, UnreadableMatch):
        return []
    return [
        app_commands.Choice(name=move, value=move)
        for move in found
        if len(move) <= _LONGEST_SUGGESTION
    ]


@offered(in_dms=True)
@app_commands.command(description="Take back your last move; once it is too late, ask the others")
async def undo(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        async with request.change_here() as change:
            seat = change.player(request.person.id).number
            is_free = change.match.can_undo(seat)
            unqueued = undoing.take_back(change, seat) if is_free else []
            proposal = None if is_free else await undoing.propose_rewind(change, seat)
        if proposal and not proposal.verdict:
            await request.show(f"{progress(proposal)}\n{details(change, proposal)}")
        else:
            await show_panel(request, change, notice=taken_back(unqueued, proposal))


@game_group.command(description="Give up this game")
async def resign(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        loaded = await request.here()
        loaded.player(request.person.id)
        card = Card(f"Resign from **{plain(loaded.table.name)}**? This cannot be taken back.", RED)
        await request.show(card.buttons(danger("Resign", f"resign:{loaded.table.id}")))


@click("resign", Reply.IN_PLACE)
async def confirm_resignation(request: Request, table: str) -> None:
    async with request.change(table) as change:
        ending.resign(change, change.player(request.person.id).number)
    await request.show("You have resigned.")


@game_group.command(description="Offer a draw, which all must agree to")
async def draw(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        async with request.change_here() as change:
            proposal = await ending.offer_draw(change, change.player(request.person.id).number)
        await request.show(progress(proposal))


@game_group.command(description="Call this game off, if all agree or you may manage the channel")
async def cancel(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        loaded = await request.here()
        if interaction.permissions.manage_channels and not ending.is_own_lobby(
            loaded, request.person
        ):
            await _ask_before_calling_off(request, loaded)
        else:
            await cancel_by_consent(request, loaded.table.id)


async def _ask_before_calling_off(request: Request, loaded: LoadedTable) -> None:
    ending.require_running(loaded)
    table = loaded.table
    card = Card(
        f"Call off **{plain(table.name)}** now, with no winner and without asking its players? "
        "They will see that you did it. This cannot be taken back.",
        RED,
    )
    may_ask = table.status == "playing" and loaded.plays(request.person.id)
    ask = Button("Ask the others", f"ask-cancel:{table.id}") if may_ask else None
    await request.show(card.buttons(danger("Call it off", f"call-off:{table.id}"), ask))


@click("call-off", Reply.IN_PLACE)
async def confirm_calling_off(request: Request, table: str) -> None:
    async with request.change(table) as change:
        here = change.table.channel_id == request.channel_id
        if not (here and request.interaction.permissions.manage_channels):
            raise Refused("That takes the permission Manage Channels in the game's channel.")
        ending.cancel_as_admin(change, request.person)
    await request.show(_CLOSED)


@click("ask-cancel", Reply.IN_PLACE)
async def cancel_by_consent(request: Request, table: int | str) -> None:
    async with request.change(table) as change:
        proposal = await ending.cancel(change, request.person)
    await request.show(progress(proposal) if proposal else _CLOSED)


@click("vote", Reply.IN_PLACE)
async def vote(request: Request, table: str, proposal_id: str, answer: str) -> None:
    async with request.change(table) as change:
        proposal = await consent.vote(change, int(proposal_id), request.person.id, answer == "yes")
    await request.show(proposal_card(change, proposal))


def progress(proposal: Proposal) -> str:
    return "Agreed, and done." if proposal.verdict else "The other players have been asked."
