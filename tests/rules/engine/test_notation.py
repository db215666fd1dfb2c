import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import IllegalMove, Match
from rules.errors import AmbiguousMove, MalformedMove, OutOfTurn
from rules.typed.notation import complete, find, read

OPENING = Match.start("armadora", 2, seed=b"notation")
VIEW = OPENING.view(0)
MOVES = [
    "play petes-district",
    "play siege-engines",
    "play siege-tower",
    "move d6 d5",
    "move d6 d10",
]
MOVES += ["say", "say all", "bid", "recruit 1 12", "recruit 11 2"]


def found(text):
    return find(MOVES, text, {"say", "say all", "bid"}.__contains__)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *(
            (text, "warrior 3 c4")
            for text in (
                "WARRIOR 3 C4",
                " Warrior, 3,  c4. ",
                "w 3 c4",
                "w3c4",
                "3 c4",
                "ｗ ３ c 4",
            )
        ),
        *(
            (text, "palisade c4-d4")
            for text in ("palisade D4 C4", "c4-d4", "D4 C4", "pal c4–d4", "p d4c4")
        ),
        ("Pass.", "pass"),
        ("pas", "pass"),
    ],
)
def test_a_move_is_read_as_people_type_it(text, move):
    assert read(VIEW, text) == (move, None)


@pytest.mark.parametrize(
    ("text", "move"),
    {
        "Play Pete’s District": "play petes-district",
        "pl pete": "play petes-district",
        "siege eng": "play siege-engines",
        "play siegetower": "play siege-tower",
        "d6-d5": "move d6 d5",
        "recruit 11 2": "recruit 11 2",
    }.items(),
)
def test_names_may_be_cut_short(text, move):
    assert found(text) == (move, None)


@pytest.mark.parametrize(
    "text", ["move d5 d6", "move d6 d1", "recruit 112", "play siege-tower now"]
)
def test_places_and_numbers_are_never_guessed(text):
    assert found(text) is None


@pytest.mark.parametrize("moves", [["go a1-b1", "go b1-a1"], ["take over", "takeover"]])
def test_a_move_typed_as_listed_is_never_ambiguous(moves):
    assert [find(moves, f"{move.title()}.", lambda _: False)[0] for move in moves] == moves


@pytest.mark.parametrize(
    ("text", "reading"),
    {
        "Say Hello, World.": ("say", "Hello, World."),
        "say: all is well": ("say all", "is well"),
        "say all": ("say all", None),
        "say .": ("say", None),
        "say 👍": ("say", "👍"),
        "say all ?!": ("say all", "?!"),
        "bid -5": ("bid", "-5"),
    }.items(),
)
def test_what_follows_a_move_with_a_field_is_kept_as_typed(text, reading):
    assert found(text) == reading


def test_an_ambiguous_move_offers_each_kind_that_fits():
    with pytest.raises(AmbiguousMove, match="more than one") as refused:
        read(VIEW, "pa")
    assert {move.split()[0] for move in refused.value.near} == {"palisade", "pass"}


def test_the_start_of_a_move_is_never_played():
    with pytest.raises(AmbiguousMove, match="only the start") as refused:
        find(["move d6 d5"], "move d6", lambda _: False)
    assert refused.value.near == ("move d6 d5",)


def test_a_misspelt_move_gets_the_nearest_legal_ones():
    with pytest.raises(IllegalMove) as refused:
        read(VIEW, "warior 3 c4")
    assert refused.value.near[0] == "warrior 3 c4"


def test_an_abbreviated_wrong_move_gets_the_games_own_reason():
    with pytest.raises(IllegalMove, match="mine"):
        read(VIEW, "W 3, D1.")


@pytest.mark.parametrize("text", ["", " ... ", "🎲"])
def test_text_without_words_is_malformed(text):
    with pytest.raises(MalformedMove):
        read(VIEW, text)


@pytest.mark.parametrize("seat", [1, None])
def test_only_an_awaited_seat_is_read(seat):
    with pytest.raises(OutOfTurn):
        read(OPENING.view(seat), "pass")


@given(st.text() | st.text("warpsled 1345c-,.", max_size=14))
def test_any_text_is_a_legal_move_or_is_refused(text):
    try:
        offered = [read(VIEW, text)[0]]
    except IllegalMove as refused:
        offered = refused.near
    assert offered
    assert set(offered) <= set(VIEW.moves)


@pytest.mark.parametrize("text", ["warrior 3 c4 " * 460, "9" * 6000, "a " * 3000], ids=len)
def test_the_longest_message_is_refused_like_any_other(text):
    with pytest.raises(IllegalMove):
        read(VIEW, text)
    assert complete(VIEW.moves, text, 25)


def test_completion_starts_with_every_kind_of_move():
    offered = complete(VIEW.moves, "", 25)
    assert len(offered) == 25
    assert {move.split()[0] for move in offered} == {"warrior", "palisade", "pass"}


@pytest.mark.parametrize(
    ("text", "offered"),
    {
        "pl si": ["play siege-engines", "play siege-tower"],
        "tower": ["play siege-tower"],
        "d10": ["move d6 d10"],
        "move d6 d": ["move d6 d5", "move d6 d10"],
        "say": ["say", "say all"],
        "m d6 d1": ["move d6 d10"],
    }.items(),
)
def test_completion_follows_the_typing(text, offered):
    assert complete(MOVES, text, 25) == offered


def test_completion_of_foreign_text_shows_every_kind_of_move():
    assert len(complete(VIEW.moves, "棋士", 25)) == 25
    assert "pass" in complete(VIEW.moves, "棋士", 25)
