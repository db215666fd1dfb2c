"""Scenarios, armies and deployment."""
