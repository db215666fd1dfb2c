import pytest

from rules import Match
from rules.picker import MOST_OFFERS, Pick, Picker
from rules.picker.layout import MOST_MENUS
from tests.playing import play_all
from tests.rules.engine.skirmish import Turn, after

pytestmark = pytest.mark.usefixtures("skirmish")


@pytest.fixture
def offering(monkeypatch):
    def picker(moves):
        monkeypatch.setattr(Turn, "moves", lambda step, at, seat: moves)
        monkeypatch.setattr(Turn, "play", lambda step, play, *_: play.then(step))
        return Picker(after().view(0))

    return picker


def pages(picker, pick=None):
    page = picker.page(pick)
    yield page
    for offer in page.offers:
        assert picker.find(offer.pick.key) == offer.pick
        yield from pages(picker, offer.pick)


def preview(match, move, seat=0):
    return Picker(match.view(seat)).preview(move)


def test_every_move_is_reached_once_and_back_always_leads_to_a_choice():
    view = Match.start("armadora", 2, {"rules": "advanced"}, seed=b"s").view(0)
    picker = Picker(view)
    first, *rest = pages(picker)
    assert sorted(page.move for page in rest if page.move) == sorted(view.moves)
    assert first.back is None
    for page in rest:
        assert all(len(section.offers) <= MOST_OFFERS for section in page.sections)
        assert len(picker.page(page.back).offers) > 1
        assert picker.page(page.back).pick != page.pick


@pytest.mark.parametrize("count", [25, 26, 100, 101, 625])
def test_many_words_are_cut_into_menus_that_fit(offering, count):
    moves = [f"go n{number}" for number in range(count)]
    reached = list(pages(offering(moves)))
    assert [page.move for page in reached if page.move] == moves
    assert max(len(each.offers) for page in reached for each in page.sections) <= MOST_OFFERS
    assert max(len(page.sections) for page in reached) <= MOST_MENUS


def test_a_word_without_alternative_is_filled_in(offering):
    picker = offering(["move a1 b1 fast", "move a2 b2 fast"])
    page = picker.page()
    assert (page.trail, page.next_words, page.back) == (("Move",), ("a1", "a2"), None)
    last = picker.page(page.offers[0].pick)
    assert (last.move, last.offers) == ("move a1 b1 fast", ())
    assert picker.page(last.back) == page


def test_a_move_that_begins_another_can_be_played_or_continued(offering):
    page = offering(["build", "build twice"]).page()
    assert (page.move, page.next_words) == ("build", ("twice",))


@pytest.mark.parametrize("key", [Pick(("fly",)).key, "", "not a key"])
def test_a_pick_that_is_no_longer_legal_is_not_found(key):
    assert Picker(after().view(0)).find(key) is None


def test_a_seat_that_is_not_awaited_has_nothing_to_pick():
    assert not Picker(after().view(1)).moves
    assert not Picker(after().view(0), aside=True).moves


def test_a_small_move_needs_no_confirming():
    assert not preview(after(), "step").needs_confirming


@pytest.mark.parametrize("move", ["end", "roll", "draw", "peek", "attack", "push", "bid"])
def test_a_move_that_ends_the_turn_rolls_reveals_or_has_a_field_needs_confirming(move):
    assert preview(after(), move).needs_confirming


def test_the_move_that_closes_a_draft_needs_confirming():
    match = after("stakes")
    match.play(1, "ready")
    assert preview(match, "ready").needs_confirming


def test_a_move_that_is_posted_needs_confirming_although_the_seat_goes_again(monkeypatch):
    monkeypatch.setattr(Turn, "play", lambda step, play, *_: (play.then(step), play.announce()))
    assert preview(after(), "step").needs_confirming


@pytest.mark.parametrize("move", ["roll", "peek", "attack"])
def test_a_preview_tells_no_roll_secret_or_answer(move):
    assert preview(after(), move).lines == (f"⟦0⟧: {move}",)


def test_asides_are_offered_out_of_turn_but_not_to_spectators_or_after_the_end():
    match = play_all(Match.start("freeform", 2, seed=b"s"), "finish")
    picker = Picker(match.view(1), aside=True)
    assert [page.move for page in pages(picker) if page.move] == match.asides(1)
    assert picker.preview("score 2").field.kind == "number"
    assert not Picker(match.view(None), aside=True).moves
    match.play_aside(1, "finish")
    assert not Picker(match.view(1), aside=True).moves
