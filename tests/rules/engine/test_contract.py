"""What every game promises, held over every mode and player count. `--long` samples far more."""

import random
import re
from io import BytesIO

import msgspec
import pytest
from PIL import Image

from renderers import RENDERERS, describe, render
from rules import GAMES, Chance, IllegalMove, Match, notation, queues, saving
from rules.game import ASK
from rules.picker import MOST_OFFERS, Picker
from rules.referee import pending
from rules.sampling import sample_position
from tests.playing import every_mode, random_move
from tests.rules.engine.secrecy import check_secrecy
from tests.rules.engine.stated_secrets import stated_secrets

# A random game that is still going after this many moves is checked no further, unless `--long`.
QUICK_MOVES, MOST_MOVES = 400, 30_000
MOST_LISTED = 700
MOVE = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*( [a-z0-9]+(-[a-z0-9]+)*)*")
JUNK = ["", "zzz", "0", "-1", "a0", "z99", "9" * 5000, "@everyone", "棋士", "٣", "a1-a1"]


def modes():
    for key in GAMES:
        found = list(every_mode(key))
        # Of very many, every fourth. With five decks last, that still has all else with some deck.
        for index, (players, options) in enumerate(found[:: 4 if len(found) > 400 else 1]):
            name = "-".join([key, str(players), *options.values()])
            yield pytest.param(key, players, options, index, id=name)


