import random
from io import BytesIO

import pytest
from PIL import Image

from renderers import describe, render
from rules import IllegalMove, Match
from rules.picker import MOST_OFFERS, Picker
from tests.playing import play_all, said


def start(players=3, **options):
    return Match.start("freeform", players, {"master": "on", **options}, seed=b"freeform")


def table(match):
    return match.view(None).board.table


def order(match):
    return [figure.key for figure in table(match).order]


def test_players_change_only_their_own_numbers():
    match = start()
    own = ["score 2", "note", "initiative bonus 2", "initiative result 2", "finish"]
    assert match.asides(1) == own
    with pytest.raises(IllegalMove):
        match.play_aside(1, "skip 1")


def test_the_game_master_plays_each_monster_in_a_turn_of_its_own():
    match = start(2)
    match.play_aside(0, "monster", "Goblin")
    match.play_aside(0, "monster", "Goblin")
    play_all(match, "end-turn", "end-turn")
    assert (match.waiting(), match.view(None).task) == ((0,), "play Goblin")
    assert match.play(0, "end-turn", "stabs").handed_over
    assert said(match) == "Goblin ends the turn: “stabs” Goblin 2 is up."


def test_there_are_at_most_twelve_monsters():
    match = start()
    for _ in range(12):
        match.play_aside(0, "monster")
    assert "monster" not in match.asides(0)


@pytest.mark.parametrize(
    ("turns", "before", "waiting"),
    [
        ("in-order", "end-turn", (2,)),
        ("at-once", "end-turn", (2,)),
        ("in-order", "call-orders", (0, 2)),
    ],
)
def test_skipping_whoever_is_awaited(turns, before, waiting):
    match = play_all(start(turns=turns), before)
    match.play_aside(0, "skip 2")
    assert match.waiting() == waiting


def test_a_seat_sits_out_until_it_is_brought_back():
    match = start()
    match.play_aside(0, "sit-out 1")
    play_all(match, "end-turn", "end-turn")
    assert (match.waiting(), table(match).round) == ((1,), 2)
    match.play_aside(0, "bring-back 1")
    assert play_all(match, "end-turn", "end-turn").waiting() == (0,)


def test_the_others_come_back_when_the_last_seat_playing_leaves():
    match = start()
    match.play_aside(0, "sit-out 1")
    match.play_aside(0, "sit-out 2")
    assert "sit-out 3" not in match.asides(0)
    match.resign(2)
    assert match.waiting() == (0,)


def test_reordering_keeps_the_turn_where_it_is():
    match = start()
    match.play_aside(0, "reorder 3 2")
    assert (order(match), match.waiting()) == (["1", "3", "2"], (0,))
    assert play_all(match, "end-turn").waiting() == (2,)


def test_removing_the_awaited_seat_passes_the_turn_and_two_seats_always_remain():
    match = play_all(start(), "end-turn")
    match.play_aside(0, "remove 2")
    assert (order(match), match.waiting(), match.asides(1)) == (["1", "3"], (2,), [])
    assert "remove 3" not in match.asides(0)


def test_a_player_joins_at_the_end_of_the_order():
    match = start(2)
    match.admit()
    assert play_all(Match.load(match.dump()), "end-turn", "end-turn").waiting() == (2,)


@pytest.mark.parametrize(("players", "master", "why"), [(12, "on", "full"), (2, "off", "Nobody")])
def test_joining_needs_a_game_master_and_a_free_seat(players, master, why):
    with pytest.raises(IllegalMove, match=why):
        start(players, master=master).admit()


def test_rolled_initiative_adds_bonuses_and_starts_a_fresh_round():
    match = play_all(start(), "end-turn")
    match.play_aside(0, "monster", "Dragon")
    match.play_aside(0, "initiative bonus m1", "30")
    faces = [face for _, face in match.play_aside(0, "initiative roll d20").draws]
    results = [figure.initiative for figure in table(match).order]
    assert results == [faces[3] + 30, *sorted(faces[:3], reverse=True)]
    assert (match.view(None).task, table(match).round) == ("play Dragon", 2)


def test_entered_initiative_breaks_ties_by_bonus_and_puts_the_rest_last():
    match = start()
    match.play_aside(1, "initiative result 2", "-1")
    match.play_aside(2, "initiative result 3", "-1")
    match.play_aside(2, "initiative bonus 3", "2")
    match.play_aside(0, "initiative sort")
    assert (order(match), match.waiting(), table(match).round) == (["3", "2", "1"], (2,), 1)


def test_setting_the_round():
    match = start()
    match.play_aside(0, "round", "7")
    assert table(match).round == 7


@pytest.mark.parametrize(
    "leave", [lambda match: match.resign(0), lambda match: match.play_aside(0, "appoint 2")]
)
def test_the_role_and_the_monsters_pass_on(leave):
    match = start()
    match.play_aside(0, "monster", "Troll")
    match.play(0, "hand m1")
    leave(match)
    assert (match.game.host(match.position), match.waiting()) == (1, (1,))


def test_a_full_table_fits_the_picture_and_the_text_board():
    match = start(12)
    for _ in range(12):
        match.play_aside(0, "monster", "W" * 24)
    match.play_aside(0, "initiative roll d100")
    width, height = Image.open(BytesIO(render(match.view(None)))).size
    assert height <= width
    assert len(describe(match.view(None))) <= 3000


def picked_at_random(picker, rng):
    page = picker.page()
    while page.offers:
        assert len({offer.label for offer in page.offers}) == len(page.offers)
        assert all(len(section.offers) <= MOST_OFFERS for section in page.sections)
        page = picker.page(rng.choice(page.offers).pick)
    picker.preview(page.move)
    return page.move


@pytest.mark.parametrize("turns", ["in-order", "at-once"])
@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_clicked_someone_is_always_up(turns, seed):
    rng, match = random.Random(seed), start(5, turns=turns)
    for _ in range(150):
        if match.outcome():
            break
        master, luck = table(match).master, rng.random()
        if luck < 0.02 and match.players < 12:
            match.admit()
        elif luck < 0.03:
            match.resign(rng.choice(match.position.seats))
        elif luck < 0.6:
            seat = rng.choice([master, rng.choice(match.position.seats)])
            match.play_aside(seat, picked_at_random(Picker(match.view(seat), aside=True), rng))
        else:
            seat = rng.choice(match.waiting())
            match.play(seat, picked_at_random(Picker(match.view(seat)), rng))
        match = Match.load(match.dump())
        assert match.outcome() or "up now" in describe(match.view(None))
