"""The picture and the text board."""

import itertools
from io import BytesIO

import pytest
from PIL import Image

from renderers import RENDERERS, describe, render
from renderers.games.north_river import framing, goods, land
from renderers.games.north_river.marking import Marking, marking
from renderers.games.north_river.picture import cells_in_play
from renderers.games.north_river.tiles import Pane
from renderers.scene import Scene
from rules.games.north_river.grid import Side
from rules.games.north_river.state import Area, Product
from tests.rules.games.north_river.staging import BOX, state, table

RENDERER = RENDERERS["north-river"]
SHAPES = {
    "block": ["river " * 9] * 8,
    "row": ["river " * 72],
    "column": ["river"] * 72,
    "stairs": [". " * step + "river river" for step in range(36)],
    "corner": ["river " * 36] + ["river"] * 36,
}


def marked(match, *picked):
    return marking(BOX, Scene(match.view(0), ("A", "B"), choosing=True, picked=picked))


@pytest.mark.parametrize("shape", SHAPES)
def test_every_tile_of_a_full_table_is_in_the_picture_and_in_a_closer_look(shape):
    match = table(*SHAPES[shape])
    view, tiles = match.view(0), state(match).tiles
    cells = [(tile.x, tile.y) for tile in tiles.values()]
    shown = framing.fit(cells, 1224, 950)
    assert shown.width <= 1224
    assert shown.height <= 950
    assert all(any(cell in window for window in shown.windows) for cell in cells)

    looks, whole = RENDERER.focuses(view), framing.around(cells_in_play(view.board))
    windows = [framing.close_up(cells[int(key) - 1], whole) for key in looks]
    assert all(any(cell in window for window in windows) for cell in cells)
    assert len(set(looks.values())) == len(looks) <= 24
    pictures = [render(view), render(view, focus=next(iter(looks)))]
    assert pictures[0] != pictures[1]
    for png in pictures:
        width, height = Image.open(BytesIO(png)).size
        assert height <= width == 1280
        assert len(png) <= 400_000


@pytest.mark.parametrize("cells", [[(i, 0) for i in range(72)], [(0, i) for i in range(72)]])
def test_a_long_line_is_folded_so_that_its_tiles_stay_large(cells):
    assert framing.fit(cells, 1224, 950).size >= 64


def test_a_small_table_needs_no_closer_look_and_an_unknown_one_shows_it_all():
    view = table("hills river").view(0)
    assert RENDERER.focuses(view) == {}
    assert render(view, focus="99") == render(view)


def test_the_spaces_where_the_drawn_tile_fits_are_marked():
    match = table("hills river", drawn="fields")
    assert marked(match).spaces == {(1, -1): "2n", (2, 0): "2e", (1, 1): "2s"}
    assert marked(match, "place", "2e").picked == (2, 0)


def test_roads_are_marked_with_what_they_score_or_give_away():
    match = table("hills forest river", roads="1nsw 2n")
    assert marked(match).roads == {(1, "e"): 8}  # one mark for a side that two tiles share
    assert marked(match, "work", "2").roads == {(2, "w"): 8, (2, "e"): -20, (2, "s"): -20}


def test_the_sign_on_a_road_does_not_hide_a_tiles_number():
    board, window = state(table("river " * 20)), framing.Window(19, 0, 19, 0)
    signs = Marking(roads={Side(20, "n"): 120, Side(20, "w"): 120})
    bare, signed = (Pane(board, window, 80).draw(marks) for marks in (Marking(), signs))
    corner = itertools.product(range(framing.GUTTER, framing.GUTTER + 40), repeat=2)
    figures = [point for point in corner if bare.getpixel(point) == (255, 255, 255)]
    assert figures
    assert {signed.getpixel(point) for point in figures} == {(255, 255, 255)}


def test_each_stage_of_a_turn_has_its_own_picture():
    match, pictures = table("hills forest river", drawn="river"), []
    for move in ("place 3e", "work 1 move goat", "to 2"):
        words = move.split()
        pictures += [render(match.view(0), picked=words[:length]) for length in (1, 2)]
        match.play(0, move)
    assert len(set(pictures)) == len(pictures)


def test_no_two_terrains_or_goods_share_a_drawing():
    names = [*BOX.sources("meat"), *BOX.sources("herb"), *BOX.recipes]
    outlines = {goods.sprite(name, 40).getchannel("A").tobytes() for name in names}
    assert len(outlines) == 17
    assert land.COLOURS.keys() == BOX.terrains.keys()


@pytest.mark.parametrize(
    "change",
    [
        lambda s: s.tiles[1].items.update(goat=3),
        lambda s: s.tiles[1].products.append(Product("cheese", ("goat", "pig"))),
        lambda s: s.players[1].held.append("river"),
        lambda s: setattr(s.players[1].last, "laid", 1),
        lambda s: s.stack.update(marsh=1),
        lambda s: setattr(s, "bank", 3),
        lambda s: setattr(s, "roads_left", 3),
    ],
)
def test_the_picture_shows(change):
    match = table("hills river", items={1: {"goat": 1, "pig": 1}})
    before = render(match.view(None))
    change(state(match))
    assert render(match.view(None)) != before


def test_the_text_board():
    match = table("hills forest", "river", roads="1nes", items={2: {"pig": 3}})
    match.play(0, "work 1 road west")
    lines = describe(match.view(None), ["Ann", "Bo"]).splitlines()
    assert lines[1:3] == ["Ann: 18 points, 10 coins", "Bo: 5 points, 5 coins"]
    assert lines[-3:] == ["1 hills centre won Ann", "2 forest 1e W: pig ×3", "3 river 1s N"]


@pytest.mark.parametrize("won", [0, 36, 72])
def test_the_text_board_fits_the_most_crowded_table(won):
    everything = dict.fromkeys([*BOX.sources("meat"), *BOX.sources("herb")], 3)
    rows = [row.replace("river", "forest") for row in SHAPES["stairs"]]
    match = table(*rows, players=6, items=dict.fromkeys(range(1, 73), everything))
    state(match).areas.append(Area(0, tuple(range(1, won + 1)), 99, {}))
    for player in state(match).players:
        player.held += BOX.terrains
    assert len(RENDERER.describe(match.view(None))) <= 3000


def test_a_score_of_three_figures_is_drawn_whole():
    match = table("hills river", roads="1nesw", locked=[1])
    tables = set()
    for points in (103, 104):
        state(match).areas[:] = [Area(0, (1,), points, {})]
        picture = RENDERER.draw(Scene(match.view(None), ("A", "B")))
        tables.add(picture.crop((0, 0, picture.width, 500)).tobytes())
    assert len(tables) == 2


def test_terrains_and_goods_from_edited_data_are_told_apart():
    assert land.terrain("tundra", 64) != land.terrain("desert", 64)
    assert goods.sprite("yak", 40) != goods.sprite("camel", 40)


def test_a_side_that_two_tiles_share_has_one_mark():
    match = table("hills river", roads="1nsw")
    assert marked(match).roads == {Side(1, "e"): 8}
    assert marked(match, "work", "2").roads[Side(2, "w")] == 8
