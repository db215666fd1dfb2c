"""The steps that a game's rules are written as.

A step is frozen, stored under an explicit tag, and public: secrets belong in the state. The
engine takes a step off the stack before running it, so a step that goes on pushes itself again.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal

import msgspec

from rules.position import D, Play, Position, S
from rules.position import Step as Step

Words = tuple[str, ...]


class Word(msgspec.Struct, frozen=True):
    """How a word of a move is offered.

    Where a word has too many alternatives for one menu, those that share a `group` (a column, a
    kind of card) go behind one button. A menu shows the first 100 characters of `detail`, and
    beside buttons it is shown whole.
    """

    label: str
    detail: str = ""
    group: str = ""


class Field(msgspec.Struct, frozen=True):
    """A move's one free field. Its default keeps every listed move playable as it stands.

    `text` is prose, and `words` a short phrase for the rules to read, such as `c4`. Rules that
    cannot read it raise IllegalMove, before they draw anything.
    """

    label: str
    kind: Literal["text", "words", "number"] = "text"
    default: str = ""
    longest: int = 500
    least: int = -1_000_000
    most: int = 1_000_000
    # An example, for the empty box.
    hint: str = ""
    # Several of these may be picked in place of typing, and are given with commas between them.
    choices: dict[str, Word] = {}
    # Where the form has both picks and a box: the picks' label. They are given as `picks: text`.
    choices_label: str = ""
    # A file that may come with the move: its text fills the field, or it is `Play.picture`.
    upload: Literal["", "text", "picture"] = ""
    # The move is complete without it, so its `Confirm` need not name the default.
    optional: bool = False
    # The default would be a slip, so it serves only programs: people must fill the field in.
    required: bool = False


class Shortcuts(msgspec.Struct, frozen=True):
    """Facts about a step that let the picker save trips. None of them changes what is legal."""

    # The words that are the step's main business. What follows them is offered in their place.
    main: tuple[str, ...] = ()
    # Verbs that only clear the way, as `stay`. The next step's main moves are offered with them.
    implied: tuple[str, ...] = ()
    # Verbs whose `preview` is no warning, and whose `move_name` gives the gist of it: the odds.
    odds_in_name: tuple[str, ...] = ()
    # The move that ends the step. It is offered together with a move that may be the last.
    closing: str = ""
    # Offer the moves in the order of their words and numbers, not as they are listed.
    by_name: bool = False


class Cost(msgspec.Struct, frozen=True):
    """What a move costs. Queues compare `items`, a key for each piece; `text` is only shown."""

    items: tuple[str, ...]
    text: str

    def __str__(self) -> str:
        return self.text


class QueueRules(Generic[S, D]):
    """Which of a step's moves may be queued, and when one is played. This one asks only that the
    move is still legal, at the same cost. Each reason is a sentence for the queue's owner.
    """

    # Said wherever the queue is offered.
    promise = "Each is played when your go comes, if it is still legal and costs the same."
    # In place of the step's prompt, where that speaks of moves that cannot be queued.
    prompt = ""
    # The refusals where `Game.next_go` has no go, and of a legal move that cannot be queued.
    too_early = "No move can be queued now."
    not_allowed = "That move cannot be queued."

    def allows(self, words: Words) -> bool:
        return True

    def terms(self, at: Position[S, D], seat: int, words: Words) -> dict[str, int]:
        """What the player accepts by queueing this move."""
        return {}

    def in_words(self, terms: Mapping[str, int]) -> str:
        """The terms, to stand beside the move in its owner's queue."""
        return ""

    def why_stop(
        self, at: Position[S, D], seat: int, words: Words, terms: Mapping[str, int]
    ) -> str:
        """What else its owner should see before this legal move, such as a better one."""
        return ""

    def why_worse(
        self, at: Position[S, D], seat: int, words: Words, terms: Mapping[str, int]
    ) -> str:
        """How a legal move falls short of its `terms`; empty if it does not."""
        return ""

    def why_skip(self, at: Position[S, D], seat: int, words: Words) -> str:
        """Why an illegal move is merely done already, so that the next may take its place."""
        return ""

    def cost_change(self, before: Cost | str, now: Cost | str) -> str:
        if str(before) == str(now):
            return "It would now be paid for in another way."
        return f"It cost {str(before) or 'nothing'}, and now costs {str(now) or 'nothing'}."


class Auto(Step[S, D], frozen=True):
    """A step that needs nobody."""

    def run(self, play: Play[S, D]) -> None:
        raise NotImplementedError


