"""What a player at a freeform table may not know."""

from tests.rules.engine.secrecy import secret


@secret("orders")
def sealed_orders(at, viewer, rng):
    """Not even the game master reads them before they are revealed."""
    for author in at.state.orders.keys() - {viewer}:
        at.state.orders[author] = f"March on gate {rng.randrange(1000)}"
