"""A picture that is filled from the top down, with rows of cards and with states."""

from collections.abc import Sequence

from renderers.games.fifty_first_state import faces, icons, tiles
from renderers.games.fifty_first_state.text import stage
from renderers.kit import cards, frame, shapes
from renderers.kit.colours import MUTED, darker, seat_colour
from renderers.kit.frame import MARGIN, NAME_HEIGHT, WIDTH
from renderers.kit.marks import Mark, mark
from renderers.kit.painter import ghost, paste
from renderers.kit.pieces import badge, panel
from renderers.kit.shapes import Box
from renderers.kit.text import READABLE, Style, write
from renderers.scene import Scene
from rules.games.fifty_first_state.action_phase.paying import Means
from rules.games.fifty_first_state.data import Box as Contents
from rules.games.fifty_first_state.goods import COLOUR_OF, in_order
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import Board

TABLE = "#211f1e"
INNER = WIDTH - 2 * MARGIN
FLOOR = WIDTH - MARGIN
GAP = 14
HEADING = 50
COLUMNS = 4
RIVALS = 68
PADDING = 32  # what a plate takes from the width of its tiles
PLATE = NAME_HEIGHT + 16  # and what it adds to their height

_SHEET = 68


class Sheet:
    def __init__(self, box: Contents, scene: Scene[Board]) -> None:
        self.box = box
        self.scene, self.view, self.board = scene, scene.view, scene.view.board
        self.new_era = self.view.options["edition"] == "new-era"
        self.picture = frame.table(WIDTH, TABLE)
        frame.title_bar(self.picture, "51st State", frame.status(scene), stage(box, self.view))
        self.y = frame.TITLE_HEIGHT

    def add_heading(self, words: str, piles: bool = False) -> None:
        y, board = self.y + HEADING / 2 - 4, self.board
        write(self.picture, words, (MARGIN, y), Style(READABLE, MUTED), "lm")
        if piles:
            top = f", {self.box.cards[board.discard[-1]].name} on top" if board.discard else ""
            counts = f"Deck {board.deck_size} · Discards {len(board.discard)}{top}"
            style = Style(32, MUTED, "regular")
            write(self.picture, counts, (WIDTH - MARGIN, y), style, "rm", INNER - 250)
        self.y += HEADING

    def add_cards(
        self, keys: Sequence[str], verbs: Sequence[str], columns: int = COLUMNS, rows: int = 2
    ) -> list[Box]:
        """Rows of cards, marked while one of `verbs` is being chosen."""
        columns = max(columns, -(-len(keys) // rows))
        step = (INNER + cards.GAP) // columns
        width = min(faces.WIDTH, step - 8)
        places, bottom = [], self.y
        for index, card in enumerate(keys):
            face = faces.face(self.box, card, self.new_era, width)
            x, y = MARGIN + index % columns * step, self.y + index // columns * (face.height + 8)
            paste(self.picture, face, (x, y), "lt")
            bottom = y + face.height
            places.append((x, y, x + width, bottom))
            if self.scene.picked and self.scene.picked[0] in verbs:
                self._mark_word(places[-1], card, 1)
        self.y = bottom + GAP * bool(keys)
        return places

    def add_state(
        self, seat: int, most: int, sheet: bool = False, only: Sequence[tiles.Tile] = ()
    ) -> None:
        player = self.board.players[seat]
        laid = only or tiles.tiles_of(self.box, player, self.new_era)
        extra = PLATE + _SHEET * sheet
        height = extra + tiles.height_for(len(laid), INNER - PADDING, most - extra)
        left, top, right, bottom = self._plate(
            seat, (MARGIN, self.y, WIDTH - MARGIN, self.y + height)
        )
        self._loose_goods(seat, right - 76, self.y + 36)
        if sheet:
            self._contacts(seat, (left, top + 6, right, top + _SHEET))
        area = (left, top + 6 + _SHEET * sheet, right, bottom)
        lately = [deed for deed in self.board.deeds if deed.seat == seat]
        for tile, place in zip(laid, tiles.laid_out(len(laid), area), strict=True):
            tiles.draw(self.picture, tile, place)
            if self.scene.picked:
                self._mark_tile(seat, tile, place)
            elif any(deed.card == tile.card and deed.verb in tile.verbs for deed in lately):
                self._glow(place, seat)
        self.y += height + GAP

    def _plate(self, seat: int, place: Box) -> Box:
        player = self.board.players[seat]
        note = "passed" if player.passed and not self.view.outcome else ""
        area = frame.plate(self.picture, self.scene, seat, place, str(score(player)), note=note)
        faction = self.box.factions[player.faction].name
        tabs = [faction] if self.scene.names[seat] != faction and place[2] - place[0] > 290 else []
        tabs += ["first"] if seat == self.board.first else []
        if tabs:
            tab = badge(" · ".join(tabs).upper(), 28, darker(seat_colour(seat), 0.65), MUTED)
            paste(self.picture, tab, (place[0] + 16, place[1] - 1), "lm")
        return area

    def _loose_goods(self, seat: int, right: int, y: int) -> None:
        """The loose goods, each kind in a tray of its own, and the size of the hand."""
        player = self.board.players[seat]
        heaps = [*in_order(player.goods), ("card", len(player.hand))]
        step = min(104, 780 // len(heaps))
        for index, (good, count) in enumerate(reversed(heaps)):
            middle = (right - step * index - step / 2, y)
            paste(self.picture, panel(step - 5, 54, "#181c22", radius=10), middle)
            paste(
                self.picture, icons.strip((str(count), (good, icons.BARE)), 50, step - 10), middle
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
            x, row = left + index * step, icons.strip(glyphs, 56, step - 16)
            paste(self.picture, panel(step - tiles.GAP, bottom - top, "#1f262e"), (x, top), "lt")
            middle = (x + (step - tiles.GAP) / 2, (top + bottom) / 2)
            paste(self.picture, row if means.uses_left(line) else ghost(row, 0.25), middle)

    def add_rivals(self, seat: int) -> None:
        others = [other for other in range(self.view.players) if other != seat]
        for other, place in zip(
            others, frame.row(len(others), self.y + 4, RIVALS - 4), strict=True
        ):
            self._plate(other, place)
        self.y += RIVALS + GAP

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
            mark(self.picture, shapes.box(*place, 12), Mark.PICKED, tint=False)
        elif len(picked) == index and word in self.scene.offered:
            mark(self.picture, shapes.box(*place, 12), Mark.OFFERED, tint=False)
