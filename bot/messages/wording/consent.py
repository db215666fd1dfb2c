"""Refusals of votes and undos."""

from bot.messages.wording import REASONS
from bot.tables import consent, undoing

REASONS.update(
    {
        consent.Why.ASKED_ALREADY: "The others have been asked already, and have not all answered.",
        consent.Why.NOT_STORED: "That question is no longer stored.",
        consent.Why.NOT_ASKED: "This question is not waiting for your answer.",
        undoing.Why.TOO_LATE: "It is too late to take that back freely. `/undo` asks the others.",
        undoing.Why.NO_MOVE: "You have no move to take back.",
        undoing.Why.RESEATED: "A player has joined or left since your last turn, so it stands.",
    }
)
