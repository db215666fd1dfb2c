"""The ready skirmish, and the campaign's whole set-up."""

from collections import Counter

import pytest
from msgspec.structs import replace

from rules import GAMES
from rules.games.battlelore.board import field
from rules.picker import Picker
from tests.playing import said
from tests.rules.games.battlelore.staging import (
    BOX,
    DAQAN,
    UTHUK,
    camp,
    do,
    ends,
    heard,
    moves,
    refused,
    started,
    state,
)


def kinds(match, seat):
    return Counter(unit.kind for unit in state(match).army(seat))


def chosen(daqan="outriders", uthuk="thornwood", packs="1"):
    match = started("campaign", packs)
    for seat, key in enumerate((daqan, uthuk)):
        camp(match, seat).offers[0] = key
        camp(match, seat).offers[1:] = ["watchtower-ridge"]
    return do(match, f"scenario {daqan}", f"scenario {uthuk}")


def mustering(*draft, packs="1"):
    return do(chosen(packs=packs), *(draft or ("pass", "pass")))


@pytest.mark.parametrize(("packs", "razorwings"), [("1", [0, 1]), ("2", [1, 1])])
def test_a_skirmish_begins_with_the_first_turn(packs, razorwings):
    match = started(packs=packs)
    assert moves(match, "card")
    assert [kinds(match, seat)["razorwing"] for seat in (DAQAN, UTHUK)] == razorwings
    assert list(state(match).terrain.values()).count("cave") == sum(razorwings)
    for seat, has_them in enumerate(razorwings):
        cards = camp(match, seat).lore_deck + camp(match, seat).lore_hand
        assert (len(cards), "night-hunter" in cards) == (20, has_them)
        assert (len(camp(match, seat).hand), len(camp(match, seat).lore_hand)) == (4, 2)


def test_the_first_post_is_short_enough_for_a_phone():
    assert len(said(started(), None)) < 260


def test_scenario_cards_are_chosen_from_three_at_once_and_in_secret():
    match = started("campaign")
    assert match.waiting() == (DAQAN, UTHUK)
    assert len(match.moves(DAQAN)) == len(match.moves(UTHUK)) == 3
    key = match.moves(DAQAN)[0].split()[1]
    do(match, f"scenario {key}")
    assert key not in repr(match.view(UTHUK))
    assert not heard(match, BOX.scenarios[key].name, UTHUK)


@pytest.mark.parametrize(
    ("daqan", "uthuk", "first"),
    [
        ("outriders", "thornwood", DAQAN),
        ("outriders", "bone-hills", UTHUK),
        ("the-long-ford", "burning-march", UTHUK),
    ],
)
def test_the_earlier_letter_and_then_the_lower_digit_plays_first(daqan, uthuk, first):
    match = chosen(daqan, uthuk)
    assert state(match).first == first
    assert state(match).terrain == BOX.scenarios[daqan].laid_out() | BOX.scenarios[uthuk].laid_out()
    assert [camp(match, seat).lore for seat in (DAQAN, UTHUK)] == [
        BOX.scenarios[key].lore for key in (daqan, uthuk)
    ]


def test_a_tie_for_initiative_is_drawn_by_lot(monkeypatch):
    monkeypatch.setitem(
        BOX.scenarios, "thornwood", replace(BOX.scenarios["thornwood"], initiative="B3")
    )
    assert chosen().last.draws[0][0] == 2


def test_each_player_fords_water_on_their_own_side_first_player_first():
    match = chosen("the-long-ford", "red-marsh")
    assert match.waiting() == (UTHUK,)
    assert "a6" not in ends(match, "ford")
    assert do(match, "ford c4").waiting() == (DAQAN,)
    assert "d4" not in ends(match, "ford")
    do(match, "ford a6")
    assert state(match).terrain["c4"] == state(match).terrain["a6"] == "ford"


DRAFT = "draft razorwing"


@pytest.mark.parametrize(
    ("packs", "picks", "taken"),
    [
        ("1", [(DAQAN, DRAFT)], [1, 0]),
        ("1", [(DAQAN, "pass"), (UTHUK, "pass")], [0, 0]),
        ("2", [(DAQAN, DRAFT), (UTHUK, DRAFT)], [1, 1]),
        ("2", [(DAQAN, "pass"), (UTHUK, DRAFT), (UTHUK, DRAFT)], [0, 2]),
        ("2", [(DAQAN, DRAFT), (UTHUK, "pass"), (DAQAN, DRAFT)], [2, 0]),
        (
            "2",
            [(DAQAN, "pass"), (UTHUK, DRAFT), (UTHUK, "pass"), (DAQAN, "pass"), (UTHUK, "pass")],
            [0, 1],
        ),
    ],
)
def test_the_neutral_draft(packs, picks, taken):
    match = chosen(packs=packs)
    for seat, move in picks:
        match.play(seat, move)
    assert "deploy" in moves(match)
    assert [camp(match, seat).razorwings for seat in (DAQAN, UTHUK)] == taken


