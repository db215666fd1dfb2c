"""The pictures: the whole table, one's own hand and state, any one state, and the card piles."""

from collections.abc import Sequence

from PIL import Image

from renderers.games.fifty_first_state import faces, icons, tiles
from renderers.games.fifty_first_state.text import DEEDS, stage
from renderers.kit import frame, shapes
from renderers.kit.colours import INK, MUTED, darker, seat_colour
from renderers.kit.frame import MARGIN, NAME_HEIGHT, WIDTH
from renderers.kit.marks import Mark, mark
from renderers.kit.painter import ghost, paste
from renderers.kit.pieces import badge, emblem, panel
from renderers.kit.shapes import Box
from renderers.kit.text import Style, write
from renderers.scene import Scene
from rules.games.fifty_first_state.action_phase.offers import HAND_VERBS
from rules.games.fifty_first_state.action_phase.paying import Means
from rules.games.fifty_first_state.data import Box as Contents
from rules.games.fifty_first_state.goods import COLOUR_OF, in_order
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import Board, Stack

_TABLE, _ICE = "#211f1e", "#39596e"
_INNER = WIDTH - 2 * MARGIN
_GAP = 14
_HEADING = 42
_SHEET = 58
_RIVALS = 68
_FLOOR = WIDTH - MARGIN
_PADDING = 32  # what a plate takes from the width of its tiles
_PLATE = NAME_HEIGHT + 12  # and what it adds to their height
_PILE_PAGE = 18
_CROWD = 5  # states, with Frozen City counted as one
_DEED_COLOURS = {
    "conquer": icons.RED,
    "attack": icons.RED,
    "cooperate": icons.BLUE,
    "deal": icons.BLUE,
}


def draw(box: Contents, scene: Scene[Board]) -> Image.Image:
    sheet, view = _Sheet(box, scene), scene.view
    focus = scene.focus or _focus_of_move(scene)
    if focus in (pages := pile_pages(view.board)):
        sheet.discards(pages[focus])
    elif focus == "city":
        sheet.city()
    elif focus in map(str, range(view.players)):
        sheet.one_state(int(focus))
    elif focus == "table" or view.seat is None or view.outcome:
        sheet.overview()
    else:
        sheet.own(view.seat)
    return sheet.picture.crop((0, 0, WIDTH, min(WIDTH, sheet.y + MARGIN - _GAP)))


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
            return "table"
        case ("fetch", *_):
            return "city"
    return ""


def _stack_tile(box: Contents, stack: Stack) -> tiles.Tile:
    if card := box.cards.get(stack.top):
        return tiles.Tile(card.name, faces.KIND_COLOURS[card.kind], faces.formula(card))
    return tiles.Tile("Taken" if stack.left else "Empty", "#2b4353", ())


