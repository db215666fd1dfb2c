"""What a seat sees of the cards, and dealing the rest afresh."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from msgspec.structs import replace

from rules import decks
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
        evened=player.evened,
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
    unseen = decks.unseen(box.cards_in(view.options), chain(*_places(view)))
    deal = partial(decks.fill_blanks, chance, unseen)
    players = [replace(p, hand=deal(p.hand), looking=deal(p.looking)) for p in view.board.players]
    return view.as_state(State, players=players, deck=unseen[: view.board.deck_size])
