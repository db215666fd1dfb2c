"""What a seat sees of the warriors, and dealing the rest afresh."""

from msgspec.structs import replace

from rules import decks
from rules.chance import Chance
from rules.games.armadora.data import Box
from rules.games.armadora.state import At, Board, Camp, State, Warrior
from rules.view import View


def see(at: At, seat: int | None) -> Board:
    def known(warrior: Warrior) -> bool:
        return bool(at.outcome) or warrior.face_up or seat in (warrior.seat, *warrior.seen_by)

    state = at.state
    warriors = {
        square: Warrior(
            seat=warrior.seat,
            value=warrior.value if known(warrior) else 0,
            face_up=warrior.face_up,
            arrows=warrior.arrows,
            reinforced=warrior.reinforced,
            seen_by=warrior.seen_by,
        )
        for square, warrior in state.warriors.items()
    }
    camps = [
        Camp(
            faction=camp.faction,
            reserve=camp.reserve if at.outcome or owner == seat else [0] * len(camp.reserve),
            powers=camp.powers,
            reinforcement=camp.reinforcement,
            passed=camp.passed,
            marks=camp.marks,
        )
        for owner, camp in enumerate(state.camps)
    ]
    return Board(state.gold, state.palisades, warriors, camps)


def sample(box: Box, view: View[Board], chance: Chance) -> State:
    board, army = view.board, box.armies.values[str(view.players)]
    unseen = [
        decks.unseen(army, (each.value for each in board.warriors.values() if each.seat == seat))
        for seat in range(view.players)
    ]
    warriors = {
        square: replace(warrior, value=warrior.value or chance.take(unseen[warrior.seat]))
        for square, warrior in board.warriors.items()
    }
    camps = [replace(camp, reserve=unseen[seat]) for seat, camp in enumerate(board.camps)]
    return view.as_state(State, warriors=warriors, camps=camps)
