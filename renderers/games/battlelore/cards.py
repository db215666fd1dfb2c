"""Command, lore, scenario and unit cards, in print that a phone can show."""

from PIL import Image

from renderers.games.battlelore import land, sprites
from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.cards import BODY, PADDING, card_width, text_card, titled_card
from renderers.kit.colours import GOLD, INK, darker
from renderers.kit.painter import Painter, paste
from renderers.kit.pieces import panel
from renderers.kit.text import READABLE, Style, paragraph, write
from rules.games.battlelore import glossary, wording
from rules.games.battlelore.board.hexes import POINTS, Section, columns
from rules.games.battlelore.cards.effects import Terrain
from rules.games.battlelore.data import FACTIONS, Box, CommandCard, LoreCard, ScenarioCard

NARROW, HALF, WIDE = card_width(4), card_width(2), card_width(1)

_SECTIONS: tuple[Section, ...] = ("left", "centre", "right")
_TOO_DEAR = "#55505f"
# A scenario's map, as a share of the battlefield's size.
_MAP_SCALE, _MAP_SIZE = 0.42, (530, 200)
_COUNTER = 130


def section_orders(card: CommandCard) -> tuple[int, ...]:
    return tuple(card.orders.get(section, 0) for section in _SECTIONS)


def command(card: CommandCard, seat: int, width: int = NARROW) -> Image.Image:
    if any(orders := section_orders(card)):
        return _section_card(card.name, orders, seat, width)
    return text_card(card.name, wording.command_text(card), sprites.COLOURS[seat], width)


@cached
def _section_card(name: str, orders: tuple[int, ...], seat: int, width: int) -> Image.Image:
    """The three sections as they lie on the battlefield, each with its orders and columns."""
    third = (width - PADDING) // 3
    body = Image.new("RGBA", (3 * third, 132))
    for index, (section, number) in enumerate(zip(_SECTIONS, orders, strict=True)):
        x = (index + 0.5) * third
        paste(body, panel(third - 4, 88, GOLD if number else "#ddd3ba", None, 7), (x, 0), "mt")
        if number:
            write(body, str(number), (x, 44), Style(64, INK))
            write(body, columns(section, seat), (x, 114), Style(READABLE, INK))
    return titled_card(name, body, sprites.COLOURS[seat], width)


def lore_colour(card: LoreCard, tokens: int) -> str:
    return darker(sprites.LORE, 0.35) if card.cost <= tokens else _TOO_DEAR


def lore(card: LoreCard, tokens: int, width: int = HALF) -> Image.Image:
    name = f"{card.name} ({card.cost} lore)"
    return text_card(name, wording.lore_text(card), lore_colour(card, tokens), width)


def scenario(card: ScenarioCard, seat: int) -> Image.Image:
    text = paragraph(wording.scenario_text(card), BODY, WIDE - _MAP_SIZE[0] - 4 * PADDING)
    body = Image.new("RGBA", (WIDE - 2 * PADDING, max(text.height, _MAP_SIZE[1])))
    terrain, table = card.laid_out(), land.Table(seat)
    middle_row = table.centre("a5")[1]
    for place in POINTS:
        x, y = table.centre(place)
        if y >= middle_row:
            spot = (x * _MAP_SCALE - 8, (y - middle_row) * _MAP_SCALE + 26)
            paste(body, _cell(terrain.get(place, "plains"), card.banners.get(place, 0)), spot)
    paste(body, text, (body.width, body.height / 2), "rm")
    name = f"{card.name} (initiative {card.initiative})"
    return titled_card(name, body, sprites.COLOURS[seat], WIDE)


@cached
def _cell(terrain: Terrain, banner: int) -> Image.Image:
    art = Painter(48)
    art.fill(shapes.regular(shapes.CENTRE, 0.49, 6), land.COLOURS[terrain])
    sprite = art.finish()
    if terrain != "plains":
        paste(sprite, land.chip(terrain), (24, 24))
    if banner:
        paste(sprite, sprites.banner(44, banner), (30, 22))
    return sprite


def seat_of(faction: str) -> int | None:
    return None if faction == "neutral" else FACTIONS.index(faction)


def unit_text(box: Box, key: str) -> str:
    abilities = glossary.abilities(box, box.units[key])
    return " ".join(f"{name}: {text}" for name, text in abilities.items())


def unit(box: Box, key: str, seat: int | None = None) -> Image.Image:
    kind = box.units[key]
    owner = seat_of(kind.faction) if seat is None else seat
    name = f"{kind.name} · {kind.troop} · {kind.cost} points"
    return _unit_card(key, owner, name, glossary.figures(kind), unit_text(box, key))


@cached
def _unit_card(key: str, seat: int | None, name: str, figures: str, rules: str) -> Image.Image:
    left, width = _COUNTER + PADDING, WIDE - 2 * PADDING
    text = paragraph(rules, BODY, width - left)
    body = Image.new("RGBA", (width, max(_COUNTER - 10, 40 + text.height)))
    paste(body, sprites.counter(key, seat, _COUNTER), (0, body.height / 2), "lm")
    write(body, figures, (left, 20), Style(READABLE + 2, INK), "lm")
    paste(body, text, (left, 42), "lt")
    return titled_card(name, body, sprites.NEUTRAL if seat is None else sprites.COLOURS[seat], WIDE)
