"""Whole seasons without a bot, with results by lot."""

from random import Random

from bot.community.leagues.pairing import next_round
from bot.community.leagues.results import decide
from bot.store.community.leagues import Pairing


def played(number, players, *places, **more):
    """A decided pairing. Without places, its players finish in the order given."""
    pairing = Pairing(round=number, number=0, players=list(players), **more)
    decide(pairing, "played", dict(zip(players, places or range(len(players)), strict=True)))
    return pairing


def season(plan, seed=0, *, leaving=0.0, favourites_win=False, rounds=None):
    """Yields each round's tables, with the pairings before it and the players who are out."""
    lots, pairings, out, number = Random(seed), [], set(), 0
    while number != rounds and (tables := next_round(plan, pairings, out)):
        yield tables, pairings[:], set(out)
        number += 1
        for index, table in enumerate(tables):
            places = table if favourites_win else [lots.randrange(5) for _ in table]
            pairings.append(played(number, table, *places))
            pairings[-1].number = index
        if lots.random() < leaving:
            out.add(lots.randrange(plan.size))


def all_tables(plan, seed=0, **more):
    return [table for tables, _, _ in season(plan, seed, **more) for table in tables]
