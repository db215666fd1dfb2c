"""Who knows which cards, and who is asked what."""

import pytest

from renderers import RENDERERS
from rules import Chance
from rules.sampling import sample_position
from tests.playing import said
from tests.rules.games.border_reivers.staging import BLUE, GREEN, ORANGE, play, state, table


def spying(orange="militia ambush"):
    match = table("c2 city 1", "d9 city 1", "a4 city 1", hands=["spies", orange], muster=True)
    return play(match, "play spies orange")


def seen(match, viewer, owner):
    return match.view(viewer).board.clans[owner].hand


def test_a_chosen_card_is_secret_but_the_size_of_the_hand_is_not():
    match = play(table("c2 city 1", "c10 city", muster=True), "roll", "take militia", dice=[9, 0])
    assert "Militia" in said(match, BLUE)
    assert said(match, ORANGE) == "⟦0⟧ takes a card."
    assert seen(match, ORANGE, BLUE) == seen(match, None, BLUE) == [""]
    assert [event.order for event in match.last.events if event.order] == ["militia"]


def test_only_the_chooser_learns_which_designs_have_run_out():
    hands = ["", "spies " * 3, "spies " * 2 + "militia " * 4]
    match = table("c2 city 1", "d9 city", "a4 city", hands=hands, muster=True)
    assert match.view(BLUE).board.exhausted is None
    play(match, "roll", dice=[9, 0])
    assert match.view(ORANGE).board.exhausted is None
    for seed in range(20):
        twin = sample_position(match.view(BLUE), Chance(bytes([seed])))
        assert twin.game.see(twin, BLUE).exhausted == ["spies"]


def test_only_the_spy_sees_the_card_and_remembers_it():
    match = spying()
    assert "Ambush" in said(match, BLUE)
    assert "Ambush" not in said(match, GREEN) + said(match, ORANGE) + said(match)
    assert match.view(GREEN).board.glimpse == ""
    play(match, "keep")
    assert (seen(match, BLUE, ORANGE), seen(match, GREEN, ORANGE)) == (["ambush", ""], ["", ""])
    assert seen(match, GREEN, BLUE) == ["spies"]
    assert "⟦1⟧ holds Ambush." in RENDERERS["border-reivers"].hand(match.view(BLUE))


def test_a_third_player_does_not_learn_which_card_was_discarded():
    match = spying()
    state(match).clans[ORANGE].known[GREEN] = ["militia"]
    play(match, "discard")
    assert "Ambush" in said(match, ORANGE)
    assert "Ambush" not in said(match, GREEN)
    assert seen(match, GREEN, ORANGE) == [""]


def test_a_card_that_comes_home_is_known_until_it_is_played_again():
    match = table("c2 city 1", "c10 city, c8 1", hands=["reiving-party spies"])
    play(match, "play reiving-party c10")
    assert seen(play(match, "end"), ORANGE, BLUE) == ["reiving-party", ""]
    assert seen(play(match, "roll", "play reiving-party c10"), ORANGE, BLUE) == [""]


@pytest.mark.parametrize(("cards", "asked"), [("militia", ORANGE), ("ambush", ORANGE), ("", BLUE)])
def test_a_defender_who_wants_to_be_asked_is_asked_whenever_they_hold_any_card(cards, asked):
    match = table("c3 1", "c10 city, c4 town", hands=["", cards], ask=True)
    assert play(match, "move c3 c4 1", "end").waiting() == (asked,)


def test_an_automatic_answer_reads_like_one_that_was_asked_for():
    def story(ask):
        match = table("c2 city 1", "c10 city", hands=["spies", "spies"], muster=True, ask=ask)
        told = said(play(match, "play spies orange"))
        return f"{told} {said(play(match, 'play spies'))}" if ask else told

    assert story(ask=True) == story(ask=False)
