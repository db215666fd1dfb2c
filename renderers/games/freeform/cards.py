"""Cards: a hand, and the decks and played cards on the table."""

from collections import Counter

from PIL import Image

from renderers.games.freeform import icons
from renderers.kit import cards, frame
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, MUTED, PAPER, WHITE, darker, lighter
from renderers.kit.painter import paste
from renderers.kit.pieces import emblem, panel, plaque
from renderers.kit.text import READABLE, Style, can_draw, paragraph, write
from renderers.scene import Scene
from rules.games.freeform import actions
from rules.games.freeform.cards.lists import SUITS
from rules.games.freeform.cards.piles import short_name
from rules.games.freeform.cards.state import Cards, Face
from rules.games.freeform.state import Board

# As many as lie on the table at full size, beside one deck.
FEW = 10

_FELT = "#1f4d3a"
_RED = "#c4241c"
_DECK_COLOURS = (
    "#2c4f9e",
    "#8a2f3c",
    "#5c3d8f",
    "#8a5a1c",
    "#1d6b73",
    "#5a6b1d",
    "#555",
    "#8f3d7a",
)
_INNER = frame.WIDTH - 2 * frame.MARGIN
_GAP = 12
_WIDTHS = (160, 138, 120, 104, 88, 72, 58, 44)
_TALL = 1.36


def describe_hand(scene: Scene[Board]) -> str:
    """Nothing while something else is being chosen, so that the board stays in sight."""
    held, found = scene.view.board.cards, actions.find(scene.picked)
    about_cards = found[0].group == "Cards" if found else scene.picked[:1] in ((), ("end-with",))
    hand = Counter(held.hand(scene.view.seat) if about_cards else ())
    if not any(held.faces[card].text for card in hand):
        return ", ".join(_titled(short_name(held.faces[card]), n) for card, n in hand.items())
    faces = ((held.faces[card], copies) for card, copies in hand.items())
    return "\n".join(f"{_titled(f.name, n)}: {f.text}".removesuffix(": ") for f, n in faces)


def draw_hand(scene: Scene[Board]) -> Image.Image:
    held = scene.view.board.cards
    hand = Counter(held.hand(scene.view.seat))
    longest = max(len(held.faces[card].text) for card in hand)
    columns = 4 if not longest else 2 if longest > 90 or len(hand) < 3 else 3
    sprites: list[Image.Image] = []
    for card, copies in hand.items():
        face, colour = held.faces[card], _colour(held, held.faces[card].deck)
        if face.suit:
            drawn = [_small_card(face, cards.card_width(7), colour)] * copies
        else:
            title = _titled(face.name if can_draw(face.name) else card, copies)
            text = face.text if can_draw(face.text, "regular") else "…"
            drawn = [cards.text_card(title, text, colour, cards.card_width(columns))]
        sprites += map(cards.picked, drawn) if card in scene.picked[1:] else drawn
    return cards.sheet(f"Your hand: {hand.total()}", sprites)


def draw_table(scene: Scene[Board], room: int) -> Image.Image:
    """Each deck with its top discard, and then what has been played, as large as fits."""
    held = scene.view.board.cards
    count = len(held.played) + sum(1 + bool(deck.discards) for deck in held.decks.values())
    for width in _WIDTHS:
        across, step = (_INNER - _GAP) // (width + _GAP), round(width * (_TALL + 0.3)) + _GAP
        if (rows := -(-count // across)) * step + _GAP <= room:
            break
    rows = min(rows, (room - _GAP) // step)
    felt = panel(_INNER, rows * step + _GAP, _FELT, darker(_FELT, 0.4), 18).copy()
    caption = Style(min(READABLE, width // 4 + 2), PAPER)
    for place, (sprite, words, seat) in enumerate(_laid(scene, width)[: rows * across]):
        x, y = _GAP + place % across * (width + _GAP), _GAP + place // across * step
        paste(felt, sprite, (x, y), "lt")
        write(felt, words, (x + width / 2, y + width * (_TALL + 0.17)), caption, width=width + 6)
        if seat is not None:
            paste(felt, emblem(seat, width // 3), (x + width + 4, y - 4), "rt")
    return felt


def _laid(scene: Scene[Board], width: int) -> list[tuple[Image.Image, str, int | None]]:
    """Each card with its caption and its player."""
    held = scene.view.board.cards
    laid: list[tuple[Image.Image, str, int | None]] = []
    for key, deck in held.decks.items():
        colour = _colour(held, key)
        laid.append(
            (_back(width, colour, str(deck.size)), deck.name if can_draw(deck.name) else key, None)
        )
        if deck.discards:
            top = _small_card(held.faces[deck.discards[-1]], width, colour)
            laid.append((top, f"{len(deck.discards)} out", None))
    for each in held.played:
        face = held.faces.get(each.card) if each.face_up else None
        sprite = (
            _small_card(face, width, _colour(held, face.deck)) if face else _back(width, INK, "?")
        )
        laid.append((sprite, "" if each.seat is None else scene.names[each.seat], each.seat))
    return laid


def _titled(name: str, copies: int) -> str:
    return name if copies == 1 else f"{name} ×{copies}"


def _colour(held: Cards, deck: str) -> str:
    return _DECK_COLOURS[list(held.decks).index(deck) % len(_DECK_COLOURS)]


@cached
def _back(width: int, colour: str, words: str) -> Image.Image:
    height, inset = round(width * _TALL), max(3, width // 16)
    sprite = panel(width, height, PAPER, MUTED, width // 10, 2).copy()
    inner = panel(width - 2 * inset, height - 2 * inset, colour, lighter(colour, 0.35), width // 16)
    paste(sprite, inner, (inset, inset), "lt")
    write(sprite, words, (width / 2, height / 2), Style(round(width * 0.42), WHITE))
    return sprite


@cached
def _small_card(face: Face, width: int, colour: str) -> Image.Image:
    height = round(width * _TALL)
    if face.suit in SUITS:
        ink = _RED if face.suit in ("hearts", "diamonds") else INK
        sprite = panel(width, height, WHITE, MUTED, width // 10, 2).copy()
        write(
            sprite, face.rank, (width * 0.08, height * 0.23), Style(round(width * 0.52), ink), "lm"
        )
        paste(sprite, icons.suit(face.suit, round(width * 0.66), ink), (width * 0.56, height * 0.7))
        return sprite
    sprite = panel(width, height, PAPER, colour, width // 10, max(3, width // 20)).copy()
    name, style = face.name if can_draw(face.name) else "Card", Style(width // 4 + 2, INK)
    words = paragraph(name, style, width - width // 9, round(height * 0.62), "m")
    paste(sprite, words, (width / 2, height * (0.64 if face.rank else 0.5)))
    if face.rank:
        paste(sprite, plaque(face.rank, GOLD, INK, width // 3), (width / 2, height * 0.21))
    return sprite
