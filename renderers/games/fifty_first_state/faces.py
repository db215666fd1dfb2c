"""A card's face, drawn from its data: Spoils on top, the ability in the middle, Agreement below."""

import msgspec
from PIL import Image

from renderers.games.fifty_first_state import icons
from renderers.kit import frame, shapes
from renderers.kit.cache import cached
from renderers.kit.colours import INK, PAPER, Colour, darker, lighter, mix
from renderers.kit.marks import arrow
from renderers.kit.painter import Painter, paste
from renderers.kit.pieces import badge, panel
from renderers.kit.terrain import scatter
from renderers.kit.text import READABLE, Style, paragraph, write
from rules.games.fifty_first_state.cardtext import ACTIONS, KINDS
from rules.games.fifty_first_state.data import Box, Card

WIDTH, HEIGHT = 297, 360
# Where the top strip, a name of one line, and the scene end.
_STRIP, _NAME, _SCENE = 62, 108, 208
_ICON = 56

KIND_COLOURS = {
    **dict.fromkeys(("production", "counting"), "#56613c"),
    **dict.fromkeys(("open", "constantly-open"), "#2f6b55"),
    "storage": "#6b5a43",
    "feature": "#5b4a78",
    "action": "#a3650f",
    "leader": "#7a2f55",
    **dict.fromkeys(("contact", "instant"), "#3d5a66"),
}
_SKIES = {
    "scrap": "#a9bcc9",
    "fuel": "#f0b25e",
    "weapon": "#b5c283",
    "brick": "#e59a7c",
    "card": "#8cc4bd",
}
_DUSK = "#e6c995"


def categories(card: Card) -> icons.Glyphs:
    return tuple((category, icons.CATEGORY) for category in card.categories)


def _occasions(names: tuple[str, ...]) -> icons.Glyphs:
    return tuple((name, icons.BARE if name in ACTIONS else icons.CATEGORY) for name in names)


def formula(card: Card) -> icons.Glyphs:
    """The card's ability in icons."""
    gain = icons.amounts(card.gain)
    if card.holds:
        return (*icons.amounts(card.holds), icons.ARROW, *gain)
    if card.counts:
        counted = card.counts[0] if len(card.counts) == 1 else "any"
        return (*gain, "per", (counted, card.every))
    if card.on:
        return (*_occasions(card.on), ":", *gain)
    if card.nearer:
        return (*_occasions(card.nearer), "1 nearer")
    if card.extra_leaders:
        return (f"+{card.extra_leaders} Leader",)
    if card.agreements_needed:
        return (str(card.agreements_needed), ("cooperation", icons.BARE), ":", *gain)
    if card.look:
        gain = (f"1 of {card.look}", ("card", icons.BARE), *(("or", *gain) if gain else ()))
    cost = icons.amounts(card.cost)
    if card.effect == "break-agreement":
        cost = (*cost, "end", ("cooperation", icons.BARE))
    if card.effect == "rob":
        gain = ("rob", *gain)
    return (*cost, icons.ARROW, *gain) if card.has_action else gain


def gain_icons(card: Card) -> icons.Glyphs:
    """What the card gives, for a tile too small for words."""
    if card.nearer:
        return (*_occasions(card.nearer), "\N{MINUS SIGN}1")
    if card.extra_leaders:
        return (f"+{card.extra_leaders}",)
    return icons.amounts(card.gain or {"card": 1})


def face(box: Box, key: str, defence: bool, width: int = WIDTH) -> Image.Image:
    """With `defence`, a Location shows its Defence Distance."""
    card = box.cards[key]
    shield = box.defence(card) if defence and card.is_location else None
    return _face(key, msgspec.json.encode(card), shield, width)