class Decision(Step[S, D], frozen=True):
    """A step that waits for a move. `awaits`, `prompt`, `moves` and `play` are required.

    Whatever takes a `seat` may depend only on what that seat can see.
    """

    # Several seats act at once. The step stays on the stack until it awaits nobody, so its
    # moves keep their drafts in the state and push no steps; `close` applies the drafts.
    together: ClassVar[bool] = False
    # The step asks a seat in the middle of another's turn.
    interrupts: ClassVar[bool] = False
    # Its moves can be queued ahead. The game must then supply `next_go`.
    queueable: ClassVar[bool] = False
    queue_rules: ClassVar[QueueRules[Any, Any]] = QueueRules()
    # What `task`, `harmless` and `standing_order` return, where that never varies.
    task_text: ClassVar[str] = "play"
    harmless_move: ClassVar[str | None] = None
    order_key: ClassVar[str | None] = None
    shortcuts: ClassVar[Shortcuts] = Shortcuts()

    def awaits(self, at: Position[S, D]) -> Sequence[int]:
        """Who must act. It may depend on public facts only."""
        raise NotImplementedError

    def prompt(self, at: Position[S, D], seat: int) -> str:
        """What the seat is asked, in a sentence or two."""
        raise NotImplementedError

    def moves(self, at: Position[S, D], seat: int) -> list[str]:
        """Every legal move, at least one, in the order in which to offer them."""
        raise NotImplementedError

    def play(self, play: Play[S, D], seat: int, words: Words) -> None:
        """Carry out one of `moves`."""
        raise NotImplementedError

    def close(self, play: Play[S, D]) -> None:
        """Runs in place of a move once no seat that is still in the game is awaited."""

    def task(self, at: Position[S, D]) -> str:
        """What is awaited, for everyone to read after "to": `choose a faction`."""
        return self.task_text

    def own_task(self, at: Position[S, D]) -> str:
        """The task as said to the awaited player, where that differs: `command your armies`."""
        return self.task(at)

    def question(self, at: Position[S, D], seat: int, picked: Words) -> str:
        """What the word after `picked` decides: `Which square?`"""
        return ""

    def word(self, at: Position[S, D], seat: int, picked: Words, word: str) -> Word:
        """How to offer `word` after `picked`."""
        return Word(word.replace("-", " ").capitalize())

    def move_name(self, at: Position[S, D], seat: int, words: Words) -> str:
        """A whole move on one button, in about 35 characters. By default, its words' labels."""
        return ""

    def asked_as(self, words: Words) -> Words:
        """A move's words in the order in which to ask for them, as `question` and `word` get them.

        No two moves may give the same.
        """
        return words

    def shortlists(self, at: Position[S, D], seat: int) -> Mapping[str, Sequence[str]]:
        """Legal moves to offer first, by title. They go by the rules' facts, never by opinion."""
        return {}

    def most_at_once(self, at: Position[S, D], seat: int) -> int:
        """How many moves the seat may begin with one menu, such as units to order."""
        return 1

    def preview(self, at: Position[S, D], seat: int, words: Words) -> str:
        """What to know before a legal move: its odds, a warning. It then needs `Confirm`."""
        return ""

    def refusal(self, at: Position[S, D], seat: int, words: Words) -> str:
        """Why these words, which may be any at all, are no legal move; empty if it cannot say."""
        return ""

    def field(self, at: Position[S, D], seat: int, words: Words) -> Field | None:
        return None

    def stands_alone(self, words: Words) -> bool:
        """Whether an aside may still be taken back after other seats' asides, as a score may."""
        return False

    def forced(self, at: Position[S, D], seat: int) -> str | None:
        """The move to play unasked, where public facts prove that there is no other."""
        return None

    def harmless(self, at: Position[S, D], seat: int) -> str | None:
        """A move that brings the turn nearer its end at no lasting cost, for a skipped seat."""
        return self.harmless_move

    def standing_order(self, at: Position[S, D], seat: int) -> str | None:
        """The key of the standing order that answers this step."""
        return self.order_key

    def answer(self, at: Position[S, D], seat: int, choice: str) -> str:
        """The move that this choice of the standing order makes."""
        raise NotImplementedError

    def cost(self, at: Position[S, D], seat: int, words: Words) -> Cost | str:
        """What a legal move costs; a queue stops if it has changed. A string is its own key."""
        return ""


class SeatDecision(Decision[S, D], frozen=True):
    """A decision that is one seat's."""

    seat: int

    def awaits(self, at: Position[S, D]) -> Sequence[int]:
        return (self.seat,)
