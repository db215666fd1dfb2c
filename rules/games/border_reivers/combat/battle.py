"""What happens in a battle: rounds, losses, retreats and spoils."""

from rules.games.border_reivers import forces, hands, island
from rules.games.border_reivers.combat import odds
from rules.games.border_reivers.state import FORTS, Acting, Army, At, Battle, March
from rules.games.border_reivers.wording import armies_in_words, forces_in_words
from rules.record import listed, percent, title, who


def current(at: At) -> Battle:
    assert at.state.battle
    return at.state.battle


def fronts(at: At, seat: int) -> list[str]:
    """The tiles where the seat must fight: its armies there meet an enemy army or settlement."""
    held = {army.tile for army in at.state.armies if army.seat == seat}
    return sorted(held & forces.hostile(at, seat), key=island.place)


def strengths(at: At, battle: Battle) -> tuple[int, int]:
    return (
        forces.fighters(at, battle.attacker, battle.tile),
        forces.fighters(at, battle.defender, battle.tile),
    )


def defenders(at: At, seat: int, tile: str) -> int:
    """How many the seat would have to fight on a hostile tile."""
    return forces.fighters(at, forces.enemy_on(at, seat, tile), tile)


def attack_odds(at: At, seat: int, tile: str, joining: int = 0) -> odds.Odds:
    """The seat's odds in attacking a tile, with `joining` armies more than it has there."""
    attackers = forces.fighters(at, seat, tile) + joining
    return odds.to_the_end(attackers, defenders(at, seat, tile), at.state.forts.get(tile, 0))


def odds_text(at: At, seat: int, tile: str, joining: int = 0) -> str:
    """The same odds in words."""
    if not (enemies := defenders(at, seat, tile)):
        return f"The town on {tile} is undefended: it falls, unless Militia turn out."
    attackers, fort = forces.fighters(at, seat, tile) + joining, at.state.forts.get(tile, 0)
    mine, theirs = odds.bonuses(attackers, enemies, fort)
    win, lose, both = map(percent, attack_odds(at, seat, tile, joining))
    walls = f" in a {FORTS[fort]}" if fort else ""
    return (
        f"{tile}: your {attackers} (+{mine}) against {enemies}{walls} (+{theirs}). "
        f"Fought to the end: win {win}, lose {lose}, both fall {both}."
    )


def join(play: Acting, seat: int, tile: str) -> Battle:
    """Open the battle on a tile, unless Siege Engines already have."""
    state = play.state
    if not state.battle:
        enemy = forces.enemy_on(play, seat, tile)
        state.battle = Battle(tile, seat, enemy)
        state.clans[seat].deeds.battles.append(tile)
        walls = f" in a {FORTS[state.forts[tile]]}" if tile in state.forts else ""
        attacker = f"{who(seat)}, with {forces_in_words(play, seat, tile)}"
        defender = f"{who(enemy)}, with {forces_in_words(play, enemy, tile)}{walls}"
        if forces.settlement_of(play, seat, tile):
            defender = f"{who(enemy)}'s Reiving Party"
        play.say(f"Battle on {tile}: {attacker}, attacks {defender}.")
    return state.battle


def roll_round(play: Acting) -> dict[int, int]:
    """Roll both dice, with the bonuses of this moment. Returns each side's losses."""
    battle = current(play)
    battle.round += 1
    seats, strength = (battle.attacker, battle.defender), strengths(play, battle)
    bonus = odds.bonuses(*strength, play.state.forts.get(battle.tile, 0))
    dice = [play.chance.die(odds.SIDES) for _ in seats]
    totals = [die + extra for die, extra in zip(dice, bonus, strict=True)]
    losses = {
        seat: min(strength[side], odds.hits(totals[side], totals[1 - side]))
        for side, seat in enumerate(seats)
    }
    rolled = ", ".join(map(_roll_in_words, seats, dice, bonus))
    toll = [_loss_in_words(play, seat, lost) for seat, lost in losses.items() if lost]
    play.say(f"Round {battle.round}: {rolled}. {'; '.join(toll) or 'Nobody falls'}.")
    return losses


