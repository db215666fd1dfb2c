"""Card texts and labels, written from the data so that they cannot disagree with it."""

from rules.games.battlelore.board import movement
from rules.games.battlelore.board.hexes import columns
from rules.games.battlelore.board.units import kind_of
from rules.games.battlelore.cards import effects
from rules.games.battlelore.combat import attacks, dice
from rules.games.battlelore.data import Box, CommandCard, LoreCard, ScenarioCard
from rules.games.battlelore.state import At, Unit
from rules.record import counted, listed, percent
from rules.steps import Word


def command_text(card: CommandCard, seat: int | None = None) -> str:
    """With a seat, each section is also named by its columns."""
    if card.repeats:
        return "Repeat your opponent's last command card."
    parts = [
        f"{number} {effects.units_named(card.only) if number > 1 or card.only != 'any' else 'unit'}"
        if section == "anywhere"
        else f"{number} {section}" + ("" if seat is None else f" ({columns(section, seat)})")
        for section, number in card.orders.items()
    ]
    perks = {
        f" Each rolls {counted(card.dice, 'more die', 'more dice')}.": card.dice,
        f" Each may then go {effects.hexes_named(card.further)} further.": card.further,
        f" Each that stands still gets {counted(card.volleys, 'more attack')}.": card.volleys,
        f" Gain {card.lore} lore.": card.lore,
        " They may not move.": card.pinned,
    }
    return f"Order {listed(parts)}." + "".join(text for text in perks if perks[text])


def lore_text(card: LoreCard) -> str:
    return f"{effects.TIMINGS[card.effect.timing]}. {card.effect.text()}"


def scenario_text(card: ScenarioCard) -> str:
    edge = f" Your {card.edge.gains()}." if card.edge else ""
    return card.goal.text() + edge + (f" Start with {card.lore} lore." if card.lore else "")


def lore_word(box: Box, key: str) -> Word:
    card = box.lore[key]
    return Word(f"{card.name} ({card.cost})", card.effect.text())


def unit_word(at: At, place: str) -> Word:
    return Word(f"{place.upper()} {kind_of(at, at.state.units[place]).short}")


def hex_word(at: At, place: str, mover: Unit | None = None) -> Word:
    """With a `mover`, it also says whether that unit would have a target from there."""
    state = at.state
    has_target = bool(
        mover and not movement.is_exit(at, mover, place) and attacks.targets(at, mover, place)
    )
    notes = [
        *[state.terrain_at(place)] * (place in state.terrain),
        *["banner"] * (place in state.banners),
        *["exit"] * (place in state.exits),
        *["can attack"] * has_target,
    ]
    return Word(f"{place.upper()} {', '.join(notes)}".strip(), group=f"Column {place[0].upper()}")


def odds(at: At, attacker: Unit, target: Unit, strike: effects.Strike = dice.PLAIN) -> str:
    return ", ".join(dice_and_kill(at, attacker, target, strike))


def dice_and_kill(at: At, attacker: Unit, target: Unit, strike: effects.Strike) -> tuple[str, str]:
    rolled = attacks.dice(at, attacker, target, strike.dice)
    kill = dice.kill_chance(at, attacker, target, strike)
    return effects.dice_named(rolled), f"{percent(kill)} kill"


def target_word(at: At, attacker: Unit, place: str, strike: effects.Strike = dice.PLAIN) -> Word:
    label = unit_word(at, place).label
    return Word(f"{label}: {odds(at, attacker, at.state.units[place], strike)}")
