"""Queued roads: when they are built, skipped or stopped."""

import pytest

from rules import IllegalMove, Match, queues
from rules.computer.selfplay import Series, play_game
from tests.playing import said
from tests.rules.games.north_river.staging import roads_only, state, table

APART = "hills . forest . river . marsh"


def queued(match, *moves):
    for move in moves:
        match.enqueue(1, move)
    return Match.load(match.dump())


def stopped(match, because):
    assert (match.waiting(), match.view(1).queue) == ((1,), ())
    (stop,) = [event for event in match.last.events if event.stops_queue]
    assert because in stop.seen_by(1)
    assert not stop.seen_by(0)


def test_safe_roads_are_built_one_a_turn_with_no_hand_over():
    match = queued(roads_only(APART), "work 1 road north", "work 1 road south")
    assert not match.play(0, "work 2 road north").handed_over
    assert state(match).tiles[1].roads == "n"
    assert not match.play(0, "work 3 road north").handed_over
    assert match.play(0, "work 4 road north").handed_over


def test_it_stops_if_an_area_can_be_closed():
    match = queued(roads_only(APART, roads="2ns"), "work 1 road north")
    match.play(0, "work 2 road east")
    stopped(match, "You can close an area: a road west of tile 2 scores 8 points.")


@pytest.mark.parametrize(("rivals", "awaited"), [("2 road west", 0), ("3 road west", 1)])
def test_an_area_that_was_on_offer_all_along_stops_it_unless_it_is_taken(rivals, awaited):
    match = queued(roads_only(APART, roads="2nse"), "work 1 road north")
    match.play(0, f"work {rivals}")
    assert match.waiting() == (awaited,)


def test_it_stops_if_the_road_would_now_offer_an_area():
    match = queued(roads_only(APART, roads="1s"), "work 1 road north")
    match.play(0, "work 1 road east")
    stopped(match, "It would now leave tile 1 one road from closed, for 8 points.")


def test_an_offer_that_its_owner_accepted_is_made():
    match = queued(roads_only(APART, roads="1se"), "work 1 road north")
    assert queues.terms_in_words(match.view(1), match.view(1).queue[0]) == "⚠ offers 8"
    assert not match.play(0, "work 2 road east").handed_over


def test_it_stops_if_the_offer_has_grown():
    match = queued(roads_only(APART, roads="1se"), "work 1 road north")
    state(match).tiles[1].items["goat"] = 3
    match.play(0, "work 2 road east")
    stopped(match, "for 10 points, not 8.")


def test_it_stops_if_the_road_would_score_less():
    match = queued(roads_only("hills forest . river", roads="1nsw 2ns"), "work 2 road east")
    match.play(0, "work 1 road east")
    stopped(match, "It would now score 8, not 20.")


@pytest.mark.parametrize(("roads", "awaited"), [("2n", 1), ("2ns", 0)])
def test_a_scoring_road_gives_way_to_a_better_one_unless_that_was_passed_up(roads, awaited):
    match = roads_only("hills forest . river . marsh", roads=f"1nsw {roads} 3nsw")
    match = queued(match, "work 3 road east")
    match.play(0, "work 2 road south" if awaited else "work 4 road east")
    assert match.waiting() == (awaited,)


@pytest.mark.parametrize(("coins", "awaited"), [(3, 1), (0, 0)])
def test_a_rival_who_pays_to_wait_stops_an_offer_that_could_wait_too(coins, awaited):
    match = roads_only("hills . forest river", roads="1se")
    state(match).players[1].coins = coins
    match = queued(match, "work 1 road north")
    match.play(0, "work 2 move pig")
    match.play(0, "to 3")
    assert match.waiting() == (awaited,)
    assert ("⟦0⟧ moved an item" in said(match, 1)) == bool(coins)


@pytest.mark.parametrize(("rivals_coins", "over"), [(90, False), (3, True)])
def test_it_ends_the_game_only_with_a_win(rivals_coins, over):
    match = roads_only("hills forest")
    state(match).roads_left, state(match).players[0].coins = 2, rivals_coins
    match = queued(match, "work 1 road north")
    match.play(0, "work 2 road south")
    assert bool(match.outcome()) == over


def test_a_road_that_is_gone_gives_way_to_the_next():
    match = queued(roads_only(APART), "work 1 road north", "work 2 road north")
    assert not match.play(0, "work 1 road north").handed_over
    assert state(match).tiles[2].roads == "n"
    assert "Your queue skipped “work 1 road north”. That road is built." in said(match, 1)


def test_the_road_after_a_skipped_one_has_its_own_conditions():
    match = queued(roads_only(APART, roads="1nse 2nse"), "work 1 road west", "work 2 road west")
    state(match).tiles[2].items.popitem()
    match.play(0, "work 1 road west")
    stopped(match, "It would now score 7, not 8.")


def test_a_queue_can_grow_although_one_of_its_roads_is_gone():
    match = roads_only(APART, players=3)
    match.enqueue(2, "work 1 road north")
    match.play(0, "work 1 road north")
    match.enqueue(2, "work 2 road north")
    assert match.play(1, "work 3 road north").newly_awaited == (0,)


def test_only_roads_are_queued():
    with pytest.raises(IllegalMove, match="Only roads"):
        roads_only("hills forest").enqueue(1, "work 1 move goat")


def test_nothing_is_queued_for_a_turn_that_begins_with_a_tile():
    for match in (table(APART), table(APART, stack={})):
        with pytest.raises(IllegalMove, match="last turn with a tile"):
            match.enqueue(1, "work 1 road north")
    last_round = table(APART, stack={}, seat=1)
    last_round.enqueue(0, "work 1 road north")
    assert not last_round.play(1, "work 2 road north").handed_over


def test_queues_save_the_computers_a_quarter_of_a_quick_game():
    def hand_overs(queueing):
        series = Series("north-river", 2, {"tiles": "24"}, queues=queueing)
        return sum(play_game(series, number).hand_overs for number in (1, 2))

    assert hand_overs(True) < 0.75 * hand_overs(False)
