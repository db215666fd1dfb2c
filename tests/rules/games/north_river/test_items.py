"""Moving animals and herbs, and making products of them."""

import itertools
import random
from collections import Counter
from functools import cache

import pytest

from rules.games.north_river.products import best_products, makeable, worth
from tests.playing import play_all
from tests.rules.games.north_river.staging import BOX, refused, roads_only, state, table

MAMMALS, BIRDS = ["goat", "cattle", "pig"], ["chicken", "duck", "goose"]
HERBS = [f"{land}-herb" for land in ("hill", "field", "forest", "oasis", "river", "marsh")]
# Written out from the rulebook, to check the data and the search against.
EVERY_PRODUCT = {
    (name, frozenset(items)): points
    for name, points, groups in [
        ("cheese", 3, itertools.combinations(MAMMALS, 2)),
        ("pickled-eggs", 3, itertools.combinations(BIRDS, 2)),
        ("bread", 3, itertools.combinations(HERBS, 2)),
        ("alcohol", 5, itertools.combinations(HERBS, 3)),
        (
            "sausage",
            4,
            ((h, *m) for h in HERBS for m in itertools.combinations(MAMMALS + BIRDS, 2)),
        ),
    ]
    for items in groups
}
PANTRY = {1: {"goat": 1, "pig": 1, "hill-herb": 1, "forest-herb": 1}}


@pytest.mark.parametrize("item", ["goat", "hill-herb"])
def test_moving_one_item_costs_a_coin_a_step_and_roads_are_no_bar(item):
    match = table("hills river river", roads="1e 2e")
    play_all(match, f"work 1 move {item}", "to 3")
    assert item not in state(match).tiles[1].items
    assert state(match).tiles[3].items[item] == 1
    assert (state(match).players[0].coins, state(match).bank, match.waiting()) == (3, 92, (1,))


def test_an_item_goes_no_further_than_the_coins():
    match = table("hills river river river")
    state(match).players[0].coins = 2
    match.play(0, "work 1 move goat")
    assert match.moves(0) == ["to 2", "to 3"]
    refused(match, "to 4", "costs 3 coins, and you have 2")
    match.undo(0)
    state(match).players[0].coins = 0
    refused(match, "work 1 move goat", "you have none")


def test_an_item_goes_round_locked_tiles_and_never_by_a_corner():
    match = table("hills river hills", "hills hills hills", roads="2nesw", locked=[2])
    match.play(0, "work 1 move goat")
    refused(match, "to 2", "Tile 2 is locked")
    match.play(0, "to 3")
    assert state(match).players[0].coins == 1


def test_an_item_cannot_cross_locked_tiles():
    match = table("hills hills river hills", roads="3nesw", locked=[3])
    refused(play_all(match, "work 1 move goat"), "to 4", "Locked tiles bar every way")


def test_an_animal_may_pass_but_not_join_three_of_its_kind():
    match = table("hills hills river", items={2: {"goat": 3}, 3: {"duck": 3}})
    match.play(0, "work 1 move goat")
    assert match.moves(0) == ["to 3"]
    refused(match, "to 2", "already has 3 animals of that kind")


def test_herbs_have_no_limit():
    match = table("hills hills", items={2: {"hill-herb": 3}})
    assert state(play_all(match, "work 1 move hill-herb", "to 2")).tiles[2].items["hill-herb"] == 4


def test_a_pair_brought_together_breeds():
    match = play_all(roads_only("hills hills"), "work 1 move goat", "to 2")
    assert state(match).tiles[2].items["goat"] == 3


def test_an_animal_in_a_product_still_breeds_and_counts_towards_the_three():
    match = table("hills hills", items={1: {"goat": 1, "pig": 1}}, stack={"fields": 9})
    play_all(match, "work 1 make cheese goat-pig", "work 2 move goat", "to 1")
    assert state(match).tiles[1].items["goat"] == 3
    state(match).tiles[2].items["goat"] = 1
    refused(match, "work 2 move goat", "No tile that you can reach has room")


