"""What every game promises of any one position."""

import random
import re
from collections.abc import Iterator
from io import BytesIO

import msgspec
from PIL import Image

from renderers import RENDERERS, describe, render
from rules import Chance, IllegalMove, Match, queues, saving
from rules.picker import MOST_OFFERS, Picker
from rules.referee import pending
from rules.sampling import sample_position
from rules.typed import notation
from rules.view import AnyView
from turnkeeper.testing.playing import play_out, random_move

MOST_LISTED = 700
MOVE = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*( [a-z0-9]+(-[a-z0-9]+)*)*")
JUNK = ["", "zzz", "0", "-1", "a0", "z99", "9" * 5000, "@everyone", "棋士", "٣", "a1-a1"]


def check_position(match: Match, rng: random.Random, picture: bool) -> None:
    before = match.dump()
    seat = rng.choice(match.waiting())
    check_listed_moves(match, seat, rng)
    check_refusals(match, seat, rng)
    check_picker(match.view(seat), rng)
    check_sample(match, seat, rng, picture)
    check_sample(match, rng.choice([None, *range(match.players)]), rng, picture=False)
    check_queue(match, rng)
    assert match.dump() == before, "looking at the match changed it"


def check_ending(match: Match) -> None:
    outcome = match.outcome()
    assert outcome, "it never ended"
    assert match.waiting() == ()
    assert len(outcome.scores) == match.players
    assert set(outcome.winners) <= set(range(match.players))
    assert all(match.moves(seat) == [] for seat in range(match.players))
    assert Match.load(match.dump()).outcome() == outcome
    assert describe(match.view(None))


def check_listed_moves(match: Match, seat: int, rng: random.Random) -> None:
    moves, view, dump = match.moves(seat), match.view(seat), match.dump()
    assert len(set(moves)) == len(moves) <= MOST_LISTED, "moves repeat, or are too many"
    assert all(MOVE.fullmatch(move) and len(move) <= 100 for move in moves), (
        f"not all are a few lower-case words: {moves}"
    )
    assert view.prompt, "a decision has no prompt"
    assert match.harmless(seat) in (None, *moves)
    for move in rng.sample(moves, min(4, len(moves))):
        assert notation.read(view, f" {move.upper()}. ") == (move, None)
        trial = Match.load(dump)
        trial.play(seat, move)
        if trial.can_undo(seat):
            trial.undo(seat)
            assert saving.write_position(trial.position) == saving.write_position(match.position)


def wrong_moves(match: Match, seat: int, rng: random.Random) -> Iterator[str]:
    legal = match.moves(seat)
    words = [word for move in legal for word in move.split()] or ["pass"]
    for _ in range(5):
        spoilt = rng.choice(legal or ["pass"]).split()
        spoilt[rng.randrange(len(spoilt))] = rng.choice(rng.choice([words, JUNK]))
        move = " ".join(spoilt[: rng.randrange(len(spoilt)) + 1] + rng.choice([[], JUNK[1:2]]))
        if move not in legal:
            yield move


def refusal(match: Match, seat: int, move: str) -> tuple[str, tuple[str, ...]]:
    try:
        match.play(seat, move)
    except IllegalMove as refused:
        reason, near = str(refused), refused.near
    else:
        raise AssertionError(f"seat {seat} could play {move[:100]!r}, which is not listed")
    assert reason
    assert not near or set(near) <= set(match.moves(seat))
    return reason, near


def check_refusals(match: Match, seat: int, rng: random.Random) -> None:
    for move in wrong_moves(match, seat, rng):
        refusal(match, seat, move)
    legal = match.moves(seat)[0]
    for other in set(range(-1, match.players + 1)) - set(match.waiting()):
        refusal(match, other, legal)


def check_picker(view: AnyView, rng: random.Random) -> None:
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
    assert page.move is not None
    assert page.move in view.moves
    picker.preview(page.move)


def dealt_again(match: Match, seat: int | None, rng: random.Random) -> Match:
    """The same match, with all that the seat cannot see dealt afresh."""
    saved, _ = saving.read(match.dump())
    saved.undo = None
    return Match(saved, sample_position(match.view(seat), Chance(rng.randbytes(8))))


def check_sample(match: Match, seat: int | None, rng: random.Random, picture: bool) -> None:
    """`sample` fits the view that it was given. Leaks are for `check_secrecy` to find."""
    view, twin = match.view(seat), dealt_again(match, seat, rng)
    assert msgspec.json.encode(twin.view(seat)) == msgspec.json.encode(view), (
        "`sample` gives another view"
    )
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
        assert height <= width <= 1400, f"the picture is {width} by {height}"
    if seat is not None and seat in match.waiting():
        check_answers(match, twin, seat, rng)


def check_answers(match: Match, twin: Match, seat: int, rng: random.Random) -> None:
    step, here, there = pending(match.position), match.position, twin.position
    for move in wrong_moves(match, seat, rng):
        assert refusal(twin, seat, move) == refusal(match, seat, move)
    if key := step.standing_order(here, seat):
        for choice in match.game.orders[key].choices:
            assert step.answer(here, seat, choice) == step.answer(there, seat, choice)
            assert step.answer(here, seat, choice) in match.moves(seat)

    # A move that can be taken back must have taught its player nothing.
    move, real = random_move(match, seat, rng), Match.load(match.dump())
    played, twins = real.play(seat, move), twin.play(seat, move)
    if real.can_undo(seat):
        assert twin.view(seat) == real.view(seat)
        assert [event.seen_by(seat) for event in twins.events if event.seen_by(seat)] == [
            event.seen_by(seat) for event in played.events if event.seen_by(seat)
        ]


def check_queue(match: Match, rng: random.Random) -> None:
    seat, trial = rng.randrange(match.players), Match.load(match.dump())
    for _ in range(3):
        if ahead := queues.plan(trial.view(seat)):
            check_picker(ahead, rng)
            trial.enqueue(seat, rng.choice(ahead.moves))
    if trial.view(seat).queue:
        assert trial.view(None) == match.view(None)
        play_out(trial, rng, 10)
