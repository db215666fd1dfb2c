"""Lobbies, and the ways to find one."""
