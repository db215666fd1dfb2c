"""How the computer player rates positions and moves."""

from collections.abc import Mapping, Sequence

from rules.abilities import prospects
from rules.games.border_reivers import cards, forces, island, muster
from rules.games.border_reivers.combat import battle, odds
from rules.games.border_reivers.combat.attack import Combat, PressOn, Spoils
from rules.games.border_reivers.combat.defence import HoldGround
from rules.games.border_reivers.setup import ChooseStart, PlaceMountain, PlaceTile
from rules.games.border_reivers.state import At
from rules.games.border_reivers.strategy import campaign, race
from rules.games.border_reivers.strategy.race import Race
from rules.games.border_reivers.turn import Actions, LastCards

Ratings = Mapping[str, float]

_ARMY_WORTH, _CARD_WORTH = 4, 4
_UNWANTED = -1.0


def evaluate(at: At, seat: int) -> float:
    if seat in at.out:
        return 0.0
    horizon = min(6, *(race.turns_to_win(at, each) for each in at.seats))

    def worth(each: int) -> float:
        clan = at.state.clans[each]
        armies = sum(army.seat == each for army in at.state.armies)
        means = _ARMY_WORTH * armies + _CARD_WORTH * len(clan.hand)
        return clan.gold + forces.income(at, each) * (horizon + 1) + means * (horizon + 1) / 7

    best_rival = max((worth(each) for each in at.seats if each != seat), default=0)
    return prospects(worth(seat) - best_rival, 12)


