"""The pictures: the whole table, one's own hand and state, any one state, and the card piles."""

from collections.abc import Mapping, Sequence

from PIL import Image

from renderers.games.fifty_first_state import faces, icons, tiles
from renderers.games.fifty_first_state.hand import FROM_HAND, on_show
from renderers.games.fifty_first_state.sheet import (
    COLUMNS,
    FLOOR,
    GAP,
    HEADING,
    INNER,
    PADDING,
    PLATE,
    RIVALS,
    Sheet,
)
from renderers.games.fifty_first_state.text import DEEDS
from renderers.kit import frame
from renderers.kit.colours import INK
from renderers.kit.frame import MARGIN, WIDTH
from renderers.kit.painter import paste
from renderers.kit.pieces import emblem, panel
from renderers.kit.text import Style, write
from renderers.scene import OVERVIEW, WITHOUT_CARDS, Scene
from rules.games.fifty_first_state.data import Box as Contents
from rules.games.fifty_first_state.state import Board, Stack

_ICE = "#39596e"
# Programs written against the first release ask for the overview as "table".
_WHOLE = (OVERVIEW, "table")
_PILE_PAGE = 12
# What one's own state keeps for itself below the cards.
_LEAST_STATE = 370
_CROWD = 5  # states, with Frozen City counted as one
_DEED_COLOURS = {
    "conquer": icons.RED,
    "attack": icons.RED,
    "cooperate": icons.BLUE,
    "deal": icons.BLUE,
}


def draw(box: Contents, scene: Scene[Board]) -> Image.Image:
    sheet, view = _Layout(box, scene), scene.view
    focus = _focus_of_move(scene) if scene.focus in ("", WITHOUT_CARDS) else scene.focus
    if focus in (pages := pile_pages(view.board)):
        sheet.discards(pages[focus])
    elif focus == "city":
        sheet.city()
    elif focus == "targets":
        sheet.targets()
    elif focus in map(str, range(view.players)):
        sheet.one_state(int(focus))
    elif focus in _WHOLE or view.seat is None or view.outcome:
        sheet.overview()
    else:
        sheet.own(view.seat)
    return sheet.picture.crop((0, 0, WIDTH, min(WIDTH, sheet.y + MARGIN - GAP)))


def pile_pages(board: Board) -> dict[str, range]:
    """The places in the discard pile, from the top, that each of its focuses shows."""
    size = len(board.discard)
    starts = range(0, size, _PILE_PAGE)
    return {f"pile-{start}": range(start, min(size, start + _PILE_PAGE)) for start in starts}


def _focus_of_move(scene: Scene[Board]) -> str:
    """A move that reaches outside one's own state shows where it reaches."""
    factions = [player.faction for player in scene.view.board.players]
    match scene.picked:
        case ("attack" | "deal", faction, *_) | ("use", _, faction, *_) if faction in factions:
            return str(factions.index(faction))
        case ("attack" | "deal" | "visit", *_):
            return "targets"
        case ("fetch", *_):
            return "city"
    return ""


