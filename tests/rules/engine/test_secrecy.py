"""The secrecy check is shown to fail: each test plants a leak, and the check must name it."""

import itertools

import pytest
from msgspec.structs import replace

from renderers import RENDERERS
from rules import GAMES
from rules.games.battlelore.setup.muster import Muster
from rules.games.freeform.turns import SealedOrders
from tests.rules.engine.stated_secrets import stated_secrets
from turnkeeper.testing.secrecy import Leak, UnstatedSecret, check_secrecy, secret


def caught(key, naming):
    with pytest.raises(Leak, match=naming):
        check_secrecy(key, stated_secrets(key))


def copy_into_view(monkeypatch, key, leak):
    """`leak(board, state, seat)` gives the fields of the board to replace."""
    see = GAMES[key].see

    def leaking(self, at, seat):
        board = see(at, seat)
        return replace(board, **leak(board, at.state, seat))

    monkeypatch.setattr(type(GAMES[key]), "see", leaking)


def whole(field):
    return lambda board, state, seat: {field: getattr(state, field)}


def of_each(holders, field):
    def leak(board, state, seat):
        pairs = zip(getattr(board, holders), getattr(state, holders), strict=True)
        return {holders: [replace(seen, **{field: getattr(true, field)}) for seen, true in pairs]}

    return leak


def to_spectators(leak):
    return lambda board, state, seat: leak(board, state, seat) if seat is None else {}


def a_partners_warriors(board, state, seat):
    partners = {at: w for at, w in state.warriors.items() if seat == (w.seat + 2) % 4}
    return {"warriors": board.warriors | partners}


@pytest.mark.parametrize(
    ("key", "leak", "naming"),
    [
        ("armadora", whole("warriors"), "warrior_values"),
        ("armadora", of_each("camps", "reserve"), "warrior_values"),
        ("armadora", a_partners_warriors, "warrior_values shows to seat"),
        ("armadora", to_spectators(whole("warriors")), "warrior_values shows to a spectator"),
        ("battlelore", whole("deck"), "command_cards"),
        ("battlelore", of_each("camps", "hand"), "command_cards"),
        ("battlelore", of_each("camps", "lore_hand"), "lore_cards"),
        ("battlelore", of_each("camps", "lore_deck"), "lore_"),
        ("battlelore", of_each("camps", "offers"), "scenario_cards"),
        ("battlelore", of_each("camps", "draft"), "mustered_army"),
        ("border-reivers", of_each("clans", "hand"), "cards_in_hand"),
        ("border-reivers", whole("glimpse"), "card_spied_on"),
        ("51st-state", of_each("players", "hand"), "cards_in_hand"),
        ("51st-state", of_each("players", "looking"), "cards_drawn_to_keep_one"),
        ("freeform", whole("orders"), "sealed_orders"),
    ],
)
def test_a_secret_in_a_view_is_caught(monkeypatch, key, leak, naming):
    copy_into_view(monkeypatch, key, leak)
    caught(key, naming)


def test_a_secret_in_a_prompt_is_caught(monkeypatch):
    monkeypatch.setattr(SealedOrders, "prompt", lambda self, at, seat: f"Beat {at.state.orders}.")
    caught("freeform", "in the prompt")


def test_moves_that_depend_on_a_secret_are_caught(monkeypatch):
    moves = Muster.moves

    def fewer_against_a_deployed_army(self, at, seat):
        draft = at.state.camps[1 - seat].draft
        return moves(self, at, seat)[: -1 if draft and draft.places else None]

    monkeypatch.setattr(Muster, "moves", fewer_against_a_deployed_army)
    caught("battlelore", "mustered_army.* in the moves")


def test_awaiting_a_seat_because_of_a_secret_is_caught(monkeypatch):
    awaits = SealedOrders.awaits

    def also_whoever_wrote_something(self, at):
        return sorted({*awaits(self, at), *(s for s, text in at.state.orders.items() if text)})

    monkeypatch.setattr(SealedOrders, "awaits", also_whoever_wrote_something)
    caught("freeform", "in the awaited seats")


def test_a_secret_in_the_log_is_caught(monkeypatch):
    play = Muster.play

    def telling(self, acting, seat, words):
        play(self, acting, seat, words)
        acting.say(f"It faces {acting.state.camps[1 - seat].draft}.")

    monkeypatch.setattr(Muster, "play", telling)
    caught("battlelore", "mustered_army.* in the log")


def test_a_secret_in_the_running_score_is_caught(monkeypatch):
    game = type(GAMES["armadora"])
    monkeypatch.setattr(game, "running_score", lambda self, at: self.scores(at))
    caught("armadora", "in the running score")


@pytest.mark.parametrize(("method", "part"), [("describe", "text board"), ("draw", "picture")])
def test_a_renderer_that_shows_more_than_its_view_is_caught(monkeypatch, method, part):
    renderer, calls = RENDERERS["freeform"], itertools.count()
    honest = getattr(renderer, method)

    def marked(self, given):
        shown = honest(given)
        return f"{shown}{next(calls)}" if method == "describe" else shown.rotate(next(calls))

    monkeypatch.setattr(type(renderer), method, marked)
    caught("freeform", f"in the {part}")


@pytest.mark.parametrize("key", [key for key in GAMES if stated_secrets(key)])
def test_a_game_that_hides_something_must_state_it(key):
    with pytest.raises(UnstatedSecret, match="states no such secret"):
        check_secrecy(key)


def test_stating_some_secrets_is_not_enough():
    stated = [each for each in stated_secrets("battlelore") if "camps.draft" not in each.fields]
    with pytest.raises(UnstatedSecret, match=r"hides camps\.draft"):
        check_secrecy("battlelore", stated)


def test_a_secret_that_changes_nothing_does_not_pass_for_a_check():
    idle = secret("orders")(lambda at, viewer, rng: None)
    with pytest.raises(AssertionError, match="never changed anything"):
        check_secrecy("freeform", [idle], modes=[(2, {})])
