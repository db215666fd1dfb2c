"""The odds of a roll as a bar chart."""

import itertools
import math
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from PIL import Image, ImageDraw

from renderers.kit import frame
from renderers.kit.colours import GOLD, MUTED, PAPER, PLATE, TABLE, mix
from renderers.kit.png import encode
from renderers.kit.text import Style, can_draw, measure, write
from rules.dice import Odds
from rules.dice.reading import figure
from rules.dice.tree import Number

_HEIGHT = 800
_LEFT, _TOP, _RIGHT, _BOTTOM = 140, 270, frame.WIDTH - 48, 660
_BLUE = "#56a9e8"
_MOST_BARS = 100
_MOST_FACES = 12
# More than can fit, but few enough to measure quickly.
_LONGEST_TITLE = 90
# A long tail is cut where what lies beyond it is this unlikely.
_TAIL = 0.001
_AXIS = Style(32, PAPER, "regular")


@dataclass(frozen=True)
class Bar:
    """`reached` is the part of the chance that meets the target."""

    label: str
    chance: float
    reached: float = 0
    is_round: bool = True


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    caption: str


def chart_of(odds: Odds, target: Number | None = None, most_bars: int = _MOST_BARS) -> Chart:
    if odds.is_test:
        passes = odds.at_least(1)
        return Chart([Bar("fail", 1 - passes), Bar("pass", passes, passes)], "")
    if odds.subject and target is None:
        bars = [Bar(face.word, face.at_least_one) for face in odds.faces[:_MOST_FACES]]
        return Chart(bars, "Chance of at least one of each face")
    most_bars = most_bars if odds.exact else most_bars // 2
    chances = odds.chances if len(odds.chances) <= most_bars and odds.maximum else _body(odds)
    what = f"number of {odds.subject}" if odds.subject else "total"
    step = _step([total for total, _ in chances], most_bars)
    grouped: dict[int, list[tuple[Number, float]]] = defaultdict(list)
    for total, chance in chances:
        grouped[math.ceil(total / step)].append((total, chance))
    if any(total % step for total, _ in chances):
        what = f"{what}, in steps of {figure(step)}"
    slots = range(min(grouped), max(grouped) + 1)
    bars = [
        Bar(
            figure(slot * step),
            sum(chance for _, chance in grouped[slot]),
            sum(p for total, p in grouped[slot] if target is not None and total >= target),
            slot % 5 == 0,
        )
        for slot in slots
    ]
    return Chart(bars, f"Chance of each {what}")


def _body(odds: Odds) -> tuple[tuple[Number, float], ...]:
    below = list(itertools.accumulate(chance for _, chance in odds.chances))
    first = next(at for at, chance in enumerate(below) if chance > _TAIL / 10)
    last = next(at for at, chance in enumerate(below) if chance > 1 - _TAIL)
    return odds.chances[first : last + 1]


def _step(totals: list[Number], most_bars: int) -> Fraction:
    """The totals' own spacing, or the least round multiple of it that makes few enough bars."""
    width = totals[-1] - totals[0]
    denominators = {total.denominator for total in totals}
    if max(denominators) <= 12:
        common = math.lcm(*denominators)
        unit = Fraction(math.gcd(*(int(total * common) for total in totals)) or 1, common)
        if width / unit < most_bars:
            return unit
    if max(denominators) > 1:
        unit = Fraction(1, 1000)
    steps = (
        unit * lead * Fraction(10) ** power for power in itertools.count() for lead in (1, 2, 5)
    )
    return next(step for step in steps if width / step < most_bars)


def describe_odds(odds: Odds, target: Number | None = None) -> str:
    """The chart's alt text."""
    chart = chart_of(odds, target)
    peak = max(chart.bars, key=lambda bar: bar.chance)
    figures = "; ".join(f"{name}: {value}" for name, value in odds.summary(target))
    return f"Bar chart. {figures}. The tallest bar is {peak.label}, at {peak.chance:.1%}."


