"""Reminders, time away, and a person's settings and games."""
