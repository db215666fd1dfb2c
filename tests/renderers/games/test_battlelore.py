"""The picture, the text board and the panel's pages."""

import pytest
from PIL import ImageChops, ImageStat

from renderers import RENDERERS, describe, describe_cards, render
from renderers.games.battlelore import choosing, land
from renderers.games.battlelore.emblems import emblem
from renderers.games.battlelore.land import Table
from renderers.scene import Scene
from rules.picker import Picker
from rules.sampling import sample_position
from tests.rules.games.battlelore.staging import (
    BOX,
    DAQAN,
    UTHUK,
    battle,
    do,
    duel,
    finish_turn,
    started,
    state,
    unit,
)

RENDERER = RENDERERS["battlelore"]


def scene(match, seat, *picked):
    return Scene(match.view(seat), ("Daqan", "Uthuk"), bool(picked), picked)


def around(match, place, seat=None):
    x, y = Table(seat or DAQAN).centre(place)
    return RENDERER.draw(scene(match, seat)).crop((x - 50, y - 50, x + 50, y + 50))


def test_each_kind_of_unit_has_its_own_emblem():
    assert len({emblem(kind, 40, "#000000").tobytes() for kind in (*BOX.units, "new")}) == 12


def test_each_player_sees_their_own_left_on_the_left_and_their_edge_below():
    for seat, corner in ((DAQAN, "a9"), (UTHUK, "l1")):
        x, y = Table(seat).centre(corner)
        assert x < 100
        assert y > 800


@pytest.mark.parametrize(
    ("marker", "value"), [("health", 2), ("poisoned", True), ("stunned", True)]
)
def test_a_counter_shows_its_figures_and_markers(marker, value):
    match = battle("guards e5", "vipers a1")
    before = around(match, "e5")
    setattr(unit(match, "e5"), marker, value)
    assert ImageChops.difference(before, around(match, "e5")).getbbox()


@pytest.mark.parametrize(("first", "is_white"), [(UTHUK, True), (DAQAN, False)])
def test_the_first_players_neutral_units_are_marked_white_and_the_others_black(first, is_white):
    match = battle("guards a9", "razorwings e5")
    state(match).first = first
    assert around(match, "e5").convert("L").getpixel((87, 66)) // 32 == 7 * is_white


def test_night_is_darker_than_day():
    match = battle(
        "guards a9, guards b9, guards c9, guards d9", "lord a1", scenario="dash", cave="j4"
    )
    day = ImageStat.Stat(around(match, "f6").convert("L")).mean[0]
    assert ImageStat.Stat(around(finish_turn(match), "f6").convert("L")).mean[0] < 0.6 * day


@pytest.mark.parametrize("place", ["d2", "d4", "h6", "h8"])
def test_a_section_line_does_not_strike_through_a_hexs_name(place):
    y = round(Table(DAQAN).centre(place)[1]) - land.NAME_RISE - land.TOP
    assert not land.divider().crop((0, y - 11, 10, y + 11)).getbbox()


def test_the_second_picture_holds_the_cards_that_bear_on_the_choice():
    def cards_for(*picked):
        lines = describe_cards(match.view(DAQAN), picked, ()).splitlines()
        return [line.split(":")[0] for line in lines]

    match = battle("guards e5", "vipers e4", lore=(["herald"], ()))
    patrols = [f"Patrol {section}" for section in ("Left", "Centre", "Right")]
    assert cards_for() == ["BattleLore", *patrols, "Herald (2 lore)"]
    assert cards_for("card", "patrol-left") == ["Patrol Left"]
    do(match, "card patrol-centre", "hold e5")
    assert cards_for("attack", "e5", "e4") == ["Citadel Guard", "Viper Legion"]
    assert not describe_cards(match.view(None), None, ())


def test_the_last_turns_arrows_last_until_the_next_card_is_played():
    match = finish_turn(do(battle("riders a5", "lord l1"), "single patrol-left", "move a5 e5"))
    with_arrow = around(match, "c5")
    assert ImageChops.difference(with_arrow, around(do(match, "card patrol-left"), "c5")).getbbox()


def test_a_picked_card_marks_the_units_that_it_can_order():
    picking = scene(
        battle("guards a5, guards d6, guards f5", "lord l1"), DAQAN, "card", "patrol-left"
    )
    assert choosing.offered(picking, sample_position(picking.view)) == ["a5", "d6"]


def test_every_kind_of_pick_can_be_drawn():
    cards = {"lore": ((), ["night-hunter", "hidden-threat"]), "tokens": (0, 9)}
    sortie = duel("guards g5, guards d5", "razorwings e5", turn=UTHUK, cave="e5", **cards)
    for view in (sortie.view(UTHUK), started("campaign").view(UTHUK)):
        picker = Picker(view)
        pages, pictures = [picker.page()], set()
        for page in pages:
            pages += [picker.page(offer.pick) for offer in page.offers[:2]]
            shown = Scene(view, ("A", "B"), True, page.pick.words, page.next_words)
            pictures.add(RENDERER.draw(shown).tobytes())
        assert len(pictures) >= len(pages) - 1


def test_each_closer_look_is_its_own_picture():
    view = started().view(DAQAN)
    assert len({render(view, focus=focus) for focus in ("", *RENDERER.focuses(view))}) == 5


def test_the_large_print_shows_lore_cards_only_to_their_holder_and_fits_the_largest_hand():
    def sheet(seat, *cards):
        view = battle("guards a9", "lord a1", lore=(cards, ())).view(seat)
        return RENDERER.draw(Scene(view, ("A", "B"), focus="cards"))

    assert sheet(DAQAN, "herald") != sheet(DAQAN, "portal")
    assert sheet(UTHUK, "herald") == sheet(None, "portal")
    fullest = sheet(DAQAN, *list(BOX.lore)[:6])
    assert fullest.height <= fullest.width


def test_the_text_board_and_the_hand():
    match = battle("guards e5 2", "vipers a1", forest="e5", banners="e5", lore=(["herald"], ()))
    assert " E5 Guards 2/3 forest, banner" in describe(match.view(None))
    assert "Herald (2 lore): In your Move step." in describe(match.view(DAQAN))
    assert RENDERER.hand(match.view(DAQAN)).splitlines() == [
        "You have 0 of 16 VP, 0 lore.",
        "Commands: BattleLore, Patrol Left, Patrol Centre, Patrol Right",
        "Lore cards: Herald (2)",
    ]
    assert "Herald" not in RENDERER.hand(match.view(UTHUK)) + describe(match.view(UTHUK))
