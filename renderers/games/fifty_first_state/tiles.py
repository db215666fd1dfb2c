"""A player's state as a grid of tiles, as large as the space allows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PIL import Image

from renderers.games.fifty_first_state import icons
from renderers.games.fifty_first_state.faces import KIND_COLOURS, categories, formula, gain_icons
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, PAPER, Colour, darker, lighter
from renderers.kit.painter import paste
from renderers.kit.pieces import badge, emblem, panel
from renderers.kit.shapes import Box
from renderers.kit.text import READABLE, Style, label, paragraph
from rules.games.fifty_first_state.data import Box as Contents
from rules.games.fifty_first_state.data import Card
from rules.games.fifty_first_state.goods import pieces
from rules.games.fifty_first_state.state import Player, Site, site_title, slots

GAP = 8
# Width and height, from the largest. The low ones have no room for a name.
_SIZES = (
    *((292, 186), (292, 150), (232, 136), (192, 120), (164, 104), (164, 78), (141, 72), (125, 72)),
    *((112, 46), (92, 46), (72, 46), (58, 46), (46, 46), (32, 46)),
)
_LARGE, _TWO_LINES = 150, 186
_ROOMY, _NAMED, _LEAST_ICON = 100, 70, 20


@dataclass(frozen=True)
class Tile:
    """`word` is a Location's or Leader's name in moves. `workers` stand on it.

    `verbs` are the deeds that put its card here, or use it here. `gist` stands for `glyphs`
    where the tile is small.
    """

    title: str
    colour: Colour
    glyphs: icons.Glyphs
    card: str = ""
    word: str = ""
    tokens: tuple[int, ...] = ()
    slots: int = 0
    footer: icons.Glyphs = ()
    workers: int = 0
    visitors: tuple[int, ...] = ()
    owner: int | None = None
    verbs: tuple[str, ...] = ()
    gist: icons.Glyphs = ()


def tiles_of(box: Contents, player: Player, defence: bool) -> list[Tile]:
    cards, faction = box.cards, box.factions[player.faction]
    base = Tile("Base", "#4a525b", icons.amounts(faction.production), tokens=(player.vp,))
    agreements = [(key, None) for key in player.agreements]
    return [
        base,
        *(
            Tile(
                cards[key].name,
                icons.BLUE,
                icons.amounts(cards[key].agreement),
                key,
                footer=("Agreement",),
                owner=owner,
                verbs=("cooperate" if owner is None else "deal",),
            )
            for key, owner in (*agreements, *((deal.card, deal.owner) for deal in player.deals))
        ),
        *(
            Tile(
                cards[key].name,
                icons.RED,
                icons.amounts(cards[key].spoils),
                key,
                footer=("Spoils",),
                verbs=("conquer",),
            )
            for key in player.spoils
        ),
        *(_site(box, site, defence) for site in (*player.leaders, *player.sites)),
        *(Tile("Ruin", "#3a3634", ("×",), key) for key in player.ruins),
    ]


def _site(box: Contents, site: Site, defence: bool) -> Tile:
    card = box.cards[site.card]
    footer = categories(card) if card.is_location else icons.amounts(site.goods)
    if defence and card.is_location:
        footer = (("shield", box.defence(card) + site.defended), *footer)
    return Tile(
        site_title(box, site),
        KIND_COLOURS[card.kind],
        _stores(card, site) if card.holds else formula(card),
        site.card,
        site.name,
        tuple(site.tokens),
        slots(box, card) if "vp" in card.gain else 0,
        footer,
        sum(box.rules.action_workers[: site.uses]),
        tuple(site.visitors),
        verbs=("incorporate", "redevelop", "reconstruct", "leader", "use"),
        gist=gain_icons(card),
    )


def _stores(card: Card, site: Site) -> icons.Glyphs:
    """Each place of a storage, filled or faint."""
    stored, places = pieces(site.goods), pieces(card.holds)
    missing = (
        places[len(stored) :] if "any" in places else (Counter(places) - Counter(stored)).elements()
    )
    return (
        *((g, icons.BARE) for g in stored),
        *((g, icons.MISSING) for g in missing),
        icons.ARROW,
        *icons.amounts(card.gain),
    )


def height_for(count: int, width: int, most: int) -> int:
    """The height that this many tiles take, given at most `most`."""
    return _height(count, width, _size(count, width, most))


def shared_heights(counts: Sequence[int], width: int, total: int) -> list[int]:
    """A height for each of several grids. All grow a size at a time, while `total` lasts."""
    heights = [_height(count, width, _SIZES[-1]) for count in counts]
    for size in reversed(_SIZES):
        for index in sorted(range(len(counts)), key=counts.__getitem__):
            grown = _height(counts[index], width, size)
            if sum(heights) - heights[index] + grown <= total:
                heights[index] = grown
    return heights


def laid_out(count: int, area: Box) -> Iterator[Box]:
    left, top, right, bottom = area
    across, down = _size(count, right - left, bottom - top)
    columns = (right - left + GAP) // (across + GAP)
    for place in range(count):
        x, y = left + place % columns * (across + GAP), top + place // columns * (down + GAP)
        yield x, y, x + across, y + down


def _height(count: int, width: int, size: tuple[int, int]) -> int:
    across, down = size
    rows = -(-count // ((width + GAP) // (across + GAP)))
    return rows * (down + GAP) - GAP


def _size(count: int, width: int, height: int) -> tuple[int, int]:
    fits = (s for s in _SIZES if _height(count, width, s) <= height)
    return next(fits, _SIZES[-1])


def draw(picture: Image.Image, tile: Tile, place: Box) -> None:
    left, top, right, bottom = place
    paste(picture, _sprite(tile, right - left, bottom - top), (left, top), "lt")


@cached
def _sprite(tile: Tile, width: int, height: int) -> Image.Image:
    sprite = panel(width, height, tile.colour, lighter(tile.colour, 0.3), 9, 2).copy()
    points = sum(tile.tokens)
    if height < _NAMED:
        # What a Base produces never changes, so it gives way to its VP.
        glyphs = tile.glyphs if tile.card or not points else ()
        _compact(sprite, tile.gist or glyphs, points, 0)
        return sprite
    size = READABLE if height >= _LARGE else 28 if height >= _ROOMY else 22
    if height >= _TWO_LINES:
        name = paragraph(tile.title, Style(size), width - 8, 94, "m")
    else:
        name = label(tile.title, Style(size), width - 8)
    band = max(size + 7, name.height - 12)
    paste(sprite, panel(width - 4, band, darker(tile.colour, 0.45), radius=7), (2, 2), "lt")
    paste(sprite, name, (width / 2, band / 2 + 1))
    if height >= _ROOMY:
        _roomy(sprite, tile, band)
    else:
        _compact(sprite, tile.glyphs, points, band)
    for place, seat in enumerate((*tile.visitors, *(() if tile.owner is None else (tile.owner,)))):
        paste(sprite, emblem(seat, size + 4), (3 + 18 * place, band + 4), "lt")
    return sprite


def _compact(sprite: Image.Image, glyphs: icons.Glyphs, points: int, top: int) -> None:
    """The ability, and the VP on the card as one figure."""
    width, height = sprite.size
    middle, room = (height + top) / 2, width - 10
    if points:
        figure = badge(str(points), 34, GOLD, INK)
        room -= figure.width
        paste(sprite, figure, (width - 4, middle), "rm")
    if room >= _LEAST_ICON:
        paste(sprite, icons.strip(glyphs, height - top - 9, room), (5 + room / 2, middle))


def _roomy(sprite: Image.Image, tile: Tile, band: int) -> None:
    width, height = sprite.size
    has_foot = tile.footer or tile.slots or tile.tokens or tile.card
    foot = min(54, (height - band) * 9 // 20) if has_foot else 0
    y, size = height - foot / 2 - 3, max(1, foot - 4)
    middle, left = (band + height - foot) / 2, 7
    if tile.workers:
        workers = icons.strip((str(tile.workers), ("worker", icons.BARE)), size - 6, width)
        paste(sprite, panel(workers.width + 6, size, INK, radius=9), (4, middle), "lm")
        paste(sprite, workers, (7, middle), "lm")
        left = workers.width + 14
    ability = icons.strip(tile.glyphs, min(60, height - band - foot - 4), width - left - 7)
    paste(sprite, ability, ((left + width - 7) / 2, middle))
    count = max(tile.slots, len(tile.tokens))
    step = min(size, width * 11 // 20 // max(count, 1))
    for slot in range(count):
        at = (width - 5 - step * (count - 1 - slot), y)
        if not tile.slots:
            paste(sprite, badge(str(tile.tokens[slot]), size + 2, GOLD, INK), at, "rm")
        elif slot < len(tile.tokens):
            paste(sprite, icons.icon("vp", size + 2, str(tile.tokens[slot])), at, "rm")
        else:
            paste(
                sprite, badge("", step - 8, darker(tile.colour, 0.5), PAPER), (at[0] - 4, y), "rm"
            )
    paste(sprite, icons.strip(tile.footer, size, width - 16 - step * count), (7, y), "lm")
