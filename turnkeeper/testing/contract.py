"""What every game promises, held over every mode and player count. `long` samples far more."""

import random
from collections.abc import Sequence

from renderers import render
from rules import GAMES, Match
from rules.game import ASK
from rules.plugins import Skipped
from turnkeeper.testing.playing import Mode, every_mode, play_out
from turnkeeper.testing.positions import check_ending, check_position, check_sample
from turnkeeper.testing.secrecy import Secret, check_secrecy

# A random game that is still going after this many moves is checked no further, unless `long`.
QUICK_MOVES, MOST_MOVES = 400, 30_000


def check_contract(key: str, secrets: Sequence[Secret] = (), *, long: bool = False) -> None:
    """Hold an installed game to all of it, or raise `AssertionError`.

    `secrets` state what the game hides, each made with `@secret`.
    """
    if key not in GAMES:
        skipped = (str(each) for each in GAMES.plugins() if isinstance(each, Skipped))
        raise AssertionError(" ".join([f"No installed package offers the game {key!r}.", *skipped]))
    check_help(key)
    for index, (players, options) in enumerate(modes_to_check(key)):
        try:
            check_random_game(key, players, options, index, long=long)
        except Exception as error:
            error.add_note(f"In a game of {key} for {players}, with the options {options}.")
            raise
    if GAMES[key].refereed:
        check_that_it_ends(key)
    check_resigning(key, long=long)
    check_secrecy(key, secrets, long=long)


def modes_to_check(key: str) -> list[Mode]:
    """Of very many, every fourth, which meets each value of a last option that has five."""
    found = list(every_mode(key))
    return found[:: 4 if len(found) > 400 else 1]


def check_random_game(
    key: str, players: int, options: dict[str, str], index: int, *, long: bool
) -> None:
    """The same seed and moves give the same game, however often it is saved on the way."""
    # Games with many modes share one budget among them.
    checks = 60 if long else max(2, 48 // len(list(every_mode(key))))
    for game in range(3 if long else 1):
        rng = random.Random(f"{key} {index} {game}")
        seed = rng.randbytes(40)
        match = Match.start(key, players, options, seed=seed)
        if (index + game) % 2:
            ask_about_everything(match)
        opening = match.dump()
        moves, records = play_out(match, rng, MOST_MOVES if long else QUICK_MOVES)
        assert match.outcome() or not long or not match.game.refereed, "it never ended"

        again = Match.start(key, players, options, seed=seed)
        if (index + game) % 2:
            ask_about_everything(again)
        assert again.dump() == opening
        checked = sorted(rng.sample(range(len(moves)), min(checks, len(moves))))
        for number, (seat, move) in enumerate(moves):
            if number in checked:
                check_position(again, rng, picture=long or (number == checked[-1] and index < 4))
            if number % 7 == 0:
                again = Match.load(again.dump())
            assert again.play(seat, move) == records[number]
        assert again.dump() == match.dump()
        if match.outcome():
            check_ending(match)


def check_that_it_ends(key: str) -> None:
    match = Match.start(key, GAMES[key].player_counts[0], seed=b"to the end")
    play_out(match, random.Random(key), MOST_MOVES)
    check_ending(match)
    assert render(match.view(None))


def check_resigning(key: str, *, long: bool) -> None:
    for attempt in range(40 if long else 4):
        rng = random.Random(attempt)
        players, options = rng.choice(list(every_mode(key)))
        match = Match.start(key, players, options, seed=rng.randbytes(40))
        while not (outcome := match.outcome()):
            play_out(match, rng, rng.randrange(25))
            if not match.outcome():
                leaver = rng.choice([*match.waiting(), rng.choice(match.position.seats)])
                match.resign(leaver)
                assert leaver not in match.waiting()
                assert match.outcome() or match.waiting()
                check_sample(match, rng.randrange(players), rng, picture=False)
        assert not set(outcome.winners) & set(match.position.out)
        check_ending(match)


def check_help(key: str) -> None:
    game = GAMES[key]
    assert 0 < len(game.help_pages()) <= 25
    assert all(0 < len(page) <= 1500 for page in game.help_pages().values())
    assert all(0 < len(entry) <= 1500 for entry in game.glossary().values())
    assert len(game.options) <= 5
    assert len(game.orders) <= 10
    assert all(order.default in (*order.choices, ASK) for order in game.orders.values())


def ask_about_everything(match: Match) -> None:
    for seat in range(match.players):
        for key in match.game.orders:
            match.set_order(seat, key, ASK)