def kill(play: Acting, army: Army) -> None:
    play.state.armies.remove(army)
    if hands.keeps_card(army):
        play.say(f"{who(army.seat)}'s {title(army.card)} goes to the deck.")


def reduce_city(play: Acting, tile: str) -> None:
    city = play.state.settlements[tile]
    ruins = f", and loses its {listed(map(title, city.buildings))}" if city.buildings else ""
    city.city, city.buildings = False, []
    play.say(f"{tile} is now a town{ruins}.")


def reduce_fort(play: Acting, tile: str) -> None:
    forts = play.state.forts
    forts[tile] -= 1
    if forts[tile]:
        play.say(f"The castle on {tile} is battered down to a tower.")
    else:
        del forts[tile]
        play.say(f"The tower on {tile} is destroyed.")


def ways_out(at: At, seat: int, tile: str) -> list[str]:
    """Where the seat's armies may retreat to. Those that cards raised cannot go alone."""
    if all(army.card for army in forces.armies(at, seat, tile)):
        return []
    hostile = forces.hostile(at, seat)
    defending = seat != at.state.turn.seat
    far = defending and at.options["retreat"] == "anywhere"
    reach = island.tiles(island.map_of(at)) if far else island.links(at)[tile]
    free = [other for other in reach if other not in hostile and other != tile]
    if defending:
        return free
    marches = (march for march in at.state.clans[seat].deeds.marches if not march.retreat)
    entries = {march.path[-2] for march in marches if march.path[-1] == tile}
    return [other for other in free if other in entries]


def retreat(play: Acting, seat: int, refuge: str) -> None:
    battle = current(play)
    play.use("retreat")
    play.say(f"{who(seat)} retreats to {refuge}.")
    play.state.clans[battle.attacker].deeds.marches.append(
        March(seat, (battle.tile, refuge), retreat=True)
    )
    for army in forces.armies(play, seat, battle.tile):
        if army.card:
            hands.send_home(play, army)
        else:
            army.tile, army.spent = refuge, True


def loot(at: At, tile: str) -> int:
    """What burning a town takes from its owner, as far as they can pay."""
    figures, state = at.data.figures, at.state
    worth = figures.city_loot if tile in state.turn.cities_at_start else figures.town_loot
    return min(worth, state.clans[state.settlements[tile].seat].gold)


def capture(play: Acting, seat: int, tile: str) -> None:
    town = play.state.settlements[tile]
    play.use("capture")
    play.say(f"{who(seat)} captures {who(town.seat)}'s town on {tile}.")
    town.seat = seat
    _recall_raider(play, tile)


def burn(play: Acting, seat: int, tile: str) -> None:
    gold = loot(play, tile)
    owner = play.state.settlements.pop(tile).seat
    play.state.clans[owner].gold -= gold
    play.state.clans[seat].gold += gold
    play.use("burn")
    play.say(f"{who(seat)} burns {who(owner)}'s town on {tile} and carries off {gold} gold.")
    _recall_raider(play, tile)


def close(play: Acting) -> None:
    """The battle is over, and the armies that cards raised for it leave."""
    tile, play.state.battle = current(play).tile, None
    for army in list(play.state.armies):
        if army.tile == tile and army.card not in ("", "reiving-party"):
            hands.send_home(play, army)


def _recall_raider(play: Acting, tile: str) -> None:
    if raider := forces.raider(play, tile):
        hands.send_home(play, raider)


def _roll_in_words(seat: int, die: int, bonus: int) -> str:
    return f"{who(seat)} rolls {die}" + (f"+{bonus}={die + bonus}" if bonus else "")


def _loss_in_words(at: At, seat: int, lost: int) -> str:
    armies = min(lost, len(forces.armies(at, seat, current(at).tile)))
    fallen = [armies_in_words(armies)] * bool(armies) + ["the city"] * (lost > armies)
    return f"{who(seat)} loses {listed(fallen)}"
