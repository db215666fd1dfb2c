"""What a pack may change."""

from collections.abc import Iterator

from rules.games.fifty_first_state.data import Box, slug
from rules.games.fifty_first_state.goods import GOODS
from rules.packs.packing import Packing, Place, Trial

_BOXES = ("base", "ruins", "new_era", "winter")
# The ways to pay multiply with each piece of a price. The rest is what fits on a card.
_MOST_PIECES, _MOST_KINDS = 6, 3


def _faults(box: Box) -> Iterator[tuple[Place, str]]:
    for name in _BOXES:
        for key, card in getattr(box, name).items():
            if key in GOODS:
                yield (name, key), f"`{key}` is the name of a good."
            for field in ("cost", "holds"):
                if sum(getattr(card, field).values()) > _MOST_PIECES:
                    yield (name, key, field), f"`{field}` can be {_MOST_PIECES} pieces at most."
            for field in ("categories", "spoils", "agreement", "cost", "gain"):
                if len(getattr(card, field)) > _MOST_KINDS:
                    yield (name, key, field), f"`{field}` can have {_MOST_KINDS} kinds at most."
    if sum(faction.box == "base" for faction in box.factions.values()) < 2:
        yield ("factions",), "The base box needs two factions."
    if len(box.frozen_city.die) != 6:
        yield ("frozen_city", "die"), "The die needs six faces."
    if not box.rules.action_workers:
        yield ("rules", "action_workers"), "An action must be usable once."


PACKING = Packing(
    trials=(Trial(2), Trial(2, {"edition": "new-era", "winter": "on"})),
    fixed=("rules.goal", "rules.defence", "frozen_city.leader_stacks"),
    ranges={
        "rules.hand_limit": (4, 12),
        "rules.opening_hand": (1, 8),
        "rules.base_slots": (1, 5),
        "rules.deal_slots": (1, 5),
        "frozen_city.leader_stacks.*": (1, 2),
        "*.*.look": (0, 5),
        "*.*.extra_leaders": (0, 2),
    },
    sheets={"cards": _BOXES, "factions": ("factions",)},
    keys=dict.fromkeys(_BOXES, slug),
    faults=_faults,
)
