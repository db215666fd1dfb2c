import pytest
from msgspec.structs import replace
from PIL import ImageChops

from renderers import RENDERERS, describe
from renderers.games.armadora import camps, land, results
from renderers.games.armadora import picture as armadora
from renderers.kit import frame
from renderers.kit.marks import Mark, tag
from renderers.kit.painter import paste
from renderers.scene import Scene
from rules import GAMES, Match
from rules.record import who
from tests.playing import play_all
from tests.rules.games.armadora.staging import A1_TO_B2, G4_TO_H5, passed_out, table

LAYOUT = GAMES["armadora"].data.board


def drawn(view, **choice):
    return RENDERERS["armadora"].draw(Scene(view, tuple("ABCD"[: view.players]), **choice))


def around(picture, place, reach=50):
    x, y = land.centre(place)
    return picture.crop((x - reach, y - reach, x + reach, y + reach))


def test_each_territory_has_its_own_look_and_keeps_it_when_another_is_split():
    before = land.lands(LAYOUT, G4_TO_H5.split())
    after = land.lands(LAYOUT, f"{G4_TO_H5} {A1_TO_B2}".split())
    assert len({after["a1"], after["d3"], after["h5"]}) == 3
    assert {square for square in after if after[square] != before[square]} == {
        *("a1", "a2", "b1", "b2")
    }


def test_there_is_a_look_for_as_many_territories_as_fit():
    most = LAYOUT.columns * LAYOUT.rows // LAYOUT.least_territory
    assert len({look.soil for look in land.LANDS}) == most


def test_a_warriors_value_shows_only_in_its_owners_picture():
    weak, strong = table(armies=["c3=1"]), table(armies=["c3=5"])
    assert around(drawn(weak.view(0)), "c3") != around(drawn(strong.view(0)), "c3")
    assert drawn(weak.view(1)) == drawn(strong.view(1))


def test_the_last_turn_is_marked():
    played, still = play_all(table(), "warrior 1 c3"), table(armies=["c3=1"])
    assert around(drawn(played.view(None)), "c3", 70) != around(drawn(still.view(None)), "c3", 70)


@pytest.mark.parametrize(
    ("picked", "place", "size"), [(("palisade",), "c2-c3", 36), (("warrior", "1"), "c3", 44)]
)
def test_an_offered_place_bears_its_name(picked, place, size):
    picture = drawn(table().view(0), choosing=True, picked=picked, offered=(place,))
    named = picture.copy()
    paste(named, tag(place, Mark.OFFERED, size), land.centre(place))
    assert around(picture, place, 14) == around(named, place, 14)


@pytest.mark.parametrize("move", ["palisade c3-d3", "warrior 3 c3", "extra warrior 3 c3"])
def test_a_picked_place_is_marked_and_nothing_else_changes(move):
    view = table(factions="goblin orc").view(0)
    picked = drawn(view, choosing=True, picked=tuple(move.split()))
    left, top, right, bottom = ImageChops.difference(picked, drawn(view)).getbbox()
    x, y = land.centre(move.split()[-1])
    assert x - 120 < left < x < right < x + 120
    assert y - 120 < top < y < bottom < y + 120


def test_the_last_picture_tells_who_took_each_territory():
    match = table(walls=f"{A1_TO_B2} {G4_TO_H5}", armies=["a1=2 h5=1", "a2=1 h4=1"])
    passed_out(match)
    view = match.view(None)
    looks = results.lands(view, LAYOUT)
    assert looks["a1"] == looks["a2"] != looks["d3"]
    assert looks["h4"] != looks["h5"]
    assert results.beaten(view, LAYOUT) == {"a2"}
    assert [results.piles(view, LAYOUT, seat) for seat in (0, 1)] == [[4, 3], [3]]


def test_the_text_board():
    match = play_all(table(walls=A1_TO_B2, armies=["", "a1=4"]), "warrior 3 c4")
    assert describe(match.view(0), ["Ann", "Bo"]).splitlines() == [
        "  a  b  c  d  e  f  g  h",
        "1 B? . |.  $3 .  .  .  .",
        "",
        "2 .  $4|.  .  .  $4 .  $5",
        "  -- --",
        "3 .  .  .  .  .  .  .  .",
        "",
        "4 $5 .  A3 .  $6 .  .  .",
        "",
        "5 .  .  $6 .  .  .  $7 .",
        "",
        "$ gold, ? face down, | -- palisades",
        "A = Ann: 15 warriors left, last played c4",
        "B = Bo: 15 warriors left, to play",
        "31 palisades left.",
    ]


def test_a_game_that_ends_by_resignation_shows_no_gold():
    match = table(walls=A1_TO_B2, armies=["a1=5", "a2=1"])
    match.resign(0)
    view = match.view(None)
    assert match.outcome().scores[0] > match.outcome().scores[1]
    assert RENDERERS["armadora"].summary(view).endswith("No gold was counted: resignation.")
    assert describe(view, ["Ann", "Bo"]).splitlines()[-3:-1] == [
        "A = Ann: resigned",
        "B = Bo: winner",
    ]
    other_scores = replace(view, outcome=replace(view.outcome, scores=(0, 9)))
    assert drawn(view) == drawn(other_scores)


def test_partners_are_named():
    view = Match.start("armadora", 4, seed=b"teams").view(0)
    assert RENDERERS["armadora"].hand(view).endswith(f"Your partner is {who(2)}.")
    assert "Teams: Ann and Cy against Bo and Di." in describe(view, ["Ann", "Bo", "Cy", "Di"])


@pytest.mark.parametrize(("columns", "rows"), [(12, 5), (8, 9), (6, 5)])
def test_a_board_of_another_size_is_whole_and_centred(columns, rows):
    layout = replace(LAYOUT, columns=columns, rows=rows)
    view = table().view(0)
    view.board.gold.clear()
    whole = armadora.draw(Scene(view, ("A", "B")), layout)
    board = whole.crop((0, frame.TITLE_HEIGHT, whole.width, whole.height - camps.HEIGHT))
    left, _, right, _ = ImageChops.difference(board, frame.table(board.height)).getbbox()
    assert whole.height <= whole.width == 1280
    assert left > 10
    assert abs(left - (whole.width - right)) <= 2
