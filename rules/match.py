"""One game in play: legality, undo, standing orders, queues, and saving."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Self

import msgspec

from rules import data_sets, queues, saving, undo
from rules.catalogue import GAMES
from rules.chance import Chance
from rules.errors import IllegalMove
from rules.game import ASK, AnyGame
from rules.record import AGREED_DRAW, Input, Outcome, Record, listed, who
from rules.referee import AnyPlay, Referee, asides, legal_moves, pending, waiting
from rules.sampling import sample_position, view_of
from rules.saving import Saved, Taken, Undo
from rules.typed import notation
from rules.view import AnyView


class Match:
    """Each method that changes the match returns a `Record` for the log, also kept in `last`."""

    def __init__(self, saved: Saved, play: AnyPlay) -> None:
        self._saved = saved
        self._play = play
        self._awaited_before: tuple[int, ...] = ()
        self.last: Record | None = None
        # Given each record as it is made, so that whoever stores the match cannot miss one.
        self.on_record: Callable[[Record], None] | None = None

    @classmethod
    def start(
        cls,
        game: str | AnyGame,
        players: int,
        options: Mapping[str, str] | None = None,
        *,
        seed: bytes,
    ) -> Self:
        """`game` is a key of `GAMES`, or one of those games `under` other data."""
        if isinstance(game, str) and game not in GAMES:
            raise ValueError(f"There is no game {game!r}. There are {listed(GAMES)}.")
        rules = GAMES[game] if isinstance(game, str) else game
        chosen = rules.full_options(players, options or {})
        saved = Saved(
            game=rules.key,
            rules_version=rules.version,
            data_hash=rules.data_hash,
            keeps_data=True,
            players=players,
            options=chosen,
            seed=seed,
            decisions=[0] * players,
            orders=[{} for _ in range(players)],
            queues=[[] for _ in range(players)],
        )
        match = cls(saved, AnyPlay(rules, players, chosen, rules.setup(players, chosen)))
        referee = match._referee()
        rules.begin(match._play)
        referee.settle()
        match._record(Input("start"), referee)
        return match

    @classmethod
    def load(cls, dump: bytes) -> Self:
        return cls(*saving.read(dump))

    def dump(self, *, with_data: bool = True) -> bytes:
        """Leave the maps and cards out only where they are kept elsewhere, or are still known."""
        data_set = data_sets.find(self._saved.data_hash) if with_data else None
        position, data = saving.write_position(self._play), data_set.packed if data_set else None
        return msgspec.json.encode(
            msgspec.structs.replace(self._saved, position=position, data=data)
        )

    @property
    def game(self) -> AnyGame:
        return self._play.game

    @property
    def players(self) -> int:
        return self._play.players

    @property
    def options(self) -> dict[str, str]:
        return dict(self._saved.options)

    @property
    def position(self) -> AnyPlay:
        """The whole truth, secrets included. Nothing that a player reads is made from it."""
        return self._play

    @property
    def seed(self) -> bytes:
        return self._saved.seed

    @property
    def inputs(self) -> int:
        """The number of the latest record. The start is 1."""
        return self._saved.inputs

    def waiting(self) -> tuple[int, ...]:
        return waiting(self._play)

    def moves(self, seat: int) -> list[str]:
        return legal_moves(self._play, seat)

    def outcome(self) -> Outcome | None:
        return self._play.outcome

    def view(self, seat: int | None) -> AnyView:
        if seat is None:
            return view_of(self._play, None)
        if seat not in range(self.players):
            raise ValueError(f"There is no seat {seat} among {self.players} players.")
        defaults = {key: order.default for key, order in self.game.orders.items()}
        orders = defaults | self._saved.orders[seat]
        return view_of(self._play, seat, orders, self._saved.queues[seat])

    def decision(self, seat: int) -> int:
        """A count that rises whenever the seat's controls go out of date."""
        return self._saved.decisions[seat]

    def own_task(self) -> str:
        """A view's `task`, as said to those who are awaited."""
        return pending(self._play).own_task(self._play) if self.waiting() else ""

    def harmless(self, seat: int) -> str | None:
        """The move that skipping this seat would play."""
        return pending(self._play).harmless(self._play, seat) if seat in self.waiting() else None

    def play(self, seat: int, move: str, text: str | None = None, picture: str = "") -> Record:
        """Play one of `moves(seat)`, exactly as listed, with `text` for its free field."""
        if move not in self.moves(seat):
            raise notation.refuse(self.view(seat if seat in range(self.players) else None), move)
        step, trail = pending(self._play), undo.trail_for_move(self._saved.undo, self._play, seat)
        referee = self._open()
        with self._unchanged_if_refused(may_be=bool(text)):
            referee.move(seat, move, text, picture)
        record = self._record(Input("move", seat, move, text, picture), referee)
        closed = step.together and (referee.drafts_closed or bool(self._newly_awaited(referee)))
        self._extend(trail, Taken(record.number, seat, move, text, picture), referee, closed)
        return record

    def can_undo(self, seat: int) -> bool:
        return undo.withdrawable(self._saved.undo, self._play, seat) is not None

    def undo(self, seat: int) -> Record:
        """Take back the seat's last move, unless a roll, a secret or an answer has followed."""
        saved = self._saved
        withdrawn = undo.withdrawable(saved.undo, self._play, seat)
        if saved.undo is None or withdrawn is None:
            raise IllegalMove("You have no move that can still be taken back.")
        play = undo.without(saved.undo, self._play, withdrawn)
        saved.undo.trail.remove(withdrawn)
        if not saved.undo.trail:
            saved.undo = None
        saved.queues[seat].clear()
        return self._record(Input("undo", seat), self._open(play), [withdrawn.number])

    def close_undo(self) -> None:
        """Let the moves so far stand, as when the table has played them for a seat."""
        self._saved.undo = None

    def rewind(self, earlier: "Match") -> Record:
        """Go back to an earlier moment of this match, by consent. Rolls are made afresh."""
        self._require_running()
        same_match = earlier.seed == self.seed and earlier.game.key == self.game.key
        if not same_match or earlier.inputs >= self.inputs or earlier.outcome():
            raise IllegalMove("That is not an earlier moment of this game.")
        if earlier.players != self.players:
            raise IllegalMove("A player has joined since then.")
        written = saving.write_position(earlier._play)
        referee = self._open(saving.read_position(self.game, self.players, self.options, written))
        self._awaited_before = ()  # whoever is up starts that turn anew
        for queue in self._saved.queues:
            queue.clear()
        withdrawn = range(earlier.inputs + 1, self.inputs + 1)
        return self._record_for_all(Input("rewind", None, str(earlier.inputs)), referee, withdrawn)

    def set_order(self, seat: int, key: str, choice: str) -> Record:
        """Change a standing order. It answers at once if its question is being asked."""
        self._require_seated(seat)
        order = self.game.orders.get(key)
        if order is None or (choice != ASK and choice not in order.choices):
            raise IllegalMove("This game has no such standing order.")
        self._saved.orders[seat][key] = choice
        referee = self._open()
        referee.settle()
        if referee.answered:
            self._saved.undo = None
        return self._record(Input("order", seat, key, choice), referee)

    def enqueue(self, seat: int, move: str) -> Record:
        """Add one of the moves of `queues.plan(view)` to the seat's queue."""
        self._require_seated(seat)
        view = self.view(seat)
        ahead = queues.plan(view)
        if ahead is None:
            raise IllegalMove(queues.why_not(view))
        if move not in ahead.moves:
            raise queues.refuse(view, ahead, move)
        self._saved.queues[seat].append(queues.as_queued(ahead, move))
        return self._record(Input("queue", seat, move), self._open())

    def unqueue(self, seat: int) -> Record:
        """Drop the last move of the seat's queue."""
        self._require_seated(seat)
        if not self._saved.queues[seat]:
            raise IllegalMove("Your queue is empty.")
        self._saved.queues[seat].pop()
        return self._record(Input("unqueue", seat), self._open())

    def asides(self, seat: int) -> list[str]:
        """The moves that the seat may make whether or not it is awaited."""
        return asides(self._play, seat)

    def play_aside(
        self, seat: int, move: str, text: str | None = None, picture: str = ""
    ) -> Record:
        play, words = self._play, tuple(move.split())
        step = self.game.aside(play)
        if step is None or move not in self.asides(seat):
            at = sample_position(self.view(seat)) if seat in play.seats else None
            reason = step.refusal(at, seat, words) if step and at and not at.outcome else ""
            raise IllegalMove(reason or "You cannot do that now.")
        trail, depth = undo.trail_for_aside(self._saved.undo, play), len(play.steps)
        referee = self._open()
        with self._unchanged_if_refused(may_be=True):
            referee.aside(seat, move, text, picture)
        if len(play.steps) > depth:
            self._awaited_before = ()  # it has put a new question
        record = self._record(Input("aside", seat, move, text, picture), referee)
        taken = Taken(record.number, seat, move, text, picture, True, step.stands_alone(words))
        self._extend(trail, taken, referee, referee.drafts_closed)
        return record

    def admit(self) -> Record:
        """Add a seat in mid-game, where the game has a host."""
        self._require_running()
        saved, play = self._saved, self._play
        if self.game.host(play) is None:
            raise IllegalMove("Nobody can join this game once it has begun.")
        if self.players + 1 not in self.game.player_counts:
            raise IllegalMove(f"The table is full: the most is {self.players} seats.")
        referee = self._open()
        saved.players = play.players = play.players + 1
        saved.decisions.append(0)
        saved.orders.append({})
        saved.queues.append([])
        self.game.admit(play, play.players - 1)
        referee.settle()
        return self._record_for_all(Input("admit"), referee)

    def resign(self, seat: int) -> Record:
        """Leave the game. The rest play on while two sides remain."""
        self._require_seated(seat)
        play, referee = self._play, self._open()
        play.say(f"{who(seat)} resigns.")
        play.dismiss(seat)
        play.announce()
        self._saved.queues[seat].clear()
        left = [side for side in self.game.sides(play) if set(side) - set(play.out)]
        if len(left) > 1:
            self.game.resign(play, seat)
            referee.settle()
        else:
            play.finish(self._contestants(left[0] if left else ()), "resignation")
        return self._record_for_all(Input("resign", seat), referee)

    def agree_draw(self) -> Record:
        self._require_running()
        referee = self._open()
        self._play.say("The players agree to a draw.")
        self._play.finish(self._contestants(self._play.seats), AGREED_DRAW)
        return self._record_for_all(Input("draw"), referee)

    def abandon(self) -> Record:
        """End the game with no winner."""
        self._require_running()
        referee = self._open()
        self._play.say("The game is called off.")
        self._play.finish((), "called off")
        return self._record_for_all(Input("abandon"), referee)

    def _require_running(self) -> None:
        if self.outcome():
            raise IllegalMove("The game is over.")

    def _require_seated(self, seat: int) -> None:
        self._require_running()
        if seat not in self._play.seats:
            raise IllegalMove("That seat is not in the game.")

    def _contestants(self, seats: Iterable[int]) -> list[int]:
        ranking = self.game.ranking(self._play)
        return [s for s in seats if s in self._play.seats and (ranking is None or s in ranking)]

    @contextmanager
    def _unchanged_if_refused(self, *, may_be: bool) -> Iterator[None]:
        """Rules may find a move's text wrong only once they have begun on it."""
        before = saving.write_position(self._play) if may_be else None
        try:
            yield
        except IllegalMove:
            if before:
                self._play = saving.read_position(self.game, self.players, self.options, before)
            raise

    def _extend(self, trail: Undo, taken: Taken, referee: Referee, step_closed: bool) -> None:
        others_moved = referee.answered or referee.movers - {taken.seat}
        if step_closed or others_moved or self._play.irreversible:
            self._saved.undo = None
        else:
            trail.trail.append(taken)
            self._saved.undo = trail

    def _open(self, replacement: AnyPlay | None = None) -> Referee:
        """Begin an input, on another position if one is given."""
        self._awaited_before = self.waiting()
        self._play = replacement or self._play
        return self._referee()

    def _referee(self) -> Referee:
        saved = self._saved
        self._play.start(Chance(saved.seed, "game", saved.rolls))
        return Referee(self._play, saved.orders, saved.queues)

    def _newly_awaited(self, referee: Referee) -> set[int]:
        """Once drafts close, everyone faces a new question, even a seat that was awaited before."""
        return set(self.waiting()) - set(() if referee.drafts_closed else self._awaited_before)

    def _record_for_all(
        self, given: Input, referee: Referee, withdraws: Sequence[int] = ()
    ) -> Record:
        """Record an input that changes what everyone may do."""
        referee.movers.update(range(self.players))
        self._saved.undo = None
        return self._record(given, referee, withdraws)

    def _record(self, given: Input, referee: Referee, withdraws: Sequence[int] = ()) -> Record:
        saved, play = self._saved, self._play
        newly_awaited = self._newly_awaited(referee)
        actor = set() if given.seat is None or given.kind == "order" else {given.seat}
        for seat in newly_awaited | referee.movers | actor:
            saved.decisions[seat] += 1
        draws = tuple(play.chance.draws)
        saved.inputs += 1
        self.last = Record(
            number=saved.inputs,
            input=given,
            events=tuple(play.transcript.events),
            roll=saved.rolls if draws else None,
            draws=draws,
            used=tuple(play.transcript.used),
            withdraws=tuple(withdraws),
            handed_over=bool(newly_awaited or play.outcome or play.transcript.announced),
            newly_awaited=tuple(sorted(newly_awaited)),
            revealed=play.transcript.revealed,
        )
        saved.rolls += bool(draws)
        if self.on_record:
            self.on_record(self.last)
        return self.last
