"""What `/rules` says of each card, and of the game's own words."""

from rules.games.border_reivers.data import Box
from rules.record import title


def entries(box: Box) -> dict[str, str]:
    figures = box.figures
    return {
        "Army": f"Moves, cultivates or builds, once a turn. You have {box.stock.armies}.",
        "Town": f"Founded by an army on plains 1, which it uses up. Its tax is {figures.town_tax}.",
        "City": (
            f"Made from two armies and your town from an earlier turn. Its tax is "
            f"{figures.city_tax}, it rolls for armies and cards, and it fights as an army."
        ),
        "Settlement": "A town or a city.",
        "Tower": "A fort that one army builds. Its defender adds 1 to battle rolls.",
        "Castle": "Built by two armies on a tower. Its defender adds 2 to battle rolls.",
        "Fort": "A tower or a castle. It belongs to whoever stands in it.",
        "Mine": f"An army left idle on it earns {figures.mine_yield} gold at your tax.",
        "Mountain": "A border that no army can cross.",
        "Forest": "Dear to enter. Cultivating turns it, step by step, into plains.",
        "Plains": "Open land. A town can be founded where it costs 1 to enter.",
        "March": (
            f"A move of up to {figures.allowance} points, paying the number on each tile entered. "
            "An enemy army or settlement ends it."
        ),
        "Cultivate": "An army's action. From the next turn, its tile costs 1 less to enter.",
        "Stake": (
            "Gold put on a city's roll for an army or a card. No gold gives a 10% chance, and each "
            "gold adds 10%. It is spent, win or lose."
        ),
        "Tax": "The gold that your settlements, Markets and the mine pay, late in your turn.",
        "Gold": f"Start a turn with {figures.winning_gold} to win.",
        "Battle": (
            "Each round both sides roll, adding for numbers and forts. 3 or less loses one of your "
            "own, and 6 or more kills one of theirs."
        ),
        "Retreat": (
            "After a round of battle, the attacker may go back the way they came; then the "
            "defender may go to a neighbouring tile with no enemy."
        ),
        "Capture": "Make a town that you have beaten your own. It takes a spare town.",
        "Burn": (
            f"Destroy a town that you have beaten, and take {figures.town_loot} of its owner's "
            f"gold: {figures.city_loot} for a city that has just fallen."
        ),
        "Building": "A card that goes up at once in the city that won it, one of each to a city.",
    } | {title(name): card.text for name, card in box.cards.items()}
