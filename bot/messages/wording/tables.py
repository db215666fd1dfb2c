"""Refusals and notices of lobbies, moves, rolls and tables as a whole."""

from bot.messages.card import Card
from bot.messages.names import bold, mentions, worded
from bot.messages.wording import REASONS, note, notice_card, refusal_text
from bot.store.notices.tables import Relocated, Trouble
from bot.tables.errors import AgainstRules, NoRoom, OpenerOnly, StillReserved, Why
from bot.tables.loaded import LoadedTable
from rules.record import listed

REASONS.update(
    {
        Why.NOT_STARTED: "This game has not started.",
        Why.NOT_PLAYING: "You are not playing in this game. `/board` and `/log` let you watch.",
        Why.OUT_OF_GAME: "You are out of this game. `/board` and `/log` let you watch.",
        Why.NO_GAME_HERE: (
            "There is no game here. Start one with `/game new`, or see yours with `/turns`."
        ),
        Why.GAME_NOT_STORED: "That game is no longer stored.",
        Why.NOT_YOUR_REMATCH: (
            "Only its players can ask for a rematch. `/game new` opens a game of your own."
        ),
        Why.ALREADY_SEATED: "You already have a seat.",
        Why.NOT_SEATED: "You have no seat at this table.",
        Why.ALREADY_LEFT: "That player has already left.",
        Why.NO_RULES_FOR_COMPUTER: "A computer cannot play a game that has no rules.",
        Why.CHOICE_NOT_OFFERED: "That choice is no longer offered.",
        Why.MAY_NOT_RELOCATE: (
            "Only its players, or someone who may manage channels, can move a game."
        ),
        Why.OVER_CANNOT_RELOCATE: "That game is over.",
        Why.OTHER_SERVER: "A game can move to another server only when I cannot post in its own.",
        Why.NOT_YOUR_ROLL: "That roll is not yours.",
        Why.ROLL_SHOWN: "The channel has seen that roll already.",
        Why.ROLL_BEING_SHOWN: "It is on its way. If it does not appear, press again in a minute.",
        Why.ROLL_NOT_STORED: "That roll is no longer stored. `/roll` makes a new one.",
        Why.SECRET_NOT_STORED: "That secret is no longer stored.",
        Why.SHELVED: "This game is shelved. `/turns` shows how to take it up again.",
        Why.FINISHED: "This game is over.",
        Why.CANCELLED: "This game was cancelled.",
        Why.LOBBY_CLOSED: "This lobby has closed.",
        Why.ALREADY_STARTED: "This game has already started.",
        Why.STALE: "Those buttons were out of date, so nothing changed.",
        Why.CHANNEL_TAKEN: "That channel already has a game.",
    }
)
_OPENER_ACTIONS = {
    "remove": "remove players",
    "computer": "add a computer",
    "options": "change the options",
    "start": "start the game",
}
_TROUBLES = {
    "restored": "The bot's host has restored a backup, so the latest moves may be missing. "
    "This is how the table stands now.",
    "repaired": "This game's saved state was damaged. "
    "The bot's host has taken it back to this turn.",
    "computer stuck": "The computer could not make its move. "
    "It will try again each minute; the game is safe.",
}


@refusal_text.register
def _against_rules(refusal: AgainstRules) -> str:
    near = ", ".join(f"`{move}`" for move in refusal.near)
    return worded(refusal.text, refusal.names) + (f"\nYou could play: {near}" if near else "")


@refusal_text.register
def _no_room(refusal: NoRoom) -> str:
    return f"{refusal.game.title} has room for {max(refusal.game.player_counts)} players at most."


@refusal_text.register
def _still_reserved(refusal: StillReserved) -> str:
    return f"A seat is still reserved for {listed(map(bold, refusal.names))}. Wait, or remove them."


@refusal_text.register
def _opener_only(refusal: OpenerOnly) -> str:
    name = bold(refusal.opener) if refusal.opener else "the person"
    return f"Only {name}, who opened this table, can {_OPENER_ACTIONS[refusal.action]}."


@notice_card.register
def _relocated(notice: Relocated, loaded: LoadedTable) -> Card:
    moved = f"{bold(notice.by)} has moved {bold(loaded.table.name)} here."
    if notice.shelved:
        return note(
            f"{moved} It is still shelved.", ("Take up again", f"take-up:{loaded.table.id}")
        )
    return note(" ".join((moved, *mentions(notice.players))))


@notice_card.register
def _trouble(notice: Trouble, _loaded: LoadedTable) -> Card:
    return note(_TROUBLES[notice.what])