def render_odds(title: str, odds: Odds, target: Number | None = None) -> bytes:
    picture, chart = frame.table(_HEIGHT), chart_of(odds, target)
    method = "Exact" if odds.exact else f"Simulated, {odds.rolls:,} rolls"
    taken = write(picture, method, (_RIGHT, 62), Style(32, MUTED, "regular"), "rm")
    heading = title[:_LONGEST_TITLE] if can_draw(title[:_LONGEST_TITLE]) else "Odds"
    write(picture, heading, (48, 60), Style(56), "lm", _RIGHT - 78 - taken)
    _figures(picture, odds.summary(target), highlight_last=odds.is_test or target is not None)
    _bars(picture, chart.bars)
    caption = chart.caption if can_draw(chart.caption) else ""
    write(picture, caption, ((_LEFT + _RIGHT) / 2, 756), Style(32, MUTED, "regular"), width=1000)
    return encode(picture)


def _figures(picture: Image.Image, figures: list[tuple[str, str]], highlight_last: bool) -> None:
    width = (_RIGHT - 48 + 16) // len(figures)
    for at, (name, value) in enumerate(figures):
        left = 48 + at * width
        ImageDraw.Draw(picture).rounded_rectangle((left, 110, left + width - 16, 222), 14, PLATE)
        colour = GOLD if highlight_last and at == len(figures) - 1 else PAPER
        name = name if can_draw(name) else "Mean number of the first face"
        write(picture, name, (left + 22, 140), Style(30, MUTED, "regular"), "lm", width - 56)
        write(picture, value, (left + 22, 187), Style(48, colour), "lm", width - 56)


def _bars(picture: Image.Image, bars: list[Bar]) -> None:
    pen, tallest = ImageDraw.Draw(picture), max(bar.chance for bar in bars)
    rung = next(step for step in (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25) if tallest < 5 * step)
    scale = (_BOTTOM - _TOP) / (tallest * 1.08)
    for line in range(int(tallest * 1.08 / rung) + 1):
        y = round(_BOTTOM - line * rung * scale)
        pen.line((_LEFT, y, _RIGHT, y), mix(TABLE, MUTED, 0.22 if line else 0.8), 2)
        write(
            picture, f"{100 * line * rung:g}%", (_LEFT - 14, y), Style(30, MUTED, "regular"), "rm"
        )
    slot = (_RIGHT - _LEFT) / len(bars)
    half = min(slot * 0.42, 110)
    for at, bar in enumerate(bars):
        x = _LEFT + (at + 0.5) * slot
        for chance, colour in ((bar.chance, _BLUE), (bar.reached, GOLD)):
            if chance > 0:
                top = _BOTTOM - max(chance * scale, 2)
                pen.rectangle((round(x - half), top, round(x + half), _BOTTOM), colour)
        if slot >= 66:
            share = f"{bar.chance:.0%}" if slot < 96 else f"{bar.chance:.1%}"
            share = "<1%" if 0 < bar.chance < 0.01 else share
            write(picture, share, (x, _BOTTOM - bar.chance * scale - 22), Style(28, outline=TABLE))
    _axis(picture, bars, slot)


def _axis(picture: Image.Image, bars: list[Bar], slot: float) -> None:
    labels = [bar.label if can_draw(bar.label) else f"#{at + 1}" for at, bar in enumerate(bars)]
    widest = max(measure(label, _AXIS) for label in labels) + 10
    marked = range(len(bars))
    if widest > slot and len(bars) > _MOST_FACES:
        first = next(at for at, bar in enumerate(bars) if bar.is_round)
        every = 2 if widest < 2 * slot and len(bars) < 30 else 5 * math.ceil(widest / slot / 5)
        marked = range(first % every, len(bars), every)
    for at in marked:
        x = _LEFT + (at + 0.5) * slot
        ImageDraw.Draw(picture).line((x, _BOTTOM, x, _BOTTOM + 10), MUTED, 2)
        write(picture, labels[at], (x, _BOTTOM + 38), _AXIS, width=int(slot * marked.step) - 4)
