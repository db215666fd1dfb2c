"""What every page keeps to, in every game, and the shortcuts that steps declare."""

import random

import pytest

from bot.messages.card import Card
from bot.messages.playing.picker import Spot, add_picker
from rules import GAMES, Match
from rules.picker import MOST_OFFERS, Pick, Picker, key_of_picks
from rules.picker.layout import MOST_MENUS
from rules.picker.picks import MOST_AT_ONCE
from rules.picker.trips import goes, shortest_way
from rules.record import Input
from tests.playing import play_all, random_move
from tests.rules.games.battlelore.staging import battle, do, duel
from tests.rules.games.border_reivers.staging import table


def all_pages(picker):
    pages, keys = [picker.page()], set()
    for page in pages:
        for offer in page.offers:
            if not offer.run and offer.key not in keys:
                keys.add(offer.key)
                pages.append(picker.page(picker.find(offer.key)))
    return pages


def offers(match, *words, **settings):
    page = Picker(match.view(match.waiting()[0]), **settings).page(Pick(words))
    return {offer.label: offer for offer in page.offers}


def trips(match, *moves):
    (go,) = goes(match, [Input("move", match.waiting()[0], move) for move in moves])
    return [trip.control for trip in shortest_way(go)]


@pytest.mark.parametrize("key", GAMES)
def test_single_picks_reach_every_move_and_only_a_green_button_plays_a_final_one(key):
    rng, match = random.Random(key), Match.start(key, 2, seed=b"pages")
    for number in range(72):
        if match.outcome():
            break
        seat = match.waiting()[0]
        if number % 12 == 0:
            picker = Picker(match.view(seat))
            pages = all_pages(picker)
            played = {
                offer.run[0] for page in pages for offer in page.offers if len(offer.run) == 1
            }
            assert played | {page.move for page in pages if page.move} == set(picker.moves)
            for page in pages:
                check_page(picker, page)
                check_limits(picker, page)
        match.play(seat, random_move(match, seat, rng))


def check_limits(picker, page):
    """The rest of a panel takes up to 18 components beside a first page, and 7 beside others."""
    card, spot = Card(), Spot(9_999_999, 11, 99_999)
    add_picker(card, ["a", "b"], picker, page, spot)
    _frame, *parts = card.view().walk_children()
    ids = [part.custom_id for part in parts if hasattr(part, "custom_id")]
    assert len(parts) <= 40 - (7 if page.back else 18)
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 for each in ids)


def test_the_most_picks_of_one_menu_fit_a_page_and_an_id():
    army = ", ".join(f"riders {place}" for place in ("c7", "d7", "e7", "f7", "g7", "h7"))
    picker = Picker(play_all(battle(army, "lord l1"), "card battlelore").view(0))
    page = picker.page(picker.find(key_of_picks([offer.key for offer in picker.page().offers])))
    assert len(page.pick.later) == MOST_AT_ONCE - 1
    check_page(picker, page)
    check_limits(picker, page)


def check_page(picker, page):
    assert sum(bool(section.menu) for section in page.sections) <= MOST_MENUS
    for section in page.sections:
        assert 0 < len(section.offers) <= MOST_OFFERS
        for offer in section.offers:
            if offer.run:
                assert not section.menu
                assert offer.label.startswith(picker.tree.name(offer.run[0]))
                assert not picker.preview(offer.run[0]).needs_page
            elif move := picker.played_at_once(offer.pick):
                assert not picker.preview(move).needs_confirming


def test_a_verb_with_one_candidate_names_it():
    match = battle("guards e5", "lord l1", lore=(["war-drums"], ()), tokens=(9, 0))
    assert any("War Drums" in label for label in offers(play_all(match, "single patrol-left")))


def test_a_face_up_warrior_needs_confirming():
    match = play_all(Match.start("armadora", 2, {"rules": "advanced"}, seed=b"s"), "faction goblin")
    picker = Picker(match.view(0))
    assert picker.played_at_once(picker.find(Pick(("extra", "warrior", "3", "c4")).key)) is None


def test_a_roll_has_nothing_to_confirm_and_names_its_stakes():
    match = table("c2 city", "c10 city", gold=[4], muster=True)
    assert offers(match)["Roll"].run == ("roll",)
    assert offers(play_all(match, "army c2 3"))["Roll for 3 gold"].run == ("roll",)


def test_an_attack_implies_staying():
    match = play_all(battle("guards e5, guards g5", "vipers f5 1, lord h5"), "card battlelore")
    do(match, "hold e5", "hold g5", "attack e5 f5", roll="SSS")
    assert ("stay", "attack g5 h5") in [offer.run for offer in offers(match).values()]


def test_the_last_action_of_a_turn_can_also_end_it_unless_every_move_is_confirmed():
    match = table("c2 city, b6 1", "c10 city")
    assert trips(Match.load(match.dump()), "cultivate b6", "end") == ["play", "confirm"]
    assert not any(offer.run for offer in offers(match, confirming="always").values())
    assert all(len(offer.run) < 2 for offer in offers(match, one_at_a_time=True).values())


def test_the_picture_marks_where_a_last_unit_can_go():
    page = Picker(play_all(battle("golems e5", "lord l1"), "single patrol-left").view(0)).page()
    assert page.picked == ("move", "e5")
    assert "e4" in page.next_words


def test_attacks_keep_the_boards_order_whatever_their_odds():
    labels = list(offers(duel("guards e5", "lord d5, vipers f5 1")))
    assert [label.split()[2] for label in labels[:2]] == ["D5:", "F5:"]