@cached
def _face(key: str, values: bytes, shield: int | None, width: int) -> Image.Image:
    """Cached by the card's values, which differ between tables that began under other data."""
    if width != WIDTH:
        size = (width, HEIGHT * width // WIDTH)
        return _face(key, values, shield, WIDTH).resize(size, Image.Resampling.LANCZOS)
    card = msgspec.json.decode(values, type=Card)
    sprite = _ground(key, card)
    middle, inner = WIDTH / 2, WIDTH - 14
    top, bottom = (middle, _STRIP / 2 + 1), (middle, HEIGHT - _STRIP / 2 + 1)
    name = paragraph(card.name, Style(READABLE, INK), inner, 94, "m")
    band = max(_NAME - _STRIP, name.height - 10)
    paste(sprite, panel(WIDTH - 6, band, PAPER, radius=0), (3, _STRIP), "lt")
    paste(sprite, name, (middle, _STRIP + band / 2 - 1))
    if card.is_location:
        paste(sprite, icons.strip(icons.amounts(card.spoils), _ICON, inner), top)
        paste(sprite, icons.strip(icons.amounts(card.agreement), _ICON - 2, inner), bottom)
        _figures(sprite, card, shield, (_STRIP + band + _SCENE) / 2)
        kind = Style(30, lighter(KIND_COLOURS[card.kind], 0.85))
        write(sprite, KINDS[card.kind], (middle, _SCENE + 17), kind)
    else:
        write(sprite, KINDS[card.kind], top, Style(READABLE), width=inner)
        footer = ("brings", *icons.amounts(card.recruit)) if card.recruit else ()
        if card.kind != "leader":
            footer = ("one use",)
        paste(sprite, icons.strip(footer, _ICON - 2, inner), bottom)
    ability = icons.strip(formula(card), _ICON, inner)
    paste(sprite, ability, (middle, _SCENE + (63 if card.is_location else 47)))
    return sprite


def _figures(sprite: Image.Image, card: Card, shield: int | None, y: float) -> None:
    """The Distance, the Defence Distance and the categories."""
    paste(sprite, badge(str(card.distance), 62, INK, PAPER), (38, y))
    left = 76 if shield is None else 130
    paste(sprite, icons.strip(categories(card), 60, WIDTH - left - 6), (WIDTH - 6, y), "rm")
    if shield is not None:
        paste(sprite, icons.icon("shield", 60, str(shield)), (100, y))


def explained(box: Box, key: str) -> Image.Image:
    """The card for `/rules`, with a note beside each part of a Location."""
    card, scale = box.cards[key], 1.6
    large = face(box, key, card.is_location, round(WIDTH * scale))
    picture = frame.table(large.height + 2 * frame.MARGIN)
    left = frame.MARGIN if card.is_location else (frame.WIDTH - large.width) // 2
    paste(picture, large, (left, frame.MARGIN), "lt")
    notes = {
        _STRIP / 2: "Conquer: these Spoils, once",
        (_NAME + _SCENE) / 2: "Distance, Defence Distance (The New Era), and categories",
        _SCENE + 50: "Incorporate: this ability",
        HEIGHT - _STRIP / 2: "Cooperate: this, each round",
    }
    for y, note in notes.items() if card.is_location else ():
        x, middle = left + large.width + 16, frame.MARGIN + y * scale
        arrow(picture, (x + 56, middle), (x, middle), PAPER, 10)
        paste(picture, paragraph(note, Style(42), frame.WIDTH - x - 100), (x + 72, middle), "lm")
    return picture


def _ground(key: str, card: Card) -> Image.Image:
    art, colour = Painter(WIDTH, HEIGHT, unit=1), KIND_COLOURS[card.kind]
    edge = shapes.box(1, 1, WIDTH - 1, HEIGHT - 1, 14)
    top, bottom = (icons.RED, icons.BLUE) if card.is_location else (darker(colour, 0.3),) * 2
    art.fill(edge, colour)
    _skyline(art, key, _SKIES.get(next(iter((*card.categories, *card.on)), ""), _DUSK))
    if card.kind == "leader":
        art.fill(shapes.ellipse((WIDTH / 2, _SCENE + 6), 50, 36), INK, within=_window())
        art.fill(shapes.ellipse((WIDTH / 2, _NAME + 52), 18, 21), INK)
        art.fill(shapes.ellipse((WIDTH / 2, _NAME + 44), 32, 5), INK)
    art.fill(shapes.box(0, 0, WIDTH, _STRIP), top, within=edge)
    art.fill(shapes.box(0, HEIGHT - _STRIP + 4, WIDTH, HEIGHT), bottom, within=edge)
    art.stroke(edge, INK, 3, closed=True)
    return art.finish()


def _window() -> shapes.Shape:
    return shapes.box(2, _NAME - 2, WIDTH - 2, _SCENE)


def _skyline(art: Painter, key: str, sky: Colour) -> None:
    """Broken towers against a low sun, different on every card."""
    window, spots = _window(), scatter(key, 19)
    art.fill(window, sky)
    sun = (90 + 70 * spots[18][0], _NAME + 40)
    art.fill(shapes.ellipse(sun, 21), lighter(sky, 0.65), within=window)
    for layer, (shade, tallest) in enumerate(((0.25, 62), (0.62, 40))):
        roofs: list[shapes.Point] = []
        for place, (height, slant) in enumerate(spots[9 * layer : 9 * layer + 9]):
            x, y = 35 * place - 12 * layer, _SCENE - 8 - (tallest - 8) * height
            broken = [(x + 9, y), (x + 14, y + 14 * slant), (x + 18, y + 6 * slant)]
            roofs += [
                (x, y),
                *broken,
                (x + 28, y + 16 * slant),
                (x + 28, _SCENE - 7),
                (x + 35, _SCENE - 7),
            ]
        outline = [*roofs, (WIDTH + 20, _SCENE), (-20, _SCENE)]
        art.fill(outline, mix(sky, "#2a2230", shade), within=window)
