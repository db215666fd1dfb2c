"""Things to look up: a key to the emblems, the unit cards, and other cards in large print."""

from PIL.Image import Image

from renderers.games.battlelore import sprites
from renderers.games.battlelore.text import goal, lore_cards
from renderers.kit import frame
from renderers.kit.colours import GOLD, MUTED, PAPER
from renderers.kit.painter import paste
from renderers.kit.pieces import panel
from renderers.kit.text import Style, paragraph, write
from rules.games.battlelore import glossary
from rules.games.battlelore.board.hexes import SEATS
from rules.games.battlelore.data import FACTIONS, Box
from rules.games.battlelore.state import At

KEY_HEIGHT = 96

_CARD_HEIGHT = 182
_PRINT_HEIGHT = 180


def _counter(box: Box, key: str, size: int) -> Image:
    faction = box.units[key].faction
    return sprites.counter(key, None if faction == "neutral" else FACTIONS.index(faction), size)


def key(picture: Image, box: Box, top: int) -> None:
    step = (frame.WIDTH - 2 * frame.MARGIN) / len(box.units)
    for index, (name, kind) in enumerate(box.units.items()):
        x = frame.MARGIN + (index + 0.5) * step
        paste(picture, _counter(box, name, 64), (x, top + 32))
        write(picture, kind.short, (x, top + 79), Style(22, MUTED), width=round(step) - 8)


def unit_cards(box: Box) -> Image:
    slots = frame.row(len(box.units), frame.TITLE_HEIGHT, _CARD_HEIGHT, columns=2)
    picture = frame.table(slots[-1][3] + frame.MARGIN // 2)
    frame.title_bar(picture, "BattleLore", "Unit cards")
    for (name, kind), (left, top, right, _) in zip(box.units.items(), slots, strict=True):
        paste(picture, panel(right - left, _CARD_HEIGHT), (left, top), "lt")
        paste(picture, _counter(box, name, 76), (left + 44, top + 42))
        write(picture, kind.name, (left + 88, top + 24), Style(30), "lm")
        write(
            picture,
            f"{kind.troop}, {kind.cost} points",
            (right - 14, top + 24),
            Style(23, MUTED),
            "rm",
        )
        write(picture, glossary.figures(kind), (left + 88, top + 58), Style(26, GOLD), "lm")
        rules = " ".join(f"{name}: {text}" for name, text in glossary.abilities(box, kind).items())
        text = paragraph(rules, Style(22, PAPER, "regular"), right - left - 24, _CARD_HEIGHT - 76)
        paste(picture, text, (left + 12, top + 76), "lt")
    return picture


def large_print(at: At, viewer: int | None) -> Image:
    """Both sides' goals and the viewer's lore cards, large enough to read on a phone."""
    goals = {_goal_title(at, seat): goal(at, seat) or "Not yet revealed." for seat in SEATS}
    cards = goals | lore_cards(at, viewer)
    # A hand over its limit, before discarding, still has to fit a square picture.
    height = min(_PRINT_HEIGHT, (frame.WIDTH - frame.TITLE_HEIGHT) // len(cards) - 16)
    slots = frame.row(len(cards), frame.TITLE_HEIGHT, height, columns=1)
    picture = frame.table(slots[-1][3] + frame.MARGIN // 2)
    frame.title_bar(picture, "BattleLore", "Goals and lore cards")
    for (title, text), (left, top, right, _) in zip(cards.items(), slots, strict=True):
        paste(picture, panel(right - left, height), (left, top), "lt")
        write(picture, title, (left + 18, top + 32), Style(44, GOLD), "lm")
        words = paragraph(text, Style(42, PAPER, "regular"), right - left - 36, height - 58)
        paste(picture, words, (left + 18, top + 56), "lt")
    return picture


def _goal_title(at: At, seat: int) -> str:
    faction, key = FACTIONS[seat].title(), at.state.camps[seat].scenario
    return f"{faction}: {at.data.scenarios[key].name}" if key else faction
