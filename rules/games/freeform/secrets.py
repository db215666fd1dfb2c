"""What a seat sees of the sealed orders."""

from rules.games.freeform.state import At, Board, State
from rules.view import View


def see(at: At, seat: int | None) -> Board:
    orders = at.state.orders
    known = {author: orders[author] for author in orders if at.outcome or author == seat}
    return Board(at.state.table, known)


def sample(view: View[Board]) -> State:
    """Free text cannot be dealt afresh, so the others' orders are left out."""
    return view.as_state(State)
