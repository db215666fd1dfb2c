import pytest

from renderers import RENDERERS, describe
from rules import IllegalMove
from rules.games.freeform.cards import lists
from tests.rules.games.freeform.typed_table import Table


def dealt(count=3, **options):
    table = Table(deck="standard", **options)
    table.type(0, f"deal {count}")
    return table


@pytest.mark.parametrize(
    ("deck", "size"), [("standard", 52), ("jokers", 54), ("tarot", 78), ("piquet", 32)]
)
def test_the_packs(deck, size):
    table = Table(deck=deck)
    table.type(0, f"draw {size}")
    assert (len(table.hand(0)), "draw" in table.match.asides(0)) == (size, False)
    assert len(set(table.hand(0))) == size - (deck == "jokers")


def test_a_draw_is_secret_and_final():
    table = Table(deck="standard")
    assert [sides for sides, _ in table.match.play(0, "draw").draws] == [52]
    assert table.told(0).startswith("You draw ")
    assert table.told(1) == table.told(None) == "Amber draws 1 card."
    assert (table.board(1).cards.hands, table.match.can_undo(0)) == ({0: [""]}, False)


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("qs", ["qs"]),
        ("Q♠️", ["qs"]),
        ("the Queen of Spades", ["qs"]),
        ("ten of hearts and 2c", ["10h", "2c"]),
        ("TH, A♦", ["10h", "ad"]),
        ("2c 3c 4c", ["2c", "3c", "4c"]),
    ],
)
def test_cards_are_named_as_people_name_them(typed, cards):
    table = Table(deck="standard")
    table.type(0, "draw 52", f"play {typed}")
    assert [each.card for each in table.board().cards.played] == cards


@pytest.mark.parametrize("typed", ["play", "discard", "give 2", "play qs qs", "give 2 qs zz"])
def test_no_card_leaves_the_hand_by_a_slip(typed):
    table = Table(deck="standard")
    table.type(0, "draw 52")
    before = table.match.dump()
    with pytest.raises(IllegalMove):
        table.type(0, typed)
    assert table.match.dump() == before


def test_giving_and_taking_show_the_card_to_those_two_alone():
    table = dealt(1)
    (card,) = table.hand(0)
    table.type(0, f"give {card} to birch")
    assert (table.told(2), card in table.hand(1)) == ("Amber gives Birch 1 card.", True)
    assert table.told(0) == table.told(1) != table.told(2)
    assert not table.match.can_undo(0)
    table.type(2, "take from birch")
    assert table.told(0) == "Coral takes a card from Birch, at random."
    assert [len(table.hand(seat)) for seat in range(3)] == [0, 1, 2]
    assert table.match.last.draws[0][0] == 2


def test_what_was_seen_on_top_is_drawn_next_until_a_shuffle():
    table = Table(deck="standard")
    table.type(1, "look at the top 2")
    assert table.told(0) == "Birch looks at 2 cards on top of Deck."
    first, second = (each.card for each in table.board(1).cards.decks["deck"].top)
    assert [each.card for each in table.board(0).cards.decks["deck"].top] == ["", ""]
    table.type(0, "draw")
    assert (table.hand(0), table.board(1).cards.decks["deck"].top[0].card) == ([first], second)
    table.type(0, "shuffle")
    assert table.board(1).cards.decks["deck"].top == []


def test_a_face_down_card_is_secret_until_it_is_revealed():
    table = dealt()
    one, two, three = table.hand(1)
    table.type(1, f"play {one} {two} face down")
    assert [each.card for each in table.board(0).cards.played] == ["", ""]
    assert "You have played face down" in RENDERERS["freeform"].hand(table.match.view(1))
    table.type(1, f"reveal {one} {three}")
    assert [each.card for each in table.board(0).cards.played] == [one, ""]
    assert ("from their hand" in table.told(0), table.hand(1)) == (True, [three])
    table.type(0, "showdown")
    assert [each.card for each in table.board().cards.played] == [one, two]


