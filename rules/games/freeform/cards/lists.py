"""What a deck holds: the usual packs, and decks that are pasted or sent as a CSV file."""

import re
from collections.abc import Iterator

from rules.files import spreadsheet
from rules.files.spreadsheet import BadSheet, Row
from rules.games.freeform.cards.state import Face
from rules.typed.writing import one_line

SUITS = {"clubs": "♣", "diamonds": "♦", "spades": "♠", "hearts": "♥"}
TRUMPS, JOKERS = "trumps", "jokers"
PACKS = {
    "standard": "52 playing cards",
    "jokers": "52 playing cards and two jokers",
    "tarot": "78 cards: four suits of 14, 21 trumps and the Fool",
    "piquet": "32 playing cards, from seven to ace",
}

_COURT = {"J": "Jack", "C": "Knight", "Q": "Queen", "K": "King", "A": "Ace"}
_TRUMPS = (
    *("Fool", "Magician", "High Priestess", "Empress", "Emperor", "Hierophant", "Lovers"),
    *("Chariot", "Strength", "Hermit", "Wheel of Fortune", "Justice", "Hanged Man", "Death"),
    *("Temperance", "Devil", "Tower", "Star", "Moon", "Sun", "Judgement", "World"),
)
_COLUMNS = {
    "name": ("card name", "card", "title", "item", "names", "cards"),
    "count": ("copies", "quantity", "qty", "amount", "number of copies", "how many", "number"),
    "text": ("card text", "rules text", "description", "effect", "rules", "ability", "notes"),
}
_TITLE = re.compile(r"([^\n\r:,;\t\"]*):[ \t]*(?:\r\n?|\n|(?=[^\n\r]*\Z))")
_COUNT_FIRST = re.compile(r"(\d{1,9})(?: ?[x×] +|× ?| +(?!of\b))(\S.*)")
_COUNT_LAST = re.compile(r"(.+?) +(?:[x×] ?(\d{1,9})|\((\d{1,9})\))")


def pack(name: str) -> dict[str, Face]:
    """Each card by its key: `qs`, `10h`, `t21`."""
    ranks = [*map(str, range(7 if name == "piquet" else 2, 11)), *"JQKA"]
    if name == "tarot":
        ranks = ["A", *map(str, range(2, 11)), *"JCQK"]
    faces = {
        f"{rank.lower()}{suit[0]}": Face(
            f"{_COURT.get(rank, rank)} of {suit}", rank=rank, suit=suit
        )
        for suit in SUITS
        for rank in ranks
    }
    if name == "jokers":
        faces["joker"] = Face("Joker", copies=2, suit=JOKERS)
    if name == "tarot":
        faces |= {f"t{n}": Face(name, rank=str(n), suit=TRUMPS) for n, name in enumerate(_TRUMPS)}
    return faces


def read(text: str) -> tuple[str, list[Face]]:
    """The name before a colon, if there is one, and the cards; or BadSheet."""
    text = re.sub(r"(?m)^```\w*[ \r]*$", "", text).strip(" \n\r")  # as pasted from a chat
    title = _TITLE.match(text)
    body = text[title.end() :] if title else text
    rows = spreadsheet.under_header(body, _COLUMNS)
    if rows is None and not re.fullmatch(r"[\d,; ]+", body):
        rows = spreadsheet.by_position(body, _COLUMNS, "count")
    faces = [_face(row) for row in (_listed(body) if rows is None else rows)]
    return title[1] if title else "", [face for face in faces if face.copies]


def _listed(text: str) -> Iterator[Row]:
    """`3x Gold: worth one point`, a card to a line, or with commas on one line."""
    lines = text.splitlines()
    for number, line in enumerate(lines if len(lines) > 1 else re.split("[,;]", text), 1):
        name, *rule = re.split(
            r":\s|\t| [-–—] ", line.strip().lstrip("•*").removeprefix("- "), maxsplit=1
        )
        name, copies = name.strip(' "'), ""
        if first := _COUNT_FIRST.fullmatch(name):
            copies, name = first.groups()
        elif last := _COUNT_LAST.fullmatch(name):
            name, copies = last[1], last[2] or last[3]
        if name:
            yield Row(number, {"name": name, "count": copies, "text": "".join(rule)})


def _face(row: Row) -> Face:
    name = one_line(row.cells["name"])
    if not name:
        raise BadSheet(f"Line {row.line} has no name for its card.")
    if name.casefold() in ("total", "sum") and not row.cells["text"] and row.cells["count"]:
        raise BadSheet(f"Line {row.line} looks like a total. Delete it, or give the card a text.")
    return Face(name, copies=row.whole_number("count", 1), text=" ".join(row.cells["text"].split()))
