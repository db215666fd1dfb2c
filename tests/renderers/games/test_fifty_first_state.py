"""The pictures and the text board."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from renderers import RENDERERS, describe, describe_cards, render
from renderers.games.fifty_first_state import faces, icons, tiles
from renderers.scene import OVERVIEW, WITHOUT_CARDS
from rules.games.fifty_first_state import cardtext
from rules.games.fifty_first_state.state import Deal, Deed
from tests.rules.games.fifty_first_state.staging import BOX, GAME, NEW_ERA, WINTER, player, table

RENDERER = RENDERERS[GAME.key]
LOCATIONS = [key for key, card in BOX.cards.items() if card.is_location]


def crowded():
    players = [
        player(
            " ".join(LOCATIONS[:11]),
            " ".join(LOCATIONS[18 * seat : 18 * seat + 18]),
            "worker scrap fuel weapon brick universal red-1 blue-3 grey-2 redevelopment",
            faction=faction,
            agreements=["pub"],
            deals=[Deal(0, "quarry", "quarry")],
        )
        for seat, faction in enumerate(BOX.factions)
    ]
    match = table(*players, options=NEW_ERA | WINTER, discard=" ".join(LOCATIONS[:40]))
    match.position.state.deeds = [Deed(0, "use", "market")] * 5
    return match


def test_every_card_shows_an_ability_and_has_a_face_of_its_own():
    assert all(faces.formula(card) for card in BOX.cards.values())
    assert len({faces.face(BOX, key, True).tobytes() for key in BOX.ruins}) == len(BOX.ruins)


@pytest.mark.parametrize(
    ("seat", "focus"),
    [(None, ""), (0, ""), (0, OVERVIEW), (0, WITHOUT_CARDS), (0, "0"), (0, "pile-12")],
)
def test_a_crowded_table_keeps_its_bottom_margin(seat, focus):
    picture = Image.open(BytesIO(render(crowded().view(seat), focus=focus)))
    margin = picture.crop((0, picture.height - 12, picture.width, picture.height))
    assert len(margin.getcolors()) == 1


def test_the_focuses_reach_every_state_and_the_whole_discard_pile():
    labels = list(RENDERER.focuses(crowded().view(0)).values())
    assert labels[:6] == [faction.name for faction in BOX.factions.values()]
    assert labels[-4:] == [f"Discards {n} to {min(n + 11, 40)}" for n in (1, 13, 25, 37)]


def test_a_large_state_gets_the_height_that_small_ones_leave():
    # Four even shares of 92 would leave the ten tiles too low for their names.
    assert tiles.shared_heights([8, 7, 7, 10], 1192, 368) == [72, 72, 72, 152]


@pytest.mark.parametrize(
    ("verb", "state", "outlined"),
    [
        ("use", {"sites": "market"}, True),
        ("cooperate", {"agreements": ["market"]}, True),
        ("conquer", {"spoils": ["market"]}, True),
        ("use", {"agreements": ["market"]}, False),
        ("attack", {"sites": "market"}, False),
        ("deal", {"agreements": ["market"]}, False),
    ],
)
def test_only_the_copy_that_was_lately_played_or_used_is_outlined(verb, state, outlined):
    match = table(player(**state))
    match.position.state.deeds = []
    plain = render(match.view(1), focus="0")
    match.position.state.deeds = [Deed(0, verb, "market")]
    assert (render(match.view(1), focus="0") != plain) == outlined


def test_the_choices_are_marked():
    view = table(player("quarry", "rubble", "brick")).view(0)
    plain = render(view, picked=["redevelop", "quarry"])
    assert render(view, picked=["redevelop"]) != plain
    assert render(view, picked=["redevelop", "quarry"], offered=["rubble"]) != plain


def test_the_text_board_names_every_state_however_crowded():
    text = describe(crowded().view(0))
    assert len(text) <= 3000
    assert all(f"[{faction}]" in text for faction in BOX.factions)
    assert "Discard pile (40), from the top" in text


def test_the_text_board_lists_the_discards_in_order_and_no_other_hand():
    text = describe(table(player("convoy"), discard="pub arena pub").view(1))
    assert "from the top: Pub, Arena, Pub" in text
    assert "Convoy" not in text


def test_each_colour_of_range_has_its_own_outline():
    outlines = [
        icons.icon(f"{colour}-2", 100).getchannel("A").point(lambda level: 255 * (level > 127))
        for colour in icons.TOKEN_COLOURS
    ]
    for one, other in combinations(outlines, 2):
        assert ImageChops.difference(one, other).histogram()[255] > 800


@pytest.mark.parametrize("key", LOCATIONS)
def test_a_menus_line_has_a_locations_categories_and_all_three_uses(key):
    card = BOX.cards[key]
    line = cardtext.brief(card)
    distance, categories, spoils, agreement, ability = line.replace("; ", " · ").split(" · ", 4)
    assert len(line) <= 100
    assert distance.endswith(str(card.distance))
    assert categories.lower().split("/") == list(card.categories)
    assert (spoils[:7], agreement[:3], bool(ability)) == ("Spoils ", "Agr", True)


def test_the_second_picture_holds_the_cards_of_the_hand_that_bear_on_the_choice():
    def cards_for(picked, offered=()):
        return [line.split(":")[0] for line in describe_cards(view, picked, offered).splitlines()]

    view = table(player("quarry pub", "rubble", "brick")).view(0)
    assert len(cards_for(())) == len(view.board.players[0].hand) > 1
    assert cards_for(["redevelop"], ["quarry"]) == cards_for(["redevelop", "quarry"]) == ["Quarry"]
    assert cards_for(["gather"]) == []


@pytest.mark.parametrize("picked", [(), ("redevelop", "quarry"), ("visit",)])
def test_the_overview_is_the_whole_table_whatever_is_picked(picked):
    def height(focus):
        return Image.open(BytesIO(render(view, picked=picked, focus=focus))).height

    view = table(player("quarry", "rubble", "brick"), player("", " ".join(LOCATIONS[:16]))).view(0)
    assert height(OVERVIEW) > 1000 > height(WITHOUT_CARDS)