def test_discards_are_picked_up_or_shuffled_in_and_cards_shuffled_back():
    table = dealt()
    one, two, three = table.hand(0)
    table.type(0, f"discard {one} {two}", f"shuffle back {three}")
    assert table.told(1) == "Amber shuffles 1 card back."
    table.type(1, f"pick up {two}", "turn up 2", "clear", "shuffle")
    deck = table.board().cards.decks["deck"]
    assert (two in table.hand(1), deck.size, deck.discards) == (True, 52 - 7, [])


def test_the_cards_of_one_who_leaves_go_back():
    table = dealt()
    table.type(2, f"face-down {table.hand(2)[0]}")
    table.match.resign(2)
    assert (table.board().cards.decks["deck"].size, table.board().cards.played) == (46, [])


def test_with_a_game_master_only_they_deal_and_those_who_sit_out_get_nothing():
    table = Table(deck="standard", master="on")
    with pytest.raises(IllegalMove, match="Only the game master"):
        table.type(1, "deal 2")
    table.type(0, "sit out me", "deal 2")
    assert [len(table.hand(seat)) for seat in range(3)] == [0, 2, 2]


def test_several_decks_and_a_bag():
    table = Table(deck="standard")
    table.type(0, "add bag Cubes: 3 red, blue x2", "add standard", "draw 5 from cubes", "draw")
    assert table.hand(0)[1:] == ["red"] * 3 + ["blue"] * 2
    table.type(0, "draw deck 2 3", "discard red x2", "drop deck cubes")
    assert [deck.size for deck in table.board().cards.decks.values()] == [51, 49]
    assert len(table.hand(0)) == 4


@pytest.mark.parametrize(
    ("moves", "limit"),
    [
        (["add deck 601x Gold"], "most at a table is 600"),
        (["add deck 99x Gold", "draw 81"], "most in a hand is 80"),
        (["add deck 99x Gold", "turn-up 81"], "most on the table is 80"),
        (["add deck Gold"] * 9, "8 decks"),
        (["add deck " + "G" * 41], "most is 40"),
        (["add deck Loot:\nGold: " + "g" * 301], "most is 300"),
        (["add deck " + "\n".join(f"C{n}: {'g' * 299}" for n in range(101))], "is 30,000"),
        (["add standard", "deal 18"], "takes 54, and Deck has 52"),
    ],
)
def test_a_limit_is_named_when_it_is_hit(moves, limit):
    table = Table()
    table.type(0, *moves[:-1])
    with pytest.raises(IllegalMove, match=limit):
        table.type(0, moves[-1])


@pytest.mark.parametrize(
    "text",
    [
        "Loot:\n3x Gold: shiny, heavy\n10 of swords",
        "Loot:\n- Gold ×3 - shiny, heavy\n\n- 10 of swords\n",
        'Loot:\nGold,3,"shiny, heavy"\n10 of swords,1',
        "Loot:\nGold\t3\tshiny, heavy\n10 of swords\t\t",
        "Loot:\nQty;Card name;Cost;Effect\n3;Gold;1;shiny, heavy\n;10 of swords;2;\n0;Unused;;",
    ],
)
def test_a_deck_is_read_from_a_list_or_a_table(text):
    title, faces = lists.read(text)
    assert (title, [(f.name, f.copies, f.text) for f in faces]) == (
        "Loot",
        [("Gold", 3, "shiny, heavy"), ("10 of swords", 1, "")],
    )


def test_cards_in_another_script_can_be_played_and_read():
    table = Table()
    table.type(0, "add deck Колода:\nМеч: урон 2\nЩит", "draw 2")
    assert "Меч: урон 2" in RENDERERS["freeform"].hand(table.match.view(0))
    assert table.type(0, "play меч") == "Amber plays Меч (урон 2)."
    assert "Played: Меч" in describe(table.match.view(None))
