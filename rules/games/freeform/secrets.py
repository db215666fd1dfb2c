"""What a seat sees of sealed orders, cards, and what the game master has hidden."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.chance import Chance
from rules.decks import fill_blanks, unseen
from rules.games.freeform import rounds
from rules.games.freeform.cards.state import Cards
from rules.games.freeform.state import At, Board, State
from rules.record import Event, Record, who
from rules.saving import copied
from rules.view import View

_NEVER_SHOWN = "(never revealed)"


def see(at: At, seat: int | None) -> Board:
    state = at.state
    if at.outcome:
        kept = {author: text for author, text in state.orders.items() if author not in at.out}
        return Board(state.table, kept, state.cards, state.counters, state.map)
    orders = {author: text for author, text in state.orders.items() if author == seat}
    counters, board = state.counters, state.map
    if seat != state.table.master:
        counters = {
            o: {k: c for k, c in own.items() if not c.hidden} for o, own in counters.items()
        }
        if board:
            board = replace(board, tokens={k: t for k, t in board.tokens.items() if not t.hidden})
    # Neither an owner without counters nor the order in which they came may betray hidden ones.
    counters = {owner: counters[owner] for owner in sorted(counters) if counters[owner]}
    return Board(state.table, orders, _seen_cards(state.cards, seat), counters, board)


def _seen_cards(cards: Cards, seat: int | None) -> Cards:
    decks = {
        key: replace(
            deck,
            pile=[""] * len(deck.pile),
            top=[each if seat in each.seen_by else replace(each, card="") for each in deck.top],
        )
        for key, deck in cards.decks.items()
    }
    hands = {s: hand if s == seat else [""] * len(hand) for s, hand in cards.hands.items()}
    played = [
        each if each.face_up or each.seat == seat else replace(each, card="")
        for each in cards.played
    ]
    return replace(cards, decks=decks, hands=hands, played=played)


def sample(view: View[Board], chance: Chance) -> State:
    """Orders and whatever is hidden cannot be dealt afresh, so they are left out."""
    if not view.board.cards.decks:
        return view.as_state(State)
    cards = copied(view.board.cards, Cards)
    on_top = [each.card for deck in cards.decks.values() for each in deck.top]
    heaps = [*cards.hands.values(), *cards.won.values()]
    heaps += [heap for deck in cards.decks.values() for heap in (deck.pile, deck.discards)]
    seen = [
        *on_top,
        *(each.card for each in cards.played),
        *(card for heap in heaps for card in heap),
    ]
    left = unseen((card for card, face in cards.faces.items() for _ in range(face.copies)), seen)
    loose: list[str] = []
    for key, deck in cards.decks.items():
        own = [card for card in left if cards.faces[card].deck == key]
        for each in deck.top:
            each.card = each.card or chance.take(own)
        if "" in deck.pile:
            loose += [chance.take(own) for _ in range(len(own) - len(deck.pile))]
            deck.pile = sorted(own)
        else:
            loose += own
    for lying in cards.played:
        lying.card = lying.card or chance.take(loose)
    for seat, hand in cards.hands.items():
        cards.hands[seat] = cards.in_order(fill_blanks(chance, loose, hand))
    return view.as_state(State, cards=cards)


def redacted(records: Sequence[Record]) -> list[Record]:
    """Orders that were taken back, or whose author left, were never revealed and never are."""
    kept, waiting = list(records), dict[int, int]()
    sealed = {n for n, r in enumerate(records) if r.input.move == "seal" and r.input.text}
    for place, record in enumerate(records):
        if place in sealed and record.input.seat is not None:
            waiting[record.input.seat] = place
        for seat, earlier in list(waiting.items()):
            orders = records[earlier]
            reveal = rounds.revealed(seat, orders.input.text or "").seen_by(None)
            if orders.number in record.withdraws:
                del waiting[seat]
            elif any(event.seen_by(None) == reveal for event in record.events):
                sealed.remove(waiting.pop(seat))
    for place in sealed:
        kept[place] = _without_orders(records[place])
    return kept


def _without_orders(record: Record) -> Record:
    seat = record.input.seat
    assert seat is not None
    told = Event(f"{who(seat)} seals orders.", {seat: rounds.own_orders(_NEVER_SHOWN)})
    events = tuple(told if seat in event.private else event for event in record.events)
    return replace(record, input=replace(record.input, text=_NEVER_SHOWN), events=events)
