"""The hexes, and the units that stand and move on them."""
