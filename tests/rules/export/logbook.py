"""A match that keeps its records, as the bot's store does."""

import json
import random

from rules import GAMES, Chance, Match, queues
from rules.export import export
from rules.game import ASK
from tests.playing import random_move

SEED = bytes(range(32)) + b"1234567890"
NAMES = ["Blue", "Örange", "Green", "Pink", "Yellow", "Purple"]


class Logbook:
    def __init__(self, game="armadora", players=2, **options):
        self.match = Match.start(game, players, options, seed=SEED)
        self.records = [self.match.last]
        self.order = Chance(SEED, "seats").shuffled(range(players))

    def do(self, method, *arguments):
        self.records.append(getattr(self.match, method)(*arguments))
        return self

    def play(self, *moves):
        for move in moves:
            self.do("play", self.match.waiting()[0], move)
        return self

    def file(self, seat=None):
        return export(self.match, self.records, NAMES[: self.match.players], seat, self.order)

    def json(self, seat=None):
        return json.loads(self.file(seat))


def busy_game(key):
    """Random play with every kind of input that the game allows."""
    rng = random.Random(key)
    book = Logbook(key, max(2, GAMES[key].player_counts[0]))
    match = book.match
    for turn in range(60):
        seat, bystander = rng.choice(match.waiting()), rng.randrange(match.players)
        earlier = Match.load(match.dump()) if turn % 20 == 10 else None
        book.do("play", seat, random_move(match, seat, rng))
        if match.outcome():
            return book
        if earlier:
            book.do("rewind", earlier)
        elif turn % 5 == 0 and match.can_undo(seat):
            book.do("undo", seat)
        elif turn % 7 == 0 and match.game.orders:
            book.do("set_order", seat, rng.choice(list(match.game.orders)), ASK)
        elif ahead := queues.plan(match.view(bystander)):
            book.do("enqueue", bystander, rng.choice(ahead.moves))
            if turn % 2:
                book.do("unqueue", bystander)
    return book.do("resign", 0) if match.game.refereed else book.do("abandon")
