"""Cards and goods changing hands."""

from collections.abc import Iterable

from rules import decks
from rules.games.fifty_first_state import goods as heaps
from rules.games.fifty_first_state.action_phase.paying import Payment
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.goods import Goods, in_words
from rules.games.fifty_first_state.state import Acting, At, Deed, Player, Site, is_full
from rules.record import listed, who

_DEEDS_KEPT = 5


def names(box: Box, cards: Iterable[str]) -> str:
    return listed(box.cards[card].name for card in cards)


def note(play: Acting, seat: int, verb: str, card: str) -> None:
    play.state.deeds = [*play.state.deeds, Deed(seat, verb, card)][-_DEEDS_KEPT:]


def draw(play: Acting, count: int) -> list[str]:
    reshuffled = "The discard pile is shuffled into a new deck."
    return decks.draw(play, play.state.deck, play.state.discard, count, reshuffled)


def draw_to_hand(play: Acting, seat: int, count: int) -> int:
    if drawn := draw(play, count):
        play.state.players[seat].hand += drawn
        play.tell(seat, f"You draw {names(play.data, drawn)}.")
    return len(drawn)


def take_openly(player: Player, card: str) -> None:
    player.hand.append(card)
    player.shown.append(card)


def play_from_hand(player: Player, card: str) -> None:
    player.hand.remove(card)
    if card in player.shown:
        player.shown.remove(card)


def _take_discards(play: Acting, seat: int, count: int) -> int:
    pile = play.state.discard
    taken = [pile.pop() for _ in range(min(count, len(pile)))]
    for card in taken:
        take_openly(play.state.players[seat], card)
    play.say(f"{who(seat)} takes {names(play.data, taken) or 'nothing'} from the discard pile.")
    return len(taken)


def within_slots(box: Box, goods: Goods, holder: Site | None) -> Goods:
    """A card whose slots are full still gives all but its VP."""
    if holder is None or "vp" not in goods or not is_full(box, holder):
        return goods
    return {good: count for good, count in goods.items() if good != "vp"}


def within_pile(at: At, goods: Goods) -> Goods:
    """The discard pile gives no more cards than it holds."""
    pile = len(at.state.discard)
    return {good: min(count, pile) if good == "discard" else count for good, count in goods.items()}


def receive(play: Acting, seat: int, goods: Goods, holder: Site | None = None) -> Goods:
    """Hand out goods, and return what really came. VP go on `holder`, or else on the Base."""
    player, received = play.state.players[seat], dict(within_slots(play.data, goods, holder))
    for good, count in received.items():
        if good == "card":
            received[good] = draw_to_hand(play, seat, count)
        elif good == "discard":
            received[good] = _take_discards(play, seat, count)
        elif good != "vp":
            heaps.add(player.goods, {good: count})
        elif holder:
            holder.tokens.append(count)
        else:
            player.vp += count
    return received


def collect(play: Acting, seat: int, lead: str, goods: Goods, holder: Site | None = None) -> None:
    """Like `receive`, logged in a sentence that starts with `lead`."""
    play.say(f"{lead} {in_words(within_pile(play, within_slots(play.data, goods, holder)))}.")
    receive(play, seat, goods, holder)


def react(play: Acting, seat: int, *occasions: str) -> None:
    """Pay each Feature and Leader that waits for one of these occasions."""
    player = play.state.players[seat]
    for site in (*player.sites, *player.leaders):
        card = play.data.cards[site.card]
        met = any(occasion in occasions for occasion in card.on)
        if met and within_slots(play.data, card.gain, site):
            collect(play, seat, f"{card.name} gives {who(seat)}", card.gain, site)


def spend(play: Acting, seat: int, way: Payment) -> None:
    """Pay all but the discards, which the player has yet to choose. No card reaches the pile."""
    player = play.state.players[seat]
    for good in way.loose:
        heaps.remove(player.goods, good)
    for good, holder in zip(way.stored, way.source.holders, strict=True):
        heaps.remove(player.site(holder).goods, good)
    for card in way.contact_cards:
        play_from_hand(player, card)
    player.lines += way.lines


def clear_to_base(player: Player, site: Site) -> None:
    """The VP and goods on a card that leaves play move to the Base."""
    player.vp += sum(site.tokens)
    heaps.add(player.goods, site.goods)


def discard_leader(play: Acting, seat: int, name: str) -> None:
    player = play.state.players[seat]
    leader = player.site(name)
    player.leaders.remove(leader)
    clear_to_base(player, leader)
    play.state.discard.append(leader.card)
