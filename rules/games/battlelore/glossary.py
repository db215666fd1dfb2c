"""What `/rules` says of each unit, ability, card and terrain."""

from rules.games.battlelore import wording
from rules.games.battlelore.cards.effects import dice_named
from rules.games.battlelore.data import NO_CAP, Ability, Box, Ground, Kind, Power, Sourced
from rules.record import counted, listed, title

# {x} stands for the number on the unit's card.
ABILITIES: dict[Ability, str] = {
    "bloodthirst": "It regains {x} health when it eliminates a unit.",
    "claw-sweep": "An advance lets it stun an enemy beside its new hex.",
    "closing-step": "It may move {x} further if that leaves it next to an enemy.",
    "double-shot": "Ordered in place, it attacks twice.",
    "ferocity": "It may counter before it retreats.",
    "flanking": "Your other units roll 1 more die against an enemy next to it.",
    "flying": (
        "It crosses units and ignores terrain. Melee attacks on it from the ground roll 1 die "
        "fewer."
    ),
    "immovable": "In each combat it may ignore {x} of its retreats.",
    "massive": "It cannot enter a building.",
    "mobility": "In place of an advance, any attack lets it move up to {x}.",
    "pursue": (
        "Once a turn, instead of advancing, it may move up to {x}, beginning with the "
        "vacated hex, and attack again."
    ),
    "rage": "It rolls 1 more die for each figure that it has lost.",
    "sortie": (
        "Unmoved in a cave, it may step out, attack with no counter, and go back instead of "
        "advancing."
    ),
    "vigilant": "Its attacks cannot be countered.",
}


def abilities(box: Box, kind: Kind) -> dict[str, str]:
    """The text of each of a unit's abilities, by name."""
    found = {}
    for key, value in kind.abilities.items():
        name = f"{title(key)} {value}" if "{x}" in ABILITIES[key] else title(key)
        found[name] = ABILITIES[key].format(x=value)
    power = box.powers.get(kind.power)
    return found | ({power.name: _power_text(power)} if power else {})


def figures(kind: Kind) -> str:
    reach = f", range {kind.range}" if kind.range > 1 else ""
    return f"Move {kind.move}, {dice_named(kind.dice)}{reach}, health {kind.health}"


def profile(box: Box, kind: Kind) -> str:
    return f"{figures(kind)}. {', '.join(abilities(box, kind))}"


def _power_text(power: Power) -> str:
    results = {
        f"deal {power.damage} damage": power.damage,
        f"cause {counted(power.retreats, 'retreat')}": power.retreats,
        f"take {power.recoil} damage": power.recoil,
        "stun the target": power.stuns,
        "poison the target": power.poisons,
    }
    return f"Commit a {power.face.title()} to {listed(text for text in results if results[text])}."


def _ground_text(ground: Ground) -> str:
    rules = {
        "It cannot be entered.": ground.impassable,
        "A unit that enters must stop.": ground.stops,
        "It blocks sight.": ground.blocks_sight,
        "From it, a unit sees past other units.": ground.vantage,
        f"Attacks into or out of it start from at most {ground.most_dice} dice.": (
            ground.most_dice < NO_CAP
        ),
        f"A unit in it takes {ground.armour} less damage from each roll.": ground.armour,
        "Only a neighbour can attack a unit in it.": ground.shelters,
    }
    return " ".join(text for text in rules if rules[text]) or "It has no effect."


def _origin(entry: Sourced) -> str:
    if entry.source == "pack":
        return " (From a pack.)"
    if entry.source != "house":
        return ""
    return " (Partly house-made.)" if entry.reported or entry.printed else " (House-made.)"


def _words(box: Box) -> dict[str, str]:
    limits = box.limits
    return {
        "Strike": "A face of the die: 1 damage in melee.",
        "Cleave": "A face of the die: 1 damage in melee, unless the roller is weak.",
        "Pierce": "A face of the die: 1 damage from archers.",
        "Morale": "A face of the die: 1 retreat.",
        "Heroic": "A face of the die. It does nothing, unless it is committed to an ability.",
        "Lore": "Pays for lore cards. You may take some each turn, and a Lore on a die gives 1.",
        "Commit": "Spend a die on a unit's ability, in place of what its face would do.",
        "Command card": "Starts your turn, and says how many units you may order, and where.",
        "Lore card": (
            "Paid for in lore. You may play one in your turn and one in your opponent's, and hold "
            f"{limits.lore_hand}."
        ),
        "Scenario card": "Lays out your half of the field, and gives you a second way to score.",
        "Order": "Lets a unit move and then attack. To order it without moving, hold it.",
        "Section": "The left, centre or right of the field. A hex on a dashed line is in two.",
        "Melee": "An attack on an adjacent hex by a unit that is not an archer.",
        "Line of sight": "What an archer needs: no unit or blocking terrain in the way.",
        "Retreat": (
            "Drives the target a hex directly away. A friend behind it cancels the rest; any other "
            "obstacle turns each one left into 1 damage."
        ),
        "Counter": "An adjacent target that stays on its hex may attack back.",
        "Advance": "The attacker may enter the hex of an adjacent target that left or fell.",
        "Banner": "Hold its hex at the end of your turn, and score the VP that it shows.",
        "VP": f"Victory points. A round that leaves anyone on {limits.points_to_win} is the last.",
        "Muster": f"Choosing an army in secret, from {limits.muster} points.",
        "Initiative": "The number on a scenario card. The earlier one plays first.",
    }


def entries(box: Box) -> dict[str, str]:
    found = _words(box) | {
        "Stun": "Until the turn ends, the unit cannot counter, and its retreats become damage.",
        "Poison": (
            "Each Lore rolled against the unit may be committed for 1 damage. When it is "
            f"ordered, its owner may cure it for {box.limits.cure} lore."
        ),
        "Weak": "A unit with 1 health left. Its Cleaves deal no damage.",
    }
    for kind in box.units.values():
        head = f"{kind.faction.title()} {kind.troop}, {kind.cost} points. {figures(kind)}."
        lines = (f"{name}: {text}" for name, text in abilities(box, kind).items())
        found[kind.name] = "\n".join((head + _origin(kind), *lines))
    for key, text in ABILITIES.items():
        note = " X is the number on its card." if "{x}" in text else ""
        found[title(key)] = text.format(x="X") + note
    found |= {power.name: _power_text(power) + _origin(power) for power in box.powers.values()}
    found |= {key.title(): _ground_text(ground) for key, ground in box.terrain.items()}
    found["Tent"] += (
        f" An enemy that ends its turn in it scores {box.limits.tent_points} VP and removes it."
        + _origin(box.terrain["tent"])
    )
    for command in box.commands.values():
        found[command.name] = f"Command card. {wording.command_text(command)}{_origin(command)}"
    for card in box.lore.values():
        head = f"{card.faction.title()} lore card, cost {card.cost}."
        found[card.name] = f"{head} {wording.lore_text(card)}{_origin(card)}"
    for scenario in box.scenarios.values():
        head = f"{scenario.faction.title()} scenario card, initiative {scenario.initiative}."
        found[scenario.name] = f"{head} {wording.scenario_text(scenario)}{_origin(scenario)}"
    return found
