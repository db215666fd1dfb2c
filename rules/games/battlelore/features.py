"""The cards and abilities that can come into play in each scenario, for self-play's report."""

from collections.abc import Mapping

from rules.games.battlelore.cards.effects import Glory
from rules.games.battlelore.data import RAZORWING, Box
from rules.games.battlelore.state import TENT


def features(box: Box, options: Mapping[str, str]) -> list[str]:
    kinds, lore = list(box.units.values()), list(box.lore)
    match options["scenario"]:
        case "dash":
            kinds = [
                kind
                for key, kind in box.units.items()
                if key in (*box.dash.units, RAZORWING)
                or (kind.faction == "uthuk" and kind.troop != "legend")
            ]
            lore = [key for key in lore if not isinstance(box.lore[key].effect, Glory)]
            lore.remove(box.dash.banned)
            rules = ["escape", "redraw"]
        case "skirmish":
            rules = [side.scenario for side in box.skirmish.sides.values()]
        case _:
            rules = [*box.scenarios, TENT]
    # Massive only forbids, so it is never used.
    abilities = {key for kind in kinds for key in (*kind.abilities, kind.power)} - {"", "massive"}
    return [*box.commands, *lore, *sorted(abilities), "poison", "cure", *rules]
