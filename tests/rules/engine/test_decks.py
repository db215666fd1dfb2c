"""Drawing and dealing, as the games share it."""

from rules import Chance, Match, decks


def scratch():
    play = Match.start("freeform", 2, seed=b"").position
    play.start(Chance(b"decks"))
    return play


def test_discards_refill_an_empty_deck_and_a_draw_stops_when_both_are_empty():
    play, deck, discards = scratch(), ["a"], ["c", "b"]
    first, *rest = decks.draw(play, deck, discards, 5, "Shuffled.")
    assert (first, sorted(rest), deck, discards) == ("a", ["b", "c"], [], [])
    assert [event.text for event in play.transcript.events] == ["Shuffled."]


def test_the_order_of_the_discards_does_not_decide_the_draw():
    cards = list("abcdefgh")
    assert decks.draw(scratch(), [], cards[::-1], 8) == decks.draw(scratch(), [], cards, 8)


def test_blanks_are_filled_from_the_unseen_cards_alone():
    hand = ["a", "", "b", ""]
    deck = decks.unseen(["a", "a", "a", "b"], hand)
    assert (decks.fill_blanks(Chance(b""), deck, hand), deck) == (["a", "a", "b", "a"], [])
