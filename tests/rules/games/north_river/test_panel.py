"""Choosing a move, by taps or by typing."""

import pytest

from rules.picker import Picker
from rules.typed import notation
from tests.playing import play_all
from tests.rules.games.north_river.staging import refused, roads_only, table

FULL = ["hills river forest hills river forest hills river forest"] * 8


def tap(match, *labels):
    picker = Picker(match.view(match.waiting()[0]))
    page = picker.page()
    for label in labels:
        page = picker.page(next(offer.pick for offer in page.offers if offer.label == label))
    return page


def labels(page):
    return [offer.label for offer in page.offers]


def warning(match, move):
    return " ".join(line for line in Picker(match.view(0)).preview(move).lines if "⚠" in line)


def test_any_road_among_72_tiles_is_two_taps():
    runs = {offer.label: offer.run for offer in tap(table(*FULL), "41 river").offers}
    assert runs["Road west of 41"] == ("work 41 road west",)


def test_roads_that_score_come_first_and_best_first_and_then_the_safe_ones():
    scoring, safe, *_ = tap(table("hills river hills forest", roads="1nse 3nsw 4ns")).sections
    assert scoring.heading == "★ Scores now"
    assert [offer.label for offer in scoring.offers][:2] == [
        "Road east of 4 ★ scores 20",
        "Road west of 1 ★ scores 8",
    ]
    assert "Safe roads" not in safe.heading + safe.menu  # tile 2 has only two gaps left
    (safe, *_) = tap(table("hills forest", roads="1ns")).sections
    assert (safe.heading, len(safe.offers)) == ("Safe roads", 3)


def test_many_safe_roads_are_chosen_by_tile_and_no_other_road_is_among_them():
    match = table(*FULL, roads="1nw")
    (label,) = (label for label in labels(tap(match)) if label.startswith("Safe roads"))
    assert not any(each.startswith("1 ") for each in labels(tap(match, label)))
    assert "1 hills ⚠" in labels(tap(match))
    assert all(offer.run for offer in tap(match, label, "2 river").offers)


def test_any_move_that_passes_up_a_score_is_warned_of():
    match = table("hills forest", roads="1nsw")
    assert "would score 8" in warning(match, "work 2 move forest-herb")
    ring = table(
        "hills hills hills",
        "hills . hills",
        "hills hills hills",
        roads="2s 4e 5w 7n",
        drawn="river",
    )
    assert warning(ring, "place 1n") == "⚠ Laying it at 2s would score 8 points now."
    assert warning(ring, "keep").endswith("would score 8 points now.")
    assert warning(ring, "place 2s") == ""


def test_an_item_is_sent_by_tile_and_not_by_price():
    match = play_all(table("hills forest river hills"), "work 3 move river-herb")
    assert [offer.pick.words[1] for offer in tap(match).offers] == ["1", "2", "4"]


def test_each_side_says_what_it_scores_or_gives_away():
    match = table("hills forest river", roads="1nsw 2n")
    page = tap(match, "2 ★ scores 8")
    assert labels(page)[:3] == [
        "Road east of 2 ⚠ offers 20",
        "Road south of 2 ⚠ offers 20",
        "Road west of 2 ★ scores 8",
    ]


def test_a_road_that_leaves_an_area_one_road_from_closed_is_warned_of():
    match = table("hills forest", roads="1ns 2ns")
    assert "leaves tiles 1 and 2 one road from closed, for 20" in warning(match, "work 1 road west")
    assert warning(table("hills forest"), "work 1 road west") == ""


def test_closing_the_lesser_area_or_none_is_warned_of():
    match = table("hills forest river", roads="1nsw 2ns")
    assert "leaves tile 2 one road from closed, for 8" in warning(match, "work 1 road east")
    assert "A road east of tile 2 would score 20" in warning(match, "work 3 road north")
    assert warning(match, "work 2 road east") == ""


def test_closing_the_lesser_of_two_separate_areas_is_warned_of():
    match = table("hills river hills forest", roads="1nse 3nsw 4ns")
    assert (
        warning(match, "work 1 road west") == "⚠ A road east of tile 4 would score 20 points now."
    )


def test_a_warning_counts_the_young_that_are_born_before_the_next_player_moves():
    match = table("hills", roads="1ns", items={1: {"goat": 2, "pig": 3}})
    # A tile, four roads, six animals and three cheeses.
    assert f"for {2 + 4 + 6 + 9} points" in warning(match, "work 1 road west")


def test_a_space_says_what_filling_it_scores():
    ring = ("hills hills hills", "hills . hills", "hills hills hills")
    assert (
        labels(tap(table(*ring, roads="2s 4e 5w 7n", drawn="river")))[0]
        == "Lay at 2s with no mate ★ scores 8"
    )


def test_a_skipped_player_builds_a_road_that_gives_nothing_away():
    match = table("hills forest river", roads="1nw")
    assert warning(match, match.harmless(0)) == ""
    assert warning(match, match.moves(0)[0])


@pytest.mark.parametrize(
    ("drawn", "typed", "move"),
    [
        ("river", "2E", "place 2e"),
        ("river", "place 2 e, mate", "place 2e mate"),
        (None, "2 road north", "work 2 road north"),
        (None, "2 r n", "work 2 road north"),
        (None, "1 move hill herb", "work 1 move hill-herb"),
    ],
)
def test_typed_moves(drawn, typed, move):
    assert notation.read(table("hills forest", drawn=drawn).view(0), typed) == (move, None)


def test_a_wrong_place_is_explained():
    match = table("hills forest", "river .", drawn="river")
    refused(match, "place 3e", "That space is called 2s")
    refused(match, "place 1e", "Tile 2 already lies there")
    refused(match, "place 9e", "There is no tile 9")
    play_all(match, "keep")
    refused(match, "work 1 road up", "north, east, south or west")
    refused(match, "road 1", "Name a tile, then")


def test_a_shortlisted_road_has_one_button_where_the_page_names_every_move():
    shown = labels(tap(roads_only("hills river", roads="1nsw 2ns")))
    assert shown[:2] == ["Road east of 2 ★ scores 18", "Road east of 1 ★ scores 8"]
    assert len(set(shown)) == len(shown) == 7
