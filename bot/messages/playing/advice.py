"""The computer's advice: a hint, and the review of a finished game."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.messages.card import GREY, Button, Card
from bot.messages.names import worded
from bot.services.reviews import Review
from bot.tables.loaded import LoadedTable
from bot.text import fixed_width, for_code, plain
from renderers import RENDERERS, describe
from renderers.animation import spread
from rules.computer.advice import Advice, Hint
from rules.computer.review import NOTABLE, Mistake
from rules.record import counted, percent, with_names

WORKING = "I am going over your game. That takes about half a minute."
_ESTIMATE = (
    "-# These are the computer's estimates, made from only what you could know at the time. "
    "They can be wrong. No go is blamed for bad luck."
)
_PAYS_LATER = "Nothing that you could count sets it apart yet, but it looks better further on."
_TEXT_ROWS, _TEXT_BAR = 12, 16


def hint_notice(hint: Hint, names: Sequence[str]) -> str:
    """The first line becomes the panel's heading."""
    lines = [f"Hint: `{for_code(hint.best.move)}`", worded(hint.best.reason, names)]
    if second := hint.runner_up:
        # In small print, so that it is not taken for the move that Confirm plays.
        lines.append(f"-# **Runner-up:** {_move(second, names)}. {worded(second.reason, names)}")
    return "\n".join(lines).rstrip()


def review_card(loaded: LoadedTable, review: Review, *, pictures: bool) -> Card:
    """Without pictures, the boards are left to `text_board_card`: three would not fit."""
    card = Card(f"-# {plain(loaded.table.name)} · review", GREY).text("## Your chance of winning")
    bars = partial(_text_chart, review.chances)
    if pictures:
        card.picture(review.chart, _chart_summary(review.chances), "chances.png", bars)
    else:
        card.text(bars())
    card.text(_ESTIMATE, _coverage(review))
    if not review.mistakes:
        return card.text(*_all_is_well(review))
    for place, (mistake, board) in enumerate(zip(review.mistakes, review.boards, strict=True), 1):
        card.divider().text(*_mistake_lines(place, mistake, loaded.names))
        if pictures:
            summary = with_names(RENDERERS[mistake.view.game].summary(mistake.view), loaded.names)
            alt = f"Your board then, with {mistake.better.move} marked. {summary}"
            card.picture(board, alt, f"go-{place}.png", lambda: "-# Its board follows as text.")
    turns = (each.turn for each in review.mistakes)
    return card.buttons(
        *(Button(f"Replay turn {n}", f"replay:{loaded.table.id}:{n}") for n in turns)
    )


def text_board_card(loaded: LoadedTable, place: int, mistake: Mistake) -> Card:
    card = Card(colour=GREY).text(*_mistake_lines(place, mistake, loaded.names)[:3])
    return card.text(fixed_width(describe(mistake.view, loaded.names)))


def _mistake_lines(place: int, mistake: Mistake, names: Sequence[str]) -> list[str]:
    return [
        f"### {place}. Turn {mistake.turn} cost about {mistake.cost * 100:.0f} percentage points",
        f"You played {_move(mistake.played, names)}",
        f"**Better:** {_move(mistake.better, names)}",
        worded(mistake.better.reason, names) or _PAYS_LATER,
    ]


def _move(advice: Advice, names: Sequence[str]) -> str:
    """As it is typed, and as the panel names it where that says more."""
    code = f"`{for_code(advice.move)}`"
    same = _words(advice.name) <= _words(advice.move)
    return code if same else f"{code} · {worded(advice.name, names)}"


def _words(text: str) -> set[str]:
    return set("".join(c if c.isalnum() else " " for c in text.lower()).split())


def _all_is_well(review: Review) -> list[str]:
    if not review.goes:
        return ["You had no go for me to judge."]
    return [
        "### No go cost you much",
        f"I found no move that took even {NOTABLE * 100:.0f} percentage points off your chance.",
    ]


def _coverage(review: Review) -> str:
    if review.goes_weighed == review.goes:
        return ""
    return f"-# I had time for {review.goes_weighed} of your {counted(review.goes, 'go', 'goes')}."


def _chart_summary(chances: Mapping[int, float]) -> str:
    high, low = max(chances, key=chances.__getitem__), min(chances, key=chances.__getitem__)
    return (
        f"A chart of your estimated chance of winning. It began at {percent(chances[0])}, was "
        f"highest at turn {high} ({percent(chances[high])}) and lowest at turn {low} "
        f"({percent(chances[low])})."
    )


def _text_chart(chances: Mapping[int, float]) -> str:
    turns = list(chances)
    shown = (turns[index] for index in spread(len(turns), _TEXT_ROWS))
    rows = (f"{n:>4} {chances[n]:>4.0%} {'█' * round(chances[n] * _TEXT_BAR)}" for n in shown)
    return fixed_width("\n".join(["Turn", *(row.rstrip() for row in rows)]))
