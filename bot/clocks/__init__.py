"""Reminders, deadlines and time away. Nothing here knows Discord."""
