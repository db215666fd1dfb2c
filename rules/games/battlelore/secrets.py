"""What a seat sees of hands, decks and armies in the making, and dealing the rest afresh."""

from msgspec.structs import replace

from rules import decks
from rules.chance import Chance
from rules.game import Game
from rules.games.battlelore.data import FACTIONS, Box
from rules.games.battlelore.setup import armies
from rules.games.battlelore.state import HIDDEN, At, Board, Camp, Draft, State
from rules.position import Position
from rules.view import View


def see(at: At, seat: int | None) -> Board:
    state = at.state
    return Board(
        camps=[
            camp if at.outcome or owner == seat else _from_outside(camp)
            for owner, camp in enumerate(state.camps)
        ],
        turn=state.turn,
        deck=_backs(state.deck),
        discards=state.discards,
        terrain=state.terrain,
        banners=state.banners,
        exits=state.exits,
        units=state.units,
        mustered=state.mustered,
        first=state.first,
        round=state.round,
        night=state.night,
        marks=state.marks,
    )


def _from_outside(camp: Camp) -> Camp:
    return Camp(
        points=camp.points,
        lore=camp.lore,
        hand=_backs(camp.hand),
        lore_hand=_backs(camp.lore_hand),
        lore_deck=_backs(camp.lore_deck),
        lore_discards=camp.lore_discards,
        last_command=camp.last_command,
        scenario=camp.scenario,
        offers=_backs(camp.offers),
        razorwings=camp.razorwings,
        draft=None if camp.draft is None else Draft(),
        ready=camp.ready,
        tent=camp.tent,
    )


def _backs(cards: list[str]) -> list[str]:
    return [HIDDEN] * len(cards)


def sample(game: Game[State, Box, Board], view: View[Board], chance: Chance) -> State:
    box, board = game.data, view.board
    seen = [*board.discards, *(key for camp in board.camps for key in camp.hand)]
    deck = decks.unseen(box.command_deck(), seen)
    camps = [
        camp if view.outcome or seat == view.seat else _dealt(box, view, seat, deck, chance)
        for seat, camp in enumerate(board.camps)
    ]
    state = replace(board, camps=camps, deck=deck)
    for seat, camp in enumerate(camps):
        if camp.draft and camp.ready and not camp.draft.places:
            at: At = Position(game, view.players, view.options, state)
            army = chance.pick(list(armies.ready_armies(at, seat).values()))
            camp.draft = armies.drafted(at, seat, army)
            camp.draft.places = armies.suggested(at, seat, camp.draft)
    return state


def _dealt(box: Box, view: View[Board], seat: int, deck: list[str], chance: Chance) -> Camp:
    camp, dash = view.board.camps[seat], view.options["scenario"] == "dash"
    possible = armies.possible_lore(box, seat, dash, camp.razorwings)
    lore = decks.unseen(possible, camp.lore_discards)
    lore_hand = decks.deal(chance, lore, len(camp.lore_hand))
    decks.deal(chance, lore, len(lore) - len(camp.lore_deck))
    scenarios = box.scenario_cards(FACTIONS[seat])
    return replace(
        camp,
        hand=decks.deal(chance, deck, len(camp.hand)),
        lore_hand=lore_hand,
        lore_deck=sorted(lore),
        offers=decks.deal(chance, scenarios, len(camp.offers)),
    )
