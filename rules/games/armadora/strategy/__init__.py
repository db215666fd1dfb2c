"""How the computer plays Armadöra."""
