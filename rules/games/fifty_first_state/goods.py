"""The things that cards cost and give, and what they are called."""

from collections import Counter
from collections.abc import Iterable, Mapping

from rules.record import listed

# How many of each good. Besides those named below, a good may be a contact token such as `red-2`.
Goods = Mapping[str, int]

BASIC = ("scrap", "fuel", "weapon", "brick")
RESOURCES = (*BASIC, "universal")

COLOUR_OF = {"conquest": "red", "cooperation": "blue", "incorporation": "grey"}
ANY_COLOUR = "contact"
TOKENS = {
    f"{colour}-{reach}": (colour, reach)
    for colour in (*COLOUR_OF.values(), ANY_COLOUR)
    for reach in range(1, 6)
}

_NAMES = {
    "worker": ("Worker", "Workers"),
    "scrap": ("Scrap", "Scrap"),
    "fuel": ("Fuel", "Fuel"),
    "weapon": ("Weapon", "Weapons"),
    "brick": ("Brick", "Bricks"),
    "universal": ("Universal", "Universal"),
    "any": ("resource", "resources"),
    "redevelopment": ("Redevelopment token", "Redevelopment tokens"),
    "demolition": ("Demolition token", "Demolition tokens"),
    "defence": ("Defence token", "Defence tokens"),
    "card": ("card", "cards"),
    "discard": ("card from the discard pile", "cards from the discard pile"),
    "vp": ("VP", "VP"),
}
GOODS = (*_NAMES, *TOKENS)


def named(good: str, count: int, where: str = "") -> str:
    """`2 Workers`, `1 stored Fuel`, `red range 2`."""
    if good not in TOKENS:
        return f"{count} {where}{_NAMES[good][count != 1]}"
    colour, reach = TOKENS[good]
    times = "" if count == 1 else f"{count} × "
    return f"{times}{'wild' if colour == ANY_COLOUR else colour} range {reach}"


def in_order(goods: Goods) -> list[tuple[str, int]]:
    return [(good, goods[good]) for good in sorted(goods, key=GOODS.index) if goods[good]]


def in_words(goods: Goods) -> str:
    return listed(named(good, count) for good, count in in_order(goods)) or "nothing"


def pieces(goods: Goods) -> tuple[str, ...]:
    """One entry for each piece."""
    return tuple(good for good in sorted(goods) for _ in range(goods[good]))


def tallied(things: Iterable[str]) -> dict[str, int]:
    return dict(Counter(things))


def add(heap: dict[str, int], goods: Goods) -> None:
    for good, count in goods.items():
        heap[good] = heap.get(good, 0) + count


def remove(heap: dict[str, int], good: str) -> None:
    heap[good] -= 1
    if not heap[good]:
        del heap[good]
