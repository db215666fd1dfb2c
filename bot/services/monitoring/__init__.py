"""Telling the host how the running bot is doing: its health, and its metrics."""
