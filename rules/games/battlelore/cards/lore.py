"""Playing lore cards: who may, on what, and the effects that need no combat."""

from collections import Counter

from msgspec.structs import replace

from rules.games.battlelore import wording
from rules.games.battlelore.board import field, movement
from rules.games.battlelore.board.hexes import DAQAN, DISTANCE, NEIGHBOURS
from rules.games.battlelore.board.units import enemies_beside, fits, is_archer, kind_of, named
from rules.games.battlelore.cards import decks
from rules.games.battlelore.cards.effects import (
    TIMINGS,
    Boost,
    Curse,
    Drain,
    Glory,
    Heal,
    Orders,
    Portal,
    Strike,
    Swoop,
    Timing,
)
from rules.games.battlelore.combat import attacks
from rules.games.battlelore.data import RAZORWING
from rules.games.battlelore.setup import armies
from rules.games.battlelore.state import Acting, At, Unit, is_dash
from rules.record import who
from rules.steps import Word, Words


def playable(at: At, seat: int, timing: Timing) -> list[str]:
    """The cards in hand that suit the moment and can be paid for. One card a turn."""
    return _affordable(at, seat, timing, at.state.camps[seat].lore_hand)


def might_play(at: At, seat: int, timing: Timing) -> list[str]:
    """The cards that the seat could play now, for all that its opponent knows."""
    camp, dash = at.state.camps[seat], is_dash(at)
    if not camp.lore_hand:
        return []
    owned = armies.possible_lore(at.data, seat, dash, camp.razorwings)
    return _affordable(at, seat, timing, list(Counter(owned) - Counter(camp.lore_discards)))


def _affordable(at: At, seat: int, timing: Timing, keys: list[str]) -> list[str]:
    if seat in at.state.turn.lore:
        return []
    cards, tokens = at.data.lore, at.state.camps[seat].lore
    return [
        key
        for key in dict.fromkeys(keys)
        if cards[key].cost <= tokens and cards[key].effect.timing == timing
    ]


def moves(at: At, seat: int, timing: Timing) -> list[str]:
    return [
        " ".join(("lore", key, *aim))
        for key in playable(at, seat, timing)
        for aim in aims(at, seat, key)
    ]


def aims(at: At, seat: int, key: str) -> list[Words]:
    """The hexes that the card can be played on; an empty tuple where it needs none."""
    own = sorted(at.state.army(seat), key=lambda unit: unit.place)
    match at.data.lore[key].effect:
        case Portal(hexes):
            return [(unit.place, place) for unit in own for place in _portals(at, unit, hexes)]
        case Heal():
            return [(u.place,) for u in own if u.poisoned or u.health < kind_of(at, u).health]
        case Curse(hexes):
            return [
                (enemy.place,)
                for enemy in at.state.army(1 - seat)
                if any(DISTANCE[unit.place][enemy.place] <= hexes for unit in own)
            ]
        case Swoop(hexes):
            return [
                (unit.place, place, enemy.place)
                for unit in own
                if unit.kind == RAZORWING
                for place in (unit.place, *movement.reach(at, unit, hexes))
                for enemy in enemies_beside(at, place, seat)
            ]
        case Boost(only):
            return [()] * any(fits(at, unit, only) for unit in own)
        case Glory(banners=banners):
            is_barred = is_dash(at) and seat == DAQAN
            return [()] * (not is_barred and len(field.banners_held(at, seat)) >= banners)
        case Drain():
            return [()] * bool(at.state.camps[1 - seat].lore)
    return [()]


def _portals(at: At, unit: Unit, hexes: int) -> list[str]:
    friends = (friend for friend in at.state.army(unit.seat) if friend is not unit)
    return [
        place
        for place in sorted({near for friend in friends for near in NEIGHBOURS[friend.place]})
        if DISTANCE[unit.place][place] <= hexes
        and place not in at.state.units
        and movement.can_stand(at, unit, place)
    ]


