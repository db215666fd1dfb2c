"""A game's length, in turns and on the calendar."""

from bot.tables.loaded import LoadedTable
from bot.tables.options import playable_counts
from bot.text import plain
from rules import length
from rules.record import counted

_TURNS_A_DAY = 2


def rounded(turns: int) -> int:
    """It is a mean of games that differ."""
    step = 5 if turns < 100 else 10
    return max(round(turns / step), 1) * step


def about(turns: int) -> str:
    return f"about {rounded(turns)} turns: {_span(rounded(turns) / _TURNS_A_DAY)}"


def typical_turns(loaded: LoadedTable) -> int | None:
    return length.turns(loaded.game, *_mode(loaded))


def length_lines(loaded: LoadedTable) -> list[str]:
    game, turns = loaded.game, typical_turns(loaded)
    if turns is None:
        return []
    lines = [f"-# {about(turns).capitalize()} at two a day."]
    if short := length.short_form(game, *_mode(loaded)):
        choice = plain(f"{game.options[short.option].label}: {short.value}")
        lines.append(f"For a shorter game, choose **{choice}** ({about(short.turns)}).")
    return lines


def _mode(loaded: LoadedTable) -> tuple[int, dict[str, str]]:
    """As many players as are seated, or the nearest number that can play."""
    players = min(playable_counts(loaded), key=lambda count: abs(count - len(loaded.seats)))
    return players, loaded.game.lobby_options(loaded.table.options)


def _span(days: float) -> str:
    if days < 12:
        return counted(round(days), "day")
    return counted(round(days / 7), "week") if days < 60 else counted(round(days / 30), "month")
