"""Each clan's plate: its place in the race for gold, its income, cards and stock."""

from PIL.Image import Image

from renderers.games.border_reivers import sprites
from renderers.kit import frame
from renderers.kit.colours import GOLD, MUTED, PAPER, PLATE, TABLE, mix
from renderers.kit.painter import paste
from renderers.kit.pieces import coin, panel
from renderers.kit.shapes import Box
from renderers.kit.text import Style, write
from renderers.scene import Scene
from rules.games.border_reivers import forces
from rules.games.border_reivers.state import At, Board

_GAP, _PLATE, _BELOW = 22, 142, 22
HEIGHT = _GAP + _PLATE + _BELOW


def draw(picture: Image, scene: Scene[Board], at: At) -> None:
    boxes = frame.row(at.players, picture.height - _PLATE - _BELOW, _PLATE)
    for seat, box in enumerate(boxes):
        clan = at.state.clans[seat]
        rich = clan.gold >= at.data.figures.winning_gold and not scene.view.outcome
        score = "" if seat in at.out else str(clan.gold)
        space = frame.plate(picture, scene, seat, box, score, note="about to win" if rich else "")
        if seat not in at.out:
            _race(picture, at, seat, space)
            _goods(picture, at, seat, space)


def _race(picture: Image, at: At, seat: int, space: Box) -> None:
    """Gold so far, and more faintly what the next tax would add."""
    left, top, right, _ = space
    goal, gold, y = at.data.figures.winning_gold, at.state.clans[seat].gold, top + 13
    length = right - left - 8 - write(picture, str(goal), (right - 2, y), Style(24, MUTED), "rm")
    bars = ((goal, TABLE), (gold + forces.next_tax(at, seat), mix(PLATE, GOLD, 0.35)), (gold, GOLD))
    for amount, colour in bars:
        if amount:
            width = max(6, round(length * min(amount, goal) / goal))
            paste(picture, panel(width, 18, colour, radius=6), (left + 2, y), "lm")


def _goods(picture: Image, at: At, seat: int, space: Box) -> None:
    left, _, right, bottom = space
    stock = at.data.stock.armies
    armies = f"{stock - forces.spare_armies(at, seat)}/{stock}"
    goods = (
        (coin(32), f"+{forces.next_tax(at, seat)}"),
        (sprites.card(36), str(len(at.state.clans[seat].hand))),
        (sprites.army(seat, 26, 0), armies),
    )
    step = min(130, (right - left) / len(goods))
    for (icon, words), shift in zip(goods, (0, 1.08, 1.92), strict=True):
        x = left + shift * step
        paste(picture, icon, (x + 18, bottom - 22))
        write(picture, words, (x + 38, bottom - 22), Style(32, PAPER), "lm")
