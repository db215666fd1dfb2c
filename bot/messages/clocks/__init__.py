"""Reminders, and a person's settings and games."""
