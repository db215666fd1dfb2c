"""The drawing kit that every game shares."""
