"""Times as people type them and live them. Pure: the present moment is handed in."""
