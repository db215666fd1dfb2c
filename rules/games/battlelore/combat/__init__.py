"""Attacks, from the choice of a target to the advance."""
