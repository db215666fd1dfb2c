"""What a seat sees of the cards, and dealing the rest afresh."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.chance import Chance
from rules.games.fifty_first_state.action_phase.followups import Spent
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.state import At, Board, Player, State
from rules.view import View


def see(at: At, seat: int | None) -> Board:
    state = at.state
    return Board(
        players=[
            player if at.outcome or owner == seat else _from_outside(player)
            for owner, player in enumerate(state.players)
        ],
        round=state.round,
        phase=state.phase,
        first=state.first,
        discard=state.discard,
        display=state.display,
        stacks=state.stacks,
        frozen=state.frozen,
        boxed=state.boxed,
        deeds=state.deeds,
        deck_size=len(state.deck),
    )


def _from_outside(player: Player) -> Player:
    return Player(
        faction=player.faction,
        hand=player.shown + [""] * (len(player.hand) - len(player.shown)),
        shown=player.shown,
        looking=[""] * len(player.looking),
        goods=player.goods,
        vp=player.vp,
        spoils=player.spoils,
        agreements=player.agreements,
        deals=player.deals,
        sites=player.sites,
        ruins=player.ruins,
        leaders=player.leaders,
        lines=player.lines,
        recruited=player.recruited,
        passed=player.passed,
        income=player.income,
    )


def _places(view: View[Board]) -> Iterator[list[str]]:
    """Every place outside the deck where cards lie."""
    board = view.board
    yield from (board.discard, board.display, board.frozen, board.boxed)
    yield [stack.top for stack in board.stacks]
    yield [step.card for step in view.steps if isinstance(step, Spent)]
    for player in board.players:
        yield from (player.hand, player.looking, player.spoils, player.agreements, player.ruins)
        yield [site.card for site in (*player.sites, *player.leaders)]


def sample(box: Box, view: View[Board], chance: Chance) -> State:
    board, left = view.board, box.cards_in(view.options)
    for cards in _places(view):
        for card in filter(None, cards):
            left[card] -= 1
    unseen = [card for card, copies in left.items() for _ in range(copies)]

    def dealt(cards: list[str]) -> list[str]:
        return [card or chance.take(unseen) for card in cards]

    players = [replace(p, hand=dealt(p.hand), looking=dealt(p.looking)) for p in board.players]
    return State(
        players=players,
        round=board.round,
        phase=board.phase,
        first=board.first,
        discard=board.discard,
        display=board.display,
        stacks=board.stacks,
        frozen=board.frozen,
        boxed=board.boxed,
        deeds=board.deeds,
        deck=unseen[: board.deck_size],
    )
