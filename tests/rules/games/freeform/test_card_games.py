"""Whole card games, typed by players who each see only their own view."""

from tests.rules.games.freeform.typed_table import NAMES, Table

RANKS = [*map(str, range(2, 11)), *"jqka"]
COURT = """name,count,text
Spy,5,"Look at the top card, and tell nobody"
Thief,3,Take a card at random
Jewel,8,Worth two points
Crown,2,Worth five points
"""


def penalty(card):
    return 13 if card == "qs" else card.endswith("h")


def play_a_trick(table, leader, first):
    """Gives who has won it."""
    trick = {}
    for seat in ((leader + step) % 4 for step in range(4)):
        assert table.match.waiting() == (seat,)
        hand, led = table.hand(seat), [each.card for each in table.board(seat).cards.played]
        following = [card for card in hand if led and card[-1] == led[0][-1]]
        trick[seat] = "2c" if first and not led else (following or hand)[0]
        table.type(seat, f"play {trick[seat]}")
        if len(trick) < 4:
            table.type(seat, f"hand {NAMES[(seat + 1) % 4]}")
    of_suit = [each for each, card in trick.items() if card[-1] == trick[leader][-1]]
    winner = max(of_suit, key=lambda each: RANKS.index(trick[each][:-1]))
    table.type(winner, "collect")
    if winner != seat:
        table.type(seat, f"hand {winner + 1}")
    return winner


def test_hearts_to_thirty_points():
    table, hands = Table(4, deck="standard", winner="lowest"), 0
    while max(table.board().table.scores) < 30:
        table.type(0, "deal 13")
        passed = [table.hand(seat)[-3:] for seat in range(4)]
        for seat, cards in enumerate(passed):
            table.type(seat, f"give {NAMES[(seat + 1) % 4]} {' '.join(cards)}")
        leader = next(seat for seat in range(4) if "2c" in table.hand(seat))
        if (up := table.match.waiting()[0]) != leader:
            table.type(up, f"hand {leader + 1}")
        for trick in range(13):
            leader = play_a_trick(table, leader, trick == 0)
        won = table.board().cards.won
        assert len({card for cards in won.values() for card in cards}) == 52
        for seat, cards in won.items():
            table.type(seat, f"score me {sum(map(penalty, cards))}")
        table.type(0, "gather")
        hands += 1
    outcome = table.finish()
    assert sum(outcome.scores) == 26 * hands
    assert {outcome.scores[seat] for seat in outcome.winners} == {min(outcome.scores)}
    assert table.verifies()


def test_a_home_made_deck_until_it_runs_out():
    table = Table(3)
    table.type(0, f"add deck Court:\n{COURT}", "deal 2")
    while table.board().cards.decks["court"].size:
        (seat,) = table.match.waiting()
        table.type(seat, "draw")
        victim = (seat + 1) % 3
        if "thief" in table.hand(seat) and table.board(seat).cards.hand(victim):
            table.type(seat, "play Thief", f"take {NAMES[victim]}", "clear", "end-turn")
        elif "spy" in table.hand(seat) and table.board().cards.decks["court"].size:
            table.type(seat, "look")
            assert "Spy (Look at the top card, and tell nobody)" in table.type(seat, "end-with spy")
        else:
            table.type(seat, "end-turn")
    for seat in range(3):
        hand = table.hand(seat)
        table.type(
            seat, "reveal all", f"score me {2 * hand.count('jewel') + 5 * hand.count('crown')}"
        )
    assert sum(table.finish().scores) == 26
    assert {"take", "look", "end-with"} <= {r.input.move.partition(" ")[0] for r in table.records}
    assert table.verifies()
