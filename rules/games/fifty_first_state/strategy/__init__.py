"""How the computer plays 51st State."""
