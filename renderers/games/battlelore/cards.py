"""A player's hand as cards."""

from PIL.Image import Image

from renderers.games.battlelore import land, sprites
from renderers.kit import frame, marks, shapes
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, PAPER, WHITE, darker
from renderers.kit.painter import Painter, paste
from renderers.kit.pieces import panel
from renderers.kit.text import Style, paragraph, write
from rules.games.battlelore import wording
from rules.games.battlelore.board.hexes import POINTS, Section, columns
from rules.games.battlelore.cards.effects import Terrain
from rules.games.battlelore.data import CommandCard, LoreCard, ScenarioCard
from rules.games.battlelore.state import At

HEIGHT = 206

_GAP, _WIDEST = 8, 200
_SECTIONS: tuple[Section, ...] = ("left", "centre", "right")
_TIMINGS = {
    "command": "Turn start",
    "move": "Move step",
    "after-move": "After moving",
    "target": "Attacking",
    "doom": "Enemy's turn",
    "loss": "After a loss",
}
_MINI = 22


def draw(picture: Image, at: At, seat: int, top: int, picked: tuple[str, ...]) -> None:
    camp, box = at.state.camps[seat], at.data
    keys = [*camp.offers, *camp.hand, *camp.lore_hand]
    step = (frame.WIDTH - 2 * frame.MARGIN + _GAP) // len(keys)
    step = step if camp.offers and len(keys) > 2 else min(step, 410 if camp.offers else _WIDEST)
    width, left = step - _GAP, (frame.WIDTH - step * len(keys) + _GAP) // 2
    faces = [
        *(_scenario(box.scenarios[key], seat, width) for key in camp.offers),
        *(_command(box.commands[key], seat, width) for key in camp.hand),
        *(_lore(box.lore[key], width, camp.lore) for key in camp.lore_hand),
    ]
    for index, face in enumerate(faces):
        x = left + index * step
        paste(picture, face, (x, top), "lt")
        if keys[index] in picked and index == keys.index(keys[index]):
            paste(
                picture,
                panel(width, HEIGHT, "#00000000", marks.Mark.PICKED.value, 12, 7),
                (x, top),
                "lt",
            )


@cached
def _blank(name: str, colour: str, width: int) -> Image:
    art, outline = Painter(width, HEIGHT, unit=1), shapes.box(1, 1, width - 1, HEIGHT - 1, 12)
    art.fill(outline, PAPER)
    art.fill(shapes.box(0, 0, width, 62), colour, within=outline)
    art.stroke(outline, darker(colour, 0.3), 2, closed=True)
    sprite = art.finish()
    title = paragraph(name, Style(26, WHITE), width - 10, 66, "m")
    paste(sprite, title, (width / 2, 32))
    return sprite


def _command(card: CommandCard, seat: int, width: int) -> Image:
    orders = tuple(card.orders.get(section, 0) for section in _SECTIONS)
    if any(orders):
        return _section_card(card.name, orders, seat, width)
    return _text_card(card.name, wording.command_text(card), seat, width)


@cached
def _section_card(name: str, orders: tuple[int, ...], seat: int, width: int) -> Image:
    """The three sections as they lie in the picture above, each with its orders and columns."""
    sprite, third = _blank(name, sprites.COLOURS[seat], width).copy(), (width - 12) // 3
    for index, (section, number) in enumerate(zip(_SECTIONS, orders, strict=True)):
        x = width / 2 + (index - 1) * third
        paste(sprite, panel(third - 3, 92, GOLD if number else "#ddd3ba", None, 7), (x, 118))
        if number:
            write(sprite, str(number), (x, 118), Style(54, INK))
            write(sprite, columns(section, seat), (x, 183), Style(23, INK), width=third - 3)
    return sprite


@cached
def _text_card(name: str, text: str, seat: int, width: int) -> Image:
    sprite = _blank(name, sprites.COLOURS[seat], width).copy()
    paste(
        sprite, paragraph(text, Style(22, INK, "regular"), width - 14, 138, "m"), (width / 2, 133)
    )
    return sprite


def _lore(card: LoreCard, width: int, tokens: int) -> Image:
    face = (card.name, card.cost, _TIMINGS[card.effect.timing], card.effect.text())
    return _lore_card(*face, card.cost <= tokens, width)


@cached
def _lore_card(
    name: str, cost: int, timing: str, text: str, is_affordable: bool, width: int
) -> Image:
    colour = darker(sprites.LORE, 0.35) if is_affordable else "#55505f"
    sprite = _blank(name, colour, width).copy()
    paste(sprite, sprites.gem(40, str(cost)), (22, 76))
    write(sprite, timing, (44, 78), Style(20, darker(sprites.LORE)), "lm", width - 48)
    paste(
        sprite,
        paragraph(text, Style(21, INK, "regular"), width - 12, 110, "m"),
        (width / 2, 94),
        "mt",
    )
    return sprite


def _scenario(card: ScenarioCard, seat: int, width: int) -> Image:
    sprite = _blank(f"{card.name} ({card.initiative})", sprites.COLOURS[seat], width).copy()
    terrain, table = card.laid_out(), land.Table(seat)
    for place in POINTS:
        x, y = table.centre(place)
        if y >= table.centre("a5")[1]:
            spot = (6 + x * _MINI / land.ACROSS * 0.72, y * _MINI / land.ACROSS * 0.72 + 24)
            paste(sprite, _cell(terrain.get(place, "plains"), place in card.banners), spot)
    text = paragraph(wording.scenario_text(card), Style(22, INK, "regular"), width - 220, 138)
    paste(sprite, text, (212, 133), "lm")
    return sprite


@cached
def _cell(terrain: Terrain, has_banner: bool) -> Image:
    art = Painter(18)
    art.fill(shapes.regular(shapes.CENTRE, 0.49, 6), land.COLOURS[terrain])
    if has_banner:
        art.fill(shapes.ellipse(shapes.CENTRE, 0.28), GOLD, INK, 0.08)
    return art.finish()