def strike_of(at: At, key: str) -> Strike:
    """What the card, if one is played, does to an attack."""
    match at.data.lore[key].effect if key else None:
        case Strike() as strike:
            return strike
        case Swoop(faces=faces):
            return Strike(faces=faces)
    return Strike()


def strikes(at: At, attacker: Unit, target: Unit) -> list[str]:
    """The cards that can be played as this attack is declared."""
    held = {key: strike_of(at, key) for key in playable(at, attacker.seat, "target")}
    return [
        key
        for key, strike in held.items()
        if not (strike.melee and is_archer(at, attacker))
        and (not strike.unseen or attacks.was_unseen(at, attacker, target))
    ]


def pay(play: Acting, seat: int, key: str) -> None:
    camp, card = play.state.camps[seat], play.data.lore[key]
    decks.discard(camp.lore_hand, camp.lore_discards, key)
    camp.lore -= card.cost
    play.state.turn.lore[seat] = key
    play.use(key)
    play.say(f"{who(seat)} plays {card.name} for {card.cost} lore: “{card.effect.text()}”")


def cast(play: Acting, seat: int, key: str, aim: Words) -> None:
    """Play a card outside combat. A boost needs only to be on the table."""
    pay(play, seat, key)
    state = play.state
    match play.data.lore[key].effect:
        case Orders(units):
            state.turn.quota["anywhere"] = state.turn.quota.get("anywhere", 0) + units
        case Portal():
            play.say(f"The {named(play, state.units[aim[0]])} steps out on {aim[1].upper()}.")
            field.relocate(play, state.units[aim[0]], aim[1])
        case Heal(health):
            field.heal(play, state.units[aim[0]], health)
            _cure(play, state.units[aim[0]])
        case Curse() as curse:
            _curse(play, state.units[aim[0]], curse)
        case Drain(tokens):
            taken = min(tokens, state.camps[1 - seat].lore)
            state.camps[1 - seat].lore -= taken
            state.camps[seat].lore += taken
            play.say(f"{who(seat)} takes {taken} lore from {who(1 - seat)}.")
        case Glory(points):
            field.score(play, seat, points, "from the card")


def _cure(play: Acting, unit: Unit) -> None:
    if unit.poisoned:
        unit.poisoned = False
        play.say(f"The {named(play, unit)} is cured of its poison.")


def _curse(play: Acting, unit: Unit, curse: Curse) -> None:
    if curse.poisons:
        field.poison(play, unit)
    if curse.stuns:
        field.stun(play, unit)
    field.wound(play, unit, curse.damage)


def question(picked: Words) -> str:
    return ("", "Which lore card?", "On which unit?", "To which hex?", "Which target?")[len(picked)]


def word(at: At, picked: Words, word: str) -> Word:
    match picked:
        case ():
            return Word("Play a lore card")
        case (_,):
            return wording.lore_word(at.data, word)
        case (_, _):
            return wording.unit_word(at, word)
        case (_, key, start, place):
            moved = replace(at.state.units[start], place=place)
            return wording.target_word(at, moved, word, strike_of(at, key))
    return wording.hex_word(at, word)


def move_name(at: At, words: Words) -> str:
    """Empty for a move that plays no lore card."""
    if words[0] != "lore":
        return ""
    card, *aim = (word(at, words[:n], words[n]).label for n in range(1, len(words)))
    return f"{card}: {' → '.join(aim)}" if aim else f"Cast {card}"


def refusal(at: At, seat: int, key: str, timing: Timing) -> str:
    camp = at.state.camps[seat]
    if key not in camp.lore_hand:
        return "You hold no such lore card."
    card = at.data.lore[key]
    if seat in at.state.turn.lore:
        return "You have already played a lore card in this turn."
    if card.cost > camp.lore:
        return f"{card.name} costs {card.cost} lore, and you have {camp.lore}."
    if card.effect.timing != timing:
        return f"This is not the time for {card.name}. {TIMINGS[card.effect.timing]}."
    if isinstance(card.effect, Glory) and is_dash(at):
        return "Lore cards give Daqan no VP in this scenario."
    return f"{card.name} cannot be played like that. {card.effect.text()}"