def emptied(match):
    while removals := moves(match, "remove"):
        do(match, removals[0])
    return match


def test_an_army_is_limited_by_points_figures_and_faction():
    match = emptied(mustering())
    assert "deploy" not in moves(match)
    do(match, *["add citadel-guard"] * 5, *["add riverwatch-rider"] * 3, "add roc-warrior")
    refused(match, "add citadel-guard", "only 5")
    refused(match, "add rune-golem", "costs 6, and you have 4 left")
    refused(match, "add obscene", "not of your faction")
    refused(match, "add razorwing", "not of your faction")
    do(match, "add tent", "add rune-golem")
    refused(match, "remove tent", "only 50 points")


def test_a_drafted_unit_is_paid_for_out_of_the_muster_points():
    assert "45 points unspent, worth 3 lore" in emptied(mustering(DRAFT)).view(DAQAN).prompt


def test_every_ready_army_is_whole_and_spends_its_points():
    for seat, faction in enumerate(("daqan", "uthuk")):
        armies = {key: army for key, army in BOX.armies.items() if army.faction == faction}
        assert len(armies) == 3
        for key, army in armies.items():
            match = mustering()
            match.play(seat, f"army {key}")
            assert camp(match, seat).draft.units == list(army.units)
            assert not [
                move for move in match.moves(seat) if move.startswith("add") and "tent" not in move
            ]


def test_lore_cards_are_swapped_only_for_a_drafted_units_and_in_secret():
    match = mustering(DRAFT)
    assert not [move for move in match.moves(UTHUK) if move.startswith("swap")]
    before = match.view(UTHUK)
    do(match, "swap night-hunter portal")
    assert len(camp(match, DAQAN).lore_deck) == 20
    assert Counter(camp(match, DAQAN).lore_deck)["portal"] == 1
    assert not moves(match, "swap night-hunter")
    assert (match.view(UTHUK), heard(match, "Night", UTHUK)) == (before, False)
    assert "night-hunter" not in camp(do(match, "swap portal night-hunter"), DAQAN).lore_deck


def test_at_most_five_cards_are_swapped():
    match = mustering(DRAFT, "pass", DRAFT, packs="2")
    do(match, *["swap night-hunter portal", "swap hidden-threat herald"] * 2)
    refused(do(match, "swap falling-skies eagle-eye"), "swap falling-skies eagle-eye", "up to 5")


def test_no_card_is_in_a_deck_three_times(monkeypatch):
    monkeypatch.setitem(BOX.lore, "night-hunter", replace(BOX.lore["night-hunter"], copies=3))
    match = do(mustering(DRAFT), *["swap night-hunter portal"] * 2)
    refused(match, "swap night-hunter herald", "at most 2")


def test_deployment_is_secret_and_can_be_changed_until_both_are_ready():
    match = do(emptied(mustering()), "add tent", "add rune-golem", "add yeoman-archer")
    before = match.view(UTHUK)
    do(match, "deploy", "place f7 e8", "place f7 k7")
    assert match.view(UTHUK) == before
    refused(match, "place k7 k6", "shaded hexes")
    assert "place f9 g8" in moves(match)
    assert not state(do(match, "ready")).units
    do(match, "deploy", "ready")
    assert {unit.place: unit.kind for unit in state(match).army(DAQAN)} == {
        "e8": "rune-golem",
        "k7": "yeoman-archer",
    }
    assert (state(match).terrain["f9"], camp(match, DAQAN).lore) == ("tent", 3)


def test_a_tent_goes_only_on_open_ground():
    match = do(chosen("watchtower-ridge"), "pass", "pass", "add tent")
    state(match).terrain["g8"] = "forest"
    assert "g8" not in ends(do(match, "deploy"), "place f9")


def test_a_massive_unit_is_not_deployed_in_a_building():
    match = do(emptied(mustering()), "add roc-warrior")
    state(match).terrain["f7"] = "building"
    assert camp(do(match, "deploy"), DAQAN).draft.places == {"c7": "roc-warrior"}
    assert "f7" not in ends(match, "place")


def test_each_razorwing_may_turn_a_hill_on_its_own_side_into_a_cave_after_the_reveal():
    match = do(mustering(DRAFT, DRAFT, packs="2"), "deploy", "ready", "deploy", "ready")
    assert kinds(match, DAQAN)["razorwing"] == kinds(match, UTHUK)["razorwing"] == 1
    assert (match.waiting(), ends(match, "cave")) == ((DAQAN,), {"a7", "e5", "g5", "g6"})
    do(match, "cave g5")
    assert (match.waiting(), ends(match, "cave")) == ((UTHUK,), {"e5", "h2"})
    assert list(state(do(match, "decline")).terrain.values()).count("cave") == 1


