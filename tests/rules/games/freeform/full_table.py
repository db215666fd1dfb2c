"""A freeform table with all that it can hold, and a turn that uses most of it."""

import random
from string import ascii_lowercase

from rules import Match

_WORDS = ["draw", "attack", "gold", "each", "player", "round", "discard", "gain", "lose", "until"]


def full_table(picture=""):
    rng = random.Random(1)
    match = Match.start("freeform", 12, {"master": "on"}, seed=bytes(32))
    for deck in range(8):
        cards = (f"Card {deck}-{n}: {' '.join(rng.choices(_WORDS, k=6))}" for n in range(75))
        match.play_aside(0, "add deck", "\n".join([f"Deck {deck}:", *cards]))
    match.play_aside(0, "deal deck-0", "5")
    match.play_aside(0, "add hex-map", "26x26", picture)
    for number in range(12):
        match.play_aside(0, "monster", "Goblin")
        match.play_aside(0, "add marker", f"Door {number} {_cell(rng)}")
        match.play_aside(0, "add marker", f"Chest {number} {_cell(rng)}")
    for figure in match.view(0).board.table.order:
        match.play_aside(0, f"move {figure.key}", _cell(rng))
    for name in ("hp", "mana", "gold", "arrows", "luck", "level"):
        match.play_aside(0, "add counter", f"all: {name} 50/99")
    return match


def take_a_turn(match, rng):
    (seat,), table = match.waiting(), match.position.state.table
    match.play_aside(seat, f"move {table.current}", _cell(rng))
    match.play_aside(seat, f"counter {table.current} hp", rng.choice(["-d6", "+d6"]))
    if not match.position.state.cards.decks["deck-1"].size:
        match.play_aside(seat, "shuffle deck-1")
    match.play(seat, "draw deck-1")
    match.play(seat, f"discard {match.position.state.cards.hand(seat)[-1]}")
    match.play(seat, "end-turn", "I hold the door.")


def _cell(rng):
    return f"{rng.choice(ascii_lowercase)}{rng.randint(1, 26)}"
