"""The table in words."""

from collections.abc import Iterable

from rules.games.fifty_first_state import cardtext
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.goods import in_words, tallied
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import Board, Player, Site, site_title
from rules.record import counted, listed, who, with_copies
from rules.view import View

DEEDS = {
    "take": "took",
    "fetch": "fetched",
    "incorporate": "incorporated",
    "cooperate": "cooperated",
    "conquer": "conquered",
    "redevelop": "redeveloped",
    "reconstruct": "rebuilt",
    "use": "used",
    "visit": "visited",
    "deal": "dealt with",
    "attack": "attacked",
    "leader": "recruited",
    "play": "played",
}
_LONGEST_BOARD = 2800  # the players' names are put in afterwards
_LONGEST_HAND = 1200
_LEAST_PILE = 120


def _names(box: Box, cards: Iterable[str]) -> str:
    return with_copies(tallied(box.cards[card].name if card else "unseen" for card in cards))


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rpartition(' ')[0]}…"


def stage(box: Box, view: View[Board]) -> str:
    if view.options["winter"] == "on":
        return f"Round {view.board.round} of {len(box.frozen_city.die)}"
    return f"Round {view.board.round} · goal {box.rules.goal[view.options['edition']]} VP"


def _site(box: Box, site: Site) -> str:
    notes = (
        f"{'+'.join(map(str, site.tokens))} VP" if site.tokens else "",
        in_words(site.goods) if site.goods else "",
        f"used ×{site.uses}" if site.uses else "",
        "defended" if site.defended else "",
    )
    noted = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    return site_title(box, site) + noted


def _state(box: Box, view: View[Board], seat: int, player: Player) -> str:
    notes = (
        f"{score(player)} VP ({player.vp} on the Base)",
        counted(len(player.hand), "card"),
        "first player" if seat == view.board.first else "",
        "out" if seat in view.out else "passed" if player.passed else "",
    )
    parts = {
        "Goods": in_words(player.goods) if player.goods else "",
        "Used this round": ", ".join(player.lines),
        "Agreements": _names(box, (*player.agreements, *(deal.card for deal in player.deals))),
        "Spoils": _names(box, player.spoils),
        "Leaders": ", ".join(_site(box, site) for site in player.leaders),
        "Ruins": str(len(player.ruins) or ""),
        "Locations": ", ".join(_site(box, site) for site in player.sites),
    }
    head = f"{who(seat)} [{player.faction}]: {', '.join(filter(None, notes))}"
    return "\n".join((head, *(f"  {label}: {text}" for label, text in parts.items() if text)))


def board(box: Box, view: View[Board]) -> str:
    table = view.board
    parts = {
        "Deck": str(table.deck_size),
        "Lookout": _names(box, table.display),
        "Frozen City": _names(box, (stack.top for stack in table.stacks if stack.top)),
        "Your hand": "" if view.seat is None else _names(box, table.players[view.seat].hand),
    }
    lines = [f"{stage(box, view)}, {table.phase.capitalize()} phase"]
    head = "\n".join(lines + [f"{label}: {text}" for label, text in parts.items() if text])
    states = [_state(box, view, seat, player) for seat, player in enumerate(table.players)]
    room = _LONGEST_BOARD - len(head) - _LEAST_PILE
    if sum(len(state) + 2 for state in states) > room:
        states = [_cut(state, room // len(states) - 2) for state in states]
    pile = ", ".join(box.cards[card].name for card in reversed(table.discard)) or "empty"
    foot = f"Discard pile ({len(table.discard)}), from the top: {pile}"
    return _cut("\n\n".join((head, *states, foot)), _LONGEST_BOARD)


def summary(box: Box, view: View[Board]) -> str:
    table = view.board
    scores = listed(f"{who(seat)} {score(player)}" for seat, player in enumerate(table.players))
    display = f" The Lookout shows {_names(box, table.display)}." if table.display else ""
    return (
        f"51st State. {stage(box, view)}, {table.phase.capitalize()} phase. VP: {scores}.{display}"
    )


def cards(box: Box, keys: Iterable[str]) -> str:
    distinct = (box.cards[key] for key in dict.fromkeys(keys))
    return "\n".join(f"{card.name}: {cardtext.whole(card)}" for card in distinct)


def hand(box: Box, view: View[Board]) -> str:
    if view.seat is None:
        return ""
    player = view.board.players[view.seat]
    lines = [f"Hand: {_names(box, player.hand) or 'empty'}", f"Goods: {in_words(player.goods)}"]
    holders = [site for site in (*player.leaders, *player.sites) if site.goods]
    lines += (f"On {box.cards[site.card].name}: {in_words(site.goods)}" for site in holders)
    return _cut("\n".join(lines), _LONGEST_HAND)