def test_the_initiative_and_not_the_seat_leads_the_draft_and_the_caves():
    match = do(chosen(uthuk="bone-hills", packs="2"), "ford a3")
    assert match.waiting() == (UTHUK,)
    do(match, DRAFT, DRAFT, "deploy", "ready", "deploy", "ready")
    assert match.waiting() == (UTHUK,)


def test_two_razorwing_units_bring_two_caves():
    match = do(mustering(DRAFT, "pass", DRAFT, packs="2"), "deploy", "ready", "deploy", "ready")
    do(match, "cave e5", "cave g6")
    assert list(state(match).terrain.values()).count("cave") == 2
    assert not moves(match, "cave")


def test_no_cave_is_put_under_an_enemy():
    match = do(mustering(DRAFT), "deploy", "ready", "deploy", "ready")
    field.enlist(match.position, UTHUK, "obscene", "g5")
    assert ends(match, "cave") == {"a7", "e5", "g6"}


def test_uthuk_takes_the_first_turn_when_it_has_the_initiative():
    match = do(chosen(uthuk="burning-march"), "pass", "pass", "deploy", "ready", "deploy", "ready")
    for _ in range(6):
        do(match, moves(match, "return")[0])
    assert match.waiting() == (UTHUK,)


def test_opening_hands_are_four_of_six_and_two_of_three_and_the_second_player_gets_lore():
    match = do(mustering(), "deploy", "ready", "deploy", "ready")
    assert match.waiting() == (DAQAN, UTHUK)
    assert (len(camp(match, DAQAN).hand), len(camp(match, DAQAN).lore_hand)) == (6, 3)
    tokens = [camp(match, seat).lore for seat in (DAQAN, UTHUK)]
    for _ in range(6):
        do(match, moves(match, "return")[0])
    assert (len(camp(match, UTHUK).hand), len(camp(match, UTHUK).lore_hand)) == (4, 2)
    assert (len(state(match).deck), len(camp(match, UTHUK).lore_deck)) == (32, 18)
    assert [camp(match, seat).lore for seat in (DAQAN, UTHUK)] == [tokens[0], tokens[1] + 2]
    assert match.waiting() == (DAQAN,)


def test_a_card_given_back_is_named_to_its_owner_alone():
    match = do(mustering(), "deploy", "ready", "deploy", "ready")
    key = camp(match, DAQAN).hand[0]
    assert heard(do(match, f"return {key}"), f"You give back {BOX.commands[key].name}", DAQAN)
    assert not said(match, UTHUK)


def test_hands_and_decks_are_hidden_from_the_opponent():
    board = started().view(DAQAN).board
    theirs = board.camps[UTHUK]
    assert {*theirs.hand, *theirs.lore_hand, *theirs.lore_deck, *board.deck} == {"?"}


def test_the_glossary_has_every_unit_and_card_and_says_what_is_house_made():
    glossary = GAMES["battlelore"].glossary()
    for table in (BOX.units, BOX.commands, BOX.lore, BOX.scenarios):
        assert {entry.name for entry in table.values()} <= set(glossary)
    assert "House-made" in glossary["Portal"]
    assert "made" not in glossary["Hidden Threat"]
    assert glossary["Tent"].endswith("scores 2 VP and removes it. (House-made.)")


def test_a_scenario_card_is_offered_with_its_whole_text():
    match = started("campaign")
    camp(match, DAQAN).offers[0] = "watchtower-ridge"
    detail = Picker(match.view(DAQAN)).page().offers[0].detail
    assert len(detail) > 100
    assert detail.endswith(".")


@pytest.mark.parametrize("packs", ["1", "2"])
def test_the_lobby_names_those_who_get_razorwings_in_a_skirmish(packs):
    match = started(packs=packs)
    sides = {each.seat for each in state(match).units.values() if each.kind == "razorwing"}
    named = {"Uthuk": {UTHUK}, "Daqan": {DAQAN}, "Both ": {DAQAN, UTHUK}}
    assert named[match.game.lobby_note(match.options)[:5]] == sides


def test_only_the_fair_skirmish_starts_a_side_with_points():
    def points(scenario, **options):
        return [side.points for side in started(scenario, **options).position.state.camps]

    assert (
        points("skirmish", points="fair") == [0, BOX.skirmish.sides["uthuk"].fair_points] != [0, 0]
    )
    assert points("skirmish") == points("dash", points="fair") == [0, 0]
