"""What a seat sees of the hands and the deck, and dealing the rest afresh."""

from collections import Counter

from msgspec.structs import replace

from rules import decks
from rules.chance import Chance
from rules.games.border_reivers import hands
from rules.games.border_reivers.cards import Verdict
from rules.games.border_reivers.muster import ChooseCard
from rules.games.border_reivers.state import At, Board, Clan, State
from rules.view import View


def see(at: At, seat: int | None) -> Board:
    def hand(owner: int, clan: Clan) -> list[str]:
        if at.outcome or owner == seat:
            return sorted(clan.hand)
        known = [] if seat is None else sorted(clan.known.get(seat, ()))
        return known + [""] * (len(clan.hand) - len(known))

    state = at.state
    active = seat == state.turn.seat
    choosing = active and not at.outcome and isinstance(at.steps[-1], ChooseCard)
    return Board(
        land=state.land,
        mountains=state.mountains,
        forts=state.forts,
        settlements=state.settlements,
        armies=state.armies,
        clans=[
            Clan(
                start=clan.start,
                gold=clan.gold,
                hand=hand(owner, clan),
                last_stakes=clan.last_stakes,
                deeds=clan.deeds,
            )
            for owner, clan in enumerate(state.clans)
        ],
        turn=state.turn,
        battle=state.battle,
        glimpse=state.glimpse if active else "",
        exhausted=hands.exhausted(at) if choosing else None,
    )


def sample(seen: At, view: View[Board], chance: Chance) -> State:
    """`seen` is the view's board taken for a position, with its unknown cards still blank."""
    board = view.board
    unseen = _unseen_cards(seen, board, chance)
    clans = []
    for owner, clan in enumerate(board.clans):
        known = [card for card in clan.hand if card]
        memory = {} if view.seat is None or view.seat == owner else {view.seat: known}
        clans.append(replace(clan, hand=decks.fill_blanks(chance, unseen, clan.hand), known=memory))
    glimpse = board.glimpse
    if not glimpse and view.steps and isinstance(step := view.steps[-1], Verdict):
        glimpse = chance.pick(clans[step.target].hand)
    return view.as_state(State, clans=clans, glimpse=glimpse)


def _unseen_cards(seen: At, board: Board, chance: Chance) -> list[str]:
    """A card for each blank, chosen so that the deck lacks only the cards known to have run out."""
    box = seen.data
    placed = hands.on_the_table(seen) + Counter(card for clan in board.clans for card in clan.hand)
    certain: list[str] = []
    possible: list[str] = []
    for name, card in box.cards.items():
        left = 0 if card.building else box.deck.copies - placed[name]
        if board.exhausted is None:
            possible += [name] * left
        elif name in board.exhausted:
            certain += [name] * left
        else:
            possible += [name] * (left - 1)
    return certain + [chance.take(possible) for _ in range(placed[""] - len(certain))]
