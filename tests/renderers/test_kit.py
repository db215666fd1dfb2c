import math
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageOps

from renderers.kit import colours, frame, marks, pieces, png, shapes, text
from renderers.kit.cache import ImageStore, compact
from renderers.kit.painter import Gradient, Painter, paste
from renderers.kit.text import Style
from rules.game import SEAT_COLOURS

SEATS = range(len(SEAT_COLOURS))


def test_the_store_forgets_the_least_recently_used_image_when_it_is_full():
    painted = []

    @ImageStore(budget=90_000).cached
    def sprite(name):
        painted.append(name)
        return Image.new("RGBA", (100, 100))

    for name in "abacab":
        sprite(name)
    assert painted == list("abcb")


def test_an_image_that_makes_way_is_unpacked_as_it_was_and_not_painted_again():
    painted = []

    @ImageStore(budget=50_000, packed=50_000).cached
    def sprite(words):
        painted.append(words)
        return pieces.coin(100, words).copy()

    first = sprite("1")
    sprite("2")
    again = sprite("1")
    assert again is not first
    assert (again, painted) == (first, ["1", "2"])


@pytest.mark.parametrize("size", [(33, 33), (120, 20), (20, 120), (150, 91)])
def test_a_stretched_panel_is_the_one_that_would_be_painted_whole(size):
    whole = pieces._panel(*size, colours.PLATE, colours.GOLD, 14, 3)
    assert pieces.panel(*size, colours.PLATE, colours.GOLD, 14, 3) == whole


def test_a_compact_ground_keeps_its_colours_when_it_makes_way():
    ground = Image.new("RGB", (40, 40), "#22587a")
    paste(ground, pieces.panel(30, 30, "#e6d3a0", radius=9), (20, 20))
    fetch = ImageStore(budget=3000, packed=10_000).cached(lambda _: compact(ground))
    first, _, again = fetch(1), fetch(2), fetch(1)
    assert again is not first
    assert again.convert("RGB").tobytes() == ground.tobytes()


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize("middle", ["#336699", "#33669980", "#33669900"])
@pytest.mark.parametrize("corner", [(20, 30), (-50, 200)])
def test_a_large_sprite_lands_as_if_every_pixel_were_blended(mode, middle, corner):
    sprite = pieces.panel(200, 150, middle, "#ffd21f", 14)
    picture = Image.linear_gradient("L").convert(mode)
    blended = picture.convert("RGBA")
    blended.alpha_composite(sprite, corner)
    paste(picture, sprite, corner, "lt")
    difference = ImageChops.difference(picture, blended.convert(mode))
    assert max(high for _, high in difference.getextrema()) <= 1


def test_a_stencil_cuts_a_sprite_out():
    picture, stencil = Image.new("RGB", (9, 9)), Image.new("1", (4, 4))
    stencil.paste(1, (1, 0, 3, 4))
    paste(picture, Image.new("RGB", (4, 4), "red"), (2, 2), "lt", stencil)
    assert picture.getbbox() == (3, 2, 5, 6)


def test_threads_get_the_labels_that_one_thread_would():
    labels = ImageStore(budget=50_000).cached(text.label.__wrapped__)

    def pixels(number):
        return labels(f"Round {number % 20}", Style(30)).tobytes()

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(pixels, range(200))) == [pixels(n) for n in range(200)]


def test_every_seat_has_its_own_colour_shape_and_letter():
    for mark in (colours.seat_colour, shapes.of_seat, pieces.seat_letter):
        assert len(set(map(mark, SEATS))) == 12


def test_a_figure_can_be_read_on_every_seats_colour():
    for colour in map(colours.seat_colour, SEATS):
        assert colours.contrast(colour, colours.ink_on(colour)) > 4


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


@pytest.mark.parametrize("eyes", EYES)
def test_colour_blind_eyes_can_tell_the_seats_apart(eyes):
    def seen(seat):
        light = [(level / 255) ** 2.2 for level in colours.channels(colours.seat_colour(seat))[:3]]
        mixed = (sum(w * c for w, c in zip(row, light, strict=True)) for row in EYES[eyes])
        return [255 * min(1, max(0, level)) ** (1 / 2.2) for level in mixed]

    for one, other in combinations(SEATS, 2):
        least = 45 if other < 6 else 25
        assert math.dist(seen(one), seen(other)) > least, (SEAT_COLOURS[one], SEAT_COLOURS[other])


@pytest.mark.parametrize("words", ["W" * 80, "Bartholomew the Magnificent", "two\nlines", ""])
@pytest.mark.parametrize("width", [60, 200])
def test_a_label_fits_its_width(words, width):
    assert text.label(words, Style(30, outline=colours.INK), width).width <= width


