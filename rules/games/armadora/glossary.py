"""What `/rules` says of each faction, and of the game's own words."""

from rules.games.armadora.data import Box
from rules.record import counted


def entries(box: Box) -> dict[str, str]:
    board = box.board
    return {
        "Warrior": "Placed face down on an empty square. Only you see its strength until the end.",
        "Palisade": (
            f"A wall between two squares. Build one or two as your turn. All players share "
            f"{board.palisades}."
        ),
        "Territory": (
            "Squares that palisades and the board's edge close in; never fewer than "
            f"{board.least_territory}. At the end its strongest side takes its gold."
        ),
        "Full": "A territory with no empty square.",
        "Mine": "A square with gold, which no warrior can enter. It counts towards its territory.",
        "Gold": "The score. Sides that tie in a territory share its gold, rounded down.",
        "Pass": "You take no more turns. The game ends when everyone has passed.",
        "Partner": (
            "With four players in teams, the player two seats on. Your warriors add up, but you "
            "may not show them or make plans."
        ),
        "Power": "In the advanced rules, spend a token before your action, once a turn.",
        "Arrow": "The Elf's power: it takes 1 from the strength of an opponent's warrior.",
        "Reinforcement": (
            "In the advanced rules, put it on your warrior in a full territory that has none, as "
            "your action. It adds 1, and wins you a tie there."
        ),
    } | {
        name.title(): (
            f"A faction. In the advanced rules it has {counted(faction.tokens, 'power token')}, "
            f"for {faction.power}."
        )
        for name, faction in box.factions.items()
    }
