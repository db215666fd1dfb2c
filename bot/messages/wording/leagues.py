"""Why a league refuses."""

from bot.community.leagues.errors import TooFewPlayers, Why
from bot.community.leagues.sign_up import MOST_A_SERVER, MOST_AN_ORGANISER, MOST_PLAYERS
from bot.messages.wording import REASONS, refusal_text

REASONS.update(
    {
        Why.NOT_STORED: "I have no such league. `/league show` lists this server's.",
        Why.NO_RULES: "A league needs a game that I referee, so that I know who has won.",
        Why.TOO_MANY_HERE: (
            f"This server has {MOST_A_SERVER} leagues under way. One must end before another opens."
        ),
        Why.TOO_MANY_OF_YOURS: (
            f"You are organising {MOST_AN_ORGANISER} leagues here. Finish or cancel one first."
        ),
        Why.SIGN_UP_CLOSED: "Sign-up has closed. `/league show` has the league as it stands.",
        Why.FULL: f"This league is full, with {MOST_PLAYERS} players.",
        Why.ALREADY_IN: "You are in this league already.",
        Why.THEY_ARE_IN: "They have a place in this league already.",
        Why.NOT_IN: "You are not in this league.",
        Why.ALREADY_OUT: "That player has already left the league.",
        Why.NOT_RUNNING: "This league is not being played.",
        Why.NOT_FINISHED: "A new season can open once this one is over.",
        Why.SEASON_OPENED: "The next season has been opened already. `/league show` finds it.",
        Why.ORGANISER_ONLY: "Only the league's organiser, or an admin of the server, can do that.",
        Why.PAIRING_CHANGED: "That game's players have changed meanwhile. Choose the game again.",
        Why.NEXT_ROUND_DECIDED: (
            "The next round's game is over, so who went through cannot be changed."
        ),
    }
)


@refusal_text.register
def _too_few(refusal: TooFewPlayers) -> str:
    return f"This league needs at least {refusal.least} players to start."
