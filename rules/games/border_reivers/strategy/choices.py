"""The lines that are worth weighing at each kind of decision, best first."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.games.border_reivers import cards, forces, island, muster
from rules.games.border_reivers.combat import battle
from rules.games.border_reivers.combat.attack import Combat, PressOn, Spoils
from rules.games.border_reivers.combat.defence import HoldGround
from rules.games.border_reivers.setup import ChooseStart, PlaceMountain, PlaceTile
from rules.games.border_reivers.state import At
from rules.games.border_reivers.strategy import orders, turns
from rules.games.border_reivers.strategy.drafts import Draft, draft_of, outcomes, sacked
from rules.games.border_reivers.strategy.judgement import BEGINNER, expected, is_better, worth
from rules.games.border_reivers.strategy.sketch import Hand, joined, without
from rules.games.border_reivers.strategy.turns import Line, best_first, planned
from rules.games.border_reivers.turn import Actions, LastCards
from rules.network import Network

# At these odds a battle is fought out without stopping to think again.
_SURE = 0.9
# The log-odds that each coin of a stake must gain, for each round after the first few.
_THRIFT, _FREE_ROUNDS = 0.015, 6
# Below this share of even chances, a clan spends freely for so many more rounds.
_FAIR_HOPES, _DESPERATE_ROUNDS = 0.6, 12
# By this round, clans that have no city left have circled each other for long enough.
_DEADLOCK = 20


def lines(judge: Network, at: At, seat: int, moves: Sequence[str]) -> list[Line]:
    step = at.steps[-1]
    if isinstance(step, PlaceTile | PlaceMountain | ChooseStart):
        ranked = sorted(moves, key=lambda move: -_placement(at, *move.split()))
        return [Line(0, (move,)) for move in ranked]
    draft = draft_of(at, seat)
    judge = BEGINNER if is_deadlocked(at) else judge
    match step:
        case muster.Muster():
            return _muster(judge, at, draft, moves)
        case muster.Recruit():
            return _ranked(planned(judge, turns.recruited(draft, m.split()[1]), m) for m in moves)
        case muster.ChooseCard():
            return _card_choice(judge, draft, step.city, moves)
        case Actions():
            return _actions(judge, draft, moves)
        case LastCards():
            return _raids(judge, draft, moves, taxed=True)
        case Combat():
            return [Line(0, (_next_battle(at, seat, moves),))]
        case PressOn() | HoldGround():
            return _retreats(judge, at, draft, seat, moves)
        case Spoils():
            return _spoils(judge, at, draft, seat, moves)
        case cards.Verdict():
            after = _spied(draft, step.target, at.state.glimpse)
            return best_first([planned(judge, draft, "keep"), planned(judge, after, "discard")])
        case cards.CounterSpies() if len(at.state.clans[seat].hand) == 1:
            return [Line(0, ("allow",))]
    # What is left lists its best answer first: play the counter, lose the card's army.
    return [Line(0, (moves[0],))]


def is_deadlocked(at: At) -> bool:
    """Then the computer stops minding threats, and goes for whatever pays."""
    return at.state.turn.round >= _DEADLOCK and not any(
        forces.cities(at, seat) for seat in at.seats
    )


def _ranked(found: Iterator[Line]) -> list[Line]:
    return sorted(found, key=lambda line: -line.value)


def _placement(at: At, verb: str, place: str) -> float:
    """The mine goes where no start is favoured, and a start is best near the mine."""
    if verb == "mine":
        away = [island.distances(at, place)[start] for start in island.map_of(at).starts]
        return min(away) - max(away)
    if verb == "start" and (mine := island.mine(at)):
        return -island.distances(at, mine)[place]
    return 0


def as_staked(judge: Network, at: At, draft: Draft) -> Draft:
    """With the stakes that are set taken as paid, and as won where they are likely to be."""
    for roll, stake in at.state.turn.stakes.items():
        draft = turns.paid(draft, stake)
        if 2 * stake >= muster.DIE_FACES:
            city, is_army = roll.split()[1], turns.is_for_an_army(roll)
            draft = turns.recruited(draft, city) if is_army else turns.won(judge, draft, roll)
    return draft


def _muster(judge: Network, at: At, draft: Draft, moves: Sequence[str]) -> list[Line]:
    turn = at.state.turn
    draft = as_staked(judge, at, draft)
    rolls = [roll for roll in muster.rolls(at, turn.seat) if roll not in turn.stakes]
    found = [line for line in turns.openings(judge, draft, rolls) if line.moves[0] in moves]
    return [*_agents(judge, at, draft, moves), *_thrifty(at, found)]


def _thrifty(at: At, found: list[Line]) -> list[Line]:
    """An arms race could go on for ever, so it spends less and less: sooner, with fair hopes."""
    quiet = next(line.value for line in found if line.moves == ("roll",))
    late = at.state.turn.round - _FREE_ROUNDS
    if quiet * len(at.seats) < _FAIR_HOPES:
        late -= _DESPERATE_ROUNDS
    if late <= 0:
        return found
    least = quiet * (1 - quiet) * _THRIFT * late
    return [line for line in found if not line.stake or line.value - quiet >= least * line.stake]


def _agents(judge: Network, at: At, draft: Draft, moves: Sequence[str]) -> list[Line]:
    """Spies and Saboteurs cost no action, so any that would do some good go first."""
    found, clans = [], draft.sketch.clans
    for move in moves:
        match move.split():
            case ["play", "saboteurs", city, building]:
                owner = at.state.settlements[city].seat
                part = "markets" if building == "market" else "halls"
                left = {part: without(getattr(clans[owner], part), city, 1)}
                after = draft.sketch.with_clan(owner, replace(clans[owner], **left))
                if owner != draft.sketch.mover:
                    found.append(planned(judge, replace(draft, sketch=after), move))
            case ["play", "spies", colour]:
                held = at.state.clans[target := cards.seat_of(colour)]
                known = held.known.get(draft.sketch.mover, [])
                if len(known) < len(held.hand):
                    found.append(Line(1, (move,)))
                else:
                    found += [planned(judge, _spied(draft, target, card), move) for card in known]
    quiet = orders.plan(judge, draft).value
    useful = _ranked(line for line in found if line.value > quiet)
    return [Line(0, line.moves) for line in useful]


def _spied(draft: Draft, target: int, card: str) -> Draft:
    draft = draft.with_clan(replace(draft.clan, hand=draft.clan.hand.plus("spies", -1)))
    victim = draft.sketch.clans[target]
    victim = replace(victim, hand=victim.hand.plus(card, -1))
    return replace(draft, sketch=draft.sketch.with_clan(target, victim))


def _card_choice(judge: Network, draft: Draft, city: str, moves: Sequence[str]) -> list[Line]:
    """Each card is tried with the orders already planned, and a raid is sent at once."""
    ordered = orders.plan(judge, draft).draft
    found = []
    for move in moves:
        card = move.split()[1]
        after = turns.with_card(ordered, card, city)
        if card == "saboteurs":
            after = _sabotaged(judge, ordered)
        if after != ordered:
            found.append(Line(worth(judge, after), (move,), [(1.0, after)]))
    return _ranked(iter(found)) or [Line(0, (moves[0],))]


def _sabotaged(judge: Network, draft: Draft) -> Draft:
    sketch = draft.sketch
    wrecked = [
        replace(draft, sketch=sketch.with_clan(seat, replace(clan, markets=clan.markets[1:])))
        for seat, clan in enumerate(sketch.clans)
        if seat != sketch.mover and clan.markets
    ]
    return max(wrecked, key=lambda each: worth(judge, each), default=draft)


def _actions(judge: Network, draft: Draft, moves: Sequence[str]) -> list[Line]:
    plan = orders.plan(judge, draft)
    if not plan.orders:
        # A raid ends the turn, so it waits until the armies have their orders.
        return _raids(judge, draft, moves, taxed=False)
    return [
        Line(plan.value, plan.moves, [(1.0, plan.draft)]),
        Line(worth(judge, draft), ("end",), [(1.0, draft)]),
    ]


def other_plans(judge: Network, draft: Draft) -> Iterator[Line]:
    """The plan that follows each way to begin the actions, the likeliest first."""
    offers = [each for aim in orders.offers(draft) for each in orders.manned(draft, aim, True)]
    for opening in sorted(offers, key=lambda each: -worth(judge, orders.carried_out(draft, each))):
        plan = orders.plan(judge, draft, opening)
        yield Line(plan.value, plan.moves, [(1.0, plan.draft)])


def _raids(judge: Network, draft: Draft, moves: Sequence[str], taxed: bool) -> list[Line]:
    """A raid is judged by the best that its victim could do about it."""
    seat, ending = draft.sketch.mover, Line(worth(judge, draft), ("end",), [(1.0, draft)])
    raids = [move for move in moves if move.startswith("play reiving-party")]
    sketch = draft.sketch if taxed or not raids else outcomes(draft)[0][1]
    gains = {}
    for move in raids:
        tile = move.split()[2]
        victim = next(n for n, c in enumerate(sketch.clans) if tile in (*c.cities, *c.towns))
        quiet = Draft(replace(sketch, mover=victim), sketch.clans[victim].armies)
        before, after = (
            expected(judge, planned(judge, each).ends, seat)
            for each in (quiet, replace(quiet, raiders=((tile, seat),)))
        )
        if is_better(after, before):
            gains[move] = after - before
    best = sorted(gains, key=gains.__getitem__, reverse=True)
    return [*(Line(0, (move,)) for move in best), Line(0, ("end",)) if taxed else ending]


def _next_battle(at: At, seat: int, moves: Sequence[str]) -> str:
    """Siege first, and then the likeliest battle, whose result may change the rest."""
    if sieges := [move for move in moves if move.startswith("play")]:
        return sieges[0]
    tile = max((m.split()[1] for m in moves), key=lambda t: battle.attack_odds(at, seat, t).win)
    return _fight(at, seat, tile, moves)


def _fight(at: At, seat: int, tile: str, moves: Sequence[str]) -> str:
    ways = [move for move in moves if move.split()[:2] == ["fight", tile]]
    return ways[0] if battle.attack_odds(at, seat, tile).win >= _SURE else ways[-1]


def _in_battle(at: At, draft: Draft) -> Draft:
    """Once the dice are rolling, only the Militia and engines already played count."""
    fight = battle.current(at)
    called = sum(army.card == "militia" for army in forces.armies(at, fight.defender, fight.tile))
    defender = draft.sketch.clans[fight.defender]
    defender = replace(defender, hand=Hand(*defender.hand)._replace(militia=called))
    return replace(draft, sketch=draft.sketch.with_clan(fight.defender, defender))


def _retreats(judge: Network, at: At, draft: Draft, seat: int, moves: Sequence[str]) -> list[Line]:
    tile, draft = battle.current(at).tile, _in_battle(at, draft)
    clan, is_attacker = draft.sketch.clans[seat], seat == draft.sketch.mover
    options = {_fight(at, seat, tile, moves) if is_attacker else "stand": draft}
    for move in (move for move in moves if move.startswith("retreat")):
        armies = joined(without(clan.armies, tile), move.split()[1], clan.armies.count(tile))
        after = replace(draft, sketch=draft.sketch.with_clan(seat, replace(clan, armies=armies)))
        if is_attacker:
            after = replace(after, risings=tuple(r for r in draft.risings if r[0] != tile))
        options[move] = after
    return best_first([_as_it_stands(judge, after, seat, move) for move, after in options.items()])


def _spoils(judge: Network, at: At, draft: Draft, seat: int, moves: Sequence[str]) -> list[Line]:
    tile = battle.current(at).tile
    loser = at.state.settlements[tile].seat
    won = replace(
        draft,
        risings=tuple(rising for rising in draft.risings if rising[0] != tile),
        raiders=tuple(raider for raider in draft.raiders if raider[0] != tile),
    )
    clan = won.sketch.clans[seat]
    spent = sum(rising == (tile, "insurrection") for rising in draft.risings)
    sketch = won.sketch.with_clan(seat, replace(clan, hand=clan.hand.plus("insurrection", -spent)))
    loot = {"capture": None, "burn": battle.loot(at, tile)}
    ends = {m: replace(won, sketch=sacked(sketch, tile, seat, loser, loot[m])) for m in moves}
    return _ranked(_as_it_stands(judge, after, seat, move) for move, after in ends.items())


def _as_it_stands(judge: Network, draft: Draft, seat: int, move: str) -> Line:
    return Line(expected(judge, outcomes(draft), seat), (move,), [(1.0, draft)])