def test_a_label_shrinks_before_it_is_cut():
    snug = text.measure("Bartholomew", Style(26))
    assert text.label("Bartholomew", Style(30), snug) == text.label("Bartholomew", Style(26))


def test_wrapping_keeps_every_word_and_line_break():
    width = text.measure("Spend a Worker", Style(24))
    lines = text.wrap("Spend a Worker to draw.\nOnce a round.", Style(24), width)
    assert lines == ["Spend a Worker", "to draw.", "Once a round."]


def test_a_paragraph_fits_its_box():
    sprite = text.paragraph("many words " * 40, Style(24), 200, 90)
    assert sprite.width == 200
    assert 60 < sprite.height <= 90


def test_edges_are_smooth_and_keep_their_colour():
    art = Painter(40)
    art.fill(shapes.ellipse(shapes.CENTRE, 0.4), "#ff0000")
    rim = [colour for _, colour in art.finish().getcolors() if 0 < colour[3] < 255]
    assert len(rim) > 5
    assert {colour[:3] for colour in rim} == {(255, 0, 0)}


def test_a_fill_stays_within_its_window_and_may_overhang_the_sheet():
    art = Painter(40)
    art.fill(shapes.box(-1, -1, 2, 2), "#ff0000", within=shapes.box(0, 0, 0.5, 1))
    sprite = art.finish()
    assert [sprite.getpixel((x, 20))[3] for x in (5, 35)] == [255, 0]


def test_a_gradient_runs_from_top_to_bottom():
    art = Painter(40)
    art.fill(shapes.box(0, 0, 1, 1), Gradient("#000000", "#ffffff"))
    levels = [art.finish().getpixel((20, y))[0] for y in (0, 20, 39)]
    assert levels == pytest.approx([0, 128, 255], abs=8)


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize(
    ("anchor", "box"), [("mm", (3, 4, 7, 6)), ("lt", (5, 5, 9, 7)), ("rb", (1, 3, 5, 5))]
)
def test_a_sprite_lands_on_its_anchor(mode, anchor, box):
    picture = Image.new(mode, (10, 10))
    paste(picture, Image.new("RGBA", (4, 2), "red"), (5, 5), anchor)
    assert picture.getbbox() == box


@pytest.mark.parametrize("outline", [shapes.regular((60, 60), 40, 6), [(20, 60), (100, 60)]])
def test_the_kinds_of_mark_differ_even_in_one_colour(outline):
    def marked(kind):
        picture = Image.new("RGB", (120, 120), "grey")
        marks.mark(picture, outline, kind, "#ffffff")
        return picture.tobytes()

    assert len({marked(kind) for kind in marks.Mark}) == 3


def test_an_arrow_is_widest_near_its_end():
    picture = Image.new("RGB", (200, 100))
    marks.arrow(picture, (20, 50), (180, 50))
    assert picture.getpixel((158, 60)) == (255, 255, 255)
    assert picture.getpixel((42, 60)) == (0, 0, 0)


@pytest.mark.parametrize("count", range(1, 13))
def test_plates_stay_inside_the_margins_and_apart(count):
    boxes = frame.row(count, 0, 100, columns=min(count, 4))
    assert all(frame.MARGIN <= box[0] < box[2] <= frame.WIDTH - frame.MARGIN for box in boxes)
    assert all(one[2] < other[0] or one[3] < other[1] for one, other in combinations(boxes, 2))


def test_encoding_keeps_a_shaded_sea_smooth_and_a_small_piece_in_its_colour():
    sea = ImageOps.colorize(Image.linear_gradient("L").resize((800, 800)), "#1d4f7a", "#5fa8c9")
    sea.paste("#c22a1e", (401, 401, 407, 407))
    sent = Image.open(BytesIO(png.encode(sea))).convert("RGB")
    assert max(most for _, most in ImageChops.difference(sea, sent).getextrema()) <= 5


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (640, 480)])
@pytest.mark.parametrize("library", ["the fastest", "zlib"])
def test_the_file_is_a_sound_png_of_the_very_pixels(size, library, monkeypatch):
    if library == "zlib":
        monkeypatch.setattr(png, "compress", zlib.compress)
    picture = Image.effect_mandelbrot(size, (-2, -1, 1, 1), 50).convert("RGB").quantize(40)
    Image.open(BytesIO(png._file(picture))).verify()
    sent = Image.open(BytesIO(png._file(picture)))
    assert sent.convert("RGB").tobytes() == picture.convert("RGB").tobytes()
