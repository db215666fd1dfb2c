"""A league's standings and its bracket, as pictures."""