def _columns(*groups: int) -> int:
    """The fewest columns, and so the largest cards, that leave room for the state."""
    room = FLOOR - frame.TITLE_HEIGHT - _LEAST_STATE - HEADING * sum(map(bool, groups))
    for columns in range(COLUMNS, 8):
        rows = sum(min(2, -(-count // columns)) for count in groups)
        if rows * faces.HEIGHT * COLUMNS / columns <= room and max(groups) <= 2 * columns:
            break
    return columns


def _stack_tile(box: Contents, stack: Stack) -> tiles.Tile:
    if card := box.cards.get(stack.top):
        return tiles.Tile(card.name, faces.KIND_COLOURS[card.kind], faces.formula(card))
    return tiles.Tile("Taken" if stack.left else "Empty", "#2b4353", ())


class _Layout(Sheet):
    """What each picture holds, and in what order."""

    def overview(self) -> None:
        players = self.board.players
        crowded = len(players) + bool(self.board.stacks) >= _CROWD
        top, columns = self.y + HEADING, 7 if crowded else 6
        if self.board.display:
            self._lookout(columns)
        elif not self.view.outcome and not self.scene.picked:
            self._latest(columns)
        if crowded and self.y > top + GAP + 150:
            self._city_block(top)
        elif not crowded:
            self._city_strip()
        self.y += 6
        self._states(
            {
                seat: tiles.tiles_of(self.box, each, self.new_era)
                for seat, each in enumerate(players)
            }
        )

    def own(self, seat: int) -> None:
        player = self.board.players[seat]
        shelf = player.looking or self.board.display
        hand = [] if self.scene.focus == WITHOUT_CARDS else on_show(self.scene)
        columns = _columns(len(shelf), len(hand))
        if player.looking:
            self.add_heading("Keep one")
            self.add_cards(player.looking, ("keep",), columns)
        elif self.board.display:
            self._lookout(columns)
        if hand or not shelf:
            self.add_heading(f"Your hand: {len(player.hand)}" if hand else "", piles=not shelf)
            self.add_cards(hand, FROM_HAND, columns)
        if self.y < FLOOR - 640:
            self._city_strip()
        self.y += 6
        self.add_state(seat, FLOOR - self.y, sheet=True)
        if self.y + RIVALS <= FLOOR:
            self.add_rivals(seat)

    def one_state(self, seat: int) -> None:
        self.y += GAP
        known = [card for card in self.board.players[seat].hand if card and seat != self.view.seat]
        self.add_state(seat, FLOOR - self.y - (faces.HEIGHT + 80 if known else 0), sheet=True)
        if known:
            self.add_heading("Known to be in hand")
            self.add_cards(known, (), rows=1)

    def targets(self) -> None:
        """Only the opponents' Locations that the verb can reach."""
        verb, reached = self.scene.picked[0], {}
        named = {tuple(move.split()[:3]) for move in self.view.moves}
        for seat, player in enumerate(self.board.players):
            reached[seat] = [
                tile
                for tile in tiles.tiles_of(self.box, player, self.new_era)
                if tile.word
                and named & {(verb, player.faction, tile.word), (verb, tile.card, player.faction)}
            ]
        self.y += GAP
        self._states({seat: laid for seat, laid in reached.items() if laid})

    def discards(self, page: range) -> None:
        pile = self.board.discard[::-1]
        self.add_heading(
            f"Discard pile from the top: {page.start + 1} to {page.stop} of {len(pile)}"
        )
        self.add_cards(pile[page.start : page.stop], (), rows=3)

    def city(self) -> None:
        self.add_heading("Frozen City: a Worker fetches a card")
        self.add_cards([stack.top for stack in self.board.stacks if stack.top], ("fetch",))
        if self.view.seat is not None:
            self.y += 6
            self.add_state(self.view.seat, FLOOR - self.y, sheet=True)

    def _states(self, laid: Mapping[int, Sequence[tiles.Tile]]) -> None:
        counts = [len(each) for each in laid.values()]
        room = FLOOR + GAP - self.y - len(laid) * (PLATE + GAP + 4)
        heights = tiles.shared_heights(counts, INNER - PADDING, room)
        for seat, height in zip(laid, heights, strict=True):
            self.add_state(seat, PLATE + height, only=laid[seat])
            self.y += 4

    def _lookout(self, columns: int) -> None:
        self.add_heading("Lookout", piles=True)
        self.add_cards(self.board.display, ("take",), columns)

    def _latest(self, columns: int) -> None:
        self.add_heading("Latest", piles=True)
        deeds = self.board.deeds
        self.y += 34
        for deed, place in zip(
            deeds, self.add_cards([deed.card for deed in deeds], (), columns), strict=True
        ):
            left, top, right, _ = place
            tab = panel(right - left, 40, _DEED_COLOURS.get(deed.verb, icons.GREY), INK, 12)
            paste(self.picture, tab, (left, top - 38), "lt")
            paste(self.picture, emblem(deed.seat, 42), (left + 24, top - 19))
            write(
                self.picture,
                DEEDS[deed.verb],
                (left + 52, top - 18),
                Style(26),
                "lm",
                right - left - 56,
            )

    def _city_strip(self) -> None:
        if not self.board.stacks or self.view.outcome:
            return
        paste(self.picture, panel(INNER, 116, _ICE), (MARGIN, self.y), "lt")
        write(
            self.picture, "Frozen City", (MARGIN + 18, self.y + 58), Style(30, face="title"), "lm"
        )
        for index, stack in enumerate(self.board.stacks):
            left = MARGIN + 246 + 244 * index
            tiles.draw(
                self.picture,
                _stack_tile(self.box, stack),
                (left, self.y + 6, left + 234, self.y + 110),
            )
        self.y += 116 + GAP

    def _city_block(self, top: int) -> None:
        """Frozen City beside five small cards, where there is no room for it below them."""
        if not self.board.stacks:
            return
        left, width = WIDTH - MARGIN - 344, 344
        paste(self.picture, panel(width, self.y - GAP - top, _ICE), (left, top), "lt")
        write(self.picture, "Frozen City", (left + width / 2, top + 28), Style(30, face="title"))
        for index, stack in enumerate(self.board.stacks):
            x, y = left + 6 + 168 * (index % 2), top + 54 + 78 * (index // 2)
            tiles.draw(self.picture, _stack_tile(self.box, stack), (x, y, x + 164, y + 72))
