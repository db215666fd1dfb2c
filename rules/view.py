"""All that one seat, or a spectator, knows."""

from typing import Any, Generic, TypeVar

import msgspec

from rules.record import Outcome
from rules.steps import Cost, Step

B = TypeVar("B")
T = TypeVar("T", bound=msgspec.Struct)


class Queued(msgspec.Struct, frozen=True, omit_defaults=True):
    """A move that waits for its seat's go, with its cost and terms when it was chosen."""

    move: str
    cost: Cost | str = ""
    terms: dict[str, int] = {}

    def still_costs(self, cost: Cost | str) -> bool:
        if isinstance(self.cost, Cost) and isinstance(cost, Cost):
            return self.cost.items == cost.items
        # The first release stored only the text.
        return str(self.cost) == str(cost)


class View(msgspec.Struct, Generic[B], frozen=True):
    """Pictures, menus, error messages and the computer player are made from this alone."""

    game: str
    data_hash: str
    players: int
    options: dict[str, str]
    seat: int | None
    board: B
    steps: tuple[Step[Any, Any], ...]
    waiting: tuple[int, ...]
    out: tuple[int, ...]
    outcome: Outcome | None
    task: str = ""
    prompt: str = ""
    moves: tuple[str, ...] = ()
    orders: dict[str, str] = {}
    queue: tuple[Queued, ...] = ()

    def as_state(self, kind: type[T], **dealt: Any) -> T:
        """A state for `Game.sample`: the `dealt` fields, and the rest as the board has them."""
        seen = (name for name in kind.__struct_fields__ if name not in dealt)
        return kind(**{name: getattr(self.board, name) for name in seen}, **dealt)


AnyView = View[Any]