@pytest.mark.parametrize(("key", "players", "options", "index"), list(modes()))
def test_a_random_game_keeps_the_contract(key, players, options, index, long_run):
    # Games with many modes share one budget among them.
    checks = 60 if long_run else max(2, 48 // len(list(every_mode(key))))
    for game in range(3 if long_run else 1):
        rng = random.Random(f"{key} {index} {game}")
        seed = rng.randbytes(40)
        match = Match.start(key, players, options, seed=seed)
        if (index + game) % 2:
            ask_about_everything(match)
        opening = match.dump()
        moves, records = play_out(match, rng, MOST_MOVES if long_run else QUICK_MOVES)
        assert match.outcome() or not long_run or not match.game.refereed, "it never ended"

        again = Match.start(key, players, options, seed=seed)
        if (index + game) % 2:
            ask_about_everything(again)
        assert again.dump() == opening
        checked = sorted(rng.sample(range(len(moves)), min(checks, len(moves))))
        for number, (seat, move) in enumerate(moves):
            if number in checked:
                check_position(
                    again, rng, picture=long_run or (number == checked[-1] and index < 4)
                )
            if number % 7 == 0:
                again = Match.load(again.dump())
            assert again.play(seat, move) == records[number]
        assert again.dump() == match.dump()
        if match.outcome():
            check_ending(match)


@pytest.mark.parametrize("key", [key for key, game in GAMES.items() if game.refereed])
def test_a_random_game_ends(key):
    match = Match.start(key, GAMES[key].player_counts[0], seed=b"to the end")
    play_out(match, random.Random(key), MOST_MOVES)
    check_ending(match)
    assert render(match.view(None))


@pytest.mark.parametrize("key", GAMES)
def test_the_rest_play_on_whenever_a_seat_resigns(key, long_run):
    for attempt in range(40 if long_run else 4):
        rng = random.Random(attempt)
        players, options = rng.choice(list(every_mode(key)))
        match = Match.start(key, players, options, seed=rng.randbytes(40))
        while not match.outcome():
            play_out(match, rng, rng.randrange(25))
            if not match.outcome():
                leaver = rng.choice([*match.waiting(), rng.choice(match.position.seats)])
                match.resign(leaver)
                assert leaver not in match.waiting()
                assert match.outcome() or match.waiting()
                check_sample(match, rng.randrange(players), rng, picture=False)
        assert not set(match.outcome().winners) & set(match.position.out)
        check_ending(match)


@pytest.mark.parametrize("key", GAMES)
def test_a_changed_secret_shows_to_nobody_else(key, long_run):
    check_secrecy(key, stated_secrets(key), long=long_run)


@pytest.mark.parametrize("key", GAMES)
def test_help_fits_a_phone(key):
    game = GAMES[key]
    assert 0 < len(game.help_pages()) <= 25
    assert all(0 < len(page) <= 1500 for page in game.help_pages().values())
    assert all(0 < len(entry) <= 1500 for entry in game.glossary().values())
    assert len(game.options) <= 5
    assert len(game.orders) <= 10
    assert all(order.default in (*order.choices, ASK) for order in game.orders.values())


def ask_about_everything(match):
    for seat in range(match.players):
        for key in match.game.orders:
            match.set_order(seat, key, ASK)


def play_out(match, rng, most):
    moves, records = [], []
    while not match.outcome() and len(moves) < most:
        seat = rng.choice(match.waiting())
        moves.append((seat, random_move(match, seat, rng)))
        records.append(match.play(*moves[-1]))
    return moves, records


def check_ending(match):
    outcome = match.outcome()
    assert match.waiting() == ()
    assert len(outcome.scores) == match.players
    assert set(outcome.winners) <= set(range(match.players))
    assert all(match.moves(seat) == [] for seat in range(match.players))
    assert Match.load(match.dump()).outcome() == outcome
    assert describe(match.view(None))


def check_position(match, rng, picture):
    before = match.dump()
    seat = rng.choice(match.waiting())
    check_listed_moves(match, seat, rng)
    check_refusals(match, seat, rng)
    check_picker(match.view(seat), rng)
    check_sample(match, seat, rng, picture)
    check_sample(match, rng.choice([None, *range(match.players)]), rng, picture=False)
    check_queue(match, rng)
    assert match.dump() == before


def check_listed_moves(match, seat, rng):
    moves, view, dump = match.moves(seat), match.view(seat), match.dump()
    assert len(set(moves)) == len(moves) <= MOST_LISTED
    assert all(MOVE.fullmatch(move) and len(move) <= 100 for move in moves)
    assert view.prompt
    assert match.harmless(seat) in (None, *moves)
    for move in rng.sample(moves, min(4, len(moves))):
        assert notation.read(view, f" {move.upper()}. ") == (move, None)
        trial = Match.load(dump)
        trial.play(seat, move)
        if trial.can_undo(seat):
            trial.undo(seat)
            assert saving.write_position(trial.position) == saving.write_position(match.position)


def wrong_moves(match, seat, rng):
    legal = match.moves(seat)
    words = [word for move in legal for word in move.split()] or ["pass"]
    for _ in range(5):
        spoilt = rng.choice(legal or ["pass"]).split()
        spoilt[rng.randrange(len(spoilt))] = rng.choice(rng.choice([words, JUNK]))
        move = " ".join(spoilt[: rng.randrange(len(spoilt)) + 1] + rng.choice([[], JUNK[1:2]]))
        if move not in legal:
            yield move


def refusal(match, seat, move):
    with pytest.raises(IllegalMove) as refused:
        match.play(seat, move)
    assert str(refused.value)
    assert not refused.value.near or set(refused.value.near) <= set(match.moves(seat))
    return str(refused.value), refused.value.near


def check_refusals(match, seat, rng):
    for move in wrong_moves(match, seat, rng):
        refusal(match, seat, move)
    legal = match.moves(seat)[0]
    for other in set(range(-1, match.players + 1)) - set(match.waiting()):
        refusal(match, other, legal)


def check_picker(view, rng):
    picker = Picker(view)
    page = picker.page()
    while page.offers and (page.move is None or rng.random() < 0.7):
        for section in page.sections:
            labels = [offer.label for offer in section.offers]
            assert len(set(labels)) == len(labels) <= MOST_OFFERS, labels
            assert all(0 < len(label) <= 80 for label in labels), labels
        pick = rng.choice(page.offers).pick
        assert picker.find(pick.key) == pick
        page = picker.page(pick)
    assert page.move in view.moves
    picker.preview(page.move)


def dealt_again(match, seat, rng):
    """The same match, with all that the seat cannot see dealt afresh."""
    saved, _ = saving.read(match.dump())
    saved.undo = None
    return Match(saved, sample_position(match.view(seat), Chance(rng.randbytes(8))))


def check_sample(match, seat, rng, picture):
    """`sample` fits the view that it was given. Leaks are for `check_secrecy` to find."""
    view, twin = match.view(seat), dealt_again(match, seat, rng)
    assert msgspec.json.encode(twin.view(seat)) == msgspec.json.encode(view)
    renderer = RENDERERS[view.game]
    assert 0 < len(renderer.describe(view)) <= 3000
    assert renderer.summary(view)
    assert len(renderer.hand(view)) <= 1200
    if not match.outcome():
        assert match.game.running_score(twin.position) == match.game.running_score(match.position)
    if picture:
        png = render(view)
        assert render(twin.view(seat)) == png
        width, height = Image.open(BytesIO(png)).size
        assert height <= width <= 1400
    if seat in match.waiting():
        check_answers(match, twin, seat, rng)


def check_answers(match, twin, seat, rng):
    step, here, there = pending(match.position), match.position, twin.position
    for move in wrong_moves(match, seat, rng):
        assert refusal(twin, seat, move) == refusal(match, seat, move)
    if key := step.standing_order(here, seat):
        for choice in match.game.orders[key].choices:
            assert step.answer(here, seat, choice) == step.answer(there, seat, choice)
            assert step.answer(here, seat, choice) in match.moves(seat)

    # A move that can be taken back must have taught its player nothing.
    move, real = random_move(match, seat, rng), Match.load(match.dump())
    real.play(seat, move)
    twin.play(seat, move)
    if real.can_undo(seat):
        assert twin.view(seat) == real.view(seat)
        assert [event.seen_by(seat) for event in twin.last.events if event.seen_by(seat)] == [
            event.seen_by(seat) for event in real.last.events if event.seen_by(seat)
        ]


def check_queue(match, rng):
    seat, trial = rng.randrange(match.players), Match.load(match.dump())
    for _ in range(3):
        if ahead := queues.plan(trial.view(seat)):
            check_picker(ahead, rng)
            trial.enqueue(seat, rng.choice(ahead.moves))
    if trial.view(seat).queue:
        assert trial.view(None) == match.view(None)
        play_out(trial, rng, 10)