def test_the_recipes_are_the_rulebooks():
    everything = dict.fromkeys(MAMMALS + BIRDS + HERBS, 3)
    found = {(p.name, frozenset(p.items)): worth(BOX, [p]) for p in makeable(BOX, everything)}
    assert found == EVERY_PRODUCT


def test_making_takes_different_items_on_one_tile():
    match = table("hills forest", items={1: {"goat": 3}})
    refused(match, "work 1 make cheese goat-pig", "2 different milks on one tile")


def test_a_product_is_the_whole_move_and_its_items_can_neither_move_nor_be_used_again():
    match = play_all(table("hills river", items=PANTRY), "work 1 make cheese goat-pig", "keep")
    assert match.waiting() == (1,)
    refused(match, "work 1 move goat", "part of a product")
    assert [move for move in match.moves(1) if "make" in move] == [
        "work 1 make bread hill-herb-forest-herb"
    ]


def test_a_product_scores_as_made_even_where_another_would_score_more():
    match = table("hills", roads="1nes", items=PANTRY)
    play_all(match, "work 1 make sausage hill-herb-goat-pig", "keep", "work 1 road west")
    (area,) = state(match).areas
    assert (area.seat, area.products, area.points) == (1, {"sausage": 1}, 2 + 4 + 4 + 4)


def regrouping():
    match = table("hills", items=PANTRY)
    return play_all(match, "work 1 make cheese goat-pig", "keep", "work 1 regroup cheese goat-pig")


def test_regrouping_may_make_a_different_product():
    match = regrouping()
    refused(match, "make cheese goat-pig", "different product")
    match.play(1, "make sausage hill-herb-goat-pig")
    assert [product.name for product in state(match).tiles[1].products] == ["sausage"]
    assert match.waiting() == (0,)


def test_items_named_in_another_order_are_put_right():
    match = table("hills", items=PANTRY)
    refused(match, "work 1 make cheese pig-goat", "this order: cheese goat-pig")
    refused(match, "work 1 make sausage goat pig hill herb", "order: sausage hill-herb-goat-pig")
    refused(match, "work 1 make cheese goat-goat", "make no product")
    play_all(match, "work 1 make cheese goat-pig", "keep")
    refused(match, "work 1 regroup cheese pig-goat", "this order: cheese goat-pig")
    refused(regrouping(), "make bread forest-herb-hill-herb", "order: bread hill-herb-forest-herb")


def test_regrouping_may_leave_the_items_loose():
    assert state(play_all(regrouping(), "done")).tiles[1].loose == PANTRY[1]


def test_making_and_regrouping_end_with_the_stack():
    match = table("hills", items=PANTRY, stack={"river": 1})
    play_all(match, "work 1 make cheese goat-pig", "keep")
    refused(match, "work 1 make bread hill-herb-forest-herb", "stack is empty")
    refused(match, "work 1 regroup cheese goat-pig", "stack is empty")


@cache
def brute_force(items):
    """The first item goes into no product, or into any that it can."""
    if not items:
        return 0
    return max(
        [brute_force(items[1:])]
        + [
            points + brute_force(tuple(sorted((Counter(items) - Counter(needed)).elements())))
            for (_, needed), points in EVERY_PRODUCT.items()
            if items[0] in needed and needed <= set(items)
        ]
    )


def checked_worth(loose):
    made = best_products(BOX, loose)
    assert all((each.name, frozenset(each.items)) in EVERY_PRODUCT for each in made)
    assert Counter(item for each in made for item in each.items) <= Counter(loose)
    return worth(BOX, made)


def test_the_best_combination_agrees_with_brute_force():
    rng = random.Random(1)
    for _ in range(400):
        kinds = rng.sample(MAMMALS + BIRDS + HERBS, rng.randint(1, 9))
        items = tuple(sorted(rng.choices(kinds, k=rng.randint(0, 13))))
        assert checked_worth(Counter(items)) == brute_force(items), items


def test_an_area_of_all_72_tiles_with_every_herd_full():
    # A pair of animals gives 3, and a herb 5/3 in alcohol but only 1 more in a sausage.
    loose = dict.fromkeys(MAMMALS + BIRDS, 36) | dict.fromkeys(HERBS, 12)
    assert checked_worth(loose) == 108 * 3 + 24 * 5
