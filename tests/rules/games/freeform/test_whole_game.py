from rules import Match

# Seat, move, and the text of its field. Moves that start with `*` are asides.
AMBUSH = [
    (0, "*monster", "Troll"),
    (0, "*sit-out 1", None),
    (1, "*initiative bonus 2", "40"),
    (0, "*initiative bonus m1", "20"),
    (0, "*initiative roll d20", None),
    (1, "end-turn", "I loose an arrow"),
    (0, "call-orders", None),
    (2, "seal", "run"),
    (1, "seal", "stand"),
    (0, "seal", "charge"),
    (0, "hand 3", "It roars"),
    (2, "end-turn", None),
    (0, "*remove m1", None),
    (0, "*score 2", "10"),
    (2, "*score 3", "4"),
    (1, "finish", None),
    (2, "*finish", None),
    (0, "*finish", None),
]


def test_an_ambush_from_start_to_finish():
    match = Match.start("freeform", 3, {"master": "on"}, seed=b"ambush")
    for seat, move, text in AMBUSH:
        match = Match.load(match.dump())
        play = match.play_aside if move.startswith("*") else match.play
        play(seat, move.removeprefix("*"), text)
    assert (match.outcome().winners, match.outcome().scores) == ((1,), (0, 10, 4))
    assert match.outcome().lines == ("⟦1⟧: 10 points", "⟦2⟧: 4 points")
    assert match.view(None).board.table.round == 2
