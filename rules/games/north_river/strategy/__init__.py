"""How the computer plays North River."""
