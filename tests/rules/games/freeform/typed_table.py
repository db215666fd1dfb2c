"""Playing at a freeform table by typing, as `/move` does."""

from rules import Match
from rules.export import export, verify
from rules.record import with_names
from rules.typed import typed_moves
from tests.playing import said

NAMES = ["Amber", "Birch", "Coral", "Dune", *(f"Guest{n}" for n in range(8))]


class Table:
    def __init__(self, players=3, seed=b"freeform", **options):
        self.match = Match.start("freeform", players, options, seed=seed)
        self.records = [self.match.last]
        self.match.on_record = self.records.append

    def type(self, seat, *moves, picture=""):
        """Gives what the seat reads of the last."""
        for move in moves:
            found = typed_moves.read(self.match.view(seat), move, NAMES)
            typed_moves.require_filled(found)
            play = self.match.play_aside if found.is_aside else self.match.play
            play(seat, found.move, found.text, picture)
        return self.told(seat)

    def told(self, seat):
        return with_names(said(self.match, seat), NAMES)

    def board(self, seat=None):
        return self.match.view(seat).board

    def hand(self, seat):
        return self.board(seat).cards.hand(seat)

    def finish(self):
        for seat in self.match.position.seats:
            self.type(seat, "finish")
        return self.match.outcome()

    def export(self, seat=None):
        return export(self.match, self.records, NAMES[: self.match.players], seat)

    def verifies(self):
        verdict = verify(self.export())
        assert not verdict.misfit
        return verdict.findings[-1].endswith("replay under the same rules, to the same result.")
