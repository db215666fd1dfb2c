"""Whatever names a choice is in print of 10 px or so when the picture is shown 350 px wide."""

import functools
import random

import pytest
from PIL import ImageChops, ImageDraw

from renderers import RENDERERS
from renderers.kit import cache, cards, frame
from renderers.kit.painter import Painter
from renderers.scene import CARDS, OVERVIEW, WITHOUT_CARDS, Scene
from rules import GAMES, Match
from rules.computer import choose

PHONE, LEAST = 350, 9.8
# The players, the options, and how many moves to follow.
TABLES = {
    "armadora": (4, {"rules": "advanced"}, 60),
    "battlelore": (2, {"scenario": "campaign"}, 70),
    "border-reivers": (4, {"setup": "advanced"}, 70),
    "north-river": (2, {}, 140),
    "51st-state": (4, {"edition": "new-era"}, 130),
}


class Printing:
    """Stands in for the store of sprites, and remembers the text in each as well."""

    def __init__(self):
        self.lines, self._kept, self._begun = [], {}, {}

    def get(self, key):
        image, lines = self._kept.get(key, (None, []))
        self._begun[key] = len(self.lines)
        self.lines += lines
        return image

    def put(self, key, image):
        self._kept[key] = (image, self.lines[self._begun[key] :])
        return []

    def size_on_a_phone(self, word):
        sizes = (size for text, size in self.lines if word in text.lower().split())
        return max(sizes, default=0) * PHONE / frame.WIDTH


@pytest.fixture
def printed(monkeypatch):
    """Notes text instead of drawing it, and paints no art."""
    printing, store = Printing(), cache.cached.__self__

    def note(self, at, text, colour, font, **_):
        printing.lines.append((text, font.size))

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", note)
    monkeypatch.setattr(store, "_ready", printing)
    monkeypatch.setattr(store, "_packed", {})
    for method in ("fill", "stroke", "shadow"):
        monkeypatch.setattr(Painter, method, lambda *_, **__: None)
    return printing


@functools.cache
def choices(key):
    """The latest page of each kind, since tables only get more crowded."""
    players, options, length = TABLES[key]
    match, rng, pages = Match.start(key, players, options, seed=b"readable"), random.Random(1), {}
    for _ in range(length):
        view = match.view(seat := match.waiting()[0])
        moves = [tuple(move.split()) for move in view.moves]
        for words in rng.sample(moves, min(len(moves), 12)):
            for depth in range(len(words)):
                picked = words[:depth]
                after = (move[depth] for move in moves if move[:depth] == picked and move[depth:])
                kind = (type(view.steps[-1]), picked[:1], depth)
                pages[kind] = (view, picked, tuple(dict.fromkeys(after)))
        match.play(seat, choose(view, seconds=0))
    return pages.values()


def names_of(view, picked, word):
    """What the picture must call a word of a move; nothing, if only a button shows it."""
    box = GAMES[view.game].data
    match view.game:
        case "armadora" | "battlelore" | "border-reivers" if word[1:].isdecimal():
            return [word]
        case "battlelore":
            tables = (box.commands, box.lore, box.scenarios, box.units)
            return [part for t in tables if word in t for part in t[word].name.lower().split()]
        case "north-river" if word[0].isdecimal():
            return [word] if word.isdecimal() else [word, word[:-1]]
        case "51st-state" if word in box.cards and picked[0] != "drop":
            return box.cards[word].name.lower().split()
    return []


def drawn(view, picked, offered, focus=""):
    renderer = RENDERERS[view.game]

    def scene(part):
        return Scene(view, ("A", "B", "C", "D"), True, picked, offered, part)

    if focus or not renderer.describe_cards(scene("")):
        return [renderer.draw(scene(focus))]
    return [renderer.draw(scene(WITHOUT_CARDS)), renderer.draw_cards(scene(CARDS))]


@pytest.mark.parametrize("key", TABLES)
def test_each_place_and_card_on_offer_is_named_in_readable_print(key, printed):
    checked = 0
    for view, picked, offered in choices(key):
        if not (wanted := [names for word in offered if (names := names_of(view, picked, word))]):
            continue
        printed.lines.clear()
        for picture in drawn(view, picked, offered):
            assert picture.height <= picture.width == frame.WIDTH
        # A space's name may be on two lines.
        enough = max if key == "north-river" else min
        for names in wanted:
            assert enough(map(printed.size_on_a_phone, names)) >= LEAST, (picked, names)
        checked += len(wanted)
    assert checked > 20


@pytest.mark.parametrize("key", ["battlelore", "border-reivers", "north-river"])
def test_the_overview_is_whole_where_a_choice_is_framed(key):
    view, picked, offered = next(
        page for page in choices(key) if page[1][:1] in [("move",), ("work",)] and len(page[1]) == 2
    )
    (unpicked,) = drawn(view, (), (), OVERVIEW)

    def unchanged(focus):
        """The share of the board's pixels that are as they were before any pick."""
        change = ImageChops.difference(drawn(view, picked, offered, focus)[0], unpicked)
        levels = change.crop((0, 100, 1280, 900)).convert("L").histogram()
        return levels[0] / sum(levels)

    assert unchanged(OVERVIEW) > 0.7 > unchanged("")


def test_a_sheet_of_cards_is_reduced_only_when_it_would_be_taller_than_wide():
    face = cards.text_card("A very long name indeed " * 2, "word " * 30, "#2468d6", 297)
    assert cards.sheet("", [face]).height > face.height
    assert cards.sheet("", [face] * 30).height <= frame.WIDTH