class _Sheet:
    """A picture that is filled from the top down."""

    def __init__(self, box: Contents, scene: Scene[Board]) -> None:
        self.box = box
        self.scene, self.view, self.board = scene, scene.view, scene.view.board
        self.new_era = self.view.options["edition"] == "new-era"
        self.picture = frame.table(WIDTH, _TABLE)
        frame.title_bar(self.picture, "51st State", frame.status(scene), stage(box, self.view))
        self.y = frame.TITLE_HEIGHT

    def overview(self) -> None:
        players = self.board.players
        crowded = len(players) + bool(self.board.stacks) >= _CROWD
        top, columns = self.y + _HEADING, 7 if crowded else 5
        if self.board.display:
            self._lookout(columns)
        elif not self.view.outcome and not self.scene.picked:
            self._latest(columns)
        if crowded and self.y > top + _GAP + faces.HEIGHT // 2:
            self._city_block(top)
        elif not crowded:
            self._city_strip()
        self.y += 6
        counts = [len(tiles.tiles_of(self.box, player, self.new_era)) for player in players]
        room = _FLOOR + _GAP - self.y - len(players) * (_PLATE + _GAP + 4)
        for seat, height in enumerate(tiles.shared_heights(counts, _INNER - _PADDING, room)):
            self._state(seat, _PLATE + height)
            self.y += 4

    def own(self, seat: int) -> None:
        player = self.board.players[seat]
        if player.looking:
            self._heading("Keep one")
            self._cards(player.looking, ("keep",))
        elif self.board.display:
            self._lookout()
        shelf = self.y > frame.TITLE_HEIGHT
        self._heading(f"Your hand: {len(player.hand)}", piles=not shelf)
        # Cards shrink only where that saves a row.
        roomy = 6 if len(player.hand) == 6 else 5
        self._cards(player.hand, (*HAND_VERBS, "discard"), 7 if shelf else roomy)
        if self.y < _FLOOR - 400:
            self._city_strip()
        self.y += 6
        self._state(seat, _FLOOR - self.y, sheet=True)
        if self.y + _RIVALS <= _FLOOR:
            self._rivals(seat)

    def one_state(self, seat: int) -> None:
        self.y += _GAP
        known = [card for card in self.board.players[seat].hand if card]
        self._state(seat, _FLOOR - self.y - (520 if known else 0), sheet=True)
        if known:
            self._heading("Your hand" if seat == self.view.seat else "Known to be in hand")
            self._cards(known, (), 7)

    def discards(self, page: range) -> None:
        pile = self.board.discard[::-1]
        self._heading(f"Discard pile from the top: {page.start + 1} to {page.stop} of {len(pile)}")
        self._cards(pile[page.start : page.stop], (), 6, rows=3)

    def city(self) -> None:
        self._heading("Frozen City: a Worker fetches a card")
        self._cards([stack.top for stack in self.board.stacks if stack.top], ("fetch",))
        if self.view.seat is not None:
            self.y += 6
            self._state(self.view.seat, _FLOOR - self.y, sheet=True)

    def _heading(self, words: str, piles: bool = False) -> None:
        y, board = self.y + _HEADING / 2 - 4, self.board
        write(self.picture, words, (MARGIN, y), Style(28, MUTED), "lm")
        if piles:
            top = f", {self.box.cards[board.discard[-1]].name} on top" if board.discard else ""
            counts = f"Deck {board.deck_size} · Discards {len(board.discard)}{top}"
            write(self.picture, counts, (WIDTH - MARGIN, y), Style(26, MUTED, "regular"), "rm")
        self.y += _HEADING

    def _lookout(self, columns: int = 5) -> None:
        self._heading("Lookout", piles=True)
        self._cards(self.board.display, ("take",), columns)

    def _latest(self, columns: int) -> None:
        self._heading("Latest", piles=True)
        deeds = self.board.deeds
        self.y += 34
        for deed, place in zip(
            deeds, self._cards([deed.card for deed in deeds], (), columns), strict=True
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

    def _cards(
        self, cards: Sequence[str], verbs: Sequence[str], columns: int = 5, rows: int = 2
    ) -> list[Box]:
        """Rows of cards, marked while one of `verbs` is being chosen."""
        columns = max(columns, -(-len(cards) // rows))
        step = (_INNER + _GAP - 1) // columns
        width = min(faces.WIDTH, step - 8)
        places, bottom = [], self.y
        for index, card in enumerate(cards):
            face = faces.face(self.box, card, self.new_era, width)
            x, y = MARGIN + index % columns * step, self.y + index // columns * (face.height + 8)
            paste(self.picture, face, (x, y), "lt")
            bottom = y + face.height
            places.append((x, y, x + width, bottom))
            if self.scene.picked and self.scene.picked[0] in verbs:
                self._mark_word(places[-1], card, 1)
        self.y = bottom + _GAP
        return places

    def _city_strip(self) -> None:
        if not self.board.stacks or self.view.outcome:
            return
        paste(self.picture, panel(_INNER, 84, _ICE), (MARGIN, self.y), "lt")
        write(
            self.picture, "Frozen City", (MARGIN + 18, self.y + 42), Style(30, face="title"), "lm"
        )
        for index, stack in enumerate(self.board.stacks):
            left = MARGIN + 246 + 244 * index
            tiles.draw(
                self.picture,
                _stack_tile(self.box, stack),
                (left, self.y + 6, left + 234, self.y + 78),
            )
        self.y += 84 + _GAP

    def _city_block(self, top: int) -> None:
        """Frozen City beside five small cards, where there is no room for it below them."""
        if not self.board.stacks:
            return
        left, width = WIDTH - MARGIN - 344, 344
        paste(self.picture, panel(width, self.y - _GAP - top, _ICE), (left, top), "lt")
        write(self.picture, "Frozen City", (left + width / 2, top + 28), Style(30, face="title"))
        for index, stack in enumerate(self.board.stacks):
            x, y = left + 6 + 168 * (index % 2), top + 54 + 78 * (index // 2)
            tiles.draw(self.picture, _stack_tile(self.box, stack), (x, y, x + 164, y + 72))

    def _state(self, seat: int, most: int, sheet: bool = False) -> None:
        player = self.board.players[seat]
        laid = tiles.tiles_of(self.box, player, self.new_era)
        extra = _PLATE + _SHEET * sheet
        height = extra + tiles.height_for(len(laid), _INNER - _PADDING, most - extra)
        left, top, right, bottom = self._plate(
            seat, (MARGIN, self.y, WIDTH - MARGIN, self.y + height)
        )
        self._loose_goods(seat, right - 84, self.y + 34)
        if sheet:
            self._contacts(seat, (left, top + 2, right, top + _SHEET - 4))
        area = (left, top + 2 + _SHEET * sheet, right, bottom)
        lately = [deed for deed in self.board.deeds if deed.seat == seat]
        for tile, place in zip(laid, tiles.laid_out(len(laid), area), strict=True):
            tiles.draw(self.picture, tile, place)
            if self.scene.picked:
                self._mark_tile(seat, tile, place)
            elif any(deed.card == tile.card and deed.verb in tile.verbs for deed in lately):
                self._glow(place, seat)
        self.y += height + _GAP

    def _plate(self, seat: int, place: Box) -> Box:
        player = self.board.players[seat]
        note = "passed" if player.passed and not self.view.outcome else ""
        area = frame.plate(self.picture, self.scene, seat, place, str(score(player)), note=note)
        faction = self.box.factions[player.faction].name
        tabs = [faction] if self.scene.names[seat] != faction and place[2] - place[0] > 290 else []
        tabs += ["first"] if seat == self.board.first else []
        if tabs:
            tab = badge(" · ".join(tabs).upper(), 25, darker(seat_colour(seat), 0.65), MUTED)
            paste(self.picture, tab, (place[0] + 68, place[1] + 1), "lm")
        return area

    def _loose_goods(self, seat: int, right: int, y: int) -> None:
        """The loose goods, each kind in a tray of its own, and the size of the hand."""
        player = self.board.players[seat]
        heaps = [*in_order(player.goods), ("card", len(player.hand))]
        step = min(90, 740 // len(heaps))
        for index, (good, count) in enumerate(reversed(heaps)):
            middle = (right - step * index - step / 2, y)
            paste(self.picture, panel(step - 5, 46, "#181c22", radius=10), middle)
            paste(
                self.picture, icons.strip((str(count), (good, icons.BARE)), 42, step - 12), middle
            )

    def _contacts(self, seat: int, area: Box) -> None:
        """The faction's sheet, with the lines that are used up faded."""
        left, top, right, bottom = area
        means = Means(self.box, self.board.players[seat])
        lines: dict[str, icons.Glyphs] = {}
        for colour in COLOUR_OF.values():
            contact = means.faction.contact(colour)
            lines[colour] = (
                *icons.amounts(contact.cost),
                icons.ARROW,
                (f"{colour}-{contact.range}", 1),
            )
        rebuild = icons.amounts(self.box.rules.redevelop_price)
        lines["redevelop"] = (*rebuild, icons.ARROW, ("redevelopment", 1))
        step = (right - left + tiles.GAP) // len(lines)
        for index, (line, glyphs) in enumerate(lines.items()):
            x, row = left + index * step, icons.strip(glyphs, 40, step - 20)
            paste(self.picture, panel(step - tiles.GAP, bottom - top, "#1f262e"), (x, top), "lt")
            middle = (x + (step - tiles.GAP) / 2, (top + bottom) / 2)
            paste(self.picture, row if means.uses_left(line) else ghost(row, 0.25), middle)

    def _rivals(self, seat: int) -> None:
        others = [other for other in range(self.view.players) if other != seat]
        for other, place in zip(
            others, frame.row(len(others), self.y + 4, _RIVALS - 4), strict=True
        ):
            self._plate(other, place)
        self.y += _RIVALS + _GAP

    def _glow(self, place: Box, seat: int) -> None:
        left, top, right, bottom = place
        for grow, colour in ((4, Mark.LAST.value), (1, seat_colour(seat))):
            ring = panel(
                right - left + 2 * grow, bottom - top + 2 * grow, "#00000000", colour, 12, 4
            )
            paste(self.picture, ring, (left - grow, top - grow), "lt")

    def _mark_tile(self, seat: int, tile: tiles.Tile, place: Box) -> None:
        mine, faction = seat == self.view.seat, self.board.players[seat].faction
        match self.scene.picked:
            case ("use" | "store" | "defend" | "dismiss", *_) if mine:
                self._mark_word(place, tile.word, 1)
            case ("redevelop" | "leader", *_) if mine:
                self._mark_word(place, tile.word, 2)
            case ("attack" | "deal", named, *_) if named == faction:
                self._mark_word(place, tile.word, 2)
            case ("visit", *rest) if tile.word and rest[1:2] in ([], [faction]):
                if f"visit {tile.card} {faction}" in self.view.moves:
                    self._mark_word(place, tile.card, 1)

    def _mark_word(self, place: Box, word: str, index: int) -> None:
        """Mark a thing whose name would be the move's word number `index`."""
        picked = self.scene.picked
        if picked[index : index + 1] == (word,):
            mark(self.picture, shapes.box(*place, 12), Mark.PICKED)
        elif len(picked) == index and word in self.scene.offered:
            mark(self.picture, shapes.box(*place, 12), Mark.OFFERED)
