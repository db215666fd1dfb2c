"""Counters, conditions, the map and rolls."""