def rate_moves(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    wanted = _wanted(at, seat, moves)
    return [wanted.get(move, _UNWANTED) for move in moves]


def _wanted(at: At, seat: int, moves: Sequence[str]) -> Ratings:
    step = at.steps[-1]
    match step:
        case PlaceTile() | PlaceMountain() | ChooseStart():
            return {move: _placement(at, *move.split()) for move in moves}
        case muster.Muster():
            outlook = race.read(at, seat)
            return {"roll": 0, **_stakes(at, seat, outlook), **_cards(at, seat, outlook, moves)}
        case muster.ChooseCard():
            return _card_choice(at, seat, race.read(at, seat))
        case Actions():
            outlook = race.read(at, seat)
            orders = campaign.plan(at, seat, outlook)
            # A raid ends the turn, so it waits until the armies have their orders.
            raids = {} if set(orders) & set(moves) else _cards(at, seat, outlook, moves)
            return {"end": 0, **orders, **raids}
        case LastCards():
            return {"end": 0, **_cards(at, seat, race.read(at, seat), moves)}
        case Combat() | PressOn():
            return {move: _tactic(at, seat, move.split()) for move in moves}
        case HoldGround():
            return {step.answer(at, seat, "losing"): 1}
        case Spoils():
            return _spoils(at, seat)
        case cards.Verdict():
            return {"discard": 1, "keep": 2 * (at.state.glimpse in ("siege-engines", "saboteurs"))}
    # What is left lists its best answer first: play the counter, lose the card's army.
    return {moves[0]: 1}


def _placement(at: At, verb: str, place: str) -> float:
    """The mine goes where no start is favoured, and a start is best near the mine."""
    if verb == "mine":
        away = [island.distances(at, place)[start] for start in island.map_of(at).starts]
        return min(away) - max(away)
    if verb == "start" and (mine := island.mine(at)):
        return -island.distances(at, mine)[place]
    return 0


def _stakes(at: At, seat: int, outlook: Race) -> Ratings:
    """Each coin buys the same tenth of a chance, so a roll deserves all of a stake or none."""
    clan, wanted = at.state.clans[seat], []
    cities = sorted(forces.cities(at, seat), key=lambda c: len(forces.armies(at, seat, c)))
    armies = len(forces.regulars(at, seat))
    # Close to the goal, gold is better saved than spent on defences.
    for city in cities if race.turns_to_win(at, seat) > 2 else ():
        if race.threat(at, seat, city) > forces.fighters(at, seat, city):
            wanted.append(f"army {city}")
    if cities and outlook.desperate and race.turns_to_win(at, outlook.leader) <= 4:
        wanted += [f"card {cities[0]}", f"army {cities[0]}"]
    elif cities and armies < 2 and outlook.horizon > 6:
        wanted.append(f"army {cities[0]}")
    gold, due, ratings = clan.gold, muster.rolls(at, seat), {}
    for roll in dict.fromkeys(wanted):
        if roll in due and (stake := min(gold, muster.HIGHEST_STAKE)):
            gold -= stake
            ratings[f"{roll} {stake}"] = 0.5
    return ratings


def _cards(at: At, seat: int, outlook: Race, moves: Sequence[str]) -> Ratings:
    plays = (move.split() for move in moves if move.startswith("play "))
    return {" ".join(words): _card_play(at, seat, outlook, *words[1:3]) for words in plays}


def _card_play(at: At, seat: int, outlook: Race, card: str, aim: str) -> float:
    """What playing a card is worth in gold, less what keeping it is."""
    if card == "spies":
        return 20 + outlook.spite[cards.seat_of(aim)]
    if card == "saboteurs":
        return outlook.spite.get(at.state.settlements[aim].seat, _UNWANTED) * outlook.horizon
    rival = forces.enemy_on(at, seat, aim)
    if card == "reiving-party":
        guarded = forces.armies(at, rival, aim)
        chance = odds.to_the_end(forces.fighters(at, rival, aim), 1).lose if guarded else 1
        haul = forces.tax(at, at.state.settlements[aim]) * (outlook.greed + outlook.spite[rival])
        return chance * haul - (1 - chance) * _CARD_WORTH * (not outlook.desperate)
    chances = battle.attack_odds(at, seat, aim, joining=1)
    keeping = 1 if outlook.desperate and outlook.horizon <= 3 else _CARD_WORTH
    return (chances.win + chances.both_fall * 0.7) * race.win_worth(
        at, outlook, rival, aim
    ) - keeping


def _card_choice(at: At, seat: int, outlook: Race) -> Ratings:
    state, horizon = at.state, outlook.horizon

    def best_use(card: str) -> float:
        aims = (aim.split()[0] for aim in cards.targets(at, seat, card))
        return max((_card_play(at, seat, outlook, card, aim) for aim in aims), default=0)

    rival_cards = sum(len(state.clans[rival].hand) for rival in outlook.spite)
    worth = {
        "ambush": best_use("ambush") + 2,
        "insurrection": best_use("insurrection") * (1 if outlook.desperate else 0.4),
        "reiving-party": best_use("reiving-party") * min(horizon, 3) * 0.6,
        "saboteurs": best_use("saboteurs"),
        "militia": 4 + rival_cards + 3 * (outlook.lag < 0),
        "spies": 3 * min(rival_cards, 3),
        "siege-engines": 4 * len(forces.hostile(at, seat) & set(state.forts)),
        "market": horizon * (0.5 if outlook.desperate else 1),
        "training-camp": horizon * 0.6,
        "guildhouses": horizon * 0.6,
    }
    hand = state.clans[seat].hand
    return {f"take {card}": value / (1 + hand.count(card)) for card, value in worth.items()}


def _tactic(at: At, seat: int, words: list[str]) -> float:
    """Siege first, then a round at a time; give up a lost cause unless the race is lost too."""
    if words[0] == "play":
        return 3
    if words[0] == "retreat":
        hopeless = battle.attack_odds(at, seat, battle.current(at).tile).win < 0.3
        return 2 if hopeless and not race.read(at, seat).desperate else 0
    return 1 if words[2:] in ([], ["once"]) else 0.5


def _spoils(at: At, seat: int) -> Ratings:
    outlook, tile = race.read(at, seat), battle.current(at).tile
    spite = outlook.spite[at.state.settlements[tile].seat]
    held = any(not army.card for army in forces.armies(at, seat, tile))
    return {
        "burn": battle.loot(at, tile) * (1 + spite),
        "capture": outlook.horizon * (1 if held else 0.5),
    }
